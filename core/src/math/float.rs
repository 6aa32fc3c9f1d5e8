//! The edge where floats come in and go out.
//!
//! Only operations that IEEE 754 rounds exactly are used, so a given float gives the same bits on every machine.

#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "this is the edge")]

use super::number::{Fixed, Format};
use super::overflow::Overflow;
use super::proved::Unit;
use super::{orientation, rotation};

impl<F: Format, O: Overflow> Fixed<F, O> {
    const STEPS_PER_ONE: f64 = (1 << Self::FRACTION_BITS) as f64;

    /// The nearest number, with ties away from zero, unless the float is out of range or not a number.
    pub fn from_f64(value: f64) -> Option<Self> {
        let steps = libm::round(value * Self::STEPS_PER_ONE);
        (libm::fabs(steps) <= f64::from(i32::MAX)).then(|| Self::from_bits(steps as i32))
    }

    /// The same number, exactly.
    pub fn to_f64(self) -> f64 {
        f64::from(self.to_bits()) / Self::STEPS_PER_ONE
    }

    /// The nearest `f32`.
    pub fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }
}

impl orientation::Quat {
    /// Normalises `[x, y, z, w]`, unless it is zero or not finite.
    pub fn from_f64(parts: [f64; 4]) -> Option<Self> {
        rotation::Quat::from_f64(parts).map(rotation::Quat::public)
    }

    /// As [`Quat::from_f64`](Self::from_f64), but parts whose length is within 10⁻⁴ of 1 are taken as they are. An
    /// orientation that was written as floats then comes back with the same bits.
    #[doc(hidden)]
    pub fn from_f64_exact(parts: [f64; 4]) -> Option<Self> {
        let [x, y, z, w] = parts.map(Fixed::from_f64);
        let as_they_are = || Self::from_array([x?, y?, z?, w?]);
        as_they_are().or_else(|| Self::from_f64(parts))
    }
}

impl rotation::Quat {
    pub(crate) fn from_f64(parts: [f64; 4]) -> Option<Self> {
        let largest = parts.into_iter().map(libm::fabs).fold(0.0, libm::fmax);
        let [x, y, z, w] = parts.map(|part| part / largest);
        // Paired so that half a turn about z, which swaps x with y and z with w, gives the same length.
        let length = libm::sqrt((x * x + y * y) + (z * z + w * w));
        let [x, y, z, w] = [x, y, z, w].map(|part| Unit::from_f64(part / length));
        Self::from_array([x?, y?, z?, w?])
    }
}
