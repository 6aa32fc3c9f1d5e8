//! The ball alone, against values measured on RocketSim.

use lockball_core::math::{Random, Vec3};

use crate::scene::*;

fn alone(position: [f64; 3], velocity: [f64; 3]) -> Scene {
    Scene::new(ball(position, velocity), &[])
}

#[test]
fn flight_has_drag_and_gravity() {
    let ball = *alone([0.0, 0.0, 1000.0], [2000.0, 0.0, 0.0]).run(120, IDLE).world.ball();
    assert_all_near(floats(ball.position()), [1969.4, 0.0, 1000.0 - 324.2], 0.1);
    assert_all_near(floats(ball.velocity()), [1939.5, 0.0, -639.8], 0.1);
}

#[test]
fn a_dropped_ball_bounces_and_comes_to_rest_for_good() {
    let mut scene = alone([0.0, 0.0, 1000.0], [0.0, 0.0, -0.001]);
    let rising = |scene: &Scene| scene.world.ball().velocity().z.to_f64();
    assert_near(rising(scene.run(202, IDLE)), -1065.9, 0.1);
    assert_near(rising(scene.run(1, IDLE)), 639.4, 0.1);
    scene.run_until(IDLE, |scene| rising(scene) < 0.0);
    assert_near(scene.world.ball().position().z.to_f64(), 401.9, 0.1);

    let resting = *scene.run(2000, IDLE).world.ball();
    assert_near(resting.position().z.to_f64(), 93.14, 0.011);
    assert_eq!((resting.velocity(), resting.spin()), (Vec3::ZERO, Vec3::ZERO));
    assert_eq!(*scene.run(6000, IDLE).world.ball(), resting);
}

#[test]
fn a_slanted_bounce_trades_speed_for_spin() {
    let ball = *alone([0.0, 0.0, 92.0], [1000.0, 0.0, -500.0]).run(1, IDLE).world.ball();
    assert_all_near(floats(ball.velocity()), [717.9, 0.0, 299.9], 0.06);
    assert_near(ball.spin().y.to_f64(), 7.72, 0.01);
    assert_near(ball.position().z.to_f64(), 94.50, 0.01);
}

#[test]
fn a_ball_that_is_placed_at_rest_stays_in_the_air() {
    assert_eq!(floats(alone([0.0, 0.0, 500.0], [0.0; 3]).run(600, IDLE).world.ball().position()), [0.0, 0.0, 500.0]);
}

#[test]
fn a_rolling_ball_never_gains_energy() {
    let mut scene = alone([0.0, 0.0, 93.15], [400.0, 300.0, 0.0]);
    let energy = |scene: &Scene| {
        let ball = scene.world.ball();
        (size(ball.velocity()).powi(2) + 0.4 * (91.25 * size(ball.spin())).powi(2)) / 2.0
            + 650.0 * ball.position().z.to_f64()
    };
    for _ in 0..60 {
        let before = energy(&scene);
        assert!(energy(scene.run(120, IDLE)) <= before);
    }
}

#[test]
fn prediction_is_the_worlds_own_ball_while_no_car_touches_it() {
    let mut random = Random::new(1);
    for _ in 0..30 {
        let launched = ball([0.0, 0.0, 800.0], random_vector(&mut random, 3400.0));
        let mut scene = Scene::new(launched, &[driving(0.0, 300.0, 0.0, 0.0), driving(-3000.0, 0.0, 0.0, 0.0)]);
        let game = scene.game.clone();
        for predicted in game.predict_ball(&scene.world).take(2400) {
            scene.run(1, IDLE);
            let is_near = |car: &lockball_core::Car| size(car.position() - predicted.position()) < 260.0;
            if predicted != *scene.world.ball() {
                assert!(scene.world.cars().iter().any(is_near), "they parted on tick {}", scene.world.tick());
                break;
            }
        }
    }
}
