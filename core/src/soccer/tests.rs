use std::collections::BTreeSet;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use crate::simulation::{BotMemory, Simulation, hash};
use crate::{Bot, Game, Input, Roster, World};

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

#[test]
fn a_world_inside_another_state_has_its_own_hash_and_is_checked_when_read() {
    let world = kickoff(2);
    assert_eq!(hash(&world), world.hash());
    let height = world.fields().find(|field| field.name().to_string() == "ball.position.z").unwrap();
    let mut bytes = world.snapshot().to_vec();
    assert_eq!(postcard::from_bytes(&bytes[6..]), Ok(world));
    bytes[height.bytes()].copy_from_slice(&(30_000_i32 << 16).to_le_bytes());
    assert!(postcard::from_bytes::<World>(&bytes[6..]).is_err());
}

#[test]
fn a_guess_fades_to_rest_but_keeps_its_buttons() {
    let (game, input) = (Game::standard(), Input { throttle: 126, steer: -126, boost: true, ..Input::NEUTRAL });
    assert_eq!(game.fade_input(input, 9, 18), Input { throttle: 63, steer: -63, ..input });
    assert_eq!(game.fade_input(input, 0, 18), Input { boost: true, ..Input::NEUTRAL });
}

#[test]
fn a_bot_plays_the_same_from_a_sessions_memory() {
    let (game, mut world) = (Game::standard(), kickoff(1));
    let (mut bot, mut memory) = (Bot::new(1, world.hash()), BotMemory::default());
    for _ in 0..2000 {
        let input = bot.play(&game, &world);
        assert_eq!(game.bot_input(&world, 1, &mut memory), input);
        game.step(&mut world, &[Input::NEUTRAL, input]);
    }
}
