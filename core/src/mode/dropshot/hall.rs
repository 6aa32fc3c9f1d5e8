//! Dropshot's arena: a hexagon with rounded corners, of the dimensions that were measured from the game's.
//!
//! It is symmetric in x and in y, so the work is done in the quarter where both are positive. Lengths are in uu.

use crate::arena::{Shape, SphereContacts, folded, mirrored};
use crate::geometry::{ContactPoint, Manifold, OrientedBox, Surface};
use crate::math::proved::{Scalar, Unit, Vec3};

/// The cars' floor. The ball's is the tiles.
pub(super) const FLOOR_Z: Scalar = Scalar::lit("2.15");
const CEILING_Z: Scalar = Scalar::from_int(2024);
/// From the centre to each of the six.
pub(super) const WALL: Scalar = Scalar::lit("4591.7");
const FILLET_RADIUS: Scalar = Scalar::from_int(1480);
/// At bearings of 0° and 60°.
const FILLET_AXES: [Vec3; 2] = [
    Vec3::new(Scalar::lit("3593.1"), Scalar::ZERO, Scalar::ZERO),
    Vec3::new(Scalar::lit("1796.55"), Scalar::lit("3111.7"), Scalar::ZERO),
];
/// Outwards through the slanting wall, and along it towards +y.
const OUTWARD: Vec3<Unit> = Vec3::new(Unit::lit("0.866025404"), Unit::lit("0.5"), Unit::ZERO);
const ALONG: Vec3<Unit> = Vec3::new(Unit::lit("-0.5"), Unit::lit("0.866025404"), Unit::ZERO);

/// The edges of the facets from the floor to the ceiling, each as its distance from the wall and its height.
#[rustfmt::skip]
const PROFILE: [(i16, i16); 18] = [
    (393, 2), (214, 20), (166, 35), (123, 59), (85, 90), (54, 128), (30, 171), (15, 219), (0, 369),
    (0, 1392), (22, 1607), (52, 1703), (99, 1790), (161, 1865), (237, 1928), (324, 1975), (420, 2005), (635, 2026),
];
/// No facet reaches further from the wall.
const WIDEST_RAMP: Scalar = Scalar::from_int(635);

/// In the plane of the profile.
#[derive(Clone, Copy)]
struct Facet {
    ends: [Vec3; 2],
    normal: Vec3<Unit>,
}

static FACETS: [Facet; PROFILE.len() - 1] = {
    let (mut facets, mut index) = ([Facet { ends: [Vec3::ZERO; 2], normal: Vec3::ZERO }; _], 0);
    while index < facets.len() {
        let (from, to) = (PROFILE[index], PROFILE[index + 1]);
        let (from, to) = (Vec3::from_ints(from.0, from.1, 0), Vec3::from_ints(to.0, to.1, 0));
        facets[index] = Facet { ends: [from, to], normal: Vec3::right_of(from, to) };
        index += 1;
    }
    facets
};

/// The walls as seen from above, from a point in any quarter.
fn wall(point: Vec3) -> Surface {
    let own = Vec3 { z: Scalar::ZERO, ..folded(point) };
    let [side, back] = FILLET_AXES.map(|axis| own - axis);
    let is_by_back_fillet = back.x.is_positive() && back.dot(ALONG).is_positive();
    let from_axis = if side.dot(ALONG).is_negative() { Some(side) } else { is_by_back_fillet.then_some(back) };
    let Surface { distance, normal } = match from_axis.and_then(Vec3::direction_and_length) {
        Some((outward, distance)) => Surface { distance: FILLET_RADIUS - distance, normal: -outward },
        None => Surface { distance: WALL - own.y, normal: -Vec3::Y }
            .nearer(Surface { distance: WALL - own.dot(OUTWARD), normal: -OUTWARD }),
    };
    Surface { distance, normal: mirrored(normal, point) }
}

