//! What the suspension or the tyres of all four wheels add up to.

use crate::math::proved::{Moment, Vec3};

/// A linear impulse in uu/s and an angular one in uu²/s, in the car's axes.
#[derive(Clone, Copy, Default)]
pub(super) struct ImpulseSum {
    pub(super) linear: Vec3,
    pub(super) angular: Vec3<Moment>,
}
