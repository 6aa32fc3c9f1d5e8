//! Four parallel rays that are fixed to a body, as its wheels' are.

use super::{Ray, Surface};
use crate::math::proved::{Axes, Scalar, Unit, Vec3};
use crate::shortcut::shortcut;

/// What each of four rays meets first.
pub(crate) type RayHits = [Option<Surface>; 4];

/// The rays run along the body's −z.
#[derive(Clone, Copy)]
pub(crate) struct WheelRays<'a> {
    pub(crate) position: Vec3,
    pub(crate) axes: &'a Axes,
    /// In the body's axes.
    pub(crate) starts: &'a [Vec3; 4],
    /// In uu.
    pub(crate) lengths: &'a [Scalar; 4],
}

impl WheelRays<'_> {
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

    /// Reports where each ray hits a shape that lies within `radius` of `centre`, by the ray's index.
    #[apply(hot)]
    pub(crate) fn cast_at(
        &self,
        (centre, radius): (Vec3, Scalar),
        cast: impl Fn(&Ray) -> Option<Surface>,
        mut report: impl FnMut(usize, Surface),
    ) {
        let apart = centre - self.position;
        let (x, y) = (apart.dot(self.axes.forward), apart.dot(self.axes.right));
        for (index, start) in self.starts.iter().enumerate() {
            let passes_by = Vec3::new(start.x - x, start.y - y, Scalar::ZERO).longer_than(radius);
            if !shortcut(passes_by)
                && let Some(surface) = cast(&self.ray(index))
            {
                report(index, surface);
            }
        }
    }

    /// How far a ray goes to a plane that the body is `height` above, whose normal is given in the body's axes.
    #[apply(hottest)]
    pub(crate) fn distance_to_plane(&self, index: usize, height: Scalar, normal: Vec3<Unit>) -> Option<Scalar> {
        super::distance_to_plane(height + self.starts[index].dot(normal), normal.z, self.lengths[index])
    }
}
