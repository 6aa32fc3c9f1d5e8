//! The number formats and their arithmetic.

use core::fmt::{self, Write};
use core::hash::Hash;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use core::str::FromStr;

use fixed::FixedI32;
use fixed::types::I32F32;
use fixed::types::extra::{LeEqU32, U10, U16, U22, U30};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::wide::{narrow, round_shift};
use crate::TICK_RATE;
use crate::fixint::I32;

/// Q16.16, within ±32,768: lengths in uu, speeds in uu/s, boost.
pub type Scalar = Fixed<U16>;
/// Q10.22, within ±512: spin in rad/s, angles in rad, factors above 1.
pub type Gain = Fixed<U22>;
/// Q2.30, within ±2: directions, quaternions, fractions.
pub type Unit = Fixed<U30>;
/// Q22.10: a lever times a speed, in uu²/s, on its way to becoming a spin.
pub(crate) type Moment = Fixed<U10>;

mod sealed {
    pub trait Sealed {
        const NAME: &'static str;
    }
}

/// Where the binary point of a [`Fixed`] stands. It cannot be implemented outside this crate.
pub trait Format: sealed::Sealed + LeEqU32 + Copy + Default + Ord + Hash {}

macro_rules! formats {
    ($($fraction:ty => $name:literal),*) => {$(
        impl sealed::Sealed for $fraction {
            const NAME: &'static str = $name;
        }
        impl Format for $fraction {}
    )*};
}
formats!(U10 => "Moment", U16 => "Scalar", U22 => "Gain", U30 => "Unit");

/// A 32-bit fixed-point number: a [`Scalar`], [`Gain`] or [`Unit`].
///
/// `a * b` and `a / b` take any two formats and have the format of `a`. A product is within half a step of the true
/// value. A quotient is cut towards zero, so it is within one step. Text converts exactly, without floats.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Fixed<F: Format>(FixedI32<F>);

impl<F: Format> Fixed<F> {
    pub(super) const FRACTION_BITS: u32 = F::U32;

    /// 0.
    pub const ZERO: Self = Self::from_bits(0);
    /// 1.
    pub const ONE: Self = Self::from_bits(1 << F::U32);

    /// The number nearest to a decimal, for constants.
    ///
    /// # Panics
    /// If the text is no number in range, which in a constant is a compile error. Parse text that comes from outside.
    pub const fn lit(decimal: &str) -> Self {
        Self(FixedI32::lit(decimal))
    }

    /// What a rate of `per_second` amounts to in one tick, for constants.
    pub(crate) const fn per_tick(per_second: &str) -> Self {
        let wide = I32F32::lit(per_second).to_bits() / TICK_RATE as i64;
        Self::from_bits(narrow(round_shift(wide, 32 - F::U32)))
    }

    /// A whole number.
    #[inline]
    pub const fn from_int(whole: i16) -> Self {
        Self::from_bits(narrow((whole as i64) << F::U32))
    }

    /// `numerator / denominator`, cut towards zero.
    #[inline]
    pub(crate) const fn fraction(numerator: i32, denominator: i32) -> Self {
        Self::from_bits(narrow(divide((numerator as i64) << F::U32, denominator)))
    }

    /// The number that is this many steps from zero.
    #[inline]
    pub const fn from_bits(bits: i32) -> Self {
        Self(FixedI32::from_bits(bits))
    }

    /// How many steps this number is from zero.
    #[inline]
    pub const fn to_bits(self) -> i32 {
        self.0.to_bits()
    }

    /// The greatest whole number that is not above this one.
    #[inline]
    pub(crate) const fn floor(self) -> i32 {
        self.to_bits() >> F::U32
    }

    /// The size, without the sign.
    #[inline]
    pub const fn abs(self) -> Self {
        Self::from_bits(self.to_bits().abs())
    }

    /// Whether this is above zero.
    #[inline]
    pub const fn is_positive(self) -> bool {
        self.to_bits() > 0
    }

    /// Whether this is below zero.
    #[inline]
    pub const fn is_negative(self) -> bool {
        self.to_bits() < 0
    }

    /// The nearest number in another format.
    #[inline]
    pub const fn convert<G: Format>(self) -> Fixed<G> {
        let bits = self.to_bits() as i64;
        let shifted = if G::U32 >= F::U32 { bits << (G::U32 - F::U32) } else { round_shift(bits, F::U32 - G::U32) };
        Fixed::from_bits(narrow(shifted))
    }

    #[inline]
    pub(crate) const fn half(self) -> Self {
        Self::from_bits(self.to_bits() / 2)
    }

    #[inline]
    pub(crate) fn negated_if(self, negate: bool) -> Self {
        if negate { -self } else { self }
    }

    /// Clamped to ±`limit`.
    #[inline]
    pub(crate) fn within(self, limit: Self) -> Self {
        self.max(-limit).min(limit)
    }

    #[inline]
    pub(crate) fn is_within(self, limit: Self) -> bool {
        -limit <= self && self <= limit
    }

