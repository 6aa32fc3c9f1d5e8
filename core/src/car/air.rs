//! Air control, which acts only while no wheel touches anything.

use crate::input::{Input, deflection};
use crate::math::proved::{Gain, Scalar, Unit, Vec3};

/// At full deflection, about the forward, right and up axes. The figures are in rad/s².
const TORQUE: Vec3<Gain> = Vec3::new(Gain::per_tick("-38.3495"), Gain::per_tick("-12.4636"), Gain::per_tick("9.10801"));
/// The figures are in 1/s.
const DAMPING: Vec3<Unit> = Vec3::new(Unit::per_tick("4.79369"), Unit::per_tick("2.87621"), Unit::per_tick("1.91748"));
/// The figure is in uu/s².
const THRUST: Scalar = Scalar::per_tick("66.666667");

/// A tick's change of spin, in rad/s. Both spins are about the car's own axes.
pub(super) fn spin_change(input: Input, spin: Vec3<Gain>) -> Vec3<Gain> {
    let stick = Vec3::new(input.roll, input.pitch, input.yaw).map(deflection);
    // Pitch and yaw fade their own damping out. Roll's never stops.
    let damping =
        Vec3::new(DAMPING.x, DAMPING.y * (Unit::ONE - stick.y.abs()), DAMPING.z * (Unit::ONE - stick.z.abs()));
    (TORQUE.wide_each(stick) - spin.wide_each(damping)).floor()
}

/// A tick's change of forward speed, in uu/s.
pub(super) fn thrust(throttle: i8, was_boosting: bool) -> Scalar {
    if was_boosting { THRUST } else { THRUST * deflection(throttle) }
}
