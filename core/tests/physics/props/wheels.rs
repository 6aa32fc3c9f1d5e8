//! Wheels on props.

use lockball_core::Input;
use lockball_core::math::Vec3;
use lockball_core::rigid::{BodyDef, BodyId, JointDef, Shape};

use super::{block, number};
use crate::scene::{BOOST, IDLE, JUMP, Scene, THROTTLE, assert_all_near, assert_near, driving, floats, size, vector};

/// A car that stands at (x, 0) on ground at some height, and moves with it.
fn standing(x: f64, height: f64, velocity: [f64; 3]) -> Scene {
    let mut state = driving(x, 0.0, 0.0, 0.0);
    (state.position.z, state.velocity) = (number(height + 17.01), vector(velocity));
    Scene::one_car(state)
}

fn on_platform(velocity: [f64; 3]) -> (Scene, BodyId) {
    let mut scene = standing(-1500.0, 600.0, velocity);
    let platform = BodyDef::kinematic(block([2000.0, 2000.0, 20.0])).at(vector([0.0, 0.0, 580.0]));
    let platform = scene.add(platform.velocity(vector(velocity)));
    (scene, platform)
}

#[test]
fn a_car_drives_on_a_moving_platform_as_on_the_floor() {
    let turning = Input { steer: 60, ..THROTTLE };
    let mut worst = 0.0_f64;
    for velocity in
        [[0.0; 3], [400.0, 0.0, 0.0], [-600.0, 0.0, 0.0], [0.0, 500.0, 0.0], [200.0, -200.0, 250.0], [0.0, 0.0, -200.0]]
    {
        for plan in [[THROTTLE, THROTTLE, IDLE], [BOOST, turning, Input { throttle: -127, ..IDLE }]] {
            let (mut on_floor, (mut carried, platform)) = (standing(-1500.0, 0.0, [0.0; 3]), on_platform(velocity));
            for scene in [&mut on_floor, &mut carried] {
                scene.run(30, IDLE);
            }
            for input in plan {
                for _ in 0..3 {
                    let expected = on_floor.run(10, input).car().velocity();
                    let found = carried.run(10, input).car().velocity() - carried.prop(platform).velocity();
                    worst = worst.max(size(found - expected) / size(expected));
                }
            }
        }
    }
    println!("the worst share is {worst}");
    assert!(worst < 0.02, "{worst}");
}

#[test]
fn a_platform_that_sets_off_takes_a_parked_car_along_and_a_jump_lands_where_it_began() {
    let (mut scene, platform) = on_platform([0.0; 3]);
    let place_on_platform = |scene: &Scene| floats(scene.car().position() - scene.prop(platform).position());
    scene.run(30, IDLE).props().scene.set_velocity(platform, vector([150.0, 100.0, 100.0])).unwrap();
    let settled = place_on_platform(scene.run(120, IDLE));
    assert_all_near(settled, [-1500.0, 0.0, 37.0], 25.0);
    assert_all_near(place_on_platform(scene.run(120, IDLE)), settled, 0.5);
    assert!(!scene.run(20, JUMP).car().is_grounded());
    assert_all_near(place_on_platform(scene.run(240, IDLE)), settled, 15.0);
}

#[test]
fn a_turntable_turns_a_parked_car() {
    let mut scene = standing(300.0, 100.0, [0.0; 3]);
    let table = BodyDef::kinematic(block([600.0, 600.0, 20.0])).at(vector([0.0, 0.0, 80.0]));
    let table = scene.add(table.spin(vector([0.0, 0.0, 0.5])));
    scene.run(360, IDLE);
    let [car, table] = [scene.car().orientation(), scene.prop(table).orientation()];
    assert_near(car.to_euler().yaw.to_f64(), table.to_euler().yaw.to_f64(), 0.05);
    assert_near(scene.car_place()[0].hypot(scene.car_place()[1]), 300.0, 10.0);
}

