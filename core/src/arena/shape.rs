//! The shell of a mode's own built-in arena.

use core::panic::RefUnwindSafe;

use super::SphereContacts;
use crate::geometry::{Manifold, OrientedBox, Ray, Surface};
use crate::math::proved::{Fixed, Format, Scalar, Vec3};

/// Smooth surfaces over the floor, given by their distances. Lengths are in uu.
pub(crate) trait Shape: Sync + RefUnwindSafe {
    /// Any number that no other arena has.
    fn fingerprint(&self) -> u64;
    /// Whether nothing is within `reach` of a point. It may say no when in doubt.
    fn is_clear(&self, point: Vec3, reach: Scalar) -> bool;
    /// The nearest surface that every body feels. Where the floor is nearer, it may be any other.
    fn nearest(&self, point: Vec3) -> Surface;
    /// Adds the surfaces that the ball touches.
    fn collide_ball(&self, contacts: &mut SphereContacts<'_>);
    /// Where a box that is padded by `edge_radius` comes within `threshold`.
    fn collide_box(&self, core: &OrientedBox, edge_radius: Scalar, threshold: Scalar) -> Manifold;
    /// The point, moved out of whatever it is in.
    fn confine(&self, point: Vec3) -> Vec3;
    /// The same for the end of the ball's move.
    fn confine_ball(&self, from: Vec3, to: Vec3) -> Vec3;
}

impl dyn Shape {
    /// Where a short ray that starts outside enters the playable space, by Newton's method.
    pub(super) fn cast_back(&self, ray: &Ray) -> Option<Surface> {
        const STEPS: u8 = 3;
        let mut reached = Scalar::ZERO;
        let mut surface = Some(self.nearest(ray.origin)).filter(|start| start.distance.is_negative())?;
        for _ in 0..STEPS {
            let ascent = Some(ray.direction.dot(surface.normal)).filter(|ascent| ascent.is_positive())?;
            reached = (reached - surface.distance.div_clamped(ascent, ray.length)).max(Scalar::ZERO);
            surface = self.nearest(ray.at(reached));
        }
        (reached < ray.length).then_some(Surface { distance: reached, ..surface })
    }
}

/// A point's twin in the quarter where x and y are positive. The built-in arenas are symmetric in both.
pub(crate) fn folded(point: Vec3) -> Vec3 {
    Vec3::new(point.x.abs(), point.y.abs(), point.z)
}

/// A vector taken between the positive quarter and that of `point`, either way.
///
/// A point on an axis takes its side from the other coordinate, so that the choice turns with the scene.
pub(crate) fn mirrored<F: Format>(vector: Vec3<Fixed<F>>, point: Vec3) -> Vec3<Fixed<F>> {
    let is_negative = |own: Scalar, other: Scalar| (own, other) < (Scalar::ZERO, Scalar::ZERO);
    let (x, y) = (is_negative(point.x, point.y), is_negative(point.y, point.x));
    Vec3::new(vector.x.negated_if(x), vector.y.negated_if(y), vector.z)
}
