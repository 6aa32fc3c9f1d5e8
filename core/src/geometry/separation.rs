//! How far apart two convex shapes are or how deep they overlap, and at which points.

use super::box_box::{Feature, LeastOverlap, least_overlap};
use super::edge::Edge;
use super::face::clip_to_face;
use super::gjk::widest_gap;
use super::{Convex, Core, Patch, Solid, Surface};
use crate::math::proved::{Scalar, Unit, Vec3};

/// Cores that are nearer than this, in uu, are searched from this far apart, where rounding hardly tilts the normal.
const CLEAR: Scalar = Scalar::ONE;
/// Another axis must be better than a face's by this much, in uu, so that near ties give the steadier face.
const FACE_BIAS: Scalar = Scalar::lit("0.005");
/// Capsules with a greater cosine between them lie side by side, and touch along a line.
const ALONGSIDE: Unit = Unit::lit("0.95");

/// The gap between two shapes along one axis.
#[derive(Clone, Copy)]
pub(crate) struct Separation {
    /// In uu; negative in an overlap.
    pub(crate) distance: Scalar,
    /// Towards the first shape.
    pub(crate) normal: Vec3<Unit>,
    /// What gave the axis, if they are two boxes.
    feature: Option<Feature>,
}

impl From<Surface> for Separation {
    fn from(Surface { distance, normal }: Surface) -> Self {
        Self { distance, normal, feature: None }
    }
}

impl Solid for Convex<'_> {
    fn separation(&self, shape: &Convex<'_>, reach: Scalar) -> Separation {
        let (first, second, radii) = (shape, self, shape.radius + self.radius);
        let of_cores = match (first.core, second.core) {
            (Core::Box(own), Core::Box(other)) => {
                let LeastOverlap { depth, normal, feature } =
                    least_overlap(&first.as_box(own), &second.as_box(other), reach);
                return Separation { distance: reach - depth, normal, feature: Some(feature) };
            }
            (Core::Point, Core::Box(half)) => {
                let nearest = second.as_box(half).nearest(first.centre);
                Surface { distance: nearest.separation, normal: nearest.normal }
            }
            (Core::Box(half), Core::Point) => {
                let nearest = first.as_box(half).nearest(second.centre);
                Surface { distance: nearest.separation, normal: -nearest.normal }
            }
            _ => match first.as_edge().zip(second.as_edge()) {
                Some((own, other)) => between_edges(&own, &other),
                None => between_cores(first, second, reach + radii),
            },
        };
        Surface { distance: of_cores.distance - radii, ..of_cores }.into()
    }

    fn patch(&self, shape: &Convex<'_>, apart: Separation, reach: Scalar) -> Patch {
        let (first, second, Separation { distance, normal, feature }) = (shape, self, apart);
        let mut patch = Patch::new(normal);
        match (first.core, second.core, feature) {
            (Core::Box(own), Core::Box(other), Some(feature)) => LeastOverlap { depth: -distance, normal, feature }
                .points(&first.as_box(own), &second.as_box(other), reach, false, |at, gap| patch.add(at, gap)),
            (Core::Point, ..) => patch.add(first.centre - normal.times(first.radius), distance),
            (_, Core::Point, _) => patch.add(second.centre + normal.times(second.radius + distance), distance),
            _ => match first.as_edge().zip(second.as_edge()) {
                Some(edges) => touch_capsules((first, second), edges, distance, reach, &mut patch),
                None => clip_to_face(first, second, distance, reach, &mut patch),
            },
        }
        if patch.points().is_empty() {
            // Two corners or edges meet with no face between them. The one that is nearer to the other shape is right.
            let own = first.support(-normal) - normal.times(first.radius);
            let other = second.support(normal) + normal.times(second.radius + distance);
            let off = |point: Vec3| (point - first.centre).wide_dot(point - first.centre);
            patch.add(if off(other) < off(own) { other } else { own }, distance);
        }
        patch
    }
}

fn between_edges(first: &Edge, second: &Edge) -> Surface {
    let (own, other) = first.nearest_points(second);
    // Where they cross, any direction that is square to both is a way out.
    let way_out = || (first.direction.cross(second.direction).direction().unwrap_or(Vec3::Z), Scalar::ZERO);
    let (normal, distance) = (own - other).direction_and_length().unwrap_or_else(way_out);
    Surface { distance, normal }
}

/// For cores of which at least one has faces.
fn between_cores(first: &Convex<'_>, second: &Convex<'_>, enough: Scalar) -> Surface {
    let along = |normal: Vec3<Unit>| Surface {
        distance: (first.support(-normal) - second.support(normal)).dot(normal),
        normal,
    };
    let guess = match second.core {
        Core::Triangle(triangle) => triangle.normal,
        _ => (first.centre - second.centre).direction().unwrap_or(Vec3::Z),
    };
    let searched = widest_gap(first, second, guess, enough);
    if searched.distance >= CLEAR {
        return searched;
    }
    let mut widest = Surface { distance: Scalar::MIN, normal: guess };
    let mut try_face = |normal| widest = core::cmp::max_by_key(along(normal), widest, |gap| gap.distance);
    second.for_each_normal(&mut try_face);
    first.for_each_normal(|normal| try_face(-normal));
    if searched.distance > widest.distance + FACE_BIAS {
        widest = searched;
    }
    // Drawn apart along the best axis so far, their nearest points show a better one, if two edges give that.
    for _ in 0..3 {
        let drawn_apart = first.moved(widest.normal.times(CLEAR - widest.distance));
        let next = along(widest_gap(&drawn_apart, second, widest.normal, Scalar::MAX).normal);
        if next.distance <= widest.distance + FACE_BIAS {
            break;
        }
        widest = next;
    }
    widest
}

fn touch_capsules(
    (first, second): (&Convex<'_>, &Convex<'_>),
    (own, other): (Edge, Edge),
    distance: Scalar,
    reach: Scalar,
    patch: &mut Patch,
) {
    let to_surface = patch.normal.times(-first.radius);
    patch.add(own.nearest_points(&other).0 + to_surface, distance);
    if own.direction.dot(other.direction).abs() > ALONGSIDE {
        for point in other.ends().map(|end| own.nearest_to(end)) {
            let separation = (point - other.nearest_to(point)).length() - first.radius - second.radius;
            if separation <= reach {
                patch.add(point + to_surface, separation);
            }
        }
    }
}