#[test]
fn a_car_weighs_what_its_mass_does_on_a_seesaw() {
    let tilt = |counterweight: f64| {
        let mut scene = standing(300.0, 205.0, [0.0; 3]);
        let pivot = vector([0.0, 0.0, 200.0]);
        let plank = scene.add(BodyDef::dynamic(block([500.0, 150.0, 5.0])).at(pivot).mass(number(4.0)));
        scene.props().scene.add_joint(JointDef::hinge(plank, pivot, Vec3::Y)).unwrap();
        scene.add(BodyDef::dynamic(block([30.0; 3])).at(vector([-300.0, 0.0, 235.0])).mass(number(counterweight)));
        scene.run(240, IDLE).prop(plank).orientation().axes().forward.z.to_f64()
    };
    assert!(tilt(0.85) < -0.05 && tilt(1.15) > 0.05, "{} {}", tilt(0.85), tilt(1.15));
}

#[test]
fn a_car_comes_to_rest_on_a_loose_board_of_any_mass() {
    for mass in [0.01, 0.1, 1.0, 30.0] {
        let mut scene = standing(0.0, 30.0, [100.0, 30.0, 0.0]);
        let board =
            scene.add(BodyDef::dynamic(block([300.0, 200.0, 5.0])).at(vector([0.0, 0.0, 5.0])).mass(number(mass)));
        scene.run(240, IDLE);
        for _ in 0..60 {
            let speeds = [scene.run(1, IDLE).speed(), size(scene.prop(board).velocity())];
            assert!(speeds.iter().all(|&speed| speed < 2.0), "{speeds:?} with a mass of {mass}");
        }
        assert_near(scene.car_place()[2], 27.0, 1.0);
    }
}

#[test]
fn a_car_that_drives_off_a_raft_pushes_it_back() {
    let mut scene = standing(0.0, 20.0, [0.0; 3]);
    let raft = BodyDef::dynamic(block([900.0, 200.0, 10.0])).at(vector([0.0, 0.0, 10.0]));
    let raft = scene.add(raft.mass(number(10.0)).friction(number(0.0)));
    scene.run(30, IDLE).run(60, THROTTLE);
    assert_near(-10.0 * scene.prop(raft).velocity().x.to_f64() / scene.forward_speed(), 1.0, 0.02);
}

#[test]
fn a_pebble_neither_stops_nor_launches_a_car() {
    let (mut slowest, mut highest) = (f64::MAX, 0.0_f64);
    for case in 0..96 {
        let (size, aside) = (f64::from(5 + case % 8), f64::from(20 + case / 8 % 3 * 5));
        let shape = if case < 48 { Shape::sphere(number(size)) } else { block([size; 3]) };
        let mut scene = Scene::one_car(driving(-3000.0, 0.0, 0.0, 2300.0));
        scene.add(BodyDef::dynamic(shape).at(vector([-2700.0 + f64::from(case) * 1.3, aside, size])));
        for _ in 0..60 {
            slowest = slowest.min(scene.run(1, BOOST).speed());
            highest = highest.max(scene.car_place()[2]);
        }
    }
    // It rises by no more than the tallest pebble.
    assert!(slowest > 2200.0 && highest < 17.0 + 24.0, "{slowest} {highest}");
}

#[test]
fn a_car_stands_on_a_light_crate_and_rides_a_light_pallet_on_a_platform() {
    let mut scene = standing(-10.0, 101.0, [0.0; 3]);
    scene.add(BodyDef::dynamic(block([80.0, 80.0, 50.0])).at(vector([0.0, 0.0, 50.0])).mass(number(0.1)));
    assert_near(scene.run(240, IDLE).car_place()[2], 117.0, 1.0);

    let (mut scene, platform) = on_platform([0.0; 3]);
    scene.add(BodyDef::dynamic(block([200.0, 200.0, 3.0])).at(vector([-1500.0, 0.0, 603.0])).mass(number(0.05)));
    scene.run(30, IDLE).props().scene.set_velocity(platform, vector([100.0, 0.0, 0.0])).unwrap();
    assert_all_near(floats(scene.run(240, IDLE).car().velocity()), [100.0, 0.0, 0.0], 1.0);
    assert_near(scene.car_place()[2], 623.0, 1.0);
}
