//! An orientation as three axes, which is the form that turns vectors.

use fixed::types::extra::U30;

use super::number::{Fixed, Format};
use super::overflow::{Overflow, Saturating};
use super::vector::Vec3;

/// A body's axes in the world: the columns of its rotation matrix. Each is a vector of [`Unit`](super::Unit)s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axes<O: Overflow = Saturating> {
    /// Local x.
    pub forward: Vec3<Fixed<U30, O>>,
    /// Local y.
    pub right: Vec3<Fixed<U30, O>>,
    /// Local z.
    pub up: Vec3<Fixed<U30, O>>,
}

impl<O: Overflow> Axes<O> {
    pub(crate) const WORLD: Self = Self { forward: Vec3::X, right: Vec3::Y, up: Vec3::Z };

    /// A world vector's parts along these axes.
    #[inline]
    pub fn to_local<F: Format>(&self, world: Vec3<Fixed<F, O>>) -> Vec3<Fixed<F, O>> {
        Vec3::new(world.dot(self.forward), world.dot(self.right), world.dot(self.up))
    }

    /// The world vector that has these parts along the axes.
    #[inline]
    pub fn to_world<F: Format>(&self, local: Vec3<Fixed<F, O>>) -> Vec3<Fixed<F, O>> {
        (self.forward.wide_times(local.x) + self.right.wide_times(local.y) + self.up.wide_times(local.z)).narrowed()
    }

    pub(crate) fn map(self, function: impl Fn(Vec3<Fixed<U30, O>>) -> Vec3<Fixed<U30, O>>) -> Self {
        Self { forward: function(self.forward), right: function(self.right), up: function(self.up) }
    }

    pub(crate) fn to_array(self) -> [Vec3<Fixed<U30, O>>; 3] {
        [self.forward, self.right, self.up]
    }
}
