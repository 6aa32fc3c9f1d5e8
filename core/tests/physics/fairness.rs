//! Neither an end of the field nor a slot is better, and a restored world has the same future, whatever goes on in it.

use std::collections::HashSet;
use std::f64::consts::{FRAC_PI_2, PI};
use std::mem::discriminant;

use lockball_core::math::{Fixed, Format, Random, Scalar, Vec3};
use lockball_core::{BallState, Bot, CarState, EventKind, Game, Roster, Seat, Team, TileState, Tiles};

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

type PileUp = (BallState, Vec<(Seat, CarState)>);

/// Calls `check` with many pile-ups under both kinds of hit and in each mode, and makes sure that between them
/// everything happened.
fn through_pile_ups(check: impl Fn(Game<'static>, PileUp, &mut Random) -> Vec<EventKind>) {
    let games = [
        (Game::standard(), 3200.0),
        (game(&[("hit-friction", "plane"), ("bump-cones", "geometric"), ("hit-timing", "exact")]), 3200.0),
        (game(&[("mode", "heatseeker")]), 3200.0),
        (game(&[("mode", "hoops")]), 2100.0),
        (game(&[("mode", "snowday")]), 3200.0),
        (game(&[("mode", "dropshot")]), 2600.0),
    ];
    let events = (0..96).flat_map(|seed| {
        let ((game, reach), random) = (games[seed as usize % games.len()].clone(), &mut Random::new(seed));
        check(game, pile_up_within(reach, random), random)
    });
    let kinds: HashSet<_> = events.map(|event| discriminant(&event)).collect();
    let (car, attacker, victim) = (0, 0, 0);
    for kind in [
        EventKind::BallHit { car },
        EventKind::Bump { attacker, victim },
        EventKind::Demolition { attacker, victim },
        EventKind::Respawn { car },
        EventKind::Dodge { car },
        EventKind::PadPickup { car, pad: 0 },
        EventKind::Damage { team: Team::Blue, tile: 0 },
    ] {
        assert!(kinds.contains(&discriminant(&kind)), "no {kind:?} happened");
    }
}

#[test]
fn a_scene_turned_half_a_turn_with_the_teams_swapped_plays_out_exactly_turned() {
    through_pile_ups(|game, (ball, cars), random| {
        let swap = |&(seat, car): &(Seat, CarState)| (Seat { team: seat.team.opponent(), ..seat }, turned_car(car));
        let mut twin = Scene::in_game(game.clone(), turned_ball(ball), &cars.iter().map(swap).collect::<Vec<_>>());
        let mut scene = Scene::in_game(game, ball, &cars);
        if let Some(mut tiles) = scene.world.tiles().copied() {
            let mut swapped = tiles;
            for (team, number) in (0..Tiles::COUNT).flat_map(|number| [(Team::Blue, number), (Team::Orange, number)]) {
                let state = [TileState::Whole, TileState::Cracked, TileState::Open][random.below(3) as usize];
                tiles.set(team, number, state);
                swapped.set(team.opponent(), number, state);
            }
            scene.set_tiles(tiles);
            twin.set_tiles(swapped);
        }
        let mut inputs = [BOOST; 8];
        for tick in 1..=TICKS {
            mash(random, &mut inputs);
            scene.step(&inputs);
            twin.step(&inputs);
            assert_eq!(turned_ball(scene.world.ball().state()), twin.world.ball().state(), "tick {tick}");
            // Both pucks start unturned, which is the same shape as one that is turned half round.
            let axis = |scene: &Scene| scene.world.puck_orientation().map(|orientation| orientation.axes().up);
            assert_eq!(axis(&scene).map(turned), axis(&twin), "tick {tick}");
            let charge = |scene: &Scene| scene.world.charge().map(|charge| (charge.team, charge.amount));
            assert_eq!(charge(&scene).map(|(team, amount)| (team.opponent(), amount)), charge(&twin), "tick {tick}");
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
    through_pile_ups(|game, (ball, cars), random| {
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

#[test]
fn the_slots_that_cars_have_make_no_difference() {
    through_pile_ups(|game, (ball, mut cars), random| {
        cars.truncate(6);
        let mut slots = [0, 1, 2, 3, 4, 5];
        (1..6).for_each(|last| slots.swap(last, random.below(last as u32 + 1) as usize));
        let mut shuffled = Scene::in_game(game.clone(), ball, &slots.map(|slot| cars[slot]));
        let mut scene = Scene::in_game(game, ball, &cars);
        let mut inputs = [BOOST; 6];
        for tick in 1..=TICKS {
            mash(random, &mut inputs);
            scene.step(&inputs);
            shuffled.step(&slots.map(|slot| inputs[slot]));
            assert_eq!(scene.world.ball(), shuffled.world.ball(), "tick {tick}");
            assert_eq!((scene.world.charge(), scene.world.tiles()), (shuffled.world.charge(), shuffled.world.tiles()));
            for (&slot, car) in slots.iter().zip(shuffled.world.cars()) {
                assert_eq!(scene.world.cars()[slot].state(), car.state(), "tick {tick}");
            }
        }
        scene.events
    });
}

/// Fails if either side got the ball in more than 56 % of 400 trials. Each trial gives the ball's y.
#[track_caller]
fn assert_even(trial: impl FnMut(u32) -> f64) {
    let ends: Vec<f64> = (0..400).map(trial).collect();
    let [blue, orange] = [-1.0, 1.0].map(|side| ends.iter().filter(|&&y| y * side > 0.0).count());
    println!("the ball went to blue's half {blue} times and to orange's {orange} times");
    assert!(blue + orange > 300 && blue.max(orange) <= 224, "{blue} to blue's half and {orange} to orange's");
}

#[test]
fn neither_slot_wins_a_mirrored_challenge() {
    let game = Game::standard();
    assert_even(|trial| {
        let (aside, speed) = (f64::from(trial % 20) * 3.0 - 20.0, 1400.0 - f64::from(trial / 20) * 10.0);
        let blue = driving(aside, -1500.0, FRAC_PI_2, speed);
        let seats = Roster::teams_of(1);
        let cars = [(seats.seats()[0], blue), (seats.seats()[1], turned_car(blue))];
        let mut scene = Scene::in_game(game.clone(), ball([0.0, 0.0, 93.15], [0.0; 3]), &cars);
        (0..200).for_each(|_| scene.step(&[THROTTLE; 2]));
        scene.world.ball().position().y.to_f64()
    });
}

#[test]
fn neither_team_of_bots_wins_the_kickoff() {
    let game = game(&[("countdown-seconds", "0")]);
    assert_even(|seed| {
        let mut world = game.kickoff(Roster::teams_of(1 + seed as usize % 3), seed.into());
        let mut bots: Vec<Bot> = (0..world.cars().len()).map(|slot| Bot::new(slot, seed.into())).collect();
        for _ in 0..420 {
            let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.play(&game, &world)).collect();
            game.step(&mut world, &inputs);
        }
        world.ball().position().y.to_f64()
    });
}

#[test]
fn neither_slot_wins_a_pad_that_two_reach_together() {
    let game = Game::standard();
    let first_won = (0..200).filter(|&trial| {
        let (seat, x) = (Seat::default(), 100.0 + f64::from(trial) * 0.3);
        let mut cars = [(seat, driving(x, -1024.0, 0.0, 0.0)), (seat, driving(-x, -1024.0, PI, 0.0))];
        cars.iter_mut().for_each(|(_, car)| car.boost = Scalar::ZERO);
        let mut scene = Scene::in_game(game.clone(), out_of_the_way(), &cars);
        scene.run(1, IDLE).car().boost().is_positive()
    });
    assert!((80..=120).contains(&first_won.count()));
}
