//! What the tactics decide, and the controls carry out.

use super::forecast::Intercept;
use super::observation::uu;
use crate::math::proved::{Scalar, Vec3};

/// A standard car's top speed, in uu/s.
pub(super) const TOP_SPEED: Scalar = uu(2300);

pub(super) struct Plan {
    pub(super) place: Vec3,
    pub(super) speed: Scalar,
    /// Set once the car is lined up to hit the ball.
    pub(super) strike: Option<Intercept>,
}

impl Plan {
    pub(super) fn go(place: Vec3, speed: Scalar) -> Self {
        Self { place, speed, strike: None }
    }
}
