//! Fixed-point numbers, vectors and rotations.
//!
//! Every number is 32 bits in one of three formats. Products are 64 bits wide and are rounded once, to the nearest
//! step with ties away from zero, so negating the inputs negates the result exactly and neither team is favoured.
//!
//! A result that does not fit its format is a bug in the caller: it panics under debug assertions and otherwise
//! wraps, the same way on every machine.

mod curve;
mod decimal;
mod float;
mod number;
mod random;
mod root;
mod rotation;
mod symmetric;
#[cfg(test)]
pub(crate) mod tests;
mod trig;
mod vector;
mod wide;

pub(crate) use curve::interpolate;
pub use curve::{Curve, CurveError};
pub(crate) use number::Moment;
pub use number::{Fixed, Format, Gain, ParseNumberError, Scalar, Unit};
pub use random::Random;
pub use rotation::{Axes, Quat};
pub(crate) use symmetric::Symmetric;
pub(crate) use trig::cosecant;
pub use trig::{atan2, sin_cos};
pub use vector::Vec3;
pub(crate) use wide::{Wide, WideScalar};

/// The length of a tick, in seconds.
pub(crate) const TICK: Unit = Unit::per_tick("1");
