//! `lockball sim --full`, and its lines as the start of a scenario.

use std::collections::BTreeSet;

use lockball::math::Random;
use serde_json::{Value, json};

use crate::run::Scratch;
use crate::sim::{number, simulate};

/// Eight cars that charge at each other under a falling ball, and then mash their controls.
fn pile_up(random: &mut Random) -> Value {
    let mut spread = || f64::from(random.next_u32()) / f64::from(u32::MAX) * 2.0 - 1.0;
    let centre = [spread() * 2500.0, spread() * 2500.0];
    let cars = (0..8).map(|slot: usize| {
        let heading = slot as f64 * std::f64::consts::FRAC_PI_4 + spread() * 0.15;
        let ((sine, cosine), speed) = (heading.sin_cos(), if spread() > 0.0 { 2300.0 } else { 900.0 });
        let inputs: Vec<_> = (0..50)
            .map(|entry| {
                json!({"tick": 20 * entry, "throttle": 1, "steer": spread(), "pitch": spread(), "roll": spread(),
                       "jump": entry > 0 && spread() > 0.4, "boost": spread() > -0.5, "handbrake": spread() > 0.7})
            })
            .collect();
        let (team, preset) = (["blue", "orange"][slot / 4], ["octane", "plank", "merc"][slot % 3]);
        json!({"team": team, "preset": preset, "boost": 40, "inputs": inputs,
               "pos": [centre[0] - 500.0 * cosine, centre[1] - 500.0 * sine, 17], "vel": [speed * cosine, speed * sine, 0],
               "quat": [0, 0, (heading / 2.0).sin(), (heading / 2.0).cos()]})
    });
    json!({"name": "pile", "ticks": 840, "cars": Value::from_iter(cars), "ball": {"pos": [centre[0], centre[1], 200], "vel": [0, 0, -1]}})
}

#[test]
fn a_line_from_violent_play_starts_a_scenario_with_the_same_future() {
    let (scratch, mut random, mut changed) = (Scratch::new(), Random::new(1), BTreeSet::new());
    let hashes = |lines: &[Value]| lines.iter().map(|line| line["hash"].clone()).collect::<Vec<_>>();
    for mode in ["soccar", "soccar", "soccar", "soccar", "heatseeker", "snowday", "dropshot"] {
        let mut scenario = pile_up(&mut random);
        scenario["mode"] = json!(mode);
        let (plain, full) = (
            simulate(&scratch, scenario.to_string(), ""),
            simulate(&scratch, scenario.to_string(), "--full --every 7"),
        );
        for bound in [6, 12, 30, 86, 86] {
            let mut pasted = full[random.below(bound) as usize].clone();
            for slot in 0..8 {
                let state = pasted["cars"][slot]["state"].as_object().unwrap();
                changed.extend(
                    state
                        .iter()
                        .filter(|&(name, value)| *value != full[0]["cars"][slot]["state"][name])
                        .map(|(name, _)| name.clone()),
                );
                pasted["cars"][slot]["inputs"] = scenario["cars"][slot]["inputs"].clone();
            }
            pasted["ticks"] = json!(240);
            let tick = number(&pasted, "/tick") as usize;
            assert_eq!(
                hashes(&simulate(&scratch, pasted.to_string(), "")),
                hashes(&plain[tick..=tick + 240]),
                "from tick {tick}"
            );
        }
    }
    for field in ["dodge_ticks", "respawn_ticks", "supersonic_ticks", "pad_ticks", "manifold_anchors"] {
        assert!(changed.contains(field), "no pasted line tried {field}");
    }
}

#[test]
fn a_scenario_may_give_only_the_fields_that_it_cares_about() {
    let car = |state: Value| json!({"pos": [900, 0, 900], "state": state, "inputs": [{"tick": 0, "jump": 1}]});
    let scenario = json!({"name": "", "tick": 95, "ticks": 20, "match": {"score": [2, 3.0]}, "pads": vec![10; 34], "cars": [
        car(json!({})), {"pos": [0, 900, 17], "demolished": true},
    ]});
    let mut spent = scenario.clone();
    spent["cars"][0] = car(json!({"has_used_second_jump": 1}));
    let [lines, spent] =
        [scenario, spent].map(|scenario| simulate(&Scratch::new(), scenario.to_string(), "--full --every 100"));
    assert_eq!(lines.iter().map(|line| number(line, "/tick")).collect::<Vec<_>>(), [95.0, 100.0, 115.0]);
    assert!(number(&lines[1], "/cars/0/vel/2") > 200.0 && number(&spent[1], "/cars/0/vel/2") < 0.0);
    assert_eq!(
        ["/cars/1/state/respawn_ticks", "/pads/33", "/match/score/1"].map(|field| number(&lines[1], field)),
        [355.0, 5.0, 3.0]
    );
}

#[test]
fn a_car_can_start_in_a_dodge() {
    let car = json!({"pos": [900, 0, 900], "dodge": {"ticks": 70, "direction": [0.6, 0.8]}});
    let lines = simulate(&Scratch::new(), json!({"name": "", "ticks": 10, "cars": [car]}).to_string(), "--full");
    assert!((number(&lines[1], "/cars/0/ang_vel/1") - 0.6 * 224.0 / 120.0).abs() < 0.01);
    assert_eq!([9, 10].map(|tick| number(&lines[tick], "/cars/0/state/dodge_ticks")), [79.0, 0.0]);
}
