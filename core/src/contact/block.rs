//! A contact solved in all three directions at once: the inelastic impulse of Samuel Mish's notes.

use super::Body;
use super::row::{Anchor, IMPULSE_LIMIT};
use crate::math::proved::{Gain, Scalar, Symmetric, Unit, Vec3};

#[derive(Clone, Copy)]
pub(super) struct Block {
    levers: [Vec3; 2],
    /// A⁻¹: the impulse that changes the relative velocity by a given amount.
    effective_mass: Symmetric<Unit>,
    /// The impulse on the first body so far.
    accumulated: Vec3,
}

impl Block {
    pub(super) fn new(first: Anchor<'_>, second: Anchor<'_>) -> Self {
        let response = |axis: Vec3<Unit>| {
            let of = |(inertia, lever): Anchor<'_>| -> Vec3<Gain> {
                axis.times(inertia.inverse_mass) + inertia.spin_per_impulse(lever.cross(axis)).wide_cross(lever).round()
            };
            of(first) + of(second)
        };
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(response);
        let inverse_effective_mass =
            Symmetric { diagonal: Vec3::new(x.x, y.y, z.z), off_diagonal: Vec3::new(y.z, x.z, x.y) };
        // Scaled by the reduced mass, the least eigenvalue is 1 whatever the ball weighs.
        let reduced_mass: Unit = (first.0.inverse_mass + second.0.inverse_mass).reciprocal();
        let effective_mass = inverse_effective_mass.scaled(reduced_mass).inverse().scaled(reduced_mass);
        Self { levers: [first.1, second.1], effective_mass, accumulated: Vec3::ZERO }
    }

    /// Takes the impulse that would stop all relative motion, and clamps it to Coulomb's cone. Returns the change's size.
    ///
    /// That impulse does not depend on the one already given, so a lone contact is done after one iteration.
    pub(super) fn solve(&mut self, first: &mut Body, second: &mut Body, normal: Vec3<Unit>, friction: Gain) -> Scalar {
        let relative = first.motion.at(self.levers[0]) - second.motion.at(self.levers[1]);
        let stopping = self.effective_mass.wide_apply(-relative).added_clamped(self.accumulated, IMPULSE_LIMIT);
        let pushing = stopping.dot(normal).max(Scalar::ZERO).min(IMPULSE_LIMIT);
        let friction_limit = pushing.wide(friction).round_clamped(IMPULSE_LIMIT);
        let accumulated = normal.times(pushing) + stopping.across(normal).clamped_length(friction_limit);

        let change = accumulated - self.accumulated;
        self.accumulated = accumulated;
        first.inertia.apply_impulse(&mut first.motion, self.levers[0], change);
        second.inertia.apply_impulse(&mut second.motion, self.levers[1], -change);
        change.x.abs().max(change.y.abs()).max(change.z.abs())
    }
}
