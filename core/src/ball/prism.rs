//! The puck's shape: a prism with 20 uneven sides, grown a little so that its edges are round.
//!
//! Its dimensions were fitted to replays of the game. Everything here is seen from the puck's centre.

use crate::geometry::{ContactPoint, Convex, Core, OrientedBox, Patch, Polytope, Solid, Surface};
use crate::math::proved::{Axes, Gain, Quat, Scalar, Unit, Vec3};

/// Of the standard puck, with its rounding, in uu. The rule `ball-radius` scales every length.
pub(super) const RADIUS: Scalar = Scalar::lit("116.91");
pub(super) const BOUNDING_RADIUS: Scalar = Scalar::lit("120.6");
/// Of the prism, and by how much it is grown.
pub(super) const HALF_HEIGHT: Scalar = Scalar::lit("29.25");
pub(super) const ROUNDING: Scalar = Scalar::from_int(2);

/// Half of the outline, in uu. The corners are at 1, 4, 7, 11, 15, 18, 21, 25, 28 and 30 sixty-fourths of a turn,
/// 114.91 from the axis at an odd one and 113.25 at an even one.
const OUTLINE: [Vec3; 10] = [
    at("114.3567", "11.2631"),
    at("104.6294", "43.3389"),
    at("88.8266", "72.8981"),
    at("54.1682", "101.3416"),
    at("11.2631", "114.3567"),
    at("-22.0940", "111.0739"),
    at("-54.1682", "101.3416"),
    at("-88.8266", "72.8981"),
    at("-104.6294", "43.3389"),
    at("-111.0739", "22.0940"),
];
const SIDES: usize = 2 * OUTLINE.len();
pub(crate) const CORNERS: u8 = 2 * SIDES as u8;

/// Outwards: the sides', and then the two faces'.
static NORMALS: [Vec3<Unit>; SIDES + 2] = {
    let (mut normals, mut side) = ([Vec3::Z; SIDES + 2], 0);
    while side < SIDES {
        normals[side] = Vec3::right_of(outline(side), outline((side + 1) % SIDES));
        side += 1;
    }
    normals[SIDES].z = Unit::from_int(-1);
    normals
};

const fn at(x: &str, y: &str) -> Vec3 {
    Vec3::new(Scalar::lit(x), Scalar::lit(y), Scalar::ZERO)
}

const fn outline(index: usize) -> Vec3 {
    let (Vec3 { x, y, z }, sign) = (OUTLINE[index % OUTLINE.len()], if index < OUTLINE.len() { 1 } else { -1 });
    Vec3::new(Scalar::from_bits(sign * x.to_bits()), Scalar::from_bits(sign * y.to_bits()), z)
}

/// A puck of some size at some orientation.
pub(crate) struct Prism {
    axes: Axes,
    /// Whether the axes are half a turn from the puck's own.
    is_turned: bool,
    /// In those axes, the lower and the upper one of each side in turn.
    corners: [Vec3; CORNERS as usize],
    rounding: Scalar,
}

impl Prism {
    /// Half a turn about its axis leaves a puck the same, but would change which of equally deep corners is the first.
    /// So the axes are chosen by the first of `cues`, vectors of the scene, that does not lie along the axis.
    pub(crate) fn new(orientation: Quat, scale: Gain, cues: &[Vec3]) -> Self {
        let Axes { forward, right, up } = orientation.axes();
        let mut leans = cues.iter().flat_map(|cue| [forward, right].map(|axis| cue.wide_dot(axis).to_bits()));
        let is_turned = leans.find(|&lean| lean != 0).is_some_and(i64::is_negative);
        let corner = |number: usize| {
            let corner = Vec3 { z: HALF_HEIGHT.negated_if(number.is_multiple_of(2)), ..outline(number / 2) };
            corner.wide_times(scale).round()
        };
        Self {
            axes: Axes { forward: forward.negated_if(is_turned), right: right.negated_if(is_turned), up },
            is_turned,
            corners: core::array::from_fn(corner),
            rounding: ROUNDING * scale,
        }
    }

