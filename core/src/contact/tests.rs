//! The solver against the laws that it must keep, whatever it is given.

#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "floats are the oracle")]

use std::vec::Vec;

use glam::{DMat3, DVec3};
use proptest::prelude::*;

use super::{Body, Contact, Friction, Inertia, Material, Motion, Solver};
use crate::geometry::oracle::{direction, fixed, float, hitbox, vector};
use crate::math::proved::{Axes, Gain, Scalar, Unit, Vec3};
use crate::math::tests::seeded;

/// A body as the solver has it, and in floats.
#[derive(Clone, Copy, Debug)]
struct Rigid {
    position: Vec3,
    motion: Motion,
    mass: f64,
    moments: DVec3,
    axes: Axes,
}

impl Rigid {
    fn body(&self) -> Body {
        let inertia = if self.mass == 1.0 {
            Inertia::along(&self.axes, Gain::ONE, fixed(self.moments.recip()))
        } else {
            Inertia::of_sphere(
                Gain::from_f64(self.mass.recip()).unwrap(),
                Unit::from_f64(self.moments.x.recip()).unwrap(),
            )
        };
        Body::new(inertia, self.motion, Motion::REST)
    }

    /// About its own centre of mass.
    fn spin_momentum(&self, motion: Motion) -> DVec3 {
        let [x, y, z] = self.axes.to_array().map(float);
        let rotation = DMat3::from_cols(x, y, z);
        rotation * (self.moments * (rotation.transpose() * float(motion.spin)))
    }

    /// Linear momentum, angular momentum about the origin, and kinetic energy.
    fn totals(&self, motion: Motion) -> (DVec3, DVec3, f64) {
        let (linear, spin) = (self.mass * float(motion.velocity), self.spin_momentum(motion));
        let energy = (linear.dot(float(motion.velocity)) + spin.dot(float(motion.spin))) / 2.0;
        (linear, float(self.position).cross(linear) + spin, energy)
    }
}

/// A car, or one time in three the ball.
fn rigid() -> impl Strategy<Value = Rigid> {
    (hitbox(30.0), vector(1000.0), vector(3.0), 0..3).prop_map(|(shape, velocity, spin, kind)| {
        let squares = float(shape.half) * float(shape.half);
        let (mass, moments) = match kind {
            0 => (1.0 / 6.0, DVec3::splat(0.4 * 91.25 * 91.25 / 6.0)),
            _ => (1.0, (DVec3::splat(squares.element_sum()) - squares) / 3.0),
        };
        Rigid { position: shape.centre, motion: Motion { velocity, spin }, mass, moments, axes: shape.axes }
    })
}

/// The motions after contacts at some points, each with its normal, between each body and the next.
fn solved(bodies: &[Rigid], points: &[(Vec3, Vec3<Unit>)], material: Material, friction: Friction) -> Vec<Motion> {
    let mut solver = Solver::new();
    let indices: Vec<u8> = bodies.iter().map(|rigid| solver.add_body(rigid.body())).collect();
    for (number, &(point, normal)) in points.iter().enumerate() {
        let anchor = |at: usize| (indices[at % bodies.len()], point - bodies[at % bodies.len()].position);
        let (first, second) = (anchor(number), Some(anchor(number + 1)));
        solver.add(&Contact { first, second, normal, separation: Scalar::ZERO, material, friction });
    }
    solver.solve();
    indices.into_iter().map(|index| solver.body(index).motion).collect()
}

fn material(friction: f64, restitution: f64) -> Material {
    Material { friction: Gain::from_f64(friction).unwrap(), restitution: Unit::from_f64(restitution).unwrap() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn colliding_bodies_keep_their_momentum_and_gain_no_energy(
        bodies in prop::collection::vec(rigid(), 2..5),
        points in prop::collection::vec((vector(25.0), direction()), 1..7),
        friction in 0.0..2.0,
    ) {
        let motions = solved(&bodies, &points, material(friction, 0.0), Friction::Tangent);
        let (mut linear, mut angular, mut energy) = (DVec3::ZERO, DVec3::ZERO, 0.0);
        for (rigid, motion) in bodies.iter().zip(motions) {
            let (before, after) = (rigid.totals(rigid.motion), rigid.totals(motion));
            (linear, angular, energy) = (linear + after.0 - before.0, angular + after.1 - before.1, energy + after.2 - before.2);
        }
        assert!(linear.length() < 0.01 && angular.length() < 1.0, "momentum changed by {linear} and {angular}");
        assert!(energy < 1.0, "energy rose by {energy}");
    }

    #[test]
    fn a_contact_only_pushes_and_keeps_friction_within_its_cone(
        bodies in prop::array::uniform2(rigid()),
        (point, normal) in (vector(25.0), direction()),
        friction in 0.0..2.0,
        model in prop_oneof![Just(Friction::Tangent), Just(Friction::Plane)],
    ) {
        let motions = solved(&bodies, &[(point, normal)], material(friction, 0.0), model);
        let impulse = bodies[0].mass * float(motions[0].velocity - bodies[0].motion.velocity);
        let (pushing, sideways) = (impulse.dot(float(normal)), impulse.reject_from(float(normal)).length());
        assert!(pushing > -0.01);
        // With one tangent, friction is left as it is in the iteration that takes the normal impulse back to zero.
        assert!(sideways < friction * pushing + 0.01 || (model == Friction::Tangent && pushing < 0.01));
    }

    #[test]
    fn without_friction_bodies_part_at_the_speed_that_restitution_asks(
        bodies in prop::array::uniform2(rigid()),
        (point, normal) in (vector(25.0), direction()),
        restitution in 0.0..1.0,
    ) {
        let parting = |motions: &[Motion]| {
            let at = |i: usize| float(motions[i].velocity) + float(motions[i].spin).cross(float(point - bodies[i].position));
            (at(0) - at(1)).dot(float(normal))
        };
        let before = parting(&bodies.map(|rigid| rigid.motion));
        let after = parting(&solved(&bodies, &[(point, normal)], material(0.0, restitution), Friction::Tangent));
        assert!((after - before.max(-restitution * before)).abs() < 0.02, "{before} became {after}");
    }
}
