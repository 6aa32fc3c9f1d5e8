//! The points at which two shapes touch with one normal, and which four of them hold a body best.

use crate::math::proved::{Scalar, Unit, Vec3};

/// Points that are nearer to each other or to a line than this, in uu, add no support.
const APART: Scalar = Scalar::lit("0.25");

#[derive(Clone, Copy, Default)]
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

    /// Keeps up to four points that span the most area, and among them one that is about the deepest.
    pub(crate) fn reduce(&mut self) {
        if self.points.len() <= 4 {
            return;
        }
        let all = core::mem::take(&mut self.points);
        let best = |score: &dyn Fn(&PatchPoint) -> i64| all.iter().copied().max_by_key(score).unwrap_or_default();
        let square = |from: Vec3, to: Vec3| (to - from).wide_dot(to - from).to_bits();
        let deepest = best(&|point| -i64::from(point.separation.to_bits()));
        let one_end = best(&|point| square(deepest.point, point.point));
        let other_end = best(&|point| square(one_end.point, point.point));
        self.points.extend([one_end, other_end]);

        // Twice, the point that lies furthest outside the polygon so far joins it. That runs anticlockwise.
        for _ in 0..2 {
            let (mut widest, mut chosen) = (APART, None);
            for (index, from) in self.points.iter().enumerate() {
                let edge = self.points[(index + 1) % self.points.len()].point - from.point;
                let outward = edge.cross(self.normal).direction().unwrap_or_default();
                for point in &all {
                    let beyond = (point.point - from.point).dot(outward);
                    if beyond > widest {
                        (widest, chosen) = (beyond, Some((index + 1, *point)));
                    }
                }
            }
            let Some((index, point)) = chosen else { break };
            self.points.insert(index, point).ok();
        }
        if deepest.separation + APART.half() < self.separation() {
            if self.points.len() < 4 {
                self.points.push(deepest).ok();
            } else if let Some(nearest) = self.points.iter_mut().min_by_key(|kept| square(kept.point, deepest.point)) {
                *nearest = deepest;
            }
        }
    }
}
