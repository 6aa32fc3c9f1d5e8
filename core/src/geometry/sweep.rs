//! A ray or a moving sphere against any convex shape, by conservative advancement (Gino van den Bergen, "Ray Casting
//! against General Convex Objects", 2004).

use super::{Ray, Surface, Triangle, distance_to_plane};
use crate::math::proved::{Scalar, Vec3};

/// A gap this small, in uu, is a touch. It also closes the seams between triangles.
const TOUCHING: Scalar = Triangle::SEAM_TOLERANCE;
/// Even a graze halves its way to the touch with each advance, so these are never used up.
pub(super) const MOST_ADVANCES: u8 = 40;

impl Ray {
    /// How far a sphere's centre gets along this ray before the sphere meets a convex shape, and the shape's normal
    /// there. `nearest` gives the shape's surface as seen from a point.
    pub(crate) fn sweep(&self, radius: Scalar, nearest: impl Fn(Vec3) -> Option<Surface>) -> Option<Surface> {
        let mut travelled = Scalar::ZERO;
        for _ in 0..MOST_ADVANCES {
            let Surface { distance, normal } = nearest(self.at(travelled))?;
            let (gap, descent) = (distance - radius, -self.direction.dot(normal));
            if gap <= TOUCHING {
                return descent.is_positive().then_some(Surface { distance: travelled, normal });
            }
            // The whole shape is behind the plane through its nearest point, so the way to that plane is free.
            travelled += distance_to_plane(gap, descent, self.length - travelled)?;
        }
        None
    }

    /// The same for the front of a triangle, with its edges and corners.
    pub(crate) fn sweep_at_triangle(&self, radius: Scalar, triangle: &Triangle) -> Option<Surface> {
        let reach = self.length + radius + Scalar::ONE;
        let hit = self.sweep(radius, |point| {
            let place = triangle.nearest(point, reach)?;
            let (direction, distance) = place.offset.direction_and_length().unwrap_or_default();
            // A very short offset has no direction to speak of.
            let is_face = distance <= TOUCHING || (place.edge.is_none() && triangle.height(point).is_positive());
            Some(Surface { distance, normal: if is_face { triangle.normal } else { direction } })
        })?;
        (!hit.normal.dot(triangle.normal).is_negative()).then_some(hit)
    }
}
