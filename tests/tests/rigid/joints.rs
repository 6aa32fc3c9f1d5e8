//! Ball, hinge and distance joints.

use glam::DVec3;
use lockball::math::{Vec3, WideScalar};
use lockball::rigid::{BodyDef, BodyId, JointDef, SceneError, Shape};

use crate::setup::*;

/// A door of mass 2 that hangs on the z axis, with the moment of inertia about that.
fn door(stage: &mut Stage) -> (BodyId, JointDef, f64) {
    let door = stage.add(BodyDef::dynamic(Shape::cuboid(vector(100, 3, 100))).at(vector(100, 0, 0)).mass(number(2)));
    (door, JointDef::hinge(door, Vec3::ZERO, Vec3::Z), 2.0 * (40_000.0 / 3.0 + 3.0))
}

#[test]
fn a_hinge_holds_its_axis_and_stops_at_its_limits() {
    for (rate, spin, limit) in RATES.into_iter().flat_map(|rate| [(rate, 8.0, 1.0), (rate, -8.0, -3.1)]) {
        let mut stage = Stage::new(rate, []);
        let (door, hinge, _) = door(&mut stage);
        let hinge = stage.scene.add_joint(hinge.angles(number(-3.1), number(1))).unwrap();
        stage.scene.set_spin(door, vector(0, 0, spin)).unwrap();
        stage.scene.set_velocity(door, vector(0, 100.0 * spin, 0)).unwrap();
        let angles = stage.watch(0.5, |stage| stage.scene.angle(hinge).unwrap().to_f64());
        assert_near(angles.into_iter().map(f64::abs).fold(0.0, f64::max), f64::abs(limit), 0.02);
        stage.run(0.2);
        let angle = stage.scene.angle(hinge).unwrap().to_f64();
        assert!((angle - limit).abs() < 0.1, "{rate} Hz: it stopped at {angle}");
        assert!(stage.position(door).distance(DVec3::new(angle.cos(), angle.sin(), 0.0) * 100.0) < 0.3);
    }
}

#[test]
fn a_motor_gives_its_torque_until_it_has_its_speed() {
    for rate in RATES {
        let mut stage = Stage::new(rate, []);
        let (door, hinge, moment) = door(&mut stage);
        let hinge = stage.scene.add_joint(hinge.motor(number(3), WideScalar::from_int(40_000))).unwrap();
        stage.run(1.0);
        assert_near(stage.spin(door).z, 40_000.0 / moment, 0.02);
        stage.run(2.0);
        assert_near(stage.spin(door).z, 3.0, 0.02);

        stage.scene.set_motor(hinge, number(0), WideScalar::from_int(1_000_000)).unwrap();
        stage.run(2.0);
        assert!(stage.is_asleep(door));
        stage.scene.set_motor(hinge, number(-1), WideScalar::from_int(1_000_000)).unwrap();
        stage.run(1.0);
        assert_near(stage.spin(door).z, -1.0, 0.02);
    }
}

#[test]
fn a_motor_presses_against_a_limit_without_passing_it() {
    let mut stage = Stage::new(60, []);
    let (_, hinge, _) = door(&mut stage);
    let hinge = stage
        .scene
        .add_joint(hinge.angles(number(-0.5), number(0.5)).motor(number(2), WideScalar::from_int(2_000_000)))
        .unwrap();
    stage.run(2.0);
    assert_near(stage.scene.angle(hinge).unwrap().to_f64(), 0.5, 0.02);
}

