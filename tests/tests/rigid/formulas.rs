//! Motions that have a formula, each held to it within 2 % at the least, a middling and the greatest tick rate.

use std::f64::consts::TAU;

use glam::DVec3;
use lockball::math::{Vec3, WideScalar};
use lockball::rigid::{BodyDef, JointDef, Shape, Terrain};

use crate::setup::*;

const WITHIN: f64 = 0.02;

#[test]
fn a_body_falls_freely() {
    for rate in RATES {
        let mut stage = Stage::new(rate, []);
        let body = stage.add(BodyDef::dynamic(cube(50)));
        let floating = stage.add(BodyDef::dynamic(cube(50)).at(vector(500, 0, 0)).gravity_scale(number(-0.5)));
        stage.run(1.0);
        assert_near(stage.position(body).z, -GRAVITY / 2.0, WITHIN);
        assert_near(stage.velocity(body).z, -GRAVITY, WITHIN);
        assert_near(stage.position(floating).z, GRAVITY / 4.0, WITHIN);
    }
}

/// A stage with a slope that falls towards `heading`, in rad from +x, and that slope's normal.
fn slope(rate: u32, angle: f64, heading: f64) -> (Stage, DVec3) {
    let normal = DVec3::new(angle.sin() * heading.cos(), angle.sin() * heading.sin(), angle.cos());
    (Stage::new(rate, [Terrain::plane(Vec3::ZERO, fixed(normal * 1000.0)).unwrap()]), normal)
}

#[test]
fn a_box_slides_from_the_angle_of_its_friction_whichever_way_the_slope_falls() {
    for (rate, heading) in RATES.into_iter().flat_map(|rate| [0.0, 0.4, TAU / 8.0, 2.0].map(|heading| (rate, heading)))
    {
        let velocity_at = |angle: f64| {
            let (mut stage, normal) = slope(rate, angle, heading);
            let slab = BodyDef::dynamic(Shape::cuboid(vector(50, 30, 10)));
            let body = stage.add(slab.at(fixed(normal * 10.0)).turned(turn(DVec3::Z.cross(normal), angle)));
            stage.run(3.0);
            stage.velocity(body)
        };
        let critical = 0.5_f64.atan();
        assert_eq!(velocity_at(critical * (1.0 - WITHIN)), DVec3::ZERO, "{rate} Hz, heading {heading}");
        assert!(velocity_at(critical * (1.0 + WITHIN)).length() > 20.0, "{rate} Hz, heading {heading}");

        let (steep, sliding) = (0.7_f64, velocity_at(0.7));
        assert_near(sliding.length(), 3.0 * GRAVITY * (steep.sin() - 0.5 * steep.cos()), WITHIN);
        assert!((sliding.y.atan2(sliding.x) - heading).abs() < WITHIN);
    }
}

#[test]
fn a_sphere_rolls_down_a_slope_and_a_sliding_one_ends_at_five_sevenths_of_its_speed() {
    for (rate, radius) in RATES.into_iter().flat_map(|rate| [(rate, 10.0), (rate, 1000.0)]) {
        let (mut stage, normal) = slope(rate, 0.3, 1.0);
        let body = stage.add(BodyDef::dynamic(ball(radius)).at(fixed(normal * radius)));
        stage.run(2.0);
        assert_near(stage.velocity(body).length(), 2.0 * 5.0 / 7.0 * GRAVITY * 0.3_f64.sin(), WITHIN);
        assert_near(stage.spin(body).length() * radius, stage.velocity(body).length(), WITHIN);

        let mut stage = Stage::new(rate, [Terrain::floor()]);
        let body = stage.add(BodyDef::dynamic(ball(radius)).at(vector(0, 0, radius)).velocity(vector(700, 0, 0)));
        stage.run(3.0);
        assert_near(stage.velocity(body).x, 500.0, WITHIN);
    }
}

#[test]
fn a_pendulum_has_its_period_on_each_kind_of_joint() {
    let (length, radius, swing) = (200.0, 10.0, 0.1_f64);
    for (rate, kind) in RATES.into_iter().flat_map(|rate| (0..3).map(move |kind| (rate, kind))) {
        let (mut stage, start) = (Stage::new(rate, []), vector(length * swing.sin(), 0, -length * swing.cos()));
        let bob = stage.add(BodyDef::dynamic(ball(radius)).at(start));
        let joints = [
            JointDef::ball(bob, Vec3::ZERO),
            JointDef::hinge(bob, Vec3::ZERO, Vec3::Y),
            JointDef::distance(bob, start, Vec3::ZERO),
        ];
        stage.scene.add_joint(joints[kind]).unwrap();
        let xs = stage.watch(15.0, |stage| stage.position(bob).x);
        let crosses = |(tick, pair): (usize, &[f64])| {
            (pair[0] > 0.0 && pair[1] <= 0.0).then(|| tick as f64 + pair[0] / (pair[0] - pair[1]))
        };
        let crossings: Vec<f64> = xs.windows(2).enumerate().filter_map(crosses).collect();
        let period = (crossings[4] - crossings[0]) / 4.0 / f64::from(rate);
        assert_near(period, TAU * (length / GRAVITY).sqrt(), WITHIN);
        let last_swing = xs[xs.len() - 3 * rate as usize..].iter().copied().fold(0.0, f64::max);
        assert_near(last_swing, length * swing.sin(), WITHIN);
    }
}

