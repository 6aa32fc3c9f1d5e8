//! Replays give all that needs no simulating, whatever the physics is now, and all the rest while it is theirs.

use std::fs;

use lockball::replay::{Replay, ReplayError};
use lockball::{Arena, Game, PHYSICS_REVISION};
use serde_json::Value;

use super::files::assert_same_rules;
use super::tug::{Rope, Tug};
use super::{RELEASES, assert_keeps, json, text, with_folder, with_samples};
use crate::replay::notes_of;

#[test]
fn a_replay_exports_the_same_tables_and_can_be_viewed() {
    for samples in RELEASES.map(with_samples) {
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
}

#[test]
fn info_gives_the_match_and_its_rules() {
    let of_release_2 = ["heatseeker", "hoops", "labelled", "tug-healthy"].map(|name| (2, name, name));
    for (release, replay, info) in RELEASES.map(|release| (release, "healthy", "info")).into_iter().chain(of_release_2)
    {
        let samples = with_samples(release);
        let today = json(&samples.output(&format!("replay info {replay}.lockball --json")));
        let mut then = json(&text(&samples, &format!("{info}.json")));
        if release != PHYSICS_REVISION {
            // Rules are listed by how they differ from today's defaults, and statistics take a simulation.
            then.as_object_mut().unwrap().retain(|name, _| name != "changed_rules" && !name.starts_with("statistics"));
        }
        assert_keeps(&today, &then, replay);
        if replay == "healthy" {
            assert!(today["changed_rules"].as_array().unwrap().contains(&"gravity=601.5".into()));
            let rules = Replay::open(samples.path("healthy.lockball")).unwrap().rules().unwrap();
            assert_same_rules(&rules, &text(&samples, "changed.toml"));
        }
    }
}

#[test]
fn its_snapshots_restore_to_the_worlds_that_its_track_shows() {
    for (release, name) in [(1, "healthy"), (2, "healthy"), (2, "heatseeker"), (2, "hoops"), (2, "labelled")] {
        let samples = with_samples(release);
        let mut replay = Replay::open(samples.path(&format!("{name}.lockball"))).unwrap();
        let game = Game::new(replay.rules().unwrap(), Arena::built_in()).unwrap();
        assert!(replay.snapshot_ticks().count() >= if name == "healthy" { 3 } else { 2 });
        for tick in replay.snapshot_ticks() {
            let (world, frame) =
                (game.restore(&replay.snapshot_at(tick).unwrap()).unwrap(), replay.frame_at(tick).unwrap());
            assert_eq!((world.tick(), world.clock()), (tick, frame.clock));
            for (car, shown) in world.cars().iter().zip(frame.cars()) {
                assert!((car.position().y.to_f32() - shown.pose.position[1]).abs() < 0.06, "tick {tick}");
            }
        }
        match replay.seek(&game, 400) {
            Err(ReplayError::Revision(revision)) => assert!(revision == release && release != PHYSICS_REVISION),
            world => {
                assert_eq!(world.unwrap().hash(), replay.hash_at(400).unwrap());
                assert!(replay.verify(&game).unwrap().passed(), "{name}");
            }
        }
    }
}

#[test]
fn diff_names_the_tick_and_the_field() {
    for release in RELEASES {
        let samples = with_samples(release);
        let today = samples.run("replay diff healthy.lockball faulty.lockball --json", 1).stdout;
        let (today, mut then) = (json(str::from_utf8(&today).unwrap()), json(&text(&samples, "diff.json")));
        if release != PHYSICS_REVISION {
            let obstacle = &today["divergence"]["obstacle"];
            assert!(obstacle.as_str().unwrap().contains(&format!("a release with revision {release}")), "{obstacle}");
            then["divergence"]["obstacle"] = obstacle.clone();
            then["divergence"]["resimulation_agrees"] = vec![Value::Null; 2].into();
        }
        assert_keeps(&today, &then, "diff");
        samples.output("replay diff healthy.lockball healthy.lockball");
    }
}

#[test]
fn verify_checks_what_it_can() {
    for release in RELEASES {
        let samples = with_samples(release);
        let printed = |arguments, status| String::from_utf8(samples.run(arguments, status).stdout).unwrap();
        if release == PHYSICS_REVISION {
            let ticks = &json(&text(&samples, "info.json"))["last_tick"];
            assert!(printed("replay verify healthy.lockball", 0).starts_with(&format!("{ticks} ticks agree")));
            let then = json(&text(&samples, "verify.json"));
            assert_keeps(&json(&printed("replay verify faulty.lockball --json", 1)), &then, "verify");
        } else {
            assert!(printed("replay verify healthy.lockball", 2).contains("snapshots agree"));
            samples.assert_refused("replay verify healthy.lockball", &[&format!("a release with revision {release}")]);
        }
        let mut bytes = fs::read(samples.path("healthy.lockball")).unwrap();
        bytes[3000] ^= 1;
        samples.write("damaged.lockball", bytes);
        assert!(printed("replay verify damaged.lockball", 1).contains("damaged"));
    }
}

#[test]
fn a_users_game_plays_again_and_its_desync_is_traced() {
    let samples = with_samples(2);
    let [mut healthy, mut faulty] =
        ["tug-healthy.lockball", "tug-faulty.lockball"].map(|name| Replay::open(samples.path(name)).unwrap());
    assert!(healthy.verify(&Tug).unwrap().passed());
    assert_eq!(healthy.seek(&Tug, 500).unwrap(), Rope { offset: 646, bonus: [0, 3] });
    assert_eq!(healthy.inputs_at::<u8>(13).unwrap(), [6, 3]);

    let today = serde_json::json!(healthy.diagnose(&mut faulty, &Tug).unwrap());
    let mut then = json(&text(&samples, "tug-diff.json"));
    // That was the command's report, made without the game's code.
    then["divergence"]["resimulation_agrees"] = vec![true, false].into();
    then["divergence"]["obstacle"] = Value::Null;
    assert_keeps(&today, &then, "diff");
}

#[test]
fn a_replay_keeps_what_its_machine_witnessed() {
    let samples = with_folder("replay-3");
    for name in ["rejoined", "alone", "tug"] {
        let today = json(&samples.output(&format!("replay info {name}.lockball --json")));
        let mut then = json(&text(&samples, &format!("{name}.json")));
        // Statistics take a simulation, and these have physics revision 2.
        then.as_object_mut().unwrap().retain(|name, _| !name.starts_with("statistics"));
        assert_keeps(&today, &then, name);
    }
    let outcome = Replay::open(samples.path("tug.lockball")).unwrap().verify(&Tug).unwrap();
    assert!(outcome.mismatch.is_none() && !outcome.passed());

    assert!(String::from_utf8(samples.run("replay verify alone.lockball", 1).stdout).unwrap().contains("ended alone"));
    samples.output("replay view alone.lockball");
    let notes = notes_of(&samples, "alone.html");
    assert!(notes.contains("ended alone") && notes.contains("Ada"), "{notes}");
}
