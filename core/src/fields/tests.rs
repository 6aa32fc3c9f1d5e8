use std::collections::BTreeSet;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use crate::{Game, Roster, World};

fn kickoff(team_size: usize) -> World {
    Game::standard().kickoff(Roster::teams_of(team_size), 1)
}

fn report(ours: &World, theirs: &World) -> Vec<String> {
    ours.diff(theirs).map(|field| field.to_string()).collect()
}

#[test]
fn the_fields_cover_every_byte_of_the_snapshot_under_names_of_their_own() {
    let world = kickoff(4);
    let fields: Vec<_> = world.fields().collect();
    assert!(fields[0].bytes().start <= 6, "only the header comes before the first field");
    assert!(fields.windows(2).all(|pair| pair[0].bytes().end == pair[1].bytes().start));
    assert_eq!(fields.last().unwrap().bytes().end, world.snapshot().len());

    let names: BTreeSet<String> = fields.iter().map(|field| field.name().to_string()).collect();
    assert_eq!(names.len(), fields.len());
    assert!(names.contains("cars[7].velocity.z"), "{names:?}");
}

#[test]
fn values_read_as_the_accessors_give_them() {
    let world = kickoff(1);
    let listing: Vec<String> = world.fields().map(|field| format!("{} = {}", field.name(), field.value())).collect();
    let car = &world.cars()[1];
    for line in [
        format!("cars[1].position.y = {}", car.position().y),
        format!("cars[1].orientation.w = {}", car.orientation().to_array()[3]),
        "cars[1].seat.team = orange".to_string(),
        "cars.len = 2".to_string(),
    ] {
        assert!(listing.contains(&line), "no {line} in {listing:#?}");
    }
}

#[test]
fn equal_worlds_differ_in_nothing() {
    assert_eq!(report(&kickoff(2), &kickoff(2)), [""; 0]);
}

#[test]
fn a_car_that_one_world_lacks_is_absent() {
    let (small, large) = (kickoff(1), kickoff(2));
    assert!(report(&small, &large).contains(&"cars.len: 2 != 4".to_string()));
    assert!(report(&small, &large).contains(&"cars[3].seat.team: absent != orange".to_string()));
    assert!(report(&large, &small).contains(&"cars[3].seat.team: orange != absent".to_string()));
}

#[test]
fn an_impossible_value_in_a_snapshot_is_still_named() {
    let world = kickoff(1);
    let height = world.fields().find(|field| field.name().to_string() == "ball.position.z").unwrap();
    let mut bytes = world.snapshot().to_vec();
    bytes[height.bytes()].copy_from_slice(&(30_000_i32 << 16).to_le_bytes());
    assert!(Game::standard().restore(&bytes).is_err());

    let found: Vec<String> = world.diff_snapshot(&bytes).unwrap().map(|field| field.to_string()).collect();
    assert_eq!(found, [format!("ball.position.z: {} != 30000", height.value())]);
    assert!(world.diff_snapshot(&bytes[..bytes.len() - 1]).is_none());
}
