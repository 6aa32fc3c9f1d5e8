//! Shots, saves, assists and own goals, in scenes whose story is known.

use std::f64::consts::FRAC_PI_2;

use lockball_core::{BallState, CarState, CarStatistics, Statistics};

use crate::scene::*;

/// Each car's goals, shots, saves, assists and own goals. Blue has the even slots, and attacks +y.
fn counts(ball: BallState, cars: &[CarState], ticks: u32) -> Vec<[u32; 5]> {
    let (mut scene, mut statistics) = (Scene::new(ball, cars), Statistics::new());
    for _ in 0..ticks {
        statistics.record(&scene.game, &scene.world);
        scene.step(&[]);
    }
    let row = |car: &CarStatistics| [car.goals, car.shots, car.saves, car.assists, car.own_goals];
    statistics.cars().iter().map(row).collect()
}

fn resting(x: f64, y: f64) -> BallState {
    ball([x, y, 93.15], [0.0; 3])
}

fn northwards(x: f64, y: f64, speed: f64) -> CarState {
    driving(x, y, FRAC_PI_2, speed)
}

fn parked() -> CarState {
    driving(-3000.0, 0.0, 0.0, 0.0)
}

#[test]
fn a_hit_is_a_shot_only_if_it_is_on_target() {
    assert_eq!(counts(resting(0.0, 3500.0), &[northwards(0.0, 3200.0, 1400.0)], 400), [[1, 1, 0, 0, 0]]);
    assert_eq!(counts(resting(2000.0, 3500.0), &[northwards(2000.0, 3200.0, 1400.0)], 400), [[0; 5]]);
}

#[test]
fn a_keeper_who_stops_a_shot_has_a_save() {
    let keeper = driving(0.0, 5000.0, -FRAC_PI_2, 1400.0);
    let story = counts(ball([0.0, 3800.0, 93.15], [0.0, 1200.0, 0.0]), &[parked(), keeper], 200);
    assert_eq!(story, [[0; 5], [0, 0, 1, 0, 0]]);
    let crossing = ball([-540.0, 4500.0, 93.15], [2000.0, 0.0, 0.0]);
    assert_eq!(counts(crossing, &[parked(), keeper], 200), [[0; 5]; 2], "a clearance is no save");
}

#[test]
fn a_defender_has_an_own_goal_only_if_the_ball_was_not_going_in() {
    let defender = northwards(0.0, 3200.0, 1400.0);
    assert_eq!(counts(resting(0.0, 3500.0), &[parked(), defender], 400), [[0; 5], [0, 0, 0, 0, 1]]);
    let rolling_in = ball([0.0, 3500.0, 93.15], [0.0, 900.0, 0.0]);
    assert_eq!(counts(rolling_in, &[parked(), northwards(0.0, 3300.0, 2000.0)], 400), [[0; 5]; 2]);
}

#[test]
fn a_pass_to_the_scorer_is_an_assist() {
    let passer = northwards(0.0, 1330.0, 400.0);
    // The scorer is put behind the ball once the pass has been played.
    let (mut scene, mut statistics) =
        (Scene::new(resting(0.0, 1500.0), &[passer, parked(), driving(3000.0, 0.0, 0.0, 0.0)]), Statistics::new());
    for tick in 0..600 {
        if tick == 240 {
            let behind = northwards(0.0, scene.world.ball().position().y.to_f64() - 250.0, 1600.0);
            scene.game.set_car(&mut scene.world, 2, behind).unwrap();
        }
        statistics.record(&scene.game, &scene.world);
        scene.step(&[]);
    }
    let [passer, _, scorer] = statistics.cars() else { panic!("three cars") };
    assert_eq!(([passer.assists, passer.shots], [scorer.goals, scorer.shots, scorer.assists]), ([1, 0], [1, 1, 0]));
}
