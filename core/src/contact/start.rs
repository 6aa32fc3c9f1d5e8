//! The start of a tick, when the game caps each body's motion and rounds its state to decimals.
//!
//! The cut towards zero acts as a drag of about 0.5 uu/s² along each axis, without which a flight is 3 uu off in 3 s.

use crate::math::proved::{Gain, Scalar, Vec3};

#[inline]
pub(crate) fn start_position(position: Vec3) -> Vec3 {
    position.map(Scalar::rounded_to::<100>)
}

#[inline]
pub(crate) fn start_velocity(velocity: Vec3, cap: Scalar) -> Vec3 {
    velocity.clamped_length(cap).map(Scalar::cut_to::<100>)
}

#[inline]
pub(crate) fn start_spin(spin: Vec3<Gain>, cap: Gain) -> Vec3<Gain> {
    spin.clamped_length(cap).map(Gain::cut_to::<10_000>)
}
