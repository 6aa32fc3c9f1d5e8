//! `lockball sim`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::run::Scratch;

const SAMPLE: &str = include_str!("../samples/scenarios.jsonl");

/// The trajectory of a scenario file.
pub(crate) fn simulate(scratch: &Scratch, scenarios: impl AsRef<[u8]>, options: &str) -> Vec<Value> {
    scratch.write("in.jsonl", scenarios);
    scratch.output(&format!("sim in.jsonl {options}")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub(crate) fn number(frame: &Value, pointer: &str) -> f64 {
    frame.pointer(pointer).and_then(Value::as_f64).unwrap()
}

#[test]
fn the_sample_plays_a_shot_a_lob_and_a_stunt() {
    let frames = simulate(&Scratch::new(), SAMPLE, "");
    let [shot, lob, stunt] = [240, 341, 402].map(|index| &frames[index]);
    assert_eq!((frames.len(), &shot["name"], &lob["tick"]), (403, &json!("shot"), &json!(100)));
    assert!(number(shot, "/ball/vel/1") > 1500.0);
    assert!((number(lob, "/ball/pos/0") - 1645.3).abs() < 1.0);
    assert!(number(stunt, "/cars/0/ang_vel/0") > 1.0);
}

#[test]
fn every_prints_the_multiples_and_the_last_tick() {
    let scratch = Scratch::new();
    let scenario = SAMPLE.lines().nth(1).unwrap();
    let all = simulate(&scratch, scenario, "");
    for (every, ticks) in [(40, &[0, 40, 80, 100][..]), (50, &[0, 50, 100]), (u32::MAX, &[0, 100])] {
        let expected: Vec<Value> = ticks.iter().map(|&tick: &usize| all[tick].clone()).collect();
        assert_eq!(simulate(&scratch, scenario, &format!("--every {every}")), expected);
    }
    scratch.assert_refused("sim in.jsonl --every 0", &["--every"]);
}

#[test]
fn what_is_left_out_has_its_default() {
    let frames = simulate(&Scratch::new(), r#"{"name": "\"é\"", "ticks": 0, "cars": [{"pos": [900, 0, 17]}]}"#, "");
    let car = json!({"pos": [900, 0, 17], "quat": [0, 0, 0, 1], "vel": [0, 0, 0], "ang_vel": [0, 0, 0], "boost": 100, "demolished": false});
    assert_eq!((frames.len(), &frames[0]["name"], &frames[0]["cars"]), (1, &json!("\"é\""), &json!([car])));
    assert!((number(&frames[0], "/ball/pos/2") - 93.15).abs() < 0.01);
}

#[test]
fn an_input_drives_the_step_after_its_tick_and_holds_until_the_next_entry() {
    let inputs = json!([{"tick": 2, "throttle": 1}, {"tick": 4}]);
    let scenario = json!({"name": "", "ticks": 5, "cars": [{"pos": [900, 0, 17], "inputs": inputs}]});
    let frames = simulate(&Scratch::new(), scenario.to_string(), "");
    let gains = frames.windows(2).map(|pair| number(&pair[1], "/cars/0/vel/0") - number(&pair[0], "/cars/0/vel/0"));
    assert_eq!(gains.map(|gain| gain > 10.0).collect::<Vec<_>>(), [false, false, true, true, false]);
}

#[test]
fn a_file_saved_another_way_gives_the_same_trajectory() {
    let scratch = Scratch::new();
    let clean = simulate(&scratch, SAMPLE, "--every 60");
    let untidy =
        format!("\u{feff}\n{}", SAMPLE.replace('\n', " \r\n\r\n").replace("orange", "Orange").replace("merc", "MERC"));
    let utf16: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let numbers = SAMPLE.replacen("true", "1.0", 1).replace("true", "1").replace("false", "0");
    for saved in
        [untidy.as_bytes(), &utf16, numbers.as_bytes(), SAMPLE.trim_end().replace(": 240", ": 240.0").as_bytes()]
    {
        assert_eq!(simulate(&scratch, saved, "--every 60"), clean);
    }
}

#[test]
fn a_scenario_gives_and_shows_a_pucks_orientation_a_charge_and_tiles() {
    let scratch = Scratch::new();
    let puck = json!({"name": "", "ticks": 0, "mode": "snowday", "ball": {"pos": [0, 0, 500], "quat": [3, 0, 0, 4]}});
    let shown = &simulate(&scratch, puck.to_string(), "")[0];
    assert!((number(shown, "/ball/quat/0") - 0.6).abs() < 1e-8 && shown.get("tiles").is_none());

    let side = |middle| format!("000000{middle}{}", "0".repeat(63));
    let ball = json!({"pos": [0, 300, 110], "vel": [0, 0, -900], "charge": {"team": "blue", "amount": 100}});
    let tiles = json!({"blue": side(2), "orange": side(1)});
    let drop = json!({"name": "", "ticks": 3, "mode": "dropshot", "ball": ball, "tiles": tiles});
    let lines = simulate(&scratch, drop.to_string(), "");
    assert_eq!((&lines[0]["tiles"], &lines[0]["ball"]["charge"]), (&tiles, &ball["charge"]));
    assert_eq!(lines[3]["tiles"], json!({"blue": side(2), "orange": side(2)}));
    assert_eq!(lines[3]["ball"]["charge"], json!({"team": "blue", "amount": 0}));
}

#[test]
fn a_scenarios_mode_keeps_the_rules_that_were_set() {
    let drop = r#"{"name": "", "ticks": 0, "mode": "hoops"}"#;
    let height = |options| number(&simulate(&Scratch::new(), drop, options)[0], "/ball/pos/2").round();
    assert_eq!([height(""), height("--rule ball-radius=91.25")], [98.0, 93.0]);
}

#[test]
fn a_bad_scenario_is_refused_with_its_line_and_field() {
    let with_car = |key: &str, value: Value| json!({"name": "", "ticks": 1, "cars": [{"pos": [0, 900, 17]}, {"pos": [900, 0, 17], key: value}]});
    let in_mode = |mode, key: &str, value: Value| json!({"name": "", "ticks": 1, "mode": mode, "ball": {"pos": [0, 0, 500], key: value}});
    let with_tiles = |mode, digits: String| json!({"name": "", "ticks": 1, "mode": mode, "tiles": {"blue": digits, "orange": digits}});
    let cases = [
        (json!({"name": "", "ticks": -1}), "ticks"),
        (json!({"name": "", "ticks": 1_u64 << 32}), "ticks"),
        (json!({"name": "", "ticks": 1.5}), "not whole"),
        (json!([{"name": "", "ticks": 1}]), "one JSON object"),
        (json!({"name": ""}), "missing field `ticks`"),
        (json!({"name": "", "ticks": 1, "gravity": 0}), "unknown field `gravity`"),
        (json!({"name": "", "ticks": 1, "ball": {"pos": [0, 0, -500]}}), "ball.pos"),
        (json!({"name": "", "ticks": 1, "cars": vec![json!({"pos": [0, 900, 17]}); 9]}), "at most 8"),
        (json!({"name": "", "ticks": 1, "mode": "rumble"}), "soccar, heatseeker, hoops, snowday or dropshot"),
        (json!({"name": "", "ticks": 1, "mode": "hoops", "ball": {"pos": [3500, 0, 500]}}), "ball.pos"),
        (
            json!({"name": "", "ticks": 1, "ball": {"pos": [0, 0, 500], "seeking": {"goal": "blue", "speed": 3000}}}),
            "ball.seeking",
        ),
        (in_mode("soccar", "quat", json!([0, 0, 0, 1])), "ball.quat"),
        (in_mode("snowday", "quat", json!([0, 0, 0, 0])), "ball.quat"),
        (in_mode("hoops", "charge", json!({"team": "blue", "amount": 0})), "ball.charge"),
        (in_mode("dropshot", "charge", json!({"team": "red", "amount": 0})), "ball.charge.team"),
        (in_mode("dropshot", "charge", json!({"team": "blue", "amount": -1})), "ball.charge.amount"),
        (with_tiles("soccar", "0".repeat(70)), "tiles: the tiles field needs the mode dropshot"),
        (with_tiles("dropshot", "0".repeat(69)), "tiles: needs 70 digits"),
        (with_tiles("dropshot", "3".repeat(70)), "tiles: needs 70 digits"),
        (with_tiles("dropshot", "0".repeat(140)), "tiles"),
        (with_car("pos", json!([1, 2])), "cars[1].pos"),
        (with_car("vel", json!([65536, 0, 0])), "cars[1].vel"),
        (with_car("vel", json!([30000, 0, 0])), "cars[1].vel"),
        (with_car("ang_vel", json!([0, 400, 0])), "cars[1].ang_vel"),
        (with_car("quat", json!([0, 0, 0, 0])), "cars[1].quat"),
        (with_car("boost", json!(101)), "cars[1].boost"),
        (with_car("team", json!("red")), "cars[1].team"),
        (with_car("preset", json!("bus")), "octane, dominus"),
        (with_car("inputs", json!([{"tick": 0, "steer": 1.5}])), "cars[1].inputs[0].steer"),
        (with_car("inputs", json!([{"tick": 0, "jump": "yes"}])), "cars[1].inputs[0].jump"),
        (with_car("inputs", json!([{"tick": 0, "boost": 2}])), "cars[1].inputs[0].boost"),
        (with_car("dodge", json!({"ticks": 80, "direction": [1, 0]})), "cars[1].dodge.ticks"),
        (with_car("dodge", json!({"ticks": 9, "direction": [1]})), "cars[1].dodge.direction"),
        (with_car("state", json!({"dodge_ticks": 80})), "cars[1].state.dodge_ticks"),
        (with_car("state", json!({"dodge_ticks": 300})), "cars[1].state.dodge_ticks"),
        (with_car("state", json!({"ground_normal": [0, 0, 9]})), "cars[1].state.ground_normal"),
        (with_car("state", json!({"boost": 5})), "unknown field \"boost\""),
        (with_car("state", json!([])), "cars[1].state"),
        (with_car("state", json!({"pad": "0".repeat(2 * 9000)})), "limit"),
        (json!({"name": "", "ticks": 1, "cars": [{"pos": [0, 0, -90], "state": {}}]}), "cars[0].pos"),
        (
            json!({"name": "", "ticks": 1, "cars": [{"pos": [0, 0, 900], "demolished": 0, "state": {"respawn_ticks": 5}}]}),
            "cars[0].demolished",
        ),
        (
            json!({"name": "", "ticks": 1, "ball": {"pos": [0, 0, 99], "state": {"last_touches": [0, null]}}}),
            "ball.state.last_touches",
        ),
        (json!({"name": "", "ticks": 1, "pads": [0, 0]}), "needs 34 numbers"),
        (json!({"name": "", "ticks": 1, "pads": vec![-1; 34]}), "pads[0]"),
        (json!({"name": "", "ticks": 1, "match": {"phase": "half-time"}}), "match.phase"),
        (json!({"name": "", "ticks": 1, "tick": u32::MAX}), "tick: "),
        (with_car("inputs", json!([{"tick": 5}, {"tick": 4}])), "cars[1].inputs[1].tick"),
    ];
    let scratch = Scratch::new();
    for (scenario, words) in cases {
        scratch.write("bad.jsonl", format!("{{\"name\": \"good\", \"ticks\": 1}}\n\n{scenario}\n"));
        scratch.assert_refused("sim bad.jsonl", &["bad.jsonl", "line 3", words]);
    }
    scratch.write("bad.jsonl", "{\n\"name\": \"\", \"ticks\": 1}");
    scratch.assert_refused("sim bad.jsonl", &["line 1", "on one line"]);
    scratch.assert_refused("sim absent.jsonl", &["absent.jsonl"]);
}

#[test]
fn an_endless_line_is_refused_at_the_limit() {
    let game = lockball::Game::standard();
    let error = lockball::scenario::Reader::new(std::io::repeat(b'0'), &game).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("limit"), "{error}");
}

#[test]
fn a_pipe_is_answered_while_it_is_open_and_may_be_closed_early() {
    let scratch = Scratch::new();
    let mut child = scratch.command("sim -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (name, ticks) in [("brief", 0), ("endless", u32::MAX)] {
        writeln!(questions, "{}", json!({"name": name, "ticks": ticks})).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(name));
    }
    drop(answers);
    assert!(child.wait().unwrap().success());
}

#[test]
fn only_the_name_and_a_list_of_inputs_may_be_long() {
    let scratch = Scratch::new();
    scratch.write("bad.jsonl", json!({"name": "", "ticks": 1, "cars": vec![json!({"pos": []}); 65]}).to_string());
    scratch.assert_refused("sim bad.jsonl", &["line 1", "cars", "limit of 64"]);
    for (field, long) in [("ticks", json!("1".repeat(70_000))), ("ball", json!({"1".repeat(70_000): 0}))] {
        scratch.write("bad.jsonl", json!({"name": "", field: long}).to_string());
        scratch.assert_refused("sim bad.jsonl", &[&format!("line 1: {field}: a string"), "limit"]);
    }

    let with = |inputs: Value| {
        let name = format!("\\\"[{}", ",".repeat(70_000));
        json!({"name": name, "ticks": 30, "cars": [{"pos": [0, 900, 17], "inputs": inputs}]}).to_string()
    };
    let overridden = [vec![json!({"boost": true}); 1000], vec![json!({"throttle": 1})]].concat();
    assert_eq!(simulate(&scratch, with(overridden.into()), ""), simulate(&scratch, with(json!([{"throttle": 1}])), ""));
}
