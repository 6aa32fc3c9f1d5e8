//! The points at which two convex shapes touch: the corners of what their nearest faces share, seen along the normal.

use super::box_box::face_against;
use super::hull::Ring;
use super::{Convex, Core, Patch, Triangle};
use crate::math::proved::{Scalar, Unit, Vec3};

/// A face that is seen more obliquely than this cosine counts as just so oblique.
const EDGE_ON: Unit = Unit::lit("0.05");

/// The part of a core that looks most in some direction.
#[derive(Default)]
struct Face {
    /// In order round it. A segment has two, and a point one.
    corners: Ring,
    /// Zero for those.
    normal: Vec3<Unit>,
}

/// What lies over a face, seen along the normal of a contact.
struct Prism<'a> {
    face: &'a Face,
    /// Square to the edge that starts at each corner, and inwards.
    sides: heapless::Vec<Vec3<Unit>, { super::hull::MOST_CORNERS }, u8>,
    cosine: Unit,
}

/// Adds the points within `reach` along the patch's normal, with no separation under `least`. The one face that is
/// squarer to the normal clips the other.
pub(crate) fn clip_to_face(first: &Convex<'_>, second: &Convex<'_>, least: Scalar, reach: Scalar, patch: &mut Patch) {
    let normal = patch.normal;
    // They are filled in place, since a copy of each would take a small machine's stack.
    let (mut own, mut other) = (Face::default(), Face::default());
    own.find(first, -normal);
    other.find(second, normal);
    let mut add = |point: Vec3, height: Scalar, is_on_first: bool| {
        let separation = (height - first.radius - second.radius).max(least);
        if separation <= reach {
            let to_surface = if is_on_first { -first.radius } else { second.radius + separation };
            patch.add(point + normal.times(to_surface), separation);
        }
    };
    let first_clips = -own.normal.dot(normal) > other.normal.dot(normal);
    let (reference, incident) = if first_clips { (&own, &other) } else { (&other, &own) };
    Prism::over(reference, normal, &mut |prism| {
        for (from, to) in incident.edges() {
            prism.clip(from, to, |point| add(point, prism.height(point), !first_clips));
        }
    });
    if incident.corners.len() > 2 {
        Prism::over(incident, normal, &mut |prism| {
            for &corner in reference.corners.iter().filter(|&&corner| prism.holds(corner)) {
                add(corner, prism.height(corner), first_clips);
            }
        });
    }
}

impl Face {
    fn find(&mut self, shape: &Convex<'_>, direction: Vec3<Unit>) {
        let mut cosine = Unit::MIN;
        shape.for_each_normal(|normal| {
            if normal.dot(direction) > cosine {
                (self.normal, cosine) = (normal, normal.dot(direction));
            }
        });
        match shape.core {
            Core::Box(half) => self.corners.extend(face_against(&shape.as_box(half), -direction)),
            Core::Hull(hull) => {
                let ring = hull.ring(shape.axes.to_local(self.normal));
                self.corners.extend(ring.iter().map(|&corner| shape.to_world(corner)));
            }
            _ => shape.for_each_corner(|corner| _ = self.corners.push(corner)),
        }
    }

    /// A segment is one edge, and a point is one with no length.
    fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let count = if self.corners.len() == 2 { 1 } else { self.corners.len() };
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1)).take(count)
    }
}

impl<'a> Prism<'a> {
    /// It is only lent, so that it is never on the stack together with another, or with the search for a face.
    #[cfg_attr(target_os = "none", inline(never))]
    fn over(face: &'a Face, normal: Vec3<Unit>, visit: &mut impl FnMut(&Self)) {
        let side = |(index, (from, to)): (usize, (Vec3, Vec3))| {
            let side = (to - from).cross(normal).direction().unwrap_or_default();
            let opposite = face.corners[(index + 1 + face.corners.len() / 2) % face.corners.len()];
            side.negated_if((opposite - from).dot(side).is_negative())
        };
        let sides = face.edges().enumerate().map(side).collect();
        visit(&Self { face, sides, cosine: face.normal.dot(normal).abs().max(EDGE_ON) });
    }

    /// How far a point is inside each side, in uu.
    fn rooms(&self, point: Vec3) -> impl Iterator<Item = Scalar> {
        let sides = self.face.corners.iter().zip(&self.sides);
        sides.map(move |(&corner, &side)| (point - corner).dot(side) + Triangle::SEAM_TOLERANCE)
    }

    fn holds(&self, point: Vec3) -> bool {
        self.rooms(point).all(|room| !room.is_negative())
    }

    /// How far a point is above the face along the contact's normal, in uu.
    fn height(&self, point: Vec3) -> Scalar {
        let corner = self.face.corners.first().copied().unwrap_or_default();
        (point - corner).dot(self.face.normal).div_clamped(self.cosine, Scalar::from_int(16_000))
    }

    /// Reports the ends of the part of a line that is inside.
    fn clip(&self, from: Vec3, to: Vec3, mut report: impl FnMut(Vec3)) {
        let (mut enters, mut leaves) = (Unit::ZERO, Unit::ONE);
        for (before, after) in self.rooms(from).zip(self.rooms(to)) {
            match (before.is_negative(), after.is_negative()) {
                (true, true) => return,
                (true, false) => enters = enters.max(before.over(before - after)),
                (false, true) => leaves = leaves.min(before.over(before - after)),
                (false, false) => {}
            }
        }
        if enters <= leaves {
            [enters, leaves].into_iter().for_each(|share| report(from + (to - from) * share));
        }
    }
}
