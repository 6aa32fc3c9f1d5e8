//! One direction at one contact, with all that stays the same from pass to pass worked out once.

use super::{Inertia, Motion};
use crate::math::{Gain, Scalar, Unit, Vec3};
use crate::shortcut::shortcut;

/// No contact's total impulse passes this in any direction.
pub(super) const IMPULSE_LIMIT: Scalar = Scalar::from_int(8000);
/// Each of the two terms of a speed along a row is held to this, so that their sum fits.
const TERM_LIMIT: Scalar = Scalar::from_int(10_000);

/// One body's part in a row.
#[derive(Clone, Copy, Default)]
struct Side {
    /// The lever crossed with the direction, in uu.
    arm: Vec3,
    /// The spin from one unit of impulse.
    turn: Vec3<Unit>,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) direction: Vec3<Unit>,
    first: Side,
    second: Side,
    /// The impulse that changes the speed along this row by one.
    mass: Unit,
    /// The impulse so far.
    pub(super) total: Scalar,
}

/// A body and the lever from its centre of mass to a contact.
pub(super) type Handle<'a> = (&'a Inertia, Vec3);
/// A body's inverse mass and the motion that is being solved for.
pub(super) type Moving<'a> = (Gain, &'a mut Motion);

impl Row {
    #[inline]
    pub(super) fn new(direction: Vec3<Unit>, first: Handle<'_>, second: Option<Handle<'_>>) -> Self {
        let side = |(inertia, lever): Handle<'_>| {
            let arm = lever.cross(direction);
            let turn = inertia.turn(arm);
            (Side { arm, turn }, inertia.inverse_mass + arm.wide_dot(turn).round())
        };
        let (first, first_compliance) = side(first);
        let (second, second_compliance) = second.map(side).unwrap_or_default();
        let mass = (first_compliance + second_compliance).reciprocal();
        Self { direction, first, second, mass, total: Scalar::ZERO }
    }

    /// Changes the total, within `least..=greatest`, so as to bring the speed to `target`. Returns the change's size.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn relax(
        &mut self,
        first: Moving<'_>,
        second: Option<Moving<'_>>,
        target: Scalar,
        (least, greatest): (Scalar, Scalar),
    ) -> Scalar {
        let mut relative = first.1.velocity;
        let mut turning = first.1.spin.wide_dot(self.first.arm);
        if let Some((_, second)) = &second {
            relative -= second.velocity;
            turning = turning - second.spin.wide_dot(self.second.arm);
        }
        let speed = relative.wide_dot(self.direction).round_within(TERM_LIMIT) + turning.round_within(TERM_LIMIT);
        let total = (target - speed).wide(self.mass).added_within(self.total, IMPULSE_LIMIT).min(greatest).max(least);
        let change = total - self.total;
        if change != Scalar::ZERO {
            self.total = total;
            self.first.push(first, self.direction, change);
            if let Some(second) = second {
                self.second.push(second, self.direction, -change);
            }
        }
        change.abs()
    }
}

impl Side {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn push(&self, (inverse_mass, motion): Moving<'_>, direction: Vec3<Unit>, impulse: Scalar) {
        let is_car = shortcut(inverse_mass == Gain::ONE);
        let speed = if is_car { impulse } else { impulse.wide(inverse_mass).round_within(Motion::SPEED_LIMIT) };
        motion.velocity = direction.wide_times(speed).added_within(motion.velocity, Motion::SPEED_LIMIT);
        motion.spin = self.turn.wide_times(impulse).added_within(motion.spin, Motion::SPIN_LIMIT);
    }
}