    pub(super) fn convex(&self) -> Convex<'_> {
        let core = Core::Hull(Polytope { vertices: &self.corners, normals: &NORMALS });
        Convex { centre: Vec3::ZERO, axes: self.axes, core, radius: self.rounding }
    }

    /// The corners of a prism without rounding that is as wide and as thick, in the puck's own axes.
    pub(crate) fn sharp_corners(&self) -> [Vec3; CORNERS as usize] {
        self.corners.map(|corner| {
            let outward = Vec3 { z: Scalar::ZERO, ..corner }.direction().unwrap_or_default().times(self.rounding);
            corner + Vec3 { z: self.rounding.negated_if(corner.z.is_negative()), ..outward }
        })
    }

    /// Goes between a corner's number on the puck and its place here, either way.
    fn renumbered(&self, number: u8) -> u8 {
        (number + if self.is_turned { CORNERS / 2 } else { 0 }) % CORNERS
    }

    /// The number of the corner that lies furthest against `normal`.
    pub(super) fn deepest_corner(&self, normal: Vec3<Unit>) -> u8 {
        let normal = self.axes.to_local(normal);
        let deepest = (0..CORNERS).min_by_key(|&place| self.corners[usize::from(place)].wide_dot(normal));
        self.renumbered(deepest.unwrap_or(0))
    }

    /// Where the rounding about a corner would touch a surface with this normal.
    pub(super) fn corner(&self, number: u8, normal: Vec3<Unit>) -> Vec3 {
        self.axes.to_world(self.corners[usize::from(self.renumbered(number))]) - normal.times(self.rounding)
    }

    /// Its surface as seen from a point. From afar it is that of a sphere round it.
    pub(crate) fn nearest(&self, point: Vec3) -> Surface {
        /// In uu: more than the largest puck and the largest cast together.
        const NEAR: Scalar = Scalar::from_int(1500);
        const BOUND: Scalar = Scalar::from_int(300);
        if let Some((normal, distance)) = point.direction_and_length().filter(|&(_, distance)| distance > NEAR) {
            return Surface { distance: distance - BOUND, normal };
        }
        let apart = self.convex().separation(&Convex::sphere(point, Scalar::ZERO), NEAR);
        Surface { distance: apart.distance, normal: apart.normal }
    }

    /// Where it is nearest to a solid or deepest in it, if that is within `reach`. Flat parts give several points.
    pub(super) fn touch(&self, solid: &dyn Solid, reach: Scalar) -> Option<Patch> {
        /// In uu.
        const AS_DEEP: Scalar = Scalar::lit("0.05");
        let apart = Some(solid.separation(&self.convex(), reach)).filter(|apart| apart.distance < reach)?;
        // An edge that is no ridge does not push, so the points on its triangle's face may be less deep.
        let mut patches =
            [apart.distance + AS_DEEP, reach].into_iter().map(|reach| solid.patch(&self.convex(), apart, reach));
        patches.find(|patch| !patch.points().is_empty())
    }

    /// Its one contact with a box whose edges are rounded by `edge_radius`, if they are within `reach`.
    pub(crate) fn touch_box(&self, shape: &OrientedBox, edge_radius: Scalar, reach: Scalar) -> Option<ContactPoint> {
        let OrientedBox { centre, axes, half } = shape.shrunk(edge_radius);
        let patch = self.touch(&Convex { centre, axes, core: Core::Box(half), radius: edge_radius }, reach)?;
        let share = Unit::fraction(1, patch.points().len().max(1) as i32);
        let middle = patch.points().iter().fold(Vec3::default(), |sum, at| sum + at.point.wide_times(share)).round();
        Some(ContactPoint { point: middle, normal: patch.normal, separation: patch.separation().min(reach) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Hull;

    #[test]
    fn the_normals_are_those_of_the_corners_hull() {
        let prism = Prism::new(Quat::IDENTITY, Gain::ONE, &[]);
        let hull = Hull::new(&prism.corners.map(Vec3::public)).unwrap();
        let Polytope { vertices, normals } = hull.polytope();
        assert_eq!((vertices.len(), normals.len()), (CORNERS.into(), NORMALS.len()));
        let is_listed =
            |&normal: &Vec3<Unit>| NORMALS.iter().any(|&own| (own - normal).is_within(Unit::lit("0.00001")));
        assert!(normals.iter().all(is_listed));
    }
}
