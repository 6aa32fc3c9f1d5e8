//! A constraint row: one direction at one contact, with its Jacobian and effective mass worked out once.
//!
//! What changes sign with the direction is rounded to the nearest, since without slip a scene that is turned half a turn
//! has the opposite tangent.

use super::{Inertia, Motion};
use crate::math::proved::{Gain, Scalar, Unit, Vec3};
use crate::shortcut::shortcut;

/// No contact's total impulse passes this in any direction.
pub(super) const IMPULSE_LIMIT: Scalar = Scalar::from_int(8000);
/// Each of the two terms of a speed along a row is held to this, so that their sum fits.
const TERM_LIMIT: Scalar = Scalar::from_int(10_000);

/// One body's angular part of a row.
#[derive(Clone, Copy, Default)]
struct Jacobian {
    /// The lever crossed with the direction, in uu.
    angular: Vec3,
    /// The spin from one unit of impulse.
    spin_per_impulse: Vec3<Unit>,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) direction: Vec3<Unit>,
    first: Jacobian,
    second: Jacobian,
    /// The impulse that changes the speed along this row by one.
    effective_mass: Unit,
    /// The accumulated impulse, in uu/s.
    pub(super) accumulated: Scalar,
}

/// A body and the lever from its centre of mass to a contact.
pub(super) type Anchor<'a> = (&'a Inertia, Vec3);
/// A body's inverse mass and the motion that is being solved for.
pub(super) type BodyMotion<'a> = (Gain, &'a mut Motion);

impl Row {
    pub(super) fn new(direction: Vec3<Unit>, first: Anchor<'_>, second: Option<Anchor<'_>>) -> Self {
        let jacobian = |(inertia, lever): Anchor<'_>| {
            let angular = lever.wide_cross(direction).round();
            let spin_per_impulse = inertia.spin_per_impulse(angular);
            (Jacobian { angular, spin_per_impulse }, inertia.inverse_mass + angular.wide_dot(spin_per_impulse).floor())
        };
        let (first, first_inverse_mass) = jacobian(first);
        let (second, second_inverse_mass) = second.map(jacobian).unwrap_or_default();
        let effective_mass = (first_inverse_mass + second_inverse_mass).reciprocal();
        Self { direction, first, second, effective_mass, accumulated: Scalar::ZERO }
    }

    /// The speed along this row that the two bodies' spins give, in uu/s.
    pub(super) fn speed_from_spins(&self, first: Vec3<Gain>, second: Option<Vec3<Gain>>) -> Scalar {
        let first = first.wide_dot(self.first.angular);
        second.map_or(first, |second| first - second.wide_dot(self.second.angular)).round_clamped(TERM_LIMIT)
    }

    /// Changes the accumulated impulse, within `least..=greatest`, so as to bring the speed to `target`. Returns the change's size.
    #[apply(hot)]
    pub(super) fn solve(
        &mut self,
        first: BodyMotion<'_>,
        second: Option<BodyMotion<'_>>,
        target: Scalar,
        (least, greatest): (Scalar, Scalar),
    ) -> Scalar {
        let other = second.as_ref().map(|(_, motion)| &**motion);
        let relative = other.map_or(first.1.velocity, |other| first.1.velocity - other.velocity);
        let speed = relative.wide_dot(self.direction).round_clamped(TERM_LIMIT)
            + self.speed_from_spins(first.1.spin, other.map(|other| other.spin));
        let accumulated = (target - speed)
            .wide(self.effective_mass)
            .added_clamped(self.accumulated, IMPULSE_LIMIT)
            .min(greatest)
            .max(least);
        let change = accumulated - self.accumulated;
        if change != Scalar::ZERO {
            self.accumulated = accumulated;
            let linear = self.direction.wide_times(change).round();
            self.first.apply_impulse(first, linear, change);
            if let Some(second) = second {
                self.second.apply_impulse(second, -linear, -change);
            }
        }
        change.abs()
    }
}

impl Jacobian {
    /// `linear` is the impulse as a vector.
    #[apply(hot)]
    fn apply_impulse(&self, (inverse_mass, motion): BodyMotion<'_>, linear: Vec3, impulse: Scalar) {
        motion.velocity = if shortcut(inverse_mass == Gain::ONE) {
            (motion.velocity + linear).clamped(Motion::SPEED_LIMIT)
        } else {
            linear.wide_times(inverse_mass).added_clamped(motion.velocity, Motion::SPEED_LIMIT)
        };
        motion.spin = self.spin_per_impulse.wide_times(impulse).added_clamped(motion.spin, Motion::SPIN_LIMIT);
    }
}
