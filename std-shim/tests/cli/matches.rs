//! `lockball match`.

use lockball::Mode;
use serde_json::Value;

use crate::run::Scratch;

const SHORT: &str = "match --seconds 3 --team-size 1 --rule overtime-seconds=1 --rule countdown-seconds=1";

fn files(scratch: &Scratch) -> Vec<String> {
    let names =
        std::fs::read_dir(scratch.path("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn json(scratch: &Scratch, options: &str, status: i32) -> Value {
    serde_json::from_slice(&scratch.run(&format!("{SHORT} --json {options}"), status).stdout).unwrap()
}

#[test]
fn every_mode_agrees_on_every_tick_and_json_leaves_no_file() {
    let scratch = Scratch::new();
    for mode in ["lockstep", "rollback", "server", "server --throttle downstream"] {
        let result = json(&scratch, &format!("--mode {mode} --latency 150 --jitter 20 --loss 7.5"), 0);
        assert_eq!((&result["desyncs"], &result["first_desync_tick"]), (&0.into(), &Value::Null));
        assert_eq!((&result["agreed_ticks"], &result["finished"]), (&result["ticks"], &true.into()));
        assert!(result["machines"].as_array().unwrap().iter().all(|machine| machine["hash"] == result["hash"]));
    }
    assert_eq!(files(&scratch), [""; 0]);
}

#[test]
fn a_match_of_another_game_mode_agrees_and_its_replay_knows_the_mode() {
    for mode in [Mode::Heatseeker, Mode::Hoops, Mode::Snowday, Mode::Dropshot] {
        let scratch = Scratch::new();
        let result = json(&scratch, &format!("--rule mode={mode:?} --out match.lockball"), 0);
        assert_eq!(result["agreed_ticks"], result["ticks"]);
        scratch.output("replay verify match.lockball");
        let changes = format!("rules    mode={mode:?}, match-seconds=3, overtime-seconds=1, countdown-seconds=1\n");
        assert!(scratch.output("replay info match.lockball").contains(&changes.to_lowercase()));
        assert_eq!(
            lockball::replay::Replay::open(scratch.path("match.lockball")).unwrap().rules().unwrap().mode(),
            mode
        );
    }
}

#[test]
fn the_seed_decides_the_match() {
    let scratch = Scratch::new();
    assert_eq!(json(&scratch, "--seed 5", 0), json(&scratch, "--seed 5", 0));
    assert_ne!(json(&scratch, "--seed 5", 0)["hash"], json(&scratch, "--seed 6", 0)["hash"]);
}

#[test]
fn a_corruption_fails_the_match_at_its_tick_and_the_recordings_explain_it() {
    for (mode, sound) in [("lockstep", "player-0"), ("rollback", "player-0"), ("server", "server")] {
        let scratch = Scratch::new();
        let result = json(&scratch, &format!("--mode {mode} --corrupt-at 250 --out-each all"), 1);
        assert_eq!((&result["desyncs"], &result["first_desync_tick"]), (&1.into(), &250.into()));
        scratch.run(&format!("replay verify all/{sound}.lockball"), 0);
        let diagnosis = scratch.run(&format!("replay diff all/{sound}.lockball all/player-1.lockball"), 1).stdout;
        for text in [result["first_desync_fields"].to_string(), String::from_utf8(diagnosis).unwrap()] {
            assert!(text.contains("ball.position.x"), "{mode}: {text}");
        }
    }
}

#[test]
fn each_plain_match_leaves_a_new_replay_and_page() {
    let scratch = Scratch::new();
    scratch.write("match-1.html", "mine");
    for name in ["match-2", "match-3"] {
        let output = scratch.output(SHORT);
        assert!(output.contains(&format!("{name}.lockball")) && output.contains(&format!("{name}.html")), "{output}");
        scratch.run(&format!("replay verify {name}.lockball"), 0);
    }
    assert_eq!(
        files(&scratch),
        ["match-1.html", "match-2.html", "match-2.lockball", "match-3.html", "match-3.lockball"]
    );
}

#[test]
fn an_existing_file_is_replaced_only_by_force() {
    for existing in ["final.lockball", "final.html"] {
        let scratch = Scratch::new();
        scratch.write(existing, "mine");
        scratch.assert_refused(&format!("{SHORT} --out final.lockball"), &[existing, "--force"]);
        assert_eq!((files(&scratch).len(), std::fs::read(scratch.path(existing)).unwrap()), (1, b"mine".to_vec()));
        scratch.output(&format!("{SHORT} --out final.lockball --force"));
        scratch.run("replay verify final.lockball", 0);
    }
}

#[test]
fn bad_options_are_named_and_leave_nothing_behind() {
    let scratch = Scratch::new();
    for (options, word) in [
        ("--team-size 5", "1..=4"),
        ("--seconds 0", "--seconds"),
        ("--seconds 4000000000", "--seconds"),
        ("--latency -5", "--latency"),
        ("--loss 101", "0 to 100"),
        ("--loss NaN", "0 to 100"),
        ("--throttle downstream", "--mode server"),
        ("--mode server --input-delay 2", "--input-delay"),
        ("--out missing/final.lockball", "cannot write"),
        ("--json --loss 100", "too poor"),
        ("--json --loss 100 --mode server", "too poor"),
    ] {
        scratch.assert_refused(&format!("match {options}"), &[word]);
    }
    assert_eq!(files(&scratch), [""; 0]);
}

#[test]
fn a_match_fields_any_preset_of_the_rules() {
    let scratch = Scratch::new();
    scratch.write("long.toml", "[presets.long]\nfront-axle-x = 60");
    json(&scratch, "--rules long.toml --preset Merc,long --out match.lockball", 0);
    let replay = lockball::replay::Replay::open(scratch.path("match.lockball")).unwrap();
    let heights_and_axles =
        replay.layout().unwrap().cars().iter().map(|car| (car.hitbox_size[2].round(), car.wheels[0].mount[0]));
    assert_eq!(heights_and_axles.collect::<Vec<_>>(), [(44.0, 51.25), (39.0, 60.0)]);
    for command in ["match", "serve", "peer"] {
        scratch.assert_refused(&format!("{command} --preset long"), &["--preset", "octane, dominus"]);
    }
    scratch.assert_refused("match --team-size 1 --preset merc,merc,merc", &["3 presets for 2 cars"]);
}

#[test]
fn a_run_compares_its_final_hashes_or_says_that_it_could_not() {
    let scratch = Scratch::new();
    let short = "match --team-size 1 --rule countdown-seconds=0 --rule overtime-seconds=1 --force --out a.lockball";
    for mode in ["rollback", "server"] {
        assert!(
            scratch
                .output(&format!("{short} --seconds 1 --mode {mode} --json"))
                .contains(r#""final_hash_agreed":true"#)
        );
    }
    // On this link a client is nearly always more than the ring behind, and lives on snapshots.
    let poor = format!("{short} --seconds 20 --mode server --latency 1000 --loss 70 --corrupt-at 1500 --seed 2");
    let output = scratch.run(&poor, 0);
    assert!(String::from_utf8(output.stderr).unwrap().contains("tick 1500 was never compared"));
    assert!(String::from_utf8(output.stdout).unwrap().contains("the final hash could not be compared"));
}
