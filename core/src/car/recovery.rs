//! The two ways in which the game puts a car back on its wheels.

use serde::{Deserialize, Serialize};

use super::{Car, Chassis, MAX_SPIN};
use crate::math::proved::{Gain, Scalar, Unit, Vec3, atan2};

/// An auto-flip needs ground that is flatter than 45°, and the roof within 15° of flat on it.
const FLAT_GROUND: Unit = Unit::lit("0.707");
const FLAT_ROOF: Unit = Unit::lit("0.966");
/// The impulse off the roof, in uu/s.
const FLIP_HOP: Scalar = Scalar::from_int(200);
/// An auto-flip from flat on the roof, which is half a turn, lasts this long.
pub(super) const HALF_TURN_TICKS: i32 = 48;
/// That over π.
const FLIP_TICKS_PER_RAD: Gain = Gain::lit("15.278874537");
/// The auto-roll's pull towards the ground and its greatest torque, written in uu/s² and rad/s².
const ROLL_PULL: Scalar = Scalar::per_tick("100");
const ROLL_TORQUE: Gain = Gain::per_tick("80");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct AutoFlip {
    /// Negative to turn against the forward axis.
    pub(super) ticks_left: i8,
}

impl AutoFlip {
    pub(super) const NONE: Self = Self { ticks_left: 0 };

    pub(super) fn is_running(self) -> bool {
        self.ticks_left != 0
    }

    pub(super) fn turn(&mut self, chassis: &mut Chassis<'_>) {
        if self.is_running() {
            chassis.motion.spin = chassis.axes().forward.times(MAX_SPIN.negated_if(self.ticks_left < 0));
            self.ticks_left -= self.ticks_left.signum();
        }
    }
}

impl Car {
    /// On a press of the jump button. Returns whether the car is on its roof, and so flips.
    pub(super) fn start_auto_flip(&mut self, chassis: &mut Chassis<'_>) -> bool {
        let (axes, ground) = (*chassis.axes(), self.support.normal);
        let is_on_roof =
            self.support.wheels_on_arena == 0 && ground.z > FLAT_GROUND && ground.dot(axes.up) < -FLAT_ROOF;
        if is_on_roof {
            chassis.apply_impulse(axes.up.times(-FLIP_HOP));
            let ticks_rounded_up = -(-atan2(axes.right.z, axes.up.z).abs() * FLIP_TICKS_PER_RAD).to_int();
            let ticks = ticks_rounded_up.min(HALF_TURN_TICKS) as i8;
            self.auto_flip.ticks_left = if axes.right.z.is_negative() { ticks } else { -ticks };
        }
        is_on_roof
    }

    /// Pulls a car that is partly on the ground towards it. Returns a tick's change of spin about its own axes.
    #[inline]
    pub(super) fn auto_roll(&self, chassis: &mut Chassis<'_>) -> Vec3<Gain> {
        if self.support.wheels_on_arena == 4 || self.support.normal == Vec3::ZERO {
            return Vec3::ZERO;
        }
        chassis.accelerate(-self.support.normal, ROLL_PULL);
        let ground = chassis.axes().to_local(self.support.normal);
        let roll = ROLL_TORQUE * (Unit::ONE - ground.z.max(Unit::ZERO));
        Vec3::new(roll.negated_if(!ground.y.is_negative()), ROLL_TORQUE * (ground.x * ground.x.abs()), Gain::ZERO)
    }
}
