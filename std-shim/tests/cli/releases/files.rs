//! Snapshots, rules, arenas and scenarios give the values that their release read from them.

use std::collections::BTreeSet;
use std::fs;

use lockball::{Arena, Game, Rules, SnapshotError, rules_file};
use serde_json::Value;

use super::{RELEASES, assert_keeps, json, text, with_samples};
use crate::rules::spelled_out;

#[test]
fn a_snapshot_keeps_the_name_and_value_of_every_field() {
    let of_release_1 = (1..=5).map(|number| (1, number, "soccar"));
    for (release, number, mode) in of_release_1.chain([(2, 1, "soccar"), (2, 2, "heatseeker"), (2, 3, "hoops")]) {
        let (samples, mut rules) = (with_samples(release), Rules::default());
        rules.set("mode", mode).unwrap();
        let game = Game::new(rules, Arena::built_in()).unwrap();
        let bytes = fs::read(samples.path(&format!("world-{number}.snapshot"))).unwrap();
        let mut world = game.restore(&bytes).unwrap();
        let today: BTreeSet<_> = world.fields().map(|field| format!("{} = {}", field.name(), field.value())).collect();
        let then = text(&samples, &format!("world-{number}.txt"));
        // What the ball held for a mode is now that mode's, and the others hold nothing of it.
        let is_kept = |line: &str| match line.strip_prefix("ball.") {
            Some(rest) if rest.starts_with("toss_ticks") || rest.starts_with("seeking") => {
                let is_held = mode == "heatseeker" || mode == "hoops" && rest.starts_with("toss_ticks");
                if is_held {
                    today.iter().any(|line| line.starts_with("mode.") && line.ends_with(&format!(".{rest}")))
                } else {
                    rest.ends_with(" = 0")
                }
            }
            _ => today.contains(line),
        };
        assert_eq!(then.lines().filter(|&line| !is_kept(line)).collect::<Vec<_>>(), [""; 0], "world {number}");

        (0..120).for_each(|_| _ = game.step(&mut world, &[]));
        assert_eq!(game.restore(&world.snapshot()), Ok(world));
        assert_eq!(game.restore(&[&bytes[..], &[0]].concat()), Err(SnapshotError::Malformed));
        assert!((0..bytes.len()).all(|length| game.restore(&bytes[..length]).is_err()));
    }
}

#[test]
fn a_snapshot_of_format_3_keeps_its_modes_state() {
    let samples = super::with_folder("snapshot-3");
    for mode in ["heatseeker", "hoops", "snowday", "dropshot"] {
        let game = Game::new(rules_file::parse(format!("mode = '{mode}'").as_bytes()).unwrap(), Arena::built_in());
        let world = game.unwrap().restore(&fs::read(samples.path(&format!("{mode}.snapshot"))).unwrap()).unwrap();
        let today = world.fields().map(|field| format!("{} = {}\n", field.name(), field.value()));
        assert_eq!(
            String::from_iter(today.filter(|line| line.starts_with("mode"))),
            text(&samples, &format!("{mode}.txt"))
        );
    }
}

pub(super) fn assert_same_rules(today: &Rules, then: &str) {
    let table = |text: &str| toml::from_str::<Value>(text).unwrap();
    assert_keeps(&table(&spelled_out(&rules_file::to_toml(today))), &table(then), "rules");
}

#[test]
fn rules_keep_every_value_whatever_the_defaults_are_now() {
    for (release, name) in
        RELEASES.into_iter().flat_map(|release| [(release, "standard"), (release, "changed")]).chain([(2, "hoops")])
    {
        let samples = with_samples(release);
        let bytes = fs::read(samples.path(&format!("{name}.rules"))).unwrap();
        let toml = text(&samples, &format!("{name}.toml"));
        assert_same_rules(&Rules::decode(&bytes).unwrap(), &toml);
        assert_same_rules(&rules_file::parse(toml.as_bytes()).unwrap(), &toml);
        assert!(Rules::decode(&[&bytes[..], &[0]].concat()).is_err());
        assert!((0..bytes.len()).all(|length| Rules::decode(&bytes[..length]).is_err()));
    }
}

#[test]
fn a_baked_arena_keeps_its_triangles_and_its_fingerprint() {
    let samples = with_samples(1);
    let geometry = |obj: String| obj.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n");
    assert_eq!(geometry(samples.output("arena export room.arena")), geometry(text(&samples, "room.obj")));
    // Replays name their arena by it.
    let bytes = fs::read(samples.path("room.arena")).unwrap();
    assert_eq!(lockball::Arena::from_baked(&bytes).unwrap().fingerprint(), 0xbd75_0150_ff65_fc10);
}

#[test]
fn a_scenario_keeps_its_start_and_its_length() {
    let samples = with_samples(1);
    let (today, then) = (samples.output("sim scenarios.jsonl --every 1000"), text(&samples, "trajectories.jsonl"));
    assert_eq!(today.lines().count(), then.lines().count());
    for (today, mut then) in today.lines().map(json).zip(then.lines().map(json)) {
        let is_start = then["tick"] == 0;
        then.as_object_mut().unwrap().retain(|name, _| name == "name" || name == "tick" || is_start && name != "hash");
        assert_keeps(&today, &then, "sim");
    }
}

#[test]
fn a_released_conformance_case_keeps_its_hashes_until_its_version_rises() {
    let then = text(&with_samples(2), "conformance.txt");
    assert_eq!(then.lines().count(), 17);
    for (name, digest) in then.lines().filter_map(|line| line.split_once(' ')) {
        let pinned =
            fs::read(format!("{}/../core/src/conformance/pinned/{name}.bin", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let version =
            if name.starts_with("network-") { lockball::net::WIRE_VERSION.into() } else { lockball::PHYSICS_REVISION };
        assert!(
            version > 2 || format!("{:016x}", u64::from_le_bytes(*pinned.last_chunk().unwrap())) == digest,
            "{name}"
        );
    }
}
