//! A one-sided triangle with its edge planes worked out in advance.

use super::{Ray, Surface, distance_to_plane};
use crate::math::proved::{Scalar, Unit, Vec3};

/// Edge `i` runs from vertex `i` to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    pub(crate) vertices: [Vec3; 3],
    pub(crate) normal: Vec3<Unit>,
    /// In the triangle's plane, away from its inside.
    pub(crate) edge_normals: [Vec3<Unit>; 3],
}

/// The place on a triangle that is nearest to a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    /// From that place to the point.
    pub(crate) offset: Vec3,
    /// The edge that it lies on, unless it is on the face. A vertex belongs to the edge that starts there.
    pub(crate) edge: Option<usize>,
}

impl Triangle {
    /// How far past its edges a triangle still catches rays and points, in uu, so that none slips through a seam.
    pub(crate) const SEAM_TOLERANCE: Scalar = Scalar::lit("0.01");

    /// The vertices run anticlockwise about the normal. There is none if two are the same.
    pub(crate) fn new(vertices: [Vec3; 3], normal: Vec3<Unit>) -> Option<Self> {
        let edge_normal = |edge: usize| (vertices[(edge + 1) % 3] - vertices[edge]).cross(normal).direction();
        Some(Self { vertices, normal, edge_normals: [edge_normal(0)?, edge_normal(1)?, edge_normal(2)?] })
    }

    /// How far a point is in front of the plane, in uu.
    pub(crate) fn height(&self, point: Vec3) -> Scalar {
        (point - self.vertices[0]).dot(self.normal)
    }

    /// How far a point is outside an edge, in uu.
    pub(crate) fn beyond(&self, edge: usize, point: Vec3) -> Scalar {
        (point - self.vertices[edge]).dot(self.edge_normals[edge])
    }

    /// Whether a point is straight above or below the face.
    pub(crate) fn covers(&self, point: Vec3) -> bool {
        (0..3).all(|edge| self.beyond(edge, point) <= Self::SEAM_TOLERANCE)
    }

    /// Where a ray passes through it, from either side.
    #[inline]
    pub(crate) fn crossing(&self, ray: &Ray) -> Option<Surface> {
        let descent = -ray.direction.dot(self.normal);
        let height = self.height(ray.origin).negated_if(descent.is_negative());
        let distance = distance_to_plane(height, descent.abs(), ray.length)?;
        self.covers(ray.at(distance)).then_some(Surface { distance, normal: self.normal })
    }

    /// Whether its bounds overlap the box that reaches `extents` from `centre` along each axis.
    pub(crate) fn reaches_into(&self, centre: Vec3, extents: Vec3) -> bool {
        let [a, b, c] = self.vertices;
        let least = a.zip(b, Scalar::min).zip(c, Scalar::min);
        let greatest = a.zip(b, Scalar::max).zip(c, Scalar::max);
        ((least - centre).zip(centre - greatest, Scalar::max) - extents).all(|gap| !gap.is_positive())
    }

    #[inline]
    pub(crate) fn edge(&self, edge: usize) -> Ray {
        let (origin, direction) = (self.vertices[edge], self.normal.cross(self.edge_normals[edge]));
        let length = (self.vertices[(edge + 1) % 3] - origin).dot(direction).max(Scalar::ZERO);
        Ray { origin, direction, length }
    }

    /// The edge that limits the push from a place on `edge`. At a vertex, the game takes the shorter of the two.
    pub(crate) fn ruling_edge(&self, edge: usize, place: Vec3) -> usize {
        /// In uu: more than the rounding of a place along an edge.
        const SAME: Scalar = Scalar::lit("0.002");
        let (vertex, before) = (self.vertices[edge], (edge + 2) % 3);
        let [back, on] = [before, (edge + 1) % 3].map(|other| self.vertices[other] - vertex);
        if (place - vertex).is_within(SAME) && back.wide_dot(back) < on.wide_dot(on) { before } else { edge }
    }

    /// The nearest place, if it is within `reach` of the point.
    pub(crate) fn nearest(&self, point: Vec3, reach: Scalar) -> Option<Nearest> {
        let beyond = [0, 1, 2].map(|edge| self.beyond(edge, point));
        if beyond.iter().any(|&distance| distance > reach) {
            return None;
        }
        let on_edges = (0..3).filter(|&edge| beyond[edge].is_positive()).map(|edge| {
            let line = self.edge(edge);
            let along = (point - line.origin).dot(line.direction).max(Scalar::ZERO).min(line.length);
            Nearest {
                offset: point - line.at(along),
                edge: Some(if along == line.length { (edge + 1) % 3 } else { edge }),
            }
        });
        let nearest = on_edges
            .filter(|nearest| !nearest.offset.longer_than(reach))
            .min_by_key(|nearest| nearest.offset.wide_dot(nearest.offset));
        if beyond.iter().any(|distance| distance.is_positive()) {
            return nearest;
        }
        let height = self.height(point);
        height.is_within(reach).then(|| Nearest { offset: self.normal.times(height), edge: None })
    }
}