/// From the nearest point of the ramp's foot to this one, as seen from above. It is zero over the ramp.
pub(super) fn out_from_ramp(point: Vec3) -> Vec3 {
    let Surface { distance, normal } = wall(point);
    normal.times((distance - Scalar::from_int(PROFILE[0].0)).max(Scalar::ZERO))
}

/// The nearer of the floor and the ceiling.
fn level(point: Vec3) -> Surface {
    Surface { distance: point.z - FLOOR_Z, normal: Vec3::Z }
        .nearer(Surface { distance: CEILING_Z - point.z, normal: -Vec3::Z })
}

impl Facet {
    /// Its endless plane, as seen from a point at height `z` that has this wall.
    fn plane(&self, wall: Surface, z: Scalar) -> Surface {
        let distance = (Vec3::new(wall.distance, z, Scalar::ZERO) - self.ends[0]).dot(self.normal);
        Surface { distance, normal: Vec3 { z: self.normal.y, ..wall.normal * self.normal.x } }
    }

    /// How far such a point lies to the side of it.
    fn overshoot(&self, wall: Surface, z: Scalar) -> Scalar {
        let along = Vec3::new(-self.normal.y, self.normal.x, Unit::ZERO);
        let [start, end] = self.ends.map(|end| (Vec3::new(wall.distance, z, Scalar::ZERO) - end).dot(along));
        (-start).max(end).max(Scalar::ZERO)
    }
}

pub(super) struct Hall;

impl Shape for Hall {
    fn fingerprint(&self) -> u64 {
        u64::from_le_bytes(*b"dropshot")
    }

    fn is_clear(&self, point: Vec3, reach: Scalar) -> bool {
        level(point).distance > reach && wall(point).distance > WIDEST_RAMP + reach
    }

    /// The hall is convex, so the nearest of the planes is the nearest surface.
    fn nearest(&self, point: Vec3) -> Surface {
        let (wall, level) = (wall(point), level(point));
        if wall.distance > WIDEST_RAMP + level.distance.abs() {
            return level;
        }
        FACETS.iter().map(|facet| facet.plane(wall, point.z)).fold(level, Surface::nearer)
    }

    /// As in the game, each facet in reach counts, and pushes along its own normal.
    fn collide_ball(&self, contacts: &mut SphereContacts<'_>) {
        let (centre, reach, wall) = (contacts.centre, contacts.reach, wall(contacts.centre));
        let facets = FACETS.iter().filter(|_| wall.distance < WIDEST_RAMP + reach).filter_map(|facet| {
            let plane = Some(facet.plane(wall, centre.z)).filter(|plane| plane.distance < reach)?;
            let distance = Vec3::new(plane.distance, facet.overshoot(wall, centre.z), Scalar::ZERO).length();
            Some(Surface { distance, ..plane })
        });
        let touched = [level(centre)].into_iter().chain(facets).filter(|surface| surface.distance < reach);
        touched.for_each(|surface| _ = contacts.surfaces.push(surface));
    }

    /// It is hollow, so a box touches it with a corner first.
    fn collide_box(&self, core: &OrientedBox, edge_radius: Scalar, threshold: Scalar) -> Manifold {
        let mut manifold: Manifold = Manifold::new();
        for corner in core.corners() {
            let Surface { distance, normal } = self.nearest(corner);
            let (point, separation) = (corner - normal.times(edge_radius), distance - edge_radius);
            if separation < threshold {
                manifold.add(ContactPoint { point, normal, separation }, threshold);
            }
        }
        manifold
    }

    fn confine(&self, point: Vec3) -> Vec3 {
        // The way out through one facet can end behind the next.
        (0..3).fold(point, |point, _| {
            let Surface { distance, normal } = self.nearest(point);
            point - normal.times(distance.min(Scalar::ZERO))
        })
    }

    fn confine_ball(&self, _: Vec3, to: Vec3) -> Vec3 {
        self.confine(to)
    }
}
