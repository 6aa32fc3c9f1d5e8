//! The ranges within which no formula overflows. `docs/rigid-bodies.md` lists them for users.

use super::SceneError;
use crate::math::proved::{Gain, Moment, Scalar, Vec3};

/// No coordinate of a centre of mass passes this, in uu. With a reach and a tick's travel it still fits a `Scalar`.
pub(super) const FARTHEST: Scalar = Scalar::from_int(25_600);
/// How far shapes reach from their body's centre of mass, in uu: for a dynamic body, and for any other.
pub(super) const DYNAMIC_REACH: Scalar = Scalar::from_int(2000);
pub(super) const REACH: Scalar = Scalar::from_int(5000);
/// The least radius or half size, in uu.
pub(super) const THINNEST: Scalar = Scalar::from_int(2);
/// Of a centre of mass, and of a body's corners about that, in uu/s.
pub(super) const FASTEST: Scalar = Scalar::from_int(10_000);
/// In rad/s.
pub(super) const FASTEST_SPIN: Gain = Gain::from_int(250);
/// Two masses can be added.
pub(super) const LIGHTEST: Scalar = Scalar::lit("0.0001");
pub(super) const HEAVIEST: Scalar = Scalar::from_int(16_000);
/// No impulse of a substep passes this, in uu/s for each unit of a pair's reduced mass.
pub(super) const STRONGEST: Moment = Moment::from_bits(1 << 25);

/// Bodies and their shapes are numbered in 15 bits, and the pieces of a level from there on.
pub(super) const FIRST_TERRAIN: u16 = 1 << 15;
pub(super) const MOST_SHAPES_OF_A_BODY: usize = 64;

/// Names the field unless it is in range.
pub(super) fn require(is_in_range: bool, field: &'static str, range: &'static str) -> Result<(), SceneError> {
    if is_in_range { Ok(()) } else { Err(SceneError::OutOfRange { field, range }) }
}

pub(super) fn require_in_world(position: Vec3, field: &'static str) -> Result<(), SceneError> {
    require(position.is_within(FARTHEST), field, "within 25600 uu of the origin along each axis")
}
