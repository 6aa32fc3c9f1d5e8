//! Numbers as decimal text, and as stored bytes.

use core::fmt::{self, Write};
use core::str::FromStr;

use fixed::FixedI32;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::number::{Fixed, Format};
use super::overflow::Overflow;
use super::vector::Vec3;
use crate::fixint::I32;

/// The shortest decimal that reads back as the same number.
impl<F: Format, O: Overflow> fmt::Display for Fixed<F, O> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if formatter.precision().is_some() {
            return fmt::Display::fmt(&FixedI32::<F>::from_bits(self.to_bits()), formatter);
        }
        // `fixed` would print both neighbours of 62.1 as 62.1.
        let size = self.to_bits().unsigned_abs();
        let (mut fraction, mut scale) = (u64::from(size) % (1 << F::U32), 1);
        let mut text = heapless::String::<16>::new();
        write!(text, "{}", size >> F::U32)?;
        if fraction != 0 {
            text.write_char('.')?;
        }
        while fraction != 0 {
            (fraction, scale) = (10 * fraction, 10 * scale);
            let nearest = (fraction + (1 << (F::U32 - 1))) >> F::U32;
            let is_last = 2 * fraction.abs_diff(nearest << F::U32) < scale;
            let digit = if is_last { nearest } else { fraction >> F::U32 };
            text.write_char(char::from_digit(digit as u32, 10).ok_or(fmt::Error)?)?;
            fraction = if is_last { 0 } else { fraction % (1 << F::U32) };
        }
        formatter.pad_integral(!self.is_negative(), "", &text)
    }
}

impl<F: Format, O: Overflow> fmt::Debug for Fixed<F, O> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// As `(x, y, z)`.
impl<T: fmt::Display> fmt::Display for Vec3<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {}, {})", self.x, self.y, self.z)
    }
}

/// Text that is no decimal number, or one outside the format's range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseNumberError(fixed::ParseFixedError);

impl<F: Format, O: Overflow> FromStr for Fixed<F, O> {
    type Err = ParseNumberError;
    fn from_str(decimal: &str) -> Result<Self, ParseNumberError> {
        FixedI32::<F>::from_str(decimal).map(|number| Self::from_bits(number.to_bits())).map_err(ParseNumberError)
    }
}

impl<F: Format, O: Overflow> Serialize for Fixed<F, O> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(F::NAME, &I32(self.to_bits()))
    }
}

impl<'de, F: Format, O: Overflow> Deserialize<'de> for Fixed<F, O> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        I32::deserialize(deserializer).map(|bits| Self::from_bits(bits.0))
    }
}
