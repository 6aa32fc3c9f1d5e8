//! Box against box: the separating-axis test, then up to four points where they overlap.
//!
//! Ten iterations do not settle points that are close together, so their order shows. It is that of `dBoxBox` in Russell
//! Smith's Open Dynamics Engine, which Bullet and so the game use.

use super::ContactPoint;
use super::edge::{Edge, NEARLY_PARALLEL, crossing};
use super::manifold::Manifold;
use super::oriented_box::OrientedBox;
use crate::math::proved::{Scalar, Unit, Vec3};

/// An edge axis must beat the best so far by this factor, so that near ties give the steadier face contact.
const EDGE_BIAS: Unit = Unit::lit("1.05");

/// A rectangle clipped by four planes, in the reference box's axes.
type Polygon = heapless::Vec<[Scalar; 3], 8, u8>;

#[derive(Clone, Copy)]
pub(super) enum Feature {
    FaceOfFirst(usize),
    FaceOfSecond(usize),
    Edges(usize, usize),
}

pub(super) struct LeastOverlap {
    /// In uu; negative if they are apart.
    pub(super) depth: Scalar,
    /// Towards the first box.
    pub(super) normal: Vec3<Unit>,
    pub(super) feature: Feature,
}

/// Where two boxes overlap, with points on the first and normals towards it. Points within `threshold` are one.
pub(crate) fn collide_boxes(first: &OrientedBox, second: &OrientedBox, threshold: Scalar) -> Manifold {
    let mut manifold = Manifold::new();
    let overlap = least_overlap(first, second, Scalar::ZERO);
    if !overlap.depth.is_negative() {
        let normal = overlap.normal;
        overlap.points(first, second, Scalar::ZERO, true, |point, separation| {
            manifold.add(ContactPoint { point, normal, separation }, threshold)
        });
    }
    manifold
}

impl LeastOverlap {
    /// Reports the points of the first box that are within `reach` of the second, each with its separation. There are
    /// up to eight, unless the game's choice of four is wanted.
    #[inline(always)] // A caller's constant arguments take their cases away.
    pub(super) fn points(
        &self,
        first: &OrientedBox,
        second: &OrientedBox,
        reach: Scalar,
        wants_four: bool,
        mut report: impl FnMut(Vec3, Scalar),
    ) {
        let normal = self.normal;
        let (reference, axis, incident, is_on_second) = match self.feature {
            Feature::FaceOfFirst(axis) => (first, axis, second, true),
            Feature::FaceOfSecond(axis) => (second, axis, first, false),
            Feature::Edges(first_axis, second_axis) => {
                let own = Edge::facing(first, first_axis, -normal);
                let on_second = crossing(&own, &Edge::facing(second, second_axis, normal));
                return report(on_second + normal.times(-self.depth), -self.depth);
            }
        };
        let outward = normal.negated_if(is_on_second);
        let faces_down_axis = outward.dot(reference.axes.to_array()[axis]).is_negative();
        let half = reference.half.to_array()[axis];
        let separation = |point: &[Scalar; 3]| point[axis].negated_if(faces_down_axis) - half;
        let mut polygon = clipped_face(reference, axis, outward, incident);
        polygon.retain(|point| separation(point) <= reach);
        if wants_four && polygon.len() > 4 {
            polygon = four_round_the_middle(polygon, axis, separation);
        }
        for corner in &polygon {
            let (point, separation) = (reference.to_world(Vec3::from_array(*corner)), separation(corner));
            report(if is_on_second { point + normal.times(separation) } else { point }, separation);
        }
    }
}

