//! Shapes and the queries between them. Nothing here knows about cars, balls or velocities.

mod bounds;
mod box_box;
mod box_triangle;
mod convex;
mod edge;
mod face;
mod gjk;
mod hull;
mod manifold;
#[cfg(test)]
pub(crate) mod oracle;
mod oriented_box;
mod patch;
mod segment;
mod separation;
mod solid;
mod sweep;
#[cfg(test)]
mod tests;
mod triangle;
mod wheel_rays;

pub(crate) use bounds::Bounds;
pub(crate) use box_box::collide_boxes;
pub(crate) use box_triangle::{collide_either_side, collide_triangle};
pub(crate) use convex::{Convex, Core};
pub(crate) use face::clip_to_face;
pub(crate) use hull::Polytope;
pub use hull::{Hull, HullError};
pub(crate) use manifold::{Manifold, ManifoldPoint, keep_deepest};
pub(crate) use oriented_box::OrientedBox;
pub(crate) use patch::Patch;
pub(crate) use separation::Separation;
pub(crate) use solid::{HalfSpace, Solid};
pub(crate) use triangle::Triangle;
pub(crate) use wheel_rays::{RayHits, RayPair, WheelRays};

use crate::math::proved::{Gain, Scalar, Unit, Vec3};

/// A surface as seen from a point or along a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Surface {
    /// In uu; negative behind it.
    pub(crate) distance: Scalar,
    /// Out of the solid.
    pub(crate) normal: Vec3<Unit>,
}

/// One point of a contact manifold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ContactPoint {
    /// On the body, in the world. The other shape's own point lies `separation` back along the normal.
    pub(crate) point: Vec3,
    /// Towards the body.
    pub(crate) normal: Vec3<Unit>,
    /// In uu; negative where they overlap.
    pub(crate) separation: Scalar,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub(crate) origin: Vec3,
    pub(crate) direction: Vec3<Unit>,
    /// In uu.
    pub(crate) length: Scalar,
}

/// The direction of the sum of up to 256 normals, or exactly the normal that they all are.
#[inline]
pub(crate) fn mean_normal(normals: impl Iterator<Item = Vec3<Unit>> + Clone) -> Option<Vec3<Unit>> {
    let mut rest = normals.clone();
    let first = rest.next()?;
    if rest.all(|normal| normal == first) {
        return Some(first);
    }
    normals.fold(Vec3::<Gain>::ZERO, |sum, normal| sum + normal.map(Unit::convert)).direction()
}

/// How far a ray goes before it enters a plane that it starts `height` above and nears by `descent` for each uu.
pub(crate) fn distance_to_plane(height: Scalar, descent: Unit, length: Scalar) -> Option<Scalar> {
    let enters = descent.is_positive() && !height.is_negative() && height.wide(Unit::ONE) <= length.wide(descent);
    enters.then(|| height / descent)
}

impl Surface {
    pub(crate) fn nearer(self, other: Self) -> Self {
        if other.distance < self.distance { other } else { self }
    }

    /// Puts this in `best` if that is empty or further.
    pub(crate) fn keep_if_nearer(self, best: &mut Option<Self>) {
        if best.is_none_or(|best| self.distance < best.distance) {
            *best = Some(self);
        }
    }
}

impl Ray {
    pub(crate) fn at(&self, distance: Scalar) -> Vec3 {
        self.origin + self.direction.times(distance)
    }

    /// Where this enters a sphere that it starts outside of.
    pub(crate) fn cast_at_sphere(&self, centre: Vec3, radius: Scalar) -> Option<Surface> {
        let to_centre = centre - self.origin;
        let along = to_centre.dot(self.direction);
        let half_chord_squared = radius.squared() + along.squared() - to_centre.wide_dot(to_centre);
        if half_chord_squared.is_negative() {
            return None;
        }
        let distance = along - half_chord_squared.sqrt();
        if distance.is_negative() || distance > self.length {
            return None;
        }
        Some(Surface { distance, normal: (self.at(distance) - centre).direction()? })
    }
}