#[test]
fn a_cart_with_driven_wheels_goes_at_their_rim_speed() {
    let mut stage = Stage::on_floor();
    let cart = stage.add(BodyDef::dynamic(Shape::cuboid(vector(100, 50, 15))).at(vector(0, 0, 30)));
    for (x, y) in [(-80, -60), (-80, 60), (80, -60), (80, 60)] {
        let wheel = stage.add(BodyDef::dynamic(ball(30)).at(vector(x, y, 30)).friction(number(2)));
        let axle = JointDef::hinge(wheel, vector(x, y, 30), Vec3::Y).to(cart);
        stage.scene.add_joint(axle.motor(number(20), WideScalar::from_int(3000))).unwrap();
    }
    stage.run(4.0);
    assert_near(stage.velocity(cart).x, 600.0, 0.02);
    assert!(
        stage.position(cart).y.abs() < 20.0 && (stage.position(cart).z - 30.0).abs() < 0.3,
        "{}",
        stage.position(cart)
    );
}

#[test]
fn a_swinging_chain_keeps_its_length_and_gains_no_energy_even_with_a_heavy_end() {
    for (rate, end_mass) in RATES.into_iter().flat_map(|rate| [(rate, 1), (rate, 100)]) {
        let (mut stage, mut last) = (Stage::new(rate, []), None);
        for link in 0..10 {
            let body = BodyDef::dynamic(Shape::cuboid(vector(25, 5, 5))).at(vector(25 + 50 * link, 0, 0));
            let body = stage.add(body.mass(number(if link == 9 { end_mass } else { 1 })));
            let joint = JointDef::ball(body, vector(50 * link, 0, 0));
            stage.scene.add_joint(last.replace(body).map_or(joint, |other| joint.to(other))).unwrap();
        }
        let energy = |stage: &Stage| -> f64 {
            let of = |id| {
                stage.body(id).mass().to_f64()
                    * (stage.velocity(id).length_squared() / 2.0 + GRAVITY * stage.position(id).z)
            };
            stage.scene.bodies().iter().map(|body| of(body.id())).sum()
        };
        for (reach, energy) in stage.watch(10.0, |stage| (stage.position(last.unwrap()).length(), energy(stage))) {
            assert!(
                reach < 475.0 * 1.05 && energy < 1000.0,
                "{rate} Hz, {end_mass}: {reach} uu, and an energy of {energy}"
            );
        }
    }
}

#[test]
fn a_rope_is_slack_until_it_is_taut() {
    let mut stage = Stage::new(60, []);
    let body = stage.add(BodyDef::dynamic(ball(10)).at(vector(0, 0, -50)));
    let rope = JointDef::distance(body, vector(0, 0, -50), Vec3::ZERO).lengths(number(0), number(300));
    let rope = stage.scene.add_joint(rope).unwrap();
    stage.run(0.5);
    assert_near(stage.velocity(body).z, -GRAVITY / 2.0, 0.001);
    stage.run(2.0);
    assert!(stage.is_asleep(body) && (stage.position(body).z + 300.0).abs() < 0.1);

    stage.scene.remove_joint(rope).unwrap();
    stage.run(1.0);
    assert_near(stage.velocity(body).z, -GRAVITY, 0.001);
    assert_eq!(stage.scene.remove_joint(rope), Err(SceneError::NoSuchJoint));
}

#[test]
fn joined_bodies_touch_only_if_asked_to_and_follow_a_kinematic_one() {
    for bodies_touch in [false, true] {
        let mut stage = Stage::new(60, []);
        let crane = stage.add(BodyDef::kinematic(Shape::cuboid(vector(200, 200, 10))));
        let load = stage.add(BodyDef::dynamic(ball(10)).at(vector(0, 0, 100)).damping(number(2)));
        let rope = JointDef::distance(load, vector(0, 0, 100), Vec3::ZERO).to(crane).lengths(number(0), number(100));
        stage.scene.add_joint(rope.bodies_touch(bodies_touch)).unwrap();
        stage.run(3.0);
        stage.scene.set_velocity(crane, vector(0, 0, 100)).unwrap();
        stage.run(1.0);
        assert_near(stage.position(load).z - stage.position(crane).z, if bodies_touch { 20.0 } else { -100.0 }, 0.01);
    }
}
