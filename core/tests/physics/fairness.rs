//! Neither end of the field is better, and a restored world has the same future, whatever goes on in it.

use std::collections::HashSet;
use std::mem::discriminant;

use lockball_core::math::{Fixed, Format, Random, Vec3};
use lockball_core::{BallState, CarState, EventKind, Game, Seat};

use crate::scene::*;

const TICKS: u32 = 900;

fn turned<F: Format>(vector: Vec3<Fixed<F>>) -> Vec3<Fixed<F>> {
    Vec3::new(-vector.x, -vector.y, vector.z)
}

fn turned_ball(mut ball: BallState) -> BallState {
    (ball.position, ball.velocity, ball.spin) = (turned(ball.position), turned(ball.velocity), turned(ball.spin));
    ball
}

fn turned_car(mut car: CarState) -> CarState {
    (car.position, car.velocity, car.spin) = (turned(car.position), turned(car.velocity), turned(car.spin));
    car.orientation = car.orientation.half_turned();
    car
}

/// Calls `check` with many pile-ups under both kinds of hit, and makes sure that between them everything happened.
fn through_pile_ups(check: impl Fn(Game<'static>, &mut Random) -> Vec<EventKind>) {
    let games = [Game::standard(), game(&[("hit-friction", "game"), ("hit-timing", "exact")])];
    let events = (0..40).flat_map(|seed| check(games[seed as usize % 2].clone(), &mut Random::new(seed)));
    let kinds: HashSet<_> = events.map(|event| discriminant(&event)).collect();
    let (car, attacker, victim) = (0, 0, 0);
    for kind in [
        EventKind::BallHit { car },
        EventKind::Bump { attacker, victim },
        EventKind::Demolition { attacker, victim },
        EventKind::Respawn { car },
        EventKind::Dodge { car },
        EventKind::PadPickup { car, pad: 0 },
    ] {
        assert!(kinds.contains(&discriminant(&kind)), "no {kind:?} happened");
    }
}

#[test]
fn a_scene_turned_half_a_turn_with_the_teams_swapped_plays_out_exactly_turned() {
    through_pile_ups(|game, random| {
        let (ball, cars) = pile_up(random);
        let swap = |&(seat, car): &(Seat, CarState)| (Seat { team: seat.team.opponent(), ..seat }, turned_car(car));
        let mut twin = Scene::in_game(game.clone(), turned_ball(ball), &cars.iter().map(swap).collect::<Vec<_>>());
        let mut scene = Scene::in_game(game, ball, &cars);
        let mut inputs = [BOOST; 8];
        for tick in 1..=TICKS {
            mash(random, &mut inputs);
            scene.step(&inputs);
            twin.step(&inputs);
            assert_eq!(turned_ball(scene.world.ball().state()), twin.world.ball().state(), "tick {tick}");
            for (car, other) in scene.world.cars().iter().zip(twin.world.cars()) {
                // A quaternion and its negative are the same orientation.
                let (mut expected, found) = (turned_car(car.state()), other.state());
                assert_eq!(expected.orientation.axes(), found.orientation.axes(), "tick {tick}");
                expected.orientation = found.orientation;
                assert_eq!(expected, found, "tick {tick}");
            }
        }
        scene.events
    });
}

#[test]
fn a_world_restored_on_every_tick_has_the_same_future() {
    through_pile_ups(|game, random| {
        let (ball, cars) = pile_up(random);
        let mut scene = Scene::in_game(game.clone(), ball, &cars);
        let mut restored = scene.world.clone();
        let mut inputs = [BOOST; 8];
        for _ in 0..TICKS {
            mash(random, &mut inputs);
            restored = game.restore(&restored.snapshot()).unwrap();
            game.step(&mut restored, &inputs);
            scene.step(&inputs);
            assert_eq!(restored, scene.world);
        }
        scene.events
    });
}

#[test]
fn the_order_in_which_cars_were_placed_makes_no_difference() {
    let (ball, cars) = pile_up(&mut Random::new(3));
    let scene = Scene::in_game(Game::standard(), ball, &cars);
    let mut world = scene.game.free_play(scene.world.roster());
    for (slot, &(_, car)) in cars.iter().enumerate().rev() {
        scene.game.set_car(&mut world, slot, car).unwrap();
    }
    scene.game.set_ball(&mut world, ball).unwrap();
    assert_eq!(world, scene.world);
}
