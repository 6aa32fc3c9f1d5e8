//! The same maths for the physics, whose ranges are proved, so that it pays for no check of overflow.
//!
//! These numbers have the formats and the formulas of the public ones, but do not mix with them. A value comes in with
//! `.proved()`, where its range is checked, and goes out with `.public()`.
//!
//! They also round more cheaply. A scene that is turned half a turn must play out exactly turned, so whatever that
//! negates has to be rounded to the nearest, which is symmetric: the x and y of a vector in the world, and a quaternion.
//! Everything else is the same number in both scenes, and can take the floor, which is a bare shift. So a product that
//! is one number is its floor, and a product that is a vector has the nearest x and y and the floor of z. A number or a
//! direction whose sign depends on the end of the field needs `.round()`.

use fixed::types::extra::{U10, U16, U22, U30};

pub(crate) use super::curve::interpolate;
pub(crate) use super::number::Format;
use super::overflow::Proved;
pub(crate) use super::random::Random;
pub(crate) use super::rotation::Quat;
pub(crate) use super::symmetric::Symmetric;
pub(crate) use super::trig::{atan2, cosecant, sin_cos, small_sin_cos};

pub(crate) type Fixed<F> = super::number::Fixed<F, Proved>;
pub(crate) type Scalar = Fixed<U16>;
pub(crate) type Gain = Fixed<U22>;
pub(crate) type Unit = Fixed<U30>;
/// Q22.10: a lever times a speed, in uu²/s, on its way to becoming a spin.
pub(crate) type Moment = Fixed<U10>;
pub(crate) type Wide<A, B> = super::wide::Wide<A, B, Proved>;
pub(crate) type WideScalar = Wide<U16, U16>;
pub(crate) type Vec3<T = Scalar> = super::vector::Vec3<T>;
pub(crate) type Axes = super::axes::Axes<Proved>;

/// The length of a tick, in seconds.
pub(crate) const TICK: Unit = Unit::per_tick("1");
