//! The nearest points of two cores that are each a point or a segment.

use super::edge::{Edge, NEARLY_PARALLEL, crossing};
use super::{Convex, Core};
use crate::math::proved::{Scalar, Vec3};

impl Convex<'_> {
    /// A point is an edge with no length.
    pub(super) fn as_edge(&self) -> Option<Edge> {
        let half_length = match self.core {
            Core::Point => Scalar::ZERO,
            Core::Segment(half) => half,
            _ => return None,
        };
        Some(Edge { middle: self.centre, direction: self.axes.up, half_length })
    }
}

impl Edge {
    pub(super) fn nearest_to(&self, point: Vec3) -> Vec3 {
        self.middle + self.direction.times((point - self.middle).dot(self.direction).clamped(self.half_length))
    }

    pub(super) fn ends(&self) -> [Vec3; 2] {
        [self.half_length, -self.half_length].map(|along| self.middle + self.direction.times(along))
    }

    /// This edge's point that is nearest to the other, and the other's.
    pub(super) fn nearest_points(&self, other: &Self) -> (Vec3, Vec3) {
        let are_skew = self.half_length.min(other.half_length).is_positive()
            && self.direction.dot(other.direction).abs() <= NEARLY_PARALLEL;
        let own = self.nearest_to(if are_skew { crossing(self, other) } else { other.middle });
        (own, other.nearest_to(own))
    }
}
