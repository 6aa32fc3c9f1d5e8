//! Where one frame is in another.

use serde::{Deserialize, Serialize};

use crate::math::proved::{Quat, Scalar, Vec3};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pose {
    /// In uu.
    pub(super) position: Vec3,
    pub(super) orientation: Quat,
}

impl Pose {
    /// A pose that is given in this frame, as seen from outside it.
    pub(super) fn then(&self, inner: &Self) -> Self {
        Self {
            position: self.position + self.orientation.axes().to_world(inner.position),
            orientation: self.orientation * inner.orientation,
        }
    }

    pub(super) fn inverse(&self) -> Self {
        Self { position: -self.orientation.axes().to_local(self.position), orientation: self.orientation.inverse() }
    }

    /// Most shapes sit in the middle of their body, and `None` takes one byte to store and no time to apply.
    pub(super) fn unless_identity(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }

    pub(super) fn is_in_range(&self, reach: Scalar) -> bool {
        !self.position.longer_than(reach) && self.orientation.is_unit()
    }
}
