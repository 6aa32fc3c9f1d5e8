//! The ball on the built-in arenas' triangles.

use lockball_core::math::Random;

use crate::scene::*;

/// Each ends where it does after half a second on the game's meshes.
#[test]
fn bounces_off_curves_follow_the_games_meshes() {
    for (start, velocity, end) in [
        // The side ramp, and the seam between its two pieces.
        ([3500.0, -400.0, 200.0], [2000.0, 0.0, 0.0], [3843.7, -400.0, 436.8]),
        ([3500.0, 40.0, 150.0], [2000.0, 0.0, 0.0], [3929.8, 40.0, 461.6]),
        // So deep into the side wall that it meets the ramp's last facet behind it.
        ([3500.0, 700.0, 390.0], [3000.0, 0.0, 0.0], [3430.3, 700.0, 382.6]),
        // The ramp where it narrows, in the corner and beside the goal.
        ([2800.0, 4400.0, 250.0], [300.0, 2000.0, 0.0], [2723.8, 4774.6, 232.9]),
        ([1200.0, 4600.0, 150.0], [0.0, 1500.0, 0.0], [1174.3, 4854.2, 203.3]),
        // The crossbar, and the goal's back.
        ([520.0, 4600.0, 690.0], [0.0, 2000.0, 0.0], [536.3, 4729.2, 485.8]),
        ([100.0, 5400.0, 200.0], [0.0, 2000.0, 0.0], [100.0, 5694.6, 397.0]),
    ] {
        assert_all_near(floats(Scene::new(ball(start, velocity), &[]).run(60, IDLE).world.ball().position()), end, 1.0);
    }
}

/// The friction's share of a bounce, for a ball that slides along y too fast to roll.
fn hoops_friction(position: [f64; 3], [x, z]: [f64; 2]) -> f64 {
    let mut scene = Scene::with_rules(&[("mode", "hoops"), ("gravity", "0")], ball(position, [x, 2000.0, z]), &[]);
    let [new_x, new_y, new_z] = floats(scene.run(1, IDLE).world.ball().velocity());
    (2000.0 * 0.999_746 - new_y) / (new_x - x).hypot(new_z - z)
}

#[test]
fn a_hoops_rim_and_net_are_slicker_than_its_floor() {
    assert_near(hoops_friction([0.0, 0.0, 98.0], [0.0, -500.0]), 0.35, 0.005);
    assert_near(hoops_friction([704.4, 3100.0, 494.0], [0.0, -500.0]), 0.175, 0.005);
    assert_near(hoops_friction([870.0, 3200.0, 280.0], [-480.0, -138.0]), 0.245, 0.01);
}

/// Half of the balls start on an axis, where the sheets of two quarters meet.
#[test]
fn fast_balls_of_any_size_stay_inside_and_turn_with_the_scene() {
    let mut random = Random::new(3);
    for (mode, radius) in [("soccar", "91.25"), ("soccar", "60"), ("soccar", "240"), ("hoops", "96.3831")] {
        for round in 0..24 {
            let [x, y, z] = random_vector(&mut random, 3400.0);
            let [x, y] = [[0.0, y], [x, 0.0], [x, y], [x / 5.0, y]][round % 4];
            let mut scenes = [1.0, -1.0].map(|sign| {
                let ball = ball([x * sign / 4.0, y * sign / 4.0, 700.0], [x * sign, y * sign, z / 2.0]);
                Scene::with_rules(&[("mode", mode), ("ball-radius", radius)], ball, &[])
            });
            for _ in 0..900 {
                let [[x, y, z], turned] =
                    scenes.each_mut().map(|scene| floats(scene.run(1, IDLE).world.ball().position()));
                assert_eq!([-x, -y, z], turned);
                assert!(x.abs() + y.abs() < 8070.0 && y.abs() < 6005.0, "{mode}: {x}, {y}, {z}");
            }
        }
    }
}
