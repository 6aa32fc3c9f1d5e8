//! The charge, the tiles and the hall. The known values come from replays of the game.

use std::f64::consts::FRAC_PI_2;

use lockball_core::math::{Random, Scalar};
use lockball_core::{BallState, CarState, EventKind, Phase, Roster, Statistics, Team, TileState, Tiles};

use crate::scene::*;

fn dropshot(ball: BallState, cars: &[CarState]) -> Scene {
    Scene::with_rules(&[("mode", "dropshot")], ball, cars)
}

/// A ball of blue's that is about to land on (x, y) at this speed.
fn landing([x, y]: [f64; 2], speed: f64, amount: i16) -> Scene {
    let mut scene = dropshot(ball([x, y, 105.0], [0.0, 0.0, -speed]), &[]);
    let mut state = scene.world.full_ball_state();
    (state.charge_team, state.charge) = (Some(Team::Blue), Scalar::from_int(amount));
    scene.game.set_full_ball(&mut scene.world, state).unwrap();
    scene
}

/// Of one of orange's tiles.
fn centre(number: u8) -> [f64; 2] {
    let [x, y, _] = floats(Tiles::centre(Team::Orange, number).unwrap());
    [x, y]
}

fn with(state: TileState, team: Team, numbers: &[u8]) -> Tiles {
    let mut tiles = Tiles::WHOLE;
    numbers.iter().for_each(|&number| tiles.set(team, number, state));
    tiles
}

fn damaged(scene: &Scene, team: Team) -> Vec<u8> {
    (0..Tiles::COUNT).filter(|&number| scene.world.tiles().unwrap().get(team, number) != TileState::Whole).collect()
}

#[test]
fn the_toss_is_the_games() {
    let game = game(&[("mode", "dropshot")]);
    let mut scene = Scene::of(game.kickoff(Roster::teams_of(1), 1), game);
    scene.run_until(IDLE, |scene| scene.world.phase() == Phase::Playing);
    assert_all_near(scene.run(32, IDLE).ball_position(), [0.0, 0.0, 105.51], 0.001);
    assert_near(scene.car().position().z.to_f64(), 2.15 + 17.01, 0.05);
    assert_near(scene.run(2, IDLE).ball_position()[2], 122.04, 0.02);
    assert_near(scene.run(178, IDLE).ball_position()[2], 846.8, 0.1);
    assert!(scene.run(183, IDLE).world.ball().velocity().z.is_negative());
    assert!(scene.run(1, IDLE).world.ball().velocity().z.is_positive());
    assert_eq!((scene.world.tiles(), scene.world.charge()), (Some(&Tiles::WHOLE), None));
}

#[test]
fn a_landing_reaches_as_many_steps_as_its_level() {
    assert_all_near(floats(Tiles::centre(Team::Blue, 18).unwrap()), [383.2, -791.1, 3.25], 0.05);
    assert_eq!(damaged(landing(centre(18), 500.0, 2500).run(1, IDLE), Team::Orange), [5, 6, 17, 18, 19, 29, 30]);
    for (tile, counts) in [(0, [3, 6]), (6, [5, 12]), (30, [7, 19]), (69, [4, 9])] {
        for (amount, count) in [(2499, 1), (2500, counts[0]), (10_999, counts[0]), (11_000, counts[1])] {
            // The ramp covers the middle of an outer tile.
            let mut scene = landing(centre(tile).map(|part| part * 0.94), 500.0, amount);
            assert_eq!(damaged(scene.run(1, IDLE), Team::Orange).len(), count, "tile {tile}, amount {amount}");
            assert!(scene.events.contains(&EventKind::Damage { team: Team::Orange, tile }));
            assert_eq!(scene.world.charge().map(|charge| (charge.team, charge.level())), Some((Team::Blue, 0)));
        }
    }
}

#[test]
fn only_a_hard_landing_on_the_opponents_side_does_damage() {
    let [x, y] = centre(30);
    for (place, speed, tiles) in [([x, y], 249.6, 0), ([x, y], 251.0, 1), ([x, -y], 2000.0, 0), ([0.0, 0.0], 2000.0, 0)]
    {
        let mut scene = landing(place, speed, 100);
        scene.run(20, IDLE);
        assert_eq!((damaged(&scene, Team::Orange).len(), damaged(&scene, Team::Blue).len()), (tiles, 0));
        assert_eq!(scene.world.charge().unwrap().amount.to_int(), if tiles == 0 { 100 } else { 0 });
    }
    assert_eq!(damaged(landing([0.0, 120.0], 500.0, 0).run(1, IDLE), Team::Orange), [6], "from over the strip");
}

#[test]
fn a_ball_cracks_a_tile_opens_it_and_falls_through_for_one_goal() {
    let mut scene = landing(centre(30), 1500.0, 0);
    let mut statistics = Statistics::new();
    scene.run_until(IDLE, |scene| scene.world.tiles().unwrap().get(Team::Orange, 30) == TileState::Open);
    assert!(scene.world.ball().velocity().z > Scalar::from_int(400), "that bounce is still a full one");
    let predicted: Vec<_> = scene.game.predict_ball(&scene.world).take(900).collect();
    for ball in predicted {
        assert_eq!(*scene.run(1, IDLE).world.ball(), ball);
        assert_eq!(scene.goals().len(), usize::from(ball.position().z < Scalar::from_int(-166)));
        assert_eq!(scene.game.restore(&scene.world.snapshot()).as_ref(), Ok(&scene.world));
        statistics.record(&scene.game, &scene.world);
    }
    assert_eq!((scene.goals(), damaged(&scene, Team::Orange)), (vec![Team::Blue], vec![30]));
    assert_eq!((scene.ball_position()[2], size(scene.world.ball().velocity())), (-1000.0, 0.0));
}

