//! Box against triangle: the separating-axis test, and the one point that it gives.

use super::Surface;
use super::edge::{Edge, NEARLY_PARALLEL, crossing};
use super::oriented_box::OrientedBox;
use super::triangle::Triangle;
use crate::math::proved::{Scalar, Unit, Vec3};

/// What the two are furthest apart across.
#[derive(Clone, Copy)]
enum Feature {
    TriangleFace,
    /// A face of the box, against this vertex.
    Vertex(usize),
    /// The box's axis, and the triangle's edge.
    Edges(usize, usize),
}

/// The triangle's point that is nearest to a box or deepest in it, and their separation in uu, if that is under `reach`.
///
/// A box whose centre is behind the triangle does not touch it.
#[inline]
pub(crate) fn collide_triangle(shape: &OrientedBox, triangle: &Triangle, reach: Scalar) -> Option<(Vec3, Scalar)> {
    let height = triangle.height(shape.centre);
    let face = Surface { distance: height - shape.extent(triangle.normal), normal: triangle.normal };
    if height.is_negative() || face.distance >= reach {
        return None;
    }
    collide_across(shape, triangle, face, reach)
}

/// The same, wherever the box's centre is.
#[inline]
pub(crate) fn collide_either_side(shape: &OrientedBox, triangle: &Triangle, reach: Scalar) -> Option<(Vec3, Scalar)> {
    let height = triangle.height(shape.centre);
    let normal = triangle.normal.negated_if(height.is_negative());
    collide_across(shape, triangle, Surface { distance: height.abs() - shape.extent(normal), normal }, reach)
}

/// `face` is the box's separation from the triangle's plane.
#[inline]
fn collide_across(shape: &OrientedBox, triangle: &Triangle, face: Surface, reach: Scalar) -> Option<(Vec3, Scalar)> {
    let (Surface { distance, normal }, feature) = widest_separation(shape, triangle, face, reach)?;
    // In a deep overlap the features can be far apart, so the point is taken from the box, which keeps its lever short.
    let point = match feature {
        Feature::TriangleFace => shape.corner(shape.deepest_corner(normal)) - normal.times(distance),
        Feature::Vertex(vertex) => shape
            .to_world(shape.to_local(triangle.vertices[vertex]).zip(shape.half, |at, half| at.clamped(half + reach))),
        Feature::Edges(axis, edge) => {
            let line = triangle.edge(edge);
            let half_length = line.length.half();
            let edge = Edge { middle: line.at(half_length), direction: line.direction, half_length };
            crossing(&edge, &Edge::facing(shape, axis, -normal)) - normal.times(distance)
        }
    };
    if !distance.is_positive() {
        return Some((point, distance));
    }
    // Past a corner or the end of an edge, they are further apart than along any of the axes.
    let point = point - triangle.nearest(point, shape.half.x)?.offset;
    Some((point, shape.nearest(point).separation)).filter(|&(_, separation)| separation < reach)
}

/// Of the 13 axes, the one along which they are furthest apart, pointing at the box. `None` if that is `reach` or more.
fn widest_separation(
    shape: &OrientedBox,
    triangle: &Triangle,
    face: Surface,
    reach: Scalar,
) -> Option<(Surface, Feature)> {
    /// Another axis must win by this much, in uu, or rounding would choose between it and the face that it equals.
    const BIAS: Scalar = Scalar::lit("0.001");
    let mut widest = (face, Feature::TriangleFace);
    let mut try_axis = |distance: Scalar, local: Vec3<Unit>, feature| {
        if distance > widest.0.distance + BIAS {
            widest = (Surface { distance, normal: shape.axes.to_world(local) }, feature);
        }
        (distance < reach).then_some(())
    };
    // From here on, all is in the box's axes.
    let (vertices, axes) =
        (triangle.vertices.map(|vertex| shape.to_local(vertex)), [Vec3::<Unit>::X, Vec3::Y, Vec3::Z]);
    for (index, (axis, half)) in axes.into_iter().zip(shape.half.to_array()).enumerate() {
        let along = |vertex: &usize| vertices[*vertex].to_array()[index];
        let (least, greatest) = ((0..3).min_by_key(along)?, (0..3).max_by_key(along)?);
        try_axis(along(&least) - half, -axis, Feature::Vertex(least))?;
        try_axis(-half - along(&greatest), axis, Feature::Vertex(greatest))?;
    }
    for (edge, vertex) in vertices.into_iter().enumerate() {
        let outward = shape.axes.to_local(triangle.edge_normals[edge]);
        let direction = shape.axes.to_local(triangle.normal).cross(outward);
        for index in (0..3).filter(|&index| direction.to_array()[index].abs() <= NEARLY_PARALLEL) {
            let normal = axes[index].cross(direction).direction()?;
            let normal = normal.negated_if(normal.dot(outward).is_negative());
            try_axis(-vertex.dot(normal) - shape.half.dot(normal.map(Unit::abs)), normal, Feature::Edges(index, edge))?;
        }
    }
    Some(widest)
}
