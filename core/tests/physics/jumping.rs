//! Jumps, dodges and air control, against values measured on RocketSim.

use lockball_core::{EventKind, Input};

use crate::scene::*;

fn parked() -> Scene {
    Scene::one_car(Scene::one_car(car([0.0, 0.0, 17.0], [0.0; 3])).run(240, IDLE).car().state())
}

fn flying(speed: f64) -> Scene {
    Scene::one_car(car([0.0, 0.0, 1000.0], [speed, 0.0, 0.0]))
}

/// Runs to the top of a jump, and returns its tick and height.
fn top(scene: &mut Scene, input: Input) -> (u32, f64) {
    let tick = scene.run_until(input, |scene| scene.car().velocity().z.to_f64() < 650.0 / 120.0);
    (tick, scene.car().position().z.to_f64())
}

#[test]
fn a_tapped_and_a_held_jump_reach_their_heights() {
    for (input, top_tick, height, landing) in [(IDLE, 57, 89.5, 109), (JUMP, 104, 232.2, 200)] {
        let mut scene = parked();
        assert_near(scene.run(1, JUMP).car().velocity().z.to_f64(), 295.9, 0.2);
        let (tick, found) = top(&mut scene, input);
        assert_eq!(tick, top_tick);
        assert_near(found, height, 0.1);
        assert_eq!(scene.run_until(input, |scene| scene.car().is_grounded()), landing);
        assert_eq!(scene.events, [EventKind::Jump { car: 0 }, EventKind::Landing { car: 0 }]);
    }
}

#[test]
fn a_double_jump_adds_height_until_its_window_closes() {
    let mut scene = parked();
    scene.run(24, JUMP).run(1, IDLE).run(1, JUMP);
    assert_near(top(&mut scene, IDLE).1, 488.8, 0.15);

    for (tick, is_allowed) in [(175, true), (176, false)] {
        let mut scene = parked();
        assert_eq!(scene.run(24, JUMP).run(tick - 25, IDLE).car().has_second_jump(), is_allowed);
        assert_eq!(scene.run(1, JUMP).events.contains(&EventKind::DoubleJump { car: 0 }), is_allowed);
    }
}

#[test]
fn the_dead_zone_decides_between_a_dodge_and_a_double_jump() {
    for (dead_zone, is_dodge) in [("0.5", true), ("0.8", false)] {
        let mut scene = parked();
        scene.game = game(&[("dodge-dead-zone", dead_zone)]);
        scene.run(24, JUMP).run(1, IDLE).run(1, Input { pitch: -96, ..JUMP });
        assert_eq!(scene.car().is_dodging(), is_dodge);
    }
}

#[test]
fn a_dodge_gives_its_impulse() {
    let cases = [
        (0.0, -128, 0, [500.0, 0.0]),
        (0.0, 127, 0, [-533.3, 0.0]),
        (0.0, 0, 127, [0.0, 500.0]),
        (1000.0, -128, 0, [500.0, 0.0]),
        (1000.0, 127, 0, [-881.2, 0.0]),
        (1000.0, 0, -128, [0.0, -695.7]),
        (1000.0, -128, 127, [353.6, 491.9]),
    ];
    for (speed, pitch, yaw, [ahead, aside]) in cases {
        let velocity = flying(speed).run(1, Input { pitch, yaw, ..JUMP }).car().velocity();
        assert_all_near(floats(velocity), [speed + ahead, aside, -5.42], 0.06);
    }
}

#[test]
fn a_dodge_spins_the_car_and_can_be_cancelled() {
    let forward = Input { pitch: -128, ..JUMP };
    assert_near(flying(0.0).run(1, forward).car().spin().y.to_f64(), 1.867, 0.001);
    assert_near(flying(0.0).run(1, Input { yaw: 127, ..JUMP }).car().spin().x.to_f64(), -2.167, 0.001);
    assert_near(flying(0.0).run(1, forward).run(60, IDLE).car().velocity().z.to_f64(), -15.5, 0.1);

    let spin_after = |input| size(flying(0.0).run(1, forward).run(60, input).car().spin());
    assert!(spin_after(IDLE) > 7.0 && spin_after(Input { pitch: 127, ..IDLE }) < 2.0);
}

#[test]
fn yaw_against_roll_stalls_without_an_impulse() {
    let mut scene = flying(0.0);
    scene.run(1, Input { yaw: 127, roll: -128, ..JUMP }).run(40, IDLE);
    assert!(scene.car().is_dodging() && scene.speed() < 16.0);
}

#[test]
fn full_stick_reaches_the_spin_cap() {
    for (input, ticks) in
        [(Input { pitch: 127, ..IDLE }, 53), (Input { yaw: 127, ..IDLE }, 73), (Input { roll: 127, ..IDLE }, 29)]
    {
        assert_eq!(flying(0.0).run_until(input, |scene| size(scene.car().spin()) >= 5.5), ticks);
    }
}

#[test]
fn wheels_on_the_ball_give_the_second_jump_back() {
    let mut scene = Scene::new(ball([5.0, 0.0, 1000.0], [0.0; 3]), &[car([0.0, 0.0, 1130.0], [0.0, 0.0, -300.0])]);
    assert!(!scene.run(1, JUMP).car().has_second_jump());
    scene.run_until(IDLE, |scene| scene.car().has_second_jump());
    assert!(scene.events.contains(&EventKind::FlipReset { car: 0 }));
    assert!(scene.car().position().z.to_f64() > 1000.0 && scene.world.ball().velocity().z.is_negative());
}