    /// The quotient of two numbers of one format, in any format.
    #[inline]
    pub(crate) fn over<G: Format>(self, divisor: Self) -> Fixed<G> {
        Fixed::from_bits(narrow(divide(i64::from(self.to_bits()) << G::U32, divisor.to_bits())))
    }

    #[inline]
    pub(crate) fn reciprocal<G: Format>(self) -> Fixed<G> {
        Fixed::from_bits(narrow(divide(1 << (F::U32 + G::U32), self.to_bits())))
    }

    /// `self / divisor` clamped to ±`limit`, for divisors that may be tiny.
    #[inline]
    pub(crate) fn div_within<G: Format>(self, divisor: Fixed<G>, limit: Self) -> Self {
        let quotient = divide(i64::from(self.to_bits()) << G::U32, divisor.to_bits());
        let limit = i64::from(limit.to_bits());
        Self::from_bits(narrow(quotient.max(-limit).min(limit)))
    }
}

#[inline]
pub(super) const fn divide(dividend: i64, divisor: i32) -> i64 {
    #[cold]
    const fn by_any(dividend: i64, divisor: i32) -> i64 {
        debug_assert!(divisor != 0, "division by zero");
        if divisor == 0 { 0 } else { dividend.wrapping_div(divisor as i64) }
    }
    if divisor > 0 { dividend / divisor as i64 } else { by_any(dividend, divisor) }
}

// `fixed` compares across formats, which hides mistakes and is slower in debug builds.
impl<F: Format> Ord for Fixed<F> {
    #[inline]
    fn cmp(&self, other: &Self) -> core::cmp::Ordering {
        self.to_bits().cmp(&other.to_bits())
    }
}

impl<F: Format> PartialOrd for Fixed<F> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<F: Format> Add for Fixed<F> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::from_bits(self.to_bits() + other.to_bits())
    }
}

impl<F: Format> Sub for Fixed<F> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::from_bits(self.to_bits() - other.to_bits())
    }
}

impl<F: Format> Neg for Fixed<F> {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::from_bits(-self.to_bits())
    }
}

impl<F: Format> AddAssign for Fixed<F> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<F: Format> SubAssign for Fixed<F> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<F: Format, G: Format> Mul<Fixed<G>> for Fixed<F> {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Fixed<G>) -> Self {
        self.wide(factor).round()
    }
}

impl<F: Format, G: Format> Div<Fixed<G>> for Fixed<F> {
    type Output = Self;
    #[inline]
    fn div(self, divisor: Fixed<G>) -> Self {
        Self::from_bits(narrow(divide(self.wide(Fixed::<G>::ONE).0, divisor.to_bits())))
    }
}

/// The shortest decimal that reads back as the same number.
impl<F: Format> fmt::Display for Fixed<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if formatter.precision().is_some() {
            return fmt::Display::fmt(&self.0, formatter);
        }
        // `fixed` would print both neighbours of 62.1 as 62.1.
        let size = self.to_bits().unsigned_abs();
        let (mut fraction, mut scale) = (u64::from(size) % (1 << F::U32), 1);
        let mut text = heapless::String::<16>::new();
        write!(text, "{}{}", size >> F::U32, if fraction == 0 { "" } else { "." })?;
        while fraction != 0 {
            (fraction, scale) = (10 * fraction, 10 * scale);
            let nearest = (fraction + (1 << (F::U32 - 1))) >> F::U32;
            let is_last = 2 * fraction.abs_diff(nearest << F::U32) < scale;
            write!(text, "{}", if is_last { nearest } else { fraction >> F::U32 })?;
            fraction = if is_last { 0 } else { fraction % (1 << F::U32) };
        }
        formatter.pad_integral(!self.is_negative(), "", &text)
    }
}

impl<F: Format> fmt::Debug for Fixed<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// Text that is no decimal number, or one outside the format's range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseNumberError(fixed::ParseFixedError);

impl fmt::Display for ParseNumberError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl core::error::Error for ParseNumberError {}

impl<F: Format> FromStr for Fixed<F> {
    type Err = ParseNumberError;
    fn from_str(decimal: &str) -> Result<Self, ParseNumberError> {
        FixedI32::from_str(decimal).map(Self).map_err(ParseNumberError)
    }
}

impl<F: Format> Serialize for Fixed<F> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(F::NAME, &I32(self.to_bits()))
    }
}

impl<'de, F: Format> Deserialize<'de> for Fixed<F> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        I32::deserialize(deserializer).map(|bits| Self::from_bits(bits.0))
    }
}

impl Scalar {
    /// This many seconds, which are not negative, to the nearest tick.
    pub(crate) const fn in_ticks(self) -> u32 {
        round_shift(self.to_bits() as i64 * TICK_RATE as i64, Self::FRACTION_BITS) as u32
    }
}

impl Moment {
    /// About a million: far past what gives any body its greatest spin.
    pub(crate) const LIMIT: Self = Self::from_bits(1 << 30);
}
