//! Cars on their wheels, against values measured on RocketSim.

use std::f64::consts::FRAC_PI_2;

use lockball_core::math::Quat;
use lockball_core::{EventKind, Game, Input, PresetId, Seat};

use crate::scene::*;

fn from_rest() -> Scene {
    Scene::one_car(driving(0.0, -4500.0, FRAC_PI_2, 0.0))
}

#[test]
fn throttle_follows_the_acceleration_curve() {
    let mut scene = from_rest();
    for (ticks, speed) in [(1, 13.33), (59, 627.3), (60, 1001.6), (120, 1358.1), (240, 1410.0)] {
        assert_near(scene.run(ticks, THROTTLE).forward_speed(), speed, 0.15);
    }
}

#[test]
fn boost_reaches_supersonic_and_the_cap_and_then_runs_out() {
    let mut scene = from_rest();
    assert_near(scene.run(1, BOOST).forward_speed(), 21.60, 0.02);
    assert_near(scene.run(119, BOOST).forward_speed(), 1614.1, 0.15);
    assert_eq!(scene.run_until(BOOST, |scene| scene.car().is_supersonic()), 191);
    assert_eq!(scene.run_until(BOOST, |scene| scene.speed() >= 2300.0), 204);
    assert_near(scene.run(10, BOOST).speed(), 2308.3, 0.1);
    assert_eq!(scene.run_until(BOOST, |scene| !scene.car().boost().is_positive()), 362);
}

#[test]
fn a_tap_of_boost_fires_for_twelve_ticks() {
    let mut scene = from_rest();
    assert_eq!(scene.run(1, BOOST).run_until(IDLE, |scene| !scene.car().is_boosting()), 13);
    assert_near(scene.car().boost().to_f64(), 100.0 - 3.33, 0.001);
}

#[test]
fn braking_and_coasting_stop_a_car() {
    let at_1400 = || Scene::one_car(driving(0.0, 0.0, FRAC_PI_2, 1400.0));
    let mut braking = at_1400();
    assert_eq!(braking.run_until(Input { throttle: -128, ..IDLE }, |scene| scene.forward_speed() < 1.0), 48);
    assert_near(braking.car().position().y.to_f64(), 274.0, 0.5);
    assert_eq!(at_1400().run_until(IDLE, |scene| scene.forward_speed() < 25.0), 314);
}

#[test]
fn a_steady_turn_has_its_speed_and_rate() {
    for (input, start_speed, rate, radius) in [(THROTTLE, 1235.0, 2.343, 527.0), (BOOST, 2300.0, 1.978, 1165.0)] {
        let mut scene =
            Scene::with_rules(&[("boost-use", "0")], out_of_the_way(), &[driving(0.0, -radius, 0.0, start_speed)]);
        let spin = scene.run(900, Input { steer: 127, ..input }).car().spin().z.to_f64();
        assert_near(spin, rate, 0.002);
        assert_near(scene.speed() / spin, radius, 1.0);
    }
}

#[test]
fn each_preset_rests_at_its_height_and_pitch_and_stays_there() {
    let rests = [(17.01, -0.55), (17.04, -0.96), (18.65, -0.34), (18.34, -0.98), (17.01, -0.55), (18.79, 0.27)];
    for (index, (height, degrees)) in (0..).zip(rests) {
        let seat = Seat { preset: PresetId::new(index), ..Seat::default() };
        let mut scene = Scene::in_game(Game::standard(), out_of_the_way(), &[(seat, car([0.0, 0.0, 30.0], [0.0; 3]))]);
        let settled = *scene.run(600, IDLE).car();
        assert_near(settled.position().z.to_f64(), height, 0.05);
        assert_near(settled.orientation().axes().forward.z.to_f64().asin().to_degrees(), degrees, 0.03);
        for _ in 0..6000 {
            assert!(scene.run(1, IDLE).speed() < 0.6 && size(scene.car().spin()) < 0.002, "preset {index} stirs");
        }
        assert_all_near(floats(scene.car().position()), floats(settled.position()), 0.02);
    }
}

#[test]
fn a_car_drives_up_the_wall_and_along_it() {
    let mut scene = Scene::one_car(driving(3000.0, -1500.0, 0.9, 1400.0));
    scene.run(260, THROTTLE);
    assert!(scene.car().is_grounded() && scene.car().position().z.to_f64() > 600.0);
    assert_all_near(floats(scene.car().orientation().axes().up), [-1.0, 0.0, 0.0], 0.03);
}

#[test]
fn a_powerslide_turns_the_nose_faster_than_the_path() {
    let drift = |handbrake| {
        let mut scene = Scene::one_car(driving(0.0, 0.0, 0.0, 1400.0));
        scene.run(60, Input { steer: 127, handbrake, ..THROTTLE });
        (scene.forward_speed() / scene.speed()).acos()
    };
    assert!(drift(false) < 0.1 && drift(true) > 0.5, "{} and {}", drift(false), drift(true));
}

#[test]
fn a_car_on_its_roof_gains_no_energy_and_flips_back_on_a_jump() {
    let mut upside_down = car([0.0, 0.0, 60.0], [0.0; 3]);
    upside_down.orientation = Quat::from_f64([1.0, 0.0, 0.0, 0.0]).unwrap();
    let mut scene = Scene::one_car(upside_down);
    let settled = scene.run(600, IDLE).car().position();
    assert!(scene.run(6000, IDLE).speed() < 1.0);
    assert_all_near(floats(scene.car().position()), floats(settled), 0.5);

    scene.run(1, JUMP).run(240, IDLE);
    assert_eq!(
        scene.events,
        [EventKind::WallImpact { car: 0 }, EventKind::AutoFlip { car: 0 }, EventKind::Landing { car: 0 }]
    );
    assert!(scene.car().is_grounded() && scene.car().orientation().axes().up.z.to_f64() > 0.99);
}

#[test]
fn throttle_rolls_a_car_off_its_side_only_with_stability() {
    for (stability, recovers) in [("on", true), ("off", false)] {
        let mut on_side = car([0.0, 0.0, 45.0], [0.0; 3]);
        on_side.orientation = Quat::from_f64([-1.0, 0.0, 0.0, 0.99]).unwrap();
        let mut scene = Scene::with_rules(&[("stability", stability)], out_of_the_way(), &[on_side]);
        assert_eq!(scene.run(120, THROTTLE).car().is_grounded(), recovers);
    }
}
