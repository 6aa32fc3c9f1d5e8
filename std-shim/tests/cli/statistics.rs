//! Shots, saves, assists and own goals in `match` and `replay info`.

use serde_json::Value;

use crate::run::Scratch;

#[test]
fn a_match_with_rollbacks_and_its_replay_count_the_same() {
    let scratch = Scratch::new();
    let json = |arguments: &str| serde_json::from_str::<Value>(&scratch.output(arguments)).unwrap();
    let played = json("match --mode rollback --team-size 1 --seconds 120 --latency 100 --loss 5 --json -o m.lockball");
    let cars = played["statistics"].as_array().unwrap();
    assert_eq!(json("replay info m.lockball --json")["statistics"], played["statistics"]);

    let total = |count: &str| cars.iter().map(|car| car[count].as_u64().unwrap()).sum::<u64>();
    let scored = played["goals"].as_array().unwrap().iter().filter(|goal| !goal["scorer"].is_null());
    assert_eq!((cars.len(), total("goals")), (2, scored.count() as u64));
    assert!(total("shots") > 0 && total("shots") + total("own_goals") >= total("goals"));
    assert!(scratch.output("replay info m.lockball").contains("shots  saves  assists  own goals"));
}

#[test]
fn a_replay_from_a_mesh_is_counted_once_the_mesh_is_given() {
    let scratch = Scratch::new();
    scratch.output("arena bake -o field.arena");
    scratch.output("match --mode lockstep --team-size 1 --seconds 1 --arena field.arena --json -o m.lockball");
    assert!(scratch.output("replay info m.lockball").contains("shots    not counted"));
    assert!(scratch.output("replay info m.lockball --arena field.arena").contains("own goals"));
}
