//! Where and how hard an event happened.

use serde::Serialize;

use crate::math::{Scalar, Unit, Vec3, proved, readable};

/// Where and how hard two things met. [`Simulation::step_with_impacts`](super::Simulation::step_with_impacts) gives one
/// beside each event that has one. It is no part of the event, since a re-simulation finds slightly other values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Impact {
    /// Where they touched. Car soccer gives it in uu.
    #[serde(with = "readable")]
    pub point: Vec3,
    /// In car soccer it points to the ball, the victim, or a car that met the arena.
    #[serde(with = "readable")]
    pub normal: Vec3<Unit>,
    /// How fast they were closing along the normal, which car soccer gives in uu/s. It is never negative.
    #[serde(with = "readable")]
    pub strength: Scalar,
}

impl Impact {
    /// A closing speed below zero counts as zero.
    pub fn new(point: Vec3, normal: Vec3<Unit>, closing_speed: Scalar) -> Self {
        Self { point, normal, strength: closing_speed.max(Scalar::ZERO) }
    }

    pub(crate) fn proved(point: proved::Vec3, normal: proved::Vec3<proved::Unit>, speed: proved::Scalar) -> Self {
        Self::new(point.public(), normal.public(), speed.public())
    }
}