/// Of the 15 axes, the one along which the boxes overlap least, once one has `padding` all round it. If they are apart
/// even so, it is the first axis that shows this.
#[inline(always)] // Cars have no padding, and should not pay for it.
pub(super) fn least_overlap(first: &OrientedBox, second: &OrientedBox, padding: Scalar) -> LeastOverlap {
    let apart = first.centre - second.centre;
    let (first_axes, second_axes) = (first.axes.to_array(), second.axes.to_array());
    let (first_half, second_half) = (first.half.to_array(), second.half.to_array());
    let mut least =
        LeastOverlap { depth: Scalar::from_bits(i32::MAX), normal: Vec3::Z, feature: Feature::FaceOfFirst(0) };
    let mut face_parts_them = |axis: Vec3<Unit>, reach: Scalar, feature| {
        let offset = apart.dot(axis);
        let depth = reach + padding - offset.abs();
        if depth < least.depth {
            least = LeastOverlap { depth, normal: axis.negated_if(offset.is_negative()), feature };
        }
        depth.is_negative()
    };
    // cosines[i][j] is the cosine between the first's axis i and the second's axis j.
    let mut cosines = [[Unit::ZERO; 3]; 3];
    for (i, row) in cosines.iter_mut().enumerate() {
        *row = second.axes.to_local(first_axes[i]).to_array();
        let reach = first_half[i] + second.half.dot(Vec3::from_array(*row).map(Unit::abs));
        if face_parts_them(first_axes[i], reach, Feature::FaceOfFirst(i)) {
            return least;
        }
    }
    for j in 0..3 {
        let column = Vec3::from_array(cosines).map(|row| row[j].abs());
        if face_parts_them(second_axes[j], second_half[j] + first.half.dot(column), Feature::FaceOfSecond(j)) {
            return least;
        }
    }

    let offsets = first.axes.to_local(apart).to_array();
    let sizes = cosines.map(|row| row.map(Unit::abs));
    let others = |axis: usize| ((axis + 1) % 3, (axis + 2) % 3);
    for i in 0..3 {
        for j in 0..3 {
            let ((i1, i2), (j1, j2)) = (others(i), others(j));
            // Until the division, lengths along this axis are scaled by the sine between the two edges.
            let reach = first_half[i1].wide(sizes[i2][j])
                + first_half[i2].wide(sizes[i1][j])
                + second_half[j1].wide(sizes[i][j2])
                + second_half[j2].wide(sizes[i][j1]);
            let offset: Scalar = (offsets[i2].wide(cosines[i1][j]) - offsets[i1].wide(cosines[i2][j])).floor();
            let unpadded = reach.floor() - offset.abs();
            let least_sine = sizes[i1][j].max(sizes[i2][j]);
            if (unpadded + padding * least_sine) * EDGE_BIAS >= least.depth || sizes[i][j] > NEARLY_PARALLEL {
                continue;
            }
            let (axis, sine) = first_axes[i].cross(second_axes[j]).direction_and_length().unwrap_or_default();
            let scaled_depth = unpadded + padding * sine;
            if scaled_depth * EDGE_BIAS < least.depth * sine {
                let normal = axis.negated_if(offset.is_negative());
                least = LeastOverlap { depth: scaled_depth / sine, normal, feature: Feature::Edges(i, j) };
                if scaled_depth.is_negative() {
                    return least;
                }
            }
        }
    }
    least
}

/// `incident`'s nearest face, clipped to the face of `reference` that looks along `outward`.
fn clipped_face(reference: &OrientedBox, axis: usize, outward: Vec3<Unit>, incident: &OrientedBox) -> Polygon {
    let half = reference.half.to_array();
    let mut polygon: Polygon =
        face_against(incident, outward).map(|corner| reference.to_local(corner).to_array()).collect();
    for side in (0..3).filter(|&side| side != axis) {
        polygon = clip(&polygon, |point| half[side] + point[side]);
        polygon = clip(&polygon, |point| half[side] - point[side]);
    }
    polygon
}

/// The deepest corner of a polygon, and those nearest to each quarter turn from it, as seen along `axis`.
///
/// This is the one place where the game does not leave the choice to the manifold.
fn four_round_the_middle(mut polygon: Polygon, axis: usize, separation: impl Fn(&[Scalar; 3]) -> Scalar) -> Polygon {
    let flat =
        |point: &[Scalar; 3]| Vec3::new(point[usize::from(axis == 0)], point[2 - usize::from(axis == 2)], Scalar::ZERO);
    let middle =
        polygon.iter().map(flat).fold(Vec3::ZERO, |sum, point| sum + point) * Unit::fraction(1, polygon.len() as i32);
    let bearing = |point: &[Scalar; 3]| (flat(point) - middle).direction().unwrap_or_default();
    let mut kept = Polygon::new();
    let mut wanted = polygon.iter().min_by_key(|point| separation(point)).map(bearing).unwrap_or_default();
    while kept.len() < 4
        && let Some(nearest) = (0..polygon.len()).max_by_key(|&index| bearing(&polygon[index]).dot(wanted))
    {
        kept.push(polygon.remove(nearest)).ok();
        wanted = Vec3::new(-wanted.y, wanted.x, Unit::ZERO);
    }
    kept
}

/// The corners, in order round it, of the face that looks most against `direction`.
pub(super) fn face_against(shape: &OrientedBox, direction: Vec3<Unit>) -> impl Iterator<Item = Vec3> {
    let Vec3 { x, y, z } = shape.axes.to_local(direction).map(Unit::abs);
    let (own_bit, ring): (u8, [u8; 4]) = match () {
        () if x >= y && x >= z => (1, [6, 2, 0, 4]),
        () if y >= z => (2, [5, 1, 0, 4]),
        () => (4, [3, 1, 0, 2]),
    };
    let face = shape.deepest_corner(direction) & own_bit;
    ring.into_iter().map(move |corner| shape.corner(face | corner))
}

/// The part of a polygon where `room` is not negative.
fn clip(polygon: &Polygon, room: impl Fn(&[Scalar; 3]) -> Scalar) -> Polygon {
    let mut inside = Polygon::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (room_from, room_to) = (room(from), room(to));
        // A plane adds at most one point to a convex polygon. Any more are rounding, and can be lost.
        if !room_from.is_negative() {
            inside.push(*from).ok();
        }
        if room_from.is_negative() != room_to.is_negative() {
            let share: Unit = room_from.over(room_from - room_to);
            let (from, to) = (Vec3::from_array(*from), Vec3::from_array(*to));
            inside.push((from + (to - from) * share).to_array()).ok();
        }
    }
    inside
}
