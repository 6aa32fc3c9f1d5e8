//! Boxes along the world's axes, in whole uu, in a form that takes one vector instruction to join or to compare.

use core::array;

use crate::math::proved::{Scalar, Vec3};

/// The greatest corner, the least corner negated, 1 if it takes in nets, and a zero.
#[derive(Clone, Copy)]
pub(crate) struct Bounds([i16; 8]);

impl Bounds {
    /// The box that holds nothing.
    pub(crate) const EMPTY: Self = Self([i16::MIN, i16::MIN, i16::MIN, i16::MIN, i16::MIN, i16::MIN, 0, 0]);

    fn new(least: Vec3<i32>, greatest: Vec3<i32>) -> Self {
        let (low, high) = (least.map(|whole| -whole as i16), greatest.map(|whole| whole as i16));
        Self([high.x, high.y, high.z, low.x, low.y, low.z, 0, 0])
    }

    /// The box that reaches `extents` from `centre` along each axis.
    pub(crate) fn around(centre: Vec3, extents: Vec3) -> Self {
        Self::new((centre - extents).map(Scalar::to_int), (centre + extents).map(Scalar::to_int))
    }

    /// The box that holds the line between two points.
    pub(crate) fn between(from: Vec3, to: Vec3) -> Self {
        Self::around(from, Vec3::ZERO).with(Self::around(to, Vec3::ZERO))
    }

    pub(crate) fn least(&self) -> Vec3<i32> {
        Vec3::new(self.0[3], self.0[4], self.0[5]).map(|negated| -i32::from(negated))
    }

    pub(crate) fn greatest(&self) -> Vec3<i32> {
        Vec3::new(self.0[0], self.0[1], self.0[2]).map(i32::from)
    }

    /// The box that holds this one and another.
    pub(crate) fn with(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index].max(other.0[index])))
    }

    /// The same box for the ball. A net's stored bounds have a 1 in this place, so no other box overlaps them.
    pub(crate) fn with_nets_if(mut self, feels_nets: bool) -> Self {
        self.0[6] = feels_nets.into();
        self
    }

    /// The box that this one passes through on a move.
    pub(crate) fn swept(self, travel: Vec3) -> Self {
        let travel = travel.map(Scalar::to_int);
        let growth = Self::new(travel.map(|whole| whole.min(0)), travel.map(|whole| (whole + 1).max(0)));
        Self(array::from_fn(|index| self.0[index].saturating_add(growth.0[index])))
    }

    /// Whether it overlaps a triangle's stored bounds: the least corner, and the greatest negated.
    pub(crate) fn overlaps(&self, stored: [i16; 8]) -> bool {
        // With no early exit, this is one vector compare.
        !stored.iter().zip(&self.0).fold(false, |is_past, (number, limit)| is_past | (number > limit))
    }
}
