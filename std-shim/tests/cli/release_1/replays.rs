//! Replays give all that needs no simulating, whatever the physics is now.

use std::fs;

use lockball::replay::{Replay, ReplayError};
use lockball::{Arena, Game};
use serde_json::Value;

use super::files::assert_same_rules;
use super::{HAS_SAME_PHYSICS, assert_keeps, json, text, with_samples};

#[test]
fn a_replay_exports_the_same_tables_and_can_be_viewed() {
    let samples = with_samples();
    let export = |table| samples.output(&format!("replay export labelled.lockball --format csv --table {table}"));
    let tables = ["poses", "inputs", "events", "hashes"].map(export);
    let rows = tables.iter().flat_map(|table| table.lines().step_by(table.lines().count().div_ceil(16)));
    let then = text(&samples, "labelled.txt");
    assert_eq!(rows.clone().count(), then.lines().count());
    // New columns go at the end.
    rows.zip(then.lines())
        .for_each(|(today, then)| assert!(format!("{today},").starts_with(&format!("{then},")), "{today}"));

    samples.output("replay view labelled.lockball");
    assert!(text(&samples, "labelled.html").starts_with("<!doctype html>"));
}

#[test]
fn info_gives_the_match_and_its_rules() {
    let samples = with_samples();
    let (today, mut then) =
        (json(&samples.output("replay info healthy.lockball --json")), json(&text(&samples, "info.json")));
    // They are listed by how they differ from today's defaults.
    then.as_object_mut().unwrap().remove("changed_rules");
    assert!(today["changed_rules"].as_array().unwrap().contains(&"gravity=601.5".into()));
    assert_keeps(&today, &then, "info");
    let rules = Replay::open(samples.path("healthy.lockball")).unwrap().rules().unwrap();
    assert_same_rules(&rules, &text(&samples, "changed.toml"));
}

#[test]
fn its_snapshots_restore_to_the_worlds_that_its_track_shows() {
    let samples = with_samples();
    let mut replay = Replay::open(samples.path("healthy.lockball")).unwrap();
    let game = Game::new(replay.rules().unwrap(), Arena::built_in()).unwrap();
    assert!(replay.snapshot_ticks().count() >= 3);
    for tick in replay.snapshot_ticks() {
        let (world, frame) =
            (game.restore(&replay.snapshot_at(tick).unwrap()).unwrap(), replay.frame_at(tick).unwrap());
        assert_eq!((world.tick(), world.clock()), (tick, frame.clock));
        for (car, shown) in world.cars().iter().zip(frame.cars()) {
            assert!((car.position().y.to_f32() - shown.pose.position[1]).abs() < 0.06, "tick {tick}");
        }
    }
    match replay.seek(&game, 400) {
        Ok(world) => assert_eq!(world.hash(), replay.step_at(400).unwrap().hash),
        Err(error) => assert!(!HAS_SAME_PHYSICS && matches!(error, ReplayError::Revision(1)), "{error}"),
    }
}

#[test]
fn diff_names_the_tick_and_the_field() {
    let samples = with_samples();
    let today = samples.run("replay diff healthy.lockball faulty.lockball --json", 1).stdout;
    let (today, mut then) = (json(str::from_utf8(&today).unwrap()), json(&text(&samples, "diff.json")));
    if !HAS_SAME_PHYSICS {
        let obstacle = &today["divergence"]["obstacle"];
        assert!(obstacle.as_str().unwrap().contains("a release with revision 1"), "{obstacle}");
        then["divergence"]["obstacle"] = obstacle.clone();
        then["divergence"]["resimulation_agrees"] = vec![Value::Null; 2].into();
    }
    assert_keeps(&today, &then, "diff");
    samples.output("replay diff healthy.lockball healthy.lockball");
}

#[test]
fn verify_checks_what_it_can() {
    let samples = with_samples();
    let printed = |arguments, status| String::from_utf8(samples.run(arguments, status).stdout).unwrap();
    if HAS_SAME_PHYSICS {
        assert!(printed("replay verify healthy.lockball", 0).contains("540 ticks agree"));
        let then = json(&text(&samples, "verify.json"));
        assert_keeps(&json(&printed("replay verify faulty.lockball --json", 1)), &then, "verify");
    } else {
        assert!(printed("replay verify healthy.lockball", 2).contains("snapshots agree"));
        samples.assert_refused("replay verify healthy.lockball", &["a release with revision 1"]);
    }
    let mut bytes = fs::read(samples.path("healthy.lockball")).unwrap();
    bytes[3000] ^= 1;
    samples.write("damaged.lockball", bytes);
    assert!(printed("replay verify damaged.lockball", 1).contains("damaged"));
}
