//! Fixed-point numbers, vectors and rotations.
//!
//! Every number is 32 bits in one of three formats. Products are 64 bits wide and are rounded once, to the nearest
//! step with ties away from zero, so negating the inputs negates the result exactly and neither team is favoured.
//!
//! A result that does not fit **saturates**: it becomes the format's least or greatest number, in debug and release
//! builds alike. Nothing wraps or panics. The `checked_` forms tell when that would happen, and the wide forms have room.
//!
//! ```
//! use lockball_core::math::{Scalar, Unit, Vec3};
//!
//! let (car, ball) = (Vec3::from_ints(0, 0, 0), Vec3::from_ints(3000, 4000, 0));
//! let reach = Scalar::from_int(500);
//! assert_eq!(car.distance(ball), Scalar::from_int(5000));
//! assert!((ball - car).length_squared() > reach.squared());
//! assert_eq!(car.lerp(ball, Unit::lit("0.25")), Vec3::from_ints(750, 1000, 0));
//!
//! assert_eq!(reach * reach, Scalar::MAX);
//! assert_eq!(reach.checked_mul(reach), None);
//! ```

mod axes;
mod checked;
mod curve;
mod decimal;
mod float;
mod gameplay;
pub(crate) mod lanes;
mod long_division;
mod number;
mod orientation;
mod overflow;
pub(crate) mod proved;
mod random;
pub(crate) mod readable;
mod root;
mod rotation;
mod symmetric;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod trig;
mod vector;
mod wide;

pub use axes::Axes;
pub(crate) use curve::interpolate;
pub use curve::{Curve, CurveError};
pub use number::{Fixed, Format, Gain, Scalar, Unit};
pub use orientation::{Euler, Quat, atan2, sin_cos};
pub use random::Random;
pub use text::ParseNumberError;
pub use vector::Vec3;
pub use wide::{Wide, WideScalar};
