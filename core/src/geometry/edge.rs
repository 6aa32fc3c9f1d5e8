//! An edge of a box or a triangle, and where two of them cross.

use super::oriented_box::OrientedBox;
use crate::math::proved::{Scalar, Unit, Vec3};

/// Two edges with a greater cosine between them count as parallel, and give no separating axis.
pub(super) const NEARLY_PARALLEL: Unit = Unit::lit("0.99995");

pub(super) struct Edge {
    pub(super) middle: Vec3,
    pub(super) direction: Vec3<Unit>,
    pub(super) half_length: Scalar,
}

impl Edge {
    /// The edge along one of a box's axes that lies furthest in `direction`.
    pub(super) fn facing(shape: &OrientedBox, axis: usize, direction: Vec3<Unit>) -> Self {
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
pub(super) fn crossing(first: &Edge, second: &Edge) -> Vec3 {
    let (apart, cosine) = (first.middle - second.middle, first.direction.dot(second.direction));
    let sine_squared = Unit::ONE - cosine * cosine;
    let along = apart.dot(second.direction) - apart.dot(first.direction) * cosine;
    second.middle + second.direction.times(along.div_clamped(sine_squared, second.half_length))
}
