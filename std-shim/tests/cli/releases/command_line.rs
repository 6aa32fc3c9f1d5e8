//! Every flag is still taken, and every JSON field still printed.

use serde_json::Value;

use super::{json, text, with_samples};
use crate::run::Scratch;

const RULES: &str = "--rules FILE --rule gravity=1 --rule ball-mass=20";
const MATCH: &str = "--seed 1 --seconds 9 --team-size 4 --arena PATH";
const SOCKET: &str = "--listen 127.0.0.1:0 --host localhost";
const SERVER: &str = "--throttle upstream --input-decay 0";

/// clap refuses an unknown flag or value before it reaches `--help`, so nothing here runs.
#[test]
fn every_flag_and_choice_is_still_taken() {
    let writers = [
        format!("match {MATCH} {RULES} {SERVER} --mode server --json --out-each DIR --corrupt-at 9"),
        "match --mode lockstep --latency 9 --jitter 9 --loss 0.5 --input-delay 9".into(),
        "match --mode rollback --throttle downstream".into(),
        format!("serve {MATCH} {RULES} {SOCKET} {SERVER} --wait-for 1 --json"),
        "serve --throttle downstream".into(),
        "join --spectate --ticket 000102030405060708090a0b0c0d0e0f --seed 1 --arena PATH --json".into(),
        format!("peer {MATCH} {RULES} {SOCKET} --players 2 --spectators 1 --mode lockstep --input-delay 9 --json"),
        "peer --spectate --mode rollback".into(),
        "replay diff A B --json --arena PATH".into(),
        "replay export FILE --table poses --format jsonl --every 1".into(),
        "replay export FILE --table inputs --format CSV".into(),
        "replay export FILE --table events".into(),
        "replay export FILE --table hashes".into(),
        "replay view FILE --arena PATH".into(),
        format!("rules {RULES} --binary"),
        "arena bake PATH".into(),
        "arena bake --arena PATH".into(),
        "arena export PATH".into(),
        "arena export --arena PATH".into(),
        format!("handling {RULES} --arena PATH --preset octane --speed 250,500"),
    ];
    let others = [
        format!("play {RULES} --team-size 4 --seed 1 --port 0 --web-dir DIR --no-open --arena PATH"),
        format!("sim FILE {RULES} --every 2 --view --force --arena PATH"),
        "replay info FILE --json".into(),
        "replay verify FILE --json --arena PATH".into(),
        "selfcheck".into(),
        "--version".into(),
        "-V".into(),
    ];
    let scratch = Scratch::new();
    let with_output = writers.iter().flat_map(|line| ["--out", "-o"].map(|out| format!("{line} {out} FILE --force")));
    for line in with_output.chain(others) {
        scratch.output(&format!("{line} --help"));
    }
    for line in ["match --unknown", "match --mode unknown"] {
        scratch.assert_refused(&format!("{line} --help"), &["unknown"]);
    }
}

/// Asserts that `today` has every member of `then`, with the same type unless one of them is null.
fn assert_same_shape(today: &Value, then: &Value, path: &str) {
    match (today, then) {
        (Value::Object(today), Value::Object(then)) => then.iter().for_each(|(name, value)| {
            let path = format!("{path}.{name}");
            assert_same_shape(today.get(name).unwrap_or_else(|| panic!("{path} is gone")), value, &path);
        }),
        (Value::Array(today), Value::Array(then)) => {
            if let Some(then) = then.first() {
                assert_same_shape(today.first().unwrap_or_else(|| panic!("{path} is empty")), then, path);
            }
        }
        (_, Value::Null) => {}
        _ => assert_eq!(std::mem::discriminant(today), std::mem::discriminant(then), "{path} is {today}"),
    }
}

#[test]
fn every_json_field_is_still_printed() {
    let samples = with_samples(1);
    let printed = |arguments: &str, status| json(str::from_utf8(&samples.run(arguments, status).stdout).unwrap());
    for (arguments, status, sample) in [
        ("match --team-size 1 --rules changed.toml --corrupt-at 300 --out-each each", 1, "match.json"),
        ("replay info each/player-0.lockball", 0, "info.json"),
        ("replay diff each/player-0.lockball each/player-1.lockball", 1, "diff.json"),
        ("replay verify each/player-1.lockball", 1, "verify.json"),
    ] {
        assert_same_shape(&printed(&format!("{arguments} --json"), status), &json(&text(&samples, sample)), sample);
    }

    // With the goal line this near, the first hit scores.
    let scoring =
        "match --team-size 1 --seconds 15 --rule goal-line=100 --rule overtime-seconds=0 --json -o goal.lockball";
    let goals = serde_json::json!({"goals": [{"tick": 0, "team": "blue", "scorer": null}]});
    assert_same_shape(&printed(scoring, 0), &goals, "match");
    assert_same_shape(&printed("replay info goal.lockball --json", 0), &goals, "info");

    let bytes = std::fs::read(samples.path("goal.lockball")).unwrap();
    samples.write("cut.lockball", &bytes[..bytes.len() - 1]);
    samples.write("long.lockball", [&bytes[..], b"?"].concat());
    let loss = |name: &str| printed(&format!("replay verify {name}.lockball --json"), 1)["losses"][0].clone();
    assert_eq!(loss("long"), serde_json::json!({"kind": "damaged", "offset": bytes.len(), "bytes": 1}));
    assert!(loss("cut")["kind"] == "unfinished" && loss("cut")["offset"].is_u64());

    let trajectory = |lines: &str| json(lines.lines().next().unwrap());
    let then = trajectory(&text(&samples, "trajectories.jsonl"));
    assert_same_shape(&trajectory(&samples.output("sim scenarios.jsonl --every 1000")), &then, "sim");
}
