//! Four parallel rays that are fixed to a body, as its wheels' are.

use super::{OrientedBox, Ray, Surface};
use crate::math::{Axes, Scalar, Unit, Vec3};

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

    pub(crate) fn enter_sphere(&self, centre: Vec3, radius: Scalar) -> Hits {
        let local = self.axes.to_local(centre - self.position);
        core::array::from_fn(|index| {
            self.may_meet(index, local, Vec3::splat(radius)).then(|| self.ray(index).enter_sphere(centre, radius))?
        })
    }

    pub(crate) fn enter_box(&self, shape: &OrientedBox) -> Hits {
        let local = self.axes.to_local(shape.centre - self.position);
        let extents = Vec3::from_array(self.axes.to_array()).map(|axis| shape.extent(axis));
        core::array::from_fn(|index| self.may_meet(index, local, extents).then(|| shape.enter(&self.ray(index)))?)
    }

    /// Whether a ray comes into a box that is square to the body's axes.
    #[inline]
    fn may_meet(&self, index: usize, centre: Vec3, extents: Vec3) -> bool {
        let start = self.starts[index] - centre;
        start.x.is_within(extents.x)
            && start.y.is_within(extents.y)
            && (-extents.z..=extents.z + self.lengths[index]).contains(&start.z)
    }

    /// How far a ray goes to a plane that the body is `height` above, whose normal is given in the body's axes.
    #[inline]
    pub(crate) fn distance_to_plane(&self, index: usize, height: Scalar, normal: Vec3<Unit>) -> Option<Scalar> {
        super::distance_to_plane(height + self.starts[index].dot(normal), normal.z, self.lengths[index])
    }
}
