//! The distance between two convex cores, by the method of Gilbert, Johnson and Keerthi (1988).
//!
//! The simplex is worked on with unit vectors, not determinants, so that no product outgrows 64 bits at any size.

use super::{Convex, Surface};
use crate::math::proved::{Scalar, Unit, Vec3};

/// The search ends when the distance is known to within this, in uu.
const PRECISION: Scalar = Scalar::lit("0.004");
const MOST_STEPS: u8 = 24;

/// Up to three points of the first core less the second, and how their hull is seen from the origin.
#[derive(Clone, Copy)]
struct Simplex {
    points: [Vec3; 3],
    count: usize,
    /// Its normal points at the hull.
    nearest: Surface,
}

/// The widest gap between the cores that a search from `guess` finds, with its normal towards the first.
///
/// The gap along that normal is always true. It is the distance if the cores are apart and it is under `enough`.
pub(super) fn widest_gap(first: &Convex<'_>, second: &Convex<'_>, guess: Vec3<Unit>, enough: Scalar) -> Surface {
    let support = |normal: Vec3<Unit>| first.support(-normal) - second.support(normal);
    let mut point = support(guess);
    let mut widest = Surface { distance: point.dot(guess), normal: guess };
    let mut simplex = Simplex { points: [point; 3], count: 0, nearest: Surface { distance: Scalar::MAX, ..widest } };
    for _ in 0..MOST_STEPS {
        let Some(nearer) = simplex.with(point).filter(|new| new.nearest.distance < simplex.nearest.distance) else {
            break;
        };
        simplex = nearer;
        let Surface { distance: at_most, normal } = simplex.nearest;
        point = support(normal);
        if point.dot(normal) > widest.distance {
            widest = Surface { distance: point.dot(normal), normal };
        }
        if at_most - PRECISION <= widest.distance || widest.distance > enough.max(at_most.half()) {
            break;
        }
    }
    widest
}

impl Simplex {
    /// The corner, edge or face with the new point in it that is nearest to the origin, unless that is on the origin.
    fn with(&self, new: Vec3) -> Option<Self> {
        let old = &self.points[..self.count];
        let edges: [Vec3<Unit>; 3] = core::array::from_fn(|index| {
            old.get(index).and_then(|&point| (point - new).direction()).unwrap_or_default()
        });
        let mut best: Option<Self> = None;
        let mut offer = |points, count, nearest: Surface| {
            if best.is_none_or(|best| nearest.distance < best.nearest.distance) {
                best = Some(Self { points, count, nearest });
            }
        };
        for (own, other) in [(0, 1), (0, 2), (1, 2)].into_iter().filter(|&(_, other)| other < old.len()) {
            let Some(normal) = edges[own].cross(edges[other]).direction() else { continue };
            let is_inside = |edge: Vec3<Unit>| !new.dot(edge.cross(normal)).is_negative();
            if is_inside(edges[own]) && is_inside(-edges[other]) {
                let height = new.dot(normal);
                let nearest = Surface { distance: height.abs(), normal: normal.negated_if(height.is_negative()) };
                offer([new, old[own], old[other]], 3, nearest);
            }
        }
        for (&point, edge) in old.iter().zip(edges).filter(|&(_, edge)| new.dot(edge).is_negative()) {
            let (normal, distance) = new.across(edge).direction_and_length()?;
            // Rounding a short vector tilts it, which would show at the far end of a long edge.
            offer([new, point, point], 2, Surface { distance, normal: normal.across(edge).direction()? });
        }
        best.or_else(|| {
            let (normal, distance) = new.direction_and_length()?;
            Some(Self { points: [new; 3], count: 1, nearest: Surface { distance, normal } })
        })
    }
}
