//! Four parallel rays that are fixed to a body, as its wheels' are.

use super::{OrientedBox, Ray, Surface};
use crate::math::{Axes, Scalar, Unit, Vec3};
use crate::shortcut::shortcut;

/// What each of four rays meets first.
pub(crate) type Hits = [Option<Surface>; 4];

/// The rays run along the body's −z.
#[derive(Clone, Copy)]
pub(crate) struct Probes<'a> {
    pub(crate) position: Vec3,
    pub(crate) axes: &'a Axes,
    /// In the body's axes.
    pub(crate) starts: &'a [Vec3; 4],
    /// In uu.
    pub(crate) lengths: &'a [Scalar; 4],
}

impl Probes<'_> {
    /// One of the rays, in the world.
    #[inline]
    pub(crate) fn ray(&self, index: usize) -> Ray {
        let origin = self.position + self.axes.to_world(self.starts[index]);
        Ray { origin, direction: -self.axes.up, length: self.lengths[index] }
    }

    #[inline]
    pub(crate) fn rays(&self) -> [Ray; 4] {
        [self.ray(0), self.ray(1), self.ray(2), self.ray(3)]
    }

    /// Reports each ray that enters a sphere, by its index.
    #[inline]
    pub(crate) fn enter_sphere(&self, centre: Vec3, radius: Scalar, report: impl FnMut(usize, Surface)) {
        self.enter(centre, |_| radius, |ray| ray.enter_sphere(centre, radius), report);
    }

    /// Reports each ray that enters a box, by its index.
    #[inline]
    pub(crate) fn enter_box(&self, shape: &OrientedBox, report: impl FnMut(usize, Surface)) {
        self.enter(shape.centre, |axis| shape.extent(axis), |ray| shape.enter(ray), report);
    }

    /// Casts the rays that come into a shape's bounds along the body's axes. Mostly the first axis rules them all out.
    #[inline]
    fn enter(
        &self,
        centre: Vec3,
        extent: impl Fn(Vec3<Unit>) -> Scalar,
        enter: impl Fn(&Ray) -> Option<Surface>,
        mut report: impl FnMut(usize, Surface),
    ) {
        const SLACK: Scalar = Scalar::lit("0.1");
        let mut misses = [false; 4];
        for (axis, direction) in self.axes.to_array().into_iter().enumerate() {
            let (middle, extent) = ((centre - self.position).dot(direction), extent(direction) + SLACK);
            for (index, misses) in misses.iter_mut().enumerate() {
                let start = self.starts[index].to_array()[axis] - middle;
                let end = if axis == 2 { start - self.lengths[index] } else { start };
                *misses |= shortcut(start < -extent || end > extent);
            }
            if misses == [true; 4] {
                return;
            }
        }
        for index in (0..4).filter(|&index| !misses[index]) {
            if let Some(surface) = enter(&self.ray(index)) {
                report(index, surface);
            }
        }
    }

    /// How far a ray goes to a plane that the body is `height` above, whose normal is given in the body's axes.
    #[inline]
    pub(crate) fn distance_to_plane(&self, index: usize, height: Scalar, normal: Vec3<Unit>) -> Option<Scalar> {
        super::distance_to_plane(height + self.starts[index].dot(normal), normal.z, self.lengths[index])
    }
}