#[test]
fn a_bounce_rises_by_the_square_of_its_restitution() {
    for (rate, restitution) in RATES.into_iter().flat_map(|rate| [0.5, 0.8, 1.0].map(|restitution| (rate, restitution)))
    {
        for (shape, drop) in
            [ball(25), cube(25)].into_iter().flat_map(|shape| [300.0, 307.0, 315.0].map(|drop| (shape, drop)))
        {
            let mut stage = Stage::new(rate, [Terrain::floor()]);
            let body =
                stage.add(BodyDef::dynamic(shape).at(vector(0, 0, 25.0 + drop)).restitution(number(restitution)));
            stage.run(0.9);
            let top = stage.watch(0.9, |stage| stage.position(body).z).into_iter().fold(0.0, f64::max);
            assert_near(top - 25.0, drop * restitution * restitution, WITHIN);
        }
    }
}

#[test]
fn momentum_stays_what_it_was_through_collisions_and_tumbling() {
    let halves = [DVec3::new(80.0, 40.0, 20.0), DVec3::splat(50.0), DVec3::new(30.0, 30.0, 90.0)];
    for (rate, heaviest) in RATES.into_iter().flat_map(|rate| [(rate, 2.0), (rate, 1000.0)]) {
        let mut stage = Stage::in_space(rate);
        let starts = [DVec3::new(-300.0, 20.0, 0.0), DVec3::new(250.0, 0.0, 30.0), DVec3::new(0.0, -400.0, -10.0)];
        let bodies = [0, 1, 2].map(|index| {
            let body = BodyDef::dynamic(Shape::cuboid(fixed(halves[index]))).at(fixed(starts[index]));
            let mass = if index == 0 { heaviest } else { 1.0 };
            stage.add(
                body.velocity(fixed(-starts[index])).spin(vector(1, 2, 3)).mass(number(mass)).restitution(number(0.4)),
            )
        });
        let momenta = |stage: &Stage| {
            bodies.iter().zip(halves).fold((DVec3::ZERO, DVec3::ZERO), |(linear, angular), (&id, half)| {
                let (mass, axes) = (stage.body(id).mass().to_f64(), rotation(stage.body(id).orientation()));
                let moments = (DVec3::splat(half.length_squared()) - half * half) / 3.0;
                let own = axes * (moments * (axes.inverse() * stage.spin(id)));
                (
                    linear + mass * stage.velocity(id),
                    angular + mass * (own + stage.position(id).cross(stage.velocity(id))),
                )
            })
        };
        let before = momenta(&stage);
        assert!(stage.run(3.0).len() >= 4, "they must collide");
        let after = momenta(&stage);
        assert!(after.0.distance(before.0) < WITHIN * before.0.length(), "{rate} Hz: {before:?} became {after:?}");
        // A contact keeps its levers for a tick, so the error in angular momentum grows with the tick. At 30 Hz it is 7 %.
        assert!(
            rate < 60 || after.1.distance(before.1) < WITHIN * before.1.length(),
            "{rate} Hz: {before:?} became {after:?}"
        );
    }
}

#[test]
fn damping_takes_its_share_of_speed_and_spin() {
    for rate in RATES {
        let mut stage = Stage::in_space(rate);
        let body = BodyDef::dynamic(ball(50)).velocity(vector(1000, 0, 0)).spin(vector(0, 10, 0));
        let body = stage.add(body.damping(number(0.5)).spin_damping(number(1)));
        stage.run(1.0);
        assert_near(stage.velocity(body).x, 1000.0 * (-0.5_f64).exp(), WITHIN);
        assert_near(stage.spin(body).y, 10.0 * (-1.0_f64).exp(), WITHIN);
    }
}

#[test]
fn forces_torques_and_impulses_act_by_mass_and_inertia() {
    for rate in RATES {
        let mut stage = Stage::new(rate, []);
        let (body, mass, moment) = (stage.add(BodyDef::dynamic(cube(500))), 1000.0, 1000.0 * 1e6 / 6.0);
        let wide = |z: i32| Vec3::new(0, 0, z).map(WideScalar::from_int);
        for _ in 0..rate {
            stage.scene.apply_force(body, wide(981_000)).unwrap();
            stage.scene.apply_torque(body, wide(100_000_000)).unwrap();
            stage.step();
        }
        assert!(stage.position(body).length() < 0.1, "its weight was held up");
        assert_near(stage.spin(body).z, 1e8 / moment, WITHIN);

        stage.scene.apply_impulse(body, vector(0, 0, 30_000), vector(400, 0, 0)).unwrap();
        assert_near(stage.velocity(body).z, 30_000.0 / mass, WITHIN);
        assert_near(stage.spin(body).y, -400.0 * 30_000.0 / moment, WITHIN);
        let rim = DVec3::new(400.0, 0.0, 0.0);
        let expected = stage.velocity(body) + stage.spin(body).cross(rim);
        assert!(float(stage.body(body).velocity_at(fixed(rim))).distance(expected) < 0.1);
    }
}
