//! Four parallel rays that are fixed to a body in two pairs, as its wheels' are.

use super::{OrientedBox, Ray, Surface};
use crate::math::proved::{Axes, Gain, Scalar, Unit, Vec3};
use crate::shortcut::shortcut;

/// A ray that nears a plane by less than this for each uu runs along it.
const LEAST_DESCENT: Unit = Unit::fraction(1, 256);

/// What each of four rays meets first: the first pair's left and right one, and then the second's.
pub(crate) type RayHits = [Option<Surface>; 4];

/// Two rays that are each other's mirror image in the body's y. Lengths are in uu.
#[derive(Clone, Copy)]
pub(crate) struct RayPair {
    /// Of the right one, in the body's axes.
    pub(crate) start: Vec3,
    pub(crate) length: Scalar,
}

/// The rays run along the body's −z.
#[derive(Clone, Copy)]
pub(crate) struct WheelRays<'a> {
    pub(crate) position: Vec3,
    pub(crate) axes: &'a Axes,
    pub(crate) pairs: &'a [RayPair; 2],
}

impl RayPair {
    /// Where the ray with this index starts, in the body's axes.
    #[apply(hottest)]
    pub(crate) fn start_of(&self, index: usize) -> Vec3 {
        Vec3 { y: self.start.y.negated_if(index.is_multiple_of(2)), ..self.start }
    }
}

impl WheelRays<'_> {
    /// One of the rays, in the world.
    #[inline]
    pub(crate) fn ray(&self, index: usize) -> Ray {
        let pair = &self.pairs[index / 2];
        let origin = self.position + self.axes.to_world(pair.start_of(index));
        Ray { origin, direction: -self.axes.up, length: pair.length }
    }

    /// Where the rays end, in the world. Each may be a step or two from the end of what `ray` gives.
    #[apply(hot)]
    pub(crate) fn ends(&self) -> [Vec3; 4] {
        let Axes { forward, right, up } = self.axes;
        let mut ends = [Vec3::ZERO; 4];
        for (ends, &RayPair { start, length }) in ends.as_chunks_mut().0.iter_mut().zip(self.pairs) {
            let middle = self.position + (forward.wide_times(start.x) + up.wide_times(start.z - length)).narrowed();
            *ends = [middle - right.times(start.y), middle + right.times(start.y)];
        }
        ends
    }

    /// The ray with this index, run backwards from its end.
    #[apply(hottest)]
    pub(crate) fn reversed(&self, index: usize, end: Vec3) -> Ray {
        Ray { origin: end, direction: self.axes.up, length: self.pairs[index / 2].length }
    }

    /// Reports where each ray hits a sphere, by the ray's index.
    pub(crate) fn cast_at_sphere(&self, centre: Vec3, radius: Scalar, mut report: impl FnMut(usize, Surface)) {
        let apart = centre - self.position;
        let (x, y) = (apart.dot(self.axes.forward), apart.dot(self.axes.right));
        for index in 0..4 {
            let start = self.pairs[index / 2].start_of(index);
            let passes_by = Vec3::new(start.x - x, start.y - y, Scalar::ZERO).longer_than(radius + Scalar::ONE);
            if !shortcut(passes_by)
                && let Some(surface) = self.ray(index).cast_at_sphere(centre, radius)
            {
                report(index, surface);
            }
        }
    }

    /// The same for a box.
    #[apply(hot)]
    pub(crate) fn cast_at_box(&self, shape: &OrientedBox, mut report: impl FnMut(usize, Surface)) {
        let apart = shape.centre - self.position;
        let is_past = |axis: Vec3<Unit>| {
            let (middle, reach) = (apart.dot(axis), shape.extent(axis) + Scalar::ONE);
            move |start: Scalar| shortcut((start - middle).abs() > reach)
        };
        let is_past_an_end = is_past(self.axes.forward);
        if self.pairs.iter().all(|pair| is_past_an_end(pair.start.x)) {
            return;
        }
        let is_past_a_side = is_past(self.axes.right);
        for index in 0..4 {
            let start = self.pairs[index / 2].start_of(index);
            if !is_past_an_end(start.x)
                && !is_past_a_side(start.y)
                && let Some(surface) = shape.cast(&self.ray(index))
            {
                report(index, surface);
            }
        }
    }

    /// Reports how far each ray goes to a plane that the body is `height` above, whose normal is in the body's axes.
    #[apply(hottest)]
    pub(crate) fn cast_at_plane(&self, height: Scalar, normal: Vec3<Unit>, mut report: impl FnMut(usize, Scalar)) {
        if normal.z < LEAST_DESCENT {
            return;
        }
        let obliqueness: Gain = normal.z.reciprocal();
        for (left, &RayPair { start, length }) in [0, 2].into_iter().zip(self.pairs) {
            let (middle, tilt) = (height + Vec3 { y: Scalar::ZERO, ..start }.dot(normal), start.y * normal.y);
            for (index, height) in [(left, middle - tilt), (left + 1, middle + tilt)] {
                let distance = height.wide(obliqueness);
                if !distance.is_negative() && distance <= length.wide(Gain::ONE) {
                    report(index, distance.floor());
                }
            }
        }
    }
}
