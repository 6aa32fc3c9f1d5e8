//! Convex hulls, kept as their vertices and the normals of their faces.

use crate::math;
use crate::math::proved::{Gain, Scalar, Unit, Vec3, atan2, sin_cos};

const MOST_VERTICES: usize = 64;
/// What Euler's formula allows for that many vertices.
const MOST_FACES: usize = 2 * MOST_VERTICES - 4;
/// Of one face.
pub(super) const MOST_CORNERS: usize = 32;
/// No point is further from the origin, in uu.
const FARTHEST: Scalar = Scalar::from_int(5000);
/// A vertex this near to a face's plane, in uu, is one of its corners.
const ON_FACE: Scalar = Scalar::lit("0.01");

/// The corners of a face, in order round it.
pub(crate) type Ring = heapless::Vec<Vec3, MOST_CORNERS, u8>;

/// A hull round the origin.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Polytope<'a> {
    pub(crate) vertices: &'a [Vec3],
    /// Outwards, one for each face.
    pub(crate) normals: &'a [Vec3<Unit>],
}

/// The convex hull of some points. Make it once: 64 points take a few milliseconds. A scene keeps one copy of it for
/// all the bodies that have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hull {
    /// The mean of the vertices, from which they are measured.
    pub(crate) centre: Vec3,
    vertices: heapless::Vec<Vec3, MOST_VERTICES, u8>,
    normals: heapless::Vec<Vec3<Unit>, MOST_FACES, u8>,
}

/// Why some points make no [`Hull`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HullError {
    /// There are more than 64.
    #[error("a hull can have {MOST_VERTICES} points")]
    TooManyPoints,
    /// More than 32 lie in one face.
    #[error("a face of a hull can have {MOST_CORNERS} corners")]
    TooManyCorners,
    /// The point with this index is more than 5,000 uu from the origin.
    #[error("point {0} of the hull is more than 5000 uu from its origin")]
    TooFar(usize),
    /// They lie in one plane, or nearly.
    #[error("the hull is flat: its middle must be at least 1 uu from each face")]
    Flat,
}

impl Hull {
    /// From 4 to 64 points in uu, in any order. Those that are no corner are dropped.
    pub fn new(points: &[math::Vec3]) -> Result<Self, HullError> {
        if points.len() > MOST_VERTICES {
            return Err(HullError::TooManyPoints);
        }
        if let Some(index) = points.iter().position(|point| point.longer_than(FARTHEST.public())) {
            return Err(HullError::TooFar(index));
        }
        let mut hull = Self { centre: Vec3::ZERO, vertices: heapless::Vec::new(), normals: heapless::Vec::new() };
        for point in points.iter().map(|point| point.proved()) {
            if !hull.vertices.iter().any(|&known| (known - point).is_within(ON_FACE)) {
                hull.vertices.push(point).ok();
            }
        }
        let mut corners = hull.find_faces()?;
        hull.vertices.retain(|_| {
            let is_corner = corners & 1 != 0;
            corners >>= 1;
            is_corner
        });
        let share = Unit::fraction(1, hull.vertices.len().max(1) as i32);
        hull.centre = hull.vertices.iter().fold(Vec3::default(), |sum, vertex| sum + vertex.wide_times(share)).round();
        hull.vertices.iter_mut().for_each(|vertex| *vertex -= hull.centre);
        if hull.normals.len() < 4 || hull.polytope().inner_radius() < Scalar::ONE {
            return Err(HullError::Flat);
        }
        Ok(hull)
    }

    /// A cylinder along z, as a prism with 3 to 32 sides whose edges are at the radius. Lengths are in uu.
    pub fn cylinder(radius: math::Scalar, half_height: math::Scalar, sides: u8) -> Result<Self, HullError> {
        let mut points: heapless::Vec<math::Vec3, MOST_VERTICES, u8> = heapless::Vec::new();
        for side in 0..sides {
            let (sine, cosine) = sin_cos(Gain::PI * Gain::fraction(2 * i32::from(side), sides.into()));
            let ends = [half_height, -half_height]
                .map(|z| math::Vec3::new(radius * cosine.public(), radius * sine.public(), z));
            points.extend_from_slice(&ends).map_err(|_| HullError::TooManyCorners)?;
        }
        Self::new(&points)
    }

