//! The points at which two shapes touch with one normal, and which four of them hold a body best.

use crate::math::proved::{Scalar, Unit, Vec3};

/// Points that are nearer to each other than this, in uu, are one.
const APART: Scalar = Scalar::lit("0.25");
/// Separations that differ by less, in uu, are alike.
const AS_DEEP: Scalar = Scalar::lit("0.25");

#[derive(Clone, Copy)]
pub(crate) struct PatchPoint {
    /// On the first shape.
    pub(crate) point: Vec3,
    /// In uu; negative where they overlap.
    pub(crate) separation: Scalar,
}

#[derive(Clone)]
pub(crate) struct Patch {
    /// Towards the first shape.
    pub(crate) normal: Vec3<Unit>,
    points: heapless::Vec<PatchPoint, 8, u8>,
}

impl Patch {
    pub(crate) fn new(normal: Vec3<Unit>) -> Self {
        Self { normal, points: heapless::Vec::new() }
    }

    pub(crate) fn points(&self) -> &[PatchPoint] {
        &self.points
    }

    pub(crate) fn points_mut(&mut self) -> &mut [PatchPoint] {
        &mut self.points
    }

    /// The least separation, in uu.
    pub(crate) fn separation(&self) -> Scalar {
        self.points.iter().map(|point| point.separation).fold(Scalar::MAX, Scalar::min)
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&PatchPoint) -> bool) {
        self.points.retain(keep);
    }

    /// Of two points in one place, the deeper stays.
    pub(crate) fn add(&mut self, point: Vec3, separation: Scalar) {
        let new = PatchPoint { point, separation };
        if let Some(same) = self.points.iter_mut().find(|old| (old.point - point).is_within(APART)) {
            return *same = core::cmp::min_by_key(*same, new, |point| point.separation);
        }
        if self.points.is_full() {
            self.reduce();
        }
        self.points.push(new).ok();
    }

    /// Keeps four points that lie far apart. The deepest come first and then those that will touch next, but a last
    /// place is left for a far side that may come down in the same tick.
    pub(crate) fn reduce(&mut self) {
        if self.points.len() <= 4 {
            return;
        }
        let deepest = self.separation();
        let mut rest = core::mem::take(&mut self.points);
        let is_third_or_later = |own: &Scalar| rest.iter().filter(|point| point.separation <= *own).count() >= 3;
        let third = rest.iter().map(|point| point.separation).filter(is_third_or_later).min().unwrap_or_default();
        for (limit, count) in [(deepest + AS_DEEP, 4), (third + AS_DEEP, 3), (Scalar::MAX, 4)] {
            while self.points.len() < count {
                // A sum of distances is greatest at a corner of the whole.
                let others = if self.points.is_empty() { &rest[..1] } else { &self.points[..] };
                let distance =
                    |own: &PatchPoint, other: &PatchPoint| i64::from((own.point - other.point).length().to_bits());
                let spread = |&index: &usize| others.iter().map(|other| distance(&rest[index], other)).sum::<i64>();
                let candidates = (0..rest.len()).filter(|&index| rest[index].separation <= limit);
                let Some(index) = candidates.max_by_key(spread) else { break };
                self.points.push(rest.swap_remove(index)).ok();
            }
        }
    }
}
