//! Box against box: the separating-axis test, then up to four points where they overlap.

use super::{ContactPoint, OrientedBox};
use crate::math::proved::{Scalar, Unit, Vec3};

/// An edge axis must beat the best so far by this factor, so that near ties give the steadier face contact.
const EDGE_BIAS: Unit = Unit::lit("1.05");
/// Two edges with a greater cosine between them count as parallel, and give no axis.
const NEARLY_PARALLEL: Unit = Unit::lit("0.99995");
const MOST_POINTS: usize = 4;

type ContactPoints = heapless::Vec<ContactPoint, MOST_POINTS, u8>;
/// A rectangle clipped by four planes, in the reference box's axes.
type Polygon = heapless::Vec<[Scalar; 3], 8, u8>;

#[derive(Clone, Copy)]
enum Feature {
    FaceOfFirst(usize),
    FaceOfSecond(usize),
    Edges(usize, usize),
}

struct LeastOverlap {
    /// In uu.
    depth: Scalar,
    /// Towards the first box.
    normal: Vec3<Unit>,
    feature: Feature,
}

/// Where two boxes overlap, with normals towards the first.
pub(crate) fn collide_boxes(first: &OrientedBox, second: &OrientedBox) -> ContactPoints {
    let Some(LeastOverlap { depth, normal, feature }) = least_overlap(first, second) else {
        return ContactPoints::new();
    };
    match feature {
        Feature::FaceOfFirst(axis) => face_contacts(first, axis, -normal, second, normal),
        Feature::FaceOfSecond(axis) => face_contacts(second, axis, normal, first, normal),
        Feature::Edges(first_axis, second_axis) => {
            let point = crossing(&Edge::facing(first, first_axis, -normal), &Edge::facing(second, second_axis, normal));
            ContactPoints::from_array([ContactPoint { point, normal, separation: -depth }])
        }
    }
}

fn least_overlap(first: &OrientedBox, second: &OrientedBox) -> Option<LeastOverlap> {
    let apart = first.centre - second.centre;
    let (first_axes, second_axes) = (first.axes.to_array(), second.axes.to_array());
    let (first_half, second_half) = (first.half.to_array(), second.half.to_array());
    let mut least =
        LeastOverlap { depth: Scalar::from_bits(i32::MAX), normal: Vec3::Z, feature: Feature::FaceOfFirst(0) };
    let mut try_face = |axis: Vec3<Unit>, reach: Scalar, feature| {
        let offset = apart.dot(axis);
        let depth = reach - offset.abs();
        if depth < least.depth {
            least = LeastOverlap { depth, normal: axis.negated_if(offset.is_negative()), feature };
        }
        (!depth.is_negative()).then_some(())
    };
    // cosines[i][j] is the cosine between the first's axis i and the second's axis j.
    let mut cosines = [[Unit::ZERO; 3]; 3];
    for (i, row) in cosines.iter_mut().enumerate() {
        *row = second.axes.to_local(first_axes[i]).to_array();
        try_face(
            first_axes[i],
            first_half[i] + second.half.dot(Vec3::from_array(*row).map(Unit::abs)),
            Feature::FaceOfFirst(i),
        )?;
    }
    for j in 0..3 {
        let column = Vec3::from_array(cosines).map(|row| row[j].abs());
        try_face(second_axes[j], second_half[j] + first.half.dot(column), Feature::FaceOfSecond(j))?;
    }

    let offsets = first.axes.to_local(apart).to_array();
    for (i, i1, i2) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
        for (j, j1, j2) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            // Until the division, lengths along this axis are scaled by the sine between the two edges.
            let reach = first_half[i1].wide(cosines[i2][j].abs())
                + first_half[i2].wide(cosines[i1][j].abs())
                + second_half[j1].wide(cosines[i][j2].abs())
                + second_half[j2].wide(cosines[i][j1].abs());
            let offset: Scalar = (offsets[i2].wide(cosines[i1][j]) - offsets[i1].wide(cosines[i2][j])).round();
            let scaled_depth = reach.round() - offset.abs();
            if scaled_depth * EDGE_BIAS >= least.depth || cosines[i][j].abs() > NEARLY_PARALLEL {
                continue;
            }
            if scaled_depth.is_negative() {
                return None;
            }
            let (axis, sine) = first_axes[i].cross(second_axes[j]).direction_and_length()?;
            if scaled_depth * EDGE_BIAS < least.depth * sine {
                let normal = axis.negated_if(offset.is_negative());
                least = LeastOverlap { depth: scaled_depth / sine, normal, feature: Feature::Edges(i, j) };
            }
        }
    }
    Some(least)
}

