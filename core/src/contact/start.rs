//! The start of a tick, when the game caps each body's motion and rounds its state to decimals.
//!
//! The cut towards zero acts as a drag of about 0.5 uu/s² along each axis, without which a flight is 3 uu off in 3 s.

use crate::math::proved::{Gain, Scalar, Vec3};

#[apply(hot)]
pub(crate) fn round_position(position: &mut Vec3) {
    *position = position.map(Scalar::rounded_to::<100>);
}

#[apply(hot)]
pub(crate) fn cut_velocity(velocity: &mut Vec3, cap: Scalar) {
    velocity.clamp_length(cap);
    *velocity = velocity.map(Scalar::cut_to::<100>);
}

#[apply(hot)]
pub(crate) fn cut_spin(spin: &mut Vec3<Gain>, cap: Gain) {
    spin.clamp_length(cap);
    *spin = spin.map(Gain::cut_to::<10_000>);
}
