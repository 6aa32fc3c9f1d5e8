//! Snapshots, hashes and setters.

use std::collections::HashSet;

use lockball_core::math::{Random, Scalar};
use lockball_core::{Arena, Game, Roster, Rules, Snapshot, SnapshotError, StateError, World};

use crate::scene::*;

fn busy_scene(seed: u64, ticks: u32) -> Scene {
    let mut random = Random::new(seed);
    let (ball, cars) = pile_up(&mut random);
    let (mut scene, mut inputs) = (Scene::in_game(Game::standard(), ball, &cars), [BOOST; 8]);
    for _ in 0..ticks {
        mash(&mut random, &mut inputs);
        scene.step(&inputs);
    }
    scene
}

#[test]
fn changing_any_byte_is_refused_or_changes_the_hash() {
    let Scene { game, world, .. } = busy_scene(1, 100);
    let mut hashes = HashSet::from([world.hash()]);
    for index in 0..world.snapshot().len() {
        let mut bytes = world.snapshot().to_vec();
        bytes[index] ^= 1;
        if let Ok(changed) = game.restore(&bytes) {
            assert!(changed != world && hashes.insert(changed.hash()), "byte {index} is lost");
        }
    }
    assert!(hashes.len() > world.snapshot().len() / 2);
}

#[test]
fn a_damaged_snapshot_is_refused_with_the_cause() {
    let Scene { game, world, .. } = busy_scene(2, 50);
    let bytes = world.snapshot().to_vec();
    assert!((0..bytes.len()).all(|length| game.restore(&bytes[..length]).is_err()));
    assert_eq!(game.restore(&[&bytes[..], &[0]].concat()), Err(SnapshotError::Malformed));
    assert_eq!(game.restore(b"hello, world"), Err(SnapshotError::NotASnapshot));
    assert_eq!(game.restore(&[b"LBWD\x09\x00", &bytes[6..]].concat()), Err(SnapshotError::Version(9)));

    let mut rules = Rules::default();
    rules.set_pads(&[]).unwrap();
    assert_eq!(Game::new(rules, Arena::built_in()).unwrap().restore(&bytes), Err(SnapshotError::OtherPads));
}

#[test]
fn a_world_is_small() {
    assert!(size_of::<World>() <= 2048);
    let game = Game::standard();
    // Who last touched the ball adds up to two bytes.
    assert!(game.kickoff(Roster::teams_of(3), 0).snapshot().len() + 2 <= 1000);
    for mode in MODES {
        let mut rules = crate::scene::game(&[("mode", mode)]).rules().clone();
        rules.set_pads(&[game.rules().pads()[0]; 40]).unwrap();
        let largest = Game::new(rules, Arena::built_in()).unwrap().kickoff(Roster::teams_of(4), 0);
        // A charge adds five more.
        assert!(largest.snapshot().len() + 2 + 5 <= Snapshot::MAX_BYTES, "{mode}: {}", largest.snapshot().len());
    }
}

#[test]
fn soccer_holds_one_byte_for_the_other_modes() {
    let world = Game::standard().kickoff(Roster::teams_of(1), 0);
    let of_mode: Vec<_> = world.fields().filter(|field| field.name().to_string().starts_with("mode")).collect();
    assert_eq!(of_mode.iter().map(|field| field.bytes().len()).sum::<usize>(), 1);
    assert!(world.fields().all(|field| !field.name().to_string().contains("seeking")));
}

#[test]
fn setters_leave_nothing_of_the_past() {
    let (ball, cars) = pile_up(&mut Random::new(9));
    for ticks in [20, 35, 60, 200] {
        let Scene { game, mut world, .. } = busy_scene(4, ticks);
        let mut fresh = game.free_play(world.roster());
        for world in [&mut world, &mut fresh] {
            game.set_ball(world, ball).unwrap();
            for (slot, &(_, car)) in cars.iter().enumerate() {
                game.set_car(world, slot, car).unwrap();
            }
        }
        assert_eq!((world.ball(), world.cars()), (fresh.ball(), fresh.cars()));
    }
}

#[test]
fn setters_refuse_what_is_out_of_range_and_change_nothing() {
    let Scene { game, mut world, .. } = busy_scene(5, 10);
    let before = world.clone();
    let inside = car([0.0, 0.0, 100.0], [0.0; 3]);
    let mut overfull = inside;
    overfull.boost = Scalar::from_int(101);
    assert!(matches!(game.set_car(&mut world, 8, inside), Err(StateError::NoSuchCar { slot: 8, .. })));
    assert!(matches!(game.set_car(&mut world, 0, overfull), Err(StateError::Boost { .. })));
    let mut stretched = inside;
    stretched.orientation = postcard::from_bytes(&[0x7f; 16]).unwrap();
    assert!(matches!(game.set_car(&mut world, 0, stretched), Err(StateError::Orientation { .. })));
    for outside in
        [[4200.0, 0.0, 500.0], [4000.0, 5000.0, 500.0], [0.0, 5300.0, 900.0], [0.0, 6100.0, 200.0], [0.0, 0.0, 3e4]]
    {
        assert!(matches!(game.set_ball(&mut world, ball(outside, [0.0; 3])), Err(StateError::Position { .. })));
    }
    assert!(matches!(game.set_ball(&mut world, ball([0.0; 3], [2e4, 0.0, 0.0])), Err(StateError::Velocity { .. })));
    assert_eq!(world, before);
}