#[test]
fn a_holes_edge_deflects_the_ball_and_the_strip_never_opens() {
    let drop = |x, y| {
        let mut scene = dropshot(ball([x, y, 300.0], [0.0, 0.0, -500.0]), &[]);
        scene.set_tiles(with(TileState::Open, Team::Orange, &[6]));
        floats(scene.run(50, IDLE).world.ball().velocity())
    };
    let [x, y, _] = drop(383.215 - 50.0, 240.0);
    assert!(x < -300.0 && y == 0.0, "{x}, {y}");
    let [x, y, _] = drop(0.0, 127.37 + 50.0);
    assert!(x == 0.0 && y > 300.0, "{x}, {y}");
    let [x, y, z] = drop(0.0, 127.0);
    assert!([x, y] == [0.0; 2] && z > 0.0);
}

#[test]
fn a_ball_falls_only_through_open_tiles() {
    let random = &mut Random::new(5);
    let falls = (0..60).filter_map(|_| {
        let mut scene = dropshot(ball([0.0, -2000.0, 500.0], random_vector(random, 4000.0)), &[]);
        scene.set_tiles(with(TileState::Open, Team::Orange, &Vec::from_iter(0..Tiles::COUNT)));
        scene.game.predict_ball(&scene.world).take(900).map(|ball| floats(ball.position())).find(|&[.., z]| z < 0.0)
    });
    let falls: Vec<_> = falls.collect();
    assert!(falls.len() > 10 && falls.iter().all(|&[_, y, _]| (127.37..4200.0).contains(&y)), "{falls:?}");
}

#[test]
fn the_ramp_stays_solid_over_an_open_tile_and_a_fallen_ball_stays_on_its_side() {
    let shot = |position, velocity| {
        let mut scene = dropshot(ball(position, velocity), &[]);
        scene.set_tiles(with(TileState::Open, Team::Orange, &Vec::from_iter(0..Tiles::COUNT)));
        scene
    };
    let mut at_ramp = shot([0.0, 3700.0, 105.0], [0.0, 2000.0, -500.0]);
    for _ in 0..60 {
        let [_, y, z] = at_ramp.run(1, IDLE).ball_position();
        assert!((y - 4198.7).hypot(z - 2.0) > 80.0, "({y}, {z}) is in the ramp's foot");
    }
    assert_eq!(shot([0.0, 1488.0, 110.0], [0.0, -3200.0, -420.0]).run(100, IDLE).goals(), [Team::Blue]);
}

#[test]
fn a_car_drives_over_a_hole() {
    let mut start = driving(-383.2, 0.0, FRAC_PI_2, 1000.0);
    start.position.z += Scalar::lit("2.15");
    let mut scene = dropshot(out_of_the_way(), &[start]);
    scene.set_tiles(with(TileState::Open, Team::Orange, &[5, 6, 18]));
    assert!((0..150).all(|_| scene.run(1, THROTTLE).car().is_grounded()));
    assert_near(scene.car().position().z.to_f64(), 19.16, 0.1);
}

#[test]
fn a_hit_adds_its_whole_speed_to_the_charge_whoever_built_it() {
    for (speed, gain) in [(1500.0, 1500.0), (450.0, 0.0)] {
        let away = car([3000.0, 0.0, 1000.0], [0.0; 3]);
        let mut scene =
            dropshot(ball([0.0, 0.0, 1000.0], [0.0; 3]), &[away, car([-165.0, 60.0, 980.0], [speed, 0.0, 0.0])]);
        let mut state = scene.world.full_ball_state();
        (state.charge_team, state.charge) = (Some(Team::Blue), Scalar::from_int(2000));
        scene.game.set_full_ball(&mut scene.world, state).unwrap();
        let charge = scene.run(1, IDLE).world.charge().unwrap();
        assert_eq!(charge.team, Team::Orange);
        assert_near(charge.amount.to_f64(), 2000.0 + gain, 0.1);
    }
}

#[test]
fn a_goal_mends_only_the_side_that_conceded() {
    let game = game(&[("mode", "dropshot")]);
    let mut scene = Scene::of(game.kickoff(Roster::teams_of(1), 1), game);
    scene.run_until(IDLE, |scene| scene.world.phase() == Phase::Playing);
    let mut tiles = with(TileState::Open, Team::Orange, &[30, 31]);
    tiles.set(Team::Blue, 7, TileState::Cracked);
    scene.set_tiles(tiles);
    let [x, y] = centre(30);
    scene.game.set_ball(&mut scene.world, ball([x, y, 300.0], [0.0, 0.0, -1.0])).unwrap();
    scene.run_until(IDLE, |scene| scene.world.phase() == Phase::Countdown);
    assert_eq!(
        (scene.world.score(), damaged(&scene, Team::Orange), damaged(&scene, Team::Blue)),
        ([1, 0], vec![], vec![7])
    );
}

#[test]
fn a_tank_refills_from_the_thirtieth_tick_without_firing() {
    let mut scene = dropshot(out_of_the_way(), &[driving(-2000.0, 0.0, 0.0, 0.0), driving(0.0, 2000.0, 0.0, 0.0)]);
    (0..120).for_each(|_| scene.step(&[IDLE, BOOST]));
    // The wait follows a car to its new slot.
    scene.game.remove_car(&mut scene.world, 0).unwrap();
    let left = scene.run(1, IDLE).car().boost().to_f64();
    assert_eq!(scene.run(28, IDLE).car().boost().to_f64(), left);
    assert_near(scene.run(120, IDLE).car().boost().to_f64(), left + 10.0, 0.01);
}
