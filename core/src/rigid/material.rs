//! What a body or a piece of the level is like to touch, and what it touches at all.

use serde::{Deserialize, Serialize};

use super::SceneError;
use super::limits::require;
use crate::math::proved::{Gain, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Material {
    pub(super) friction: Gain,
    pub(super) restitution: Unit,
    /// A bit for each layer that it is in, and for each that it meets.
    pub(super) layers: u16,
    pub(super) meets: u16,
}

impl Default for Material {
    fn default() -> Self {
        Self { friction: Gain::ONE.half(), restitution: Unit::ZERO, layers: 1, meets: u16::MAX }
    }
}

impl Material {
    pub(super) fn check(&self) -> Result<(), SceneError> {
        require((Gain::ZERO..=Gain::from_int(4)).contains(&self.friction), "friction", "from 0 to 4")?;
        require((Unit::ZERO..=Unit::ONE).contains(&self.restitution), "restitution", "from 0 to 1")
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.layers & other.meets != 0 && other.layers & self.meets != 0
    }

    /// The geometric mean, so that anything slides on ice.
    pub(super) fn friction_with(&self, other: &Self) -> Gain {
        if self.friction == other.friction { self.friction } else { self.friction.wide(other.friction).sqrt() }
    }

    /// The greater, so that a rubber ball bounces on anything.
    pub(super) fn restitution_with(&self, other: &Self) -> Unit {
        self.restitution.max(other.restitution)
    }
}