/// The part of `incident`'s nearest face that is sunk into the face of `reference` that looks along `outward`.
fn face_contacts(
    reference: &OrientedBox,
    axis: usize,
    outward: Vec3<Unit>,
    incident: &OrientedBox,
    normal: Vec3<Unit>,
) -> ContactPoints {
    let half = reference.half.to_array();
    let mut polygon: Polygon =
        face_against(incident, outward).map(|corner| reference.to_local(corner).to_array()).collect();
    for side in [(axis + 1) % 3, (axis + 2) % 3] {
        polygon = clip(&polygon, |point| half[side] - point[side]);
        polygon = clip(&polygon, |point| half[side] + point[side]);
    }
    let faces_down_axis = outward.dot(reference.axes.to_array()[axis]).is_negative();
    let separation = |point: &[Scalar; 3]| point[axis].negated_if(faces_down_axis) - half[axis];
    polygon.retain(|point| !separation(point).is_positive());
    while polygon.len() > MOST_POINTS {
        drop_most_crowded(&mut polygon, separation);
    }
    let contact = |point| ContactPoint {
        point: reference.to_world(Vec3::from_array(point)),
        normal,
        separation: separation(&point),
    };
    polygon.into_iter().map(contact).collect()
}

/// The corners, in order round it, of the face that looks most against `direction`.
fn face_against(shape: &OrientedBox, direction: Vec3<Unit>) -> impl Iterator<Item = Vec3> {
    let Vec3 { x, y, z } = shape.axes.to_local(direction).map(Unit::abs);
    let ring: [u8; 4] = match () {
        () if x >= y && x >= z => [0, 2, 6, 4],
        () if y >= z => [0, 4, 5, 1],
        () => [0, 1, 3, 2],
    };
    let deepest = shape.deepest_corner(direction);
    ring.into_iter().map(move |flips| shape.corner(deepest ^ flips))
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

/// Removes the shallower of the two neighbouring points that are closest together.
fn drop_most_crowded(polygon: &mut Polygon, separation: impl Fn(&[Scalar; 3]) -> Scalar) {
    let neighbours = (0..polygon.len()).map(|index| (index, (index + 1) % polygon.len()));
    let closest = neighbours.min_by_key(|&(from, to)| {
        let side = Vec3::from_array(polygon[to]) - Vec3::from_array(polygon[from]);
        side.wide_dot(side)
    });
    if let Some((from, to)) = closest {
        polygon.remove(if separation(&polygon[from]) > separation(&polygon[to]) { from } else { to });
    }
}

struct Edge {
    middle: Vec3,
    direction: Vec3<Unit>,
    half_length: Scalar,
}

impl Edge {
    /// The edge along one of a box's axes that lies furthest in `direction`.
    fn facing(shape: &OrientedBox, axis: usize, direction: Vec3<Unit>) -> Self {
        let side = shape.axes.to_local(direction);
        let mut middle = shape.half.zip(side, |half, side| half.negated_if(side.is_negative())).to_array();
        middle[axis] = Scalar::ZERO;
        Self {
            middle: shape.to_world(Vec3::from_array(middle)),
            direction: shape.axes.to_array()[axis],
            half_length: shape.half.to_array()[axis],
        }
    }
}

/// The point of `second` that is nearest to the line of `first`. They are not parallel.
fn crossing(first: &Edge, second: &Edge) -> Vec3 {
    let (apart, cosine) = (first.middle - second.middle, first.direction.dot(second.direction));
    let sine_squared = Unit::ONE - cosine * cosine;
    let along = apart.dot(second.direction) - apart.dot(first.direction) * cosine;
    second.middle + second.direction.times(along.div_clamped(sine_squared, second.half_length))
}
