//! Slow, plain geometry in floats, which the tests hold the fixed-point queries to.

#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "floats are the oracle")]

use glam::DVec3;
use proptest::prelude::*;

use super::OrientedBox;
use crate::math::proved::{Fixed, Format, Unit, Vec3};
use crate::math::tests::orientation;

pub(crate) fn float<F: Format>(vector: Vec3<Fixed<F>>) -> DVec3 {
    DVec3::from_array(vector.map(Fixed::to_f64).to_array())
}

pub(crate) fn fixed<F: Format>(vector: DVec3) -> Vec3<Fixed<F>> {
    Vec3::from_array(vector.to_array()).map(|part| Fixed::from_f64(part).unwrap())
}

/// Each component is within ±`limit`.
pub(crate) fn vector<F: Format>(limit: f64) -> impl Strategy<Value = Vec3<Fixed<F>>> {
    prop::array::uniform3(-limit..limit).prop_map(|parts| fixed(DVec3::from_array(parts)))
}

pub(crate) fn direction() -> impl Strategy<Value = Vec3<Unit>> {
    orientation().prop_map(|orientation| orientation.axes().up)
}

/// A box about the size of a car, whose centre is within ±`limit`.
pub(crate) fn hitbox(limit: f64) -> impl Strategy<Value = OrientedBox> {
    (vector(limit), orientation(), 40.0..80.0, 30.0..55.0, 12.0..30.0).prop_map(|(centre, orientation, x, y, z)| {
        OrientedBox { centre, axes: orientation.axes(), half: fixed(DVec3::new(x, y, z)) }
    })
}

pub(crate) fn corners(shape: &OrientedBox) -> [DVec3; 8] {
    let ([x, y, z], half) = (shape.axes.to_array().map(float), float(shape.half));
    let sign = |number: usize, bit: usize| if number & bit == 0 { 1.0 } else { -1.0 };
    core::array::from_fn(|n| {
        float(shape.centre) + x * half.x * sign(n, 1) + y * half.y * sign(n, 2) + z * half.z * sign(n, 4)
    })
}

/// Negative inside.
pub(crate) fn distance_to_box(shape: &OrientedBox, point: DVec3) -> f64 {
    let local = shape.axes.to_array().map(|axis| float(axis).dot(point - float(shape.centre)));
    let outside = DVec3::from_array(local).abs() - float(shape.half);
    outside.max(DVec3::ZERO).length() + outside.max_element().min(0.0)
}

pub(crate) fn normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a).normalize()
}

/// How far a point is inside a triangle's nearest edge, as seen along the normal.
pub(crate) fn inset(triangle: [DVec3; 3], point: DVec3) -> f64 {
    let from_edge =
        |i: usize| normal(triangle).cross(triangle[(i + 1) % 3] - triangle[i]).normalize().dot(point - triangle[i]);
    from_edge(0).min(from_edge(1)).min(from_edge(2))
}

pub(crate) fn height(triangle: [DVec3; 3], point: DVec3) -> f64 {
    normal(triangle).dot(point - triangle[0])
}

pub(crate) fn distance_to_triangle(triangle: [DVec3; 3], point: DVec3) -> f64 {
    let to_edge = |i: usize| {
        let (from, side) = (triangle[i], triangle[(i + 1) % 3] - triangle[i]);
        point.distance(from + side * ((point - from).dot(side) / side.length_squared()).clamp(0.0, 1.0))
    };
    if inset(triangle, point) >= 0.0 {
        height(triangle, point).abs()
    } else {
        to_edge(0).min(to_edge(1)).min(to_edge(2))
    }
}