    pub(crate) fn polytope(&self) -> Polytope<'_> {
        Polytope { vertices: &self.vertices, normals: &self.normals }
    }

    /// Tries the plane through each three vertices. Returns a bit for each vertex that is a corner.
    fn find_faces(&mut self) -> Result<u64, HullError> {
        let count = self.vertices.len();
        let mut faces: heapless::Vec<u64, MOST_FACES, u8> = heapless::Vec::new();
        for (a, b, c) in (0..count).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| (a, b, c)))) {
            let three = 1 << a | 1 << b | 1 << c;
            if let Some((normal, corners)) = self.face_through([a, b, c].map(|index| self.vertices[index]))
                && faces.iter().all(|face| face & three != three)
            {
                // Only points that are nearly in one plane give more faces than Euler's formula allows.
                faces.push(corners).or(Err(HullError::TooManyPoints))?;
                self.normals.push(normal).ok();
            }
        }
        // A point that is on fewer than three faces lies within an edge or a face.
        let is_corner = |index: &usize| faces.iter().filter(|&face| face >> index & 1 != 0).count() >= 3;
        let corners = (0..count).filter(is_corner).fold(0, |all, index| all | 1_u64 << index);
        let fits = faces.iter().all(|face| (face & corners).count_ones() as usize <= MOST_CORNERS);
        if fits { Ok(corners) } else { Err(HullError::TooManyCorners) }
    }

    /// The outward normal and a bit for each corner, if the three are not in line and no vertex is outside their plane.
    fn face_through(&self, [a, b, c]: [Vec3; 3]) -> Option<(Vec3<Unit>, u64)> {
        let edge = (b - a).direction()?;
        let (across, height) = (c - a).across(edge).direction_and_length()?;
        let normal = edge.cross(across).direction().filter(|_| height > ON_FACE + ON_FACE)?;
        let (mut corners, mut is_any_above, mut is_any_below) = (0, false, false);
        for (index, &vertex) in self.vertices.iter().enumerate() {
            let height = (vertex - a).dot(normal);
            (is_any_above, is_any_below) = (is_any_above || height > ON_FACE, is_any_below || height < -ON_FACE);
            if is_any_above && is_any_below {
                return None;
            }
            corners |= u64::from(height.is_within(ON_FACE)) << index;
        }
        Some((normal.negated_if(is_any_above), corners))
    }
}

impl Polytope<'_> {
    /// How far the face with this normal is from the origin, in uu.
    fn offset(&self, normal: Vec3<Unit>) -> Scalar {
        self.vertices.iter().map(|vertex| vertex.dot(normal)).max().unwrap_or_default()
    }

    /// Of the largest sphere round the origin that is inside, in uu.
    pub(crate) fn inner_radius(&self) -> Scalar {
        self.normals.iter().map(|&normal| self.offset(normal)).min().unwrap_or_default()
    }

    /// The corners of the face with this normal, anticlockwise about it.
    pub(crate) fn ring(&self, normal: Vec3<Unit>) -> Ring {
        let least = self.offset(normal) - ON_FACE - ON_FACE;
        let corners = self.vertices.iter().copied().filter(|vertex| vertex.dot(normal) >= least).take(MOST_CORNERS);
        let share = Unit::fraction(1, corners.clone().count().max(1) as i32);
        let middle: Vec3 = corners.clone().fold(Vec3::default(), |sum, corner| sum + corner.wide_times(share)).round();
        let [x, y] = normal.tangents();
        let (mut ring, mut bearings) = (Ring::new(), heapless::Vec::<Gain, MOST_CORNERS, u8>::new());
        for corner in corners {
            let bearing = atan2((corner - middle).dot(y), (corner - middle).dot(x));
            let place = bearings.partition_point(|&earlier| earlier < bearing);
            bearings.insert(place, bearing).ok();
            ring.insert(place, corner).ok();
        }
        ring
    }

    /// Whether the queries' arithmetic stays in range on stored numbers, with no vertex further out than `reach`.
    pub(crate) fn is_in_range(&self, reach: Scalar) -> bool {
        (4..=MOST_VERTICES).contains(&self.vertices.len())
            && (4..=MOST_FACES).contains(&self.normals.len())
            && self.vertices.iter().all(|vertex| !vertex.longer_than(reach))
            && self.normals.iter().all(|normal| normal.is_unit())
    }
}
