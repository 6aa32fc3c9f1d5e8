//! Whatever a convex shape can run into, and where it does so on a straight way.

use super::sweep::MOST_ADVANCES;
use super::{Convex, Patch, Ray, Separation, Surface, Triangle, distance_to_plane};
use crate::math::proved::{Scalar, Unit, Vec3};

/// Something convex. Lengths are in uu, normals point at the shape, and points are on it.
pub(crate) trait Solid {
    /// The distance or the depth. If that is more than `reach`, it may be a narrower gap that is still more.
    fn separation(&self, shape: &Convex<'_>, reach: Scalar) -> Separation;

    /// The points within `reach`, for a shape that is this far `apart`.
    fn patch(&self, shape: &Convex<'_>, apart: Separation, reach: Scalar) -> Patch;

    /// Moves a shape along a way that starts at the origin, until it is within `touching` or is sure not to get there.
    /// Returns how far it went, and the separation there. It is conservative advancement, as in [`Ray::sweep`].
    fn approach(&self, shape: &Convex<'_>, way: &Ray, touching: Scalar, reach: Scalar) -> (Scalar, Separation) {
        let (mut travelled, mut apart) = (Scalar::ZERO, self.separation(shape, reach));
        for _ in 0..MOST_ADVANCES {
            if apart.distance <= touching {
                break;
            }
            let gap = apart.distance - if apart.distance > reach { reach.half() } else { touching.half() };
            let Some(free) = distance_to_plane(gap, -way.direction.dot(apart.normal), way.length - travelled) else {
                break;
            };
            travelled += free;
            apart = self.separation(&shape.moved(way.at(travelled)), reach);
        }
        (travelled, apart)
    }

    /// How far a shape gets along a way before it touches this, and the normal there. It can leave what it starts in.
    fn stops(&self, shape: &Convex<'_>, way: &Ray) -> Option<Surface> {
        const TOUCHING: Scalar = Triangle::SEAM_TOLERANCE;
        let (distance, apart) = self.approach(shape, way, TOUCHING, TOUCHING);
        let is_hit = apart.distance <= TOUCHING && way.direction.dot(apart.normal).is_negative();
        is_hit.then_some(Surface { distance, normal: apart.normal })
    }
}

/// All that is behind a plane.
#[derive(Clone, Copy)]
pub(crate) struct HalfSpace {
    pub(crate) normal: Vec3<Unit>,
    /// Of the origin above the plane, in uu.
    pub(crate) height: Scalar,
}

impl HalfSpace {
    fn gap(&self, corner: Vec3, radius: Scalar) -> Scalar {
        self.height + corner.dot(self.normal) - radius
    }
}

impl Solid for HalfSpace {
    fn separation(&self, shape: &Convex<'_>, _: Scalar) -> Separation {
        Surface { distance: self.gap(shape.support(-self.normal), shape.radius), normal: self.normal }.into()
    }

    fn patch(&self, shape: &Convex<'_>, _: Separation, reach: Scalar) -> Patch {
        let mut patch = Patch::new(self.normal);
        shape.for_each_corner(|corner| {
            let separation = self.gap(corner, shape.radius);
            if separation <= reach {
                patch.add(corner - self.normal.times(shape.radius), separation);
            }
        });
        patch
    }
}
