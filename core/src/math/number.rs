//! The number formats and their arithmetic.

use core::hash::Hash;
use core::marker::PhantomData;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use fixed::FixedI32;
use fixed::types::I32F32;
use fixed::types::extra::{LeEqU32, U10, U12, U16, U22, U30};

use super::overflow::{Overflow, Proved, Saturating, divide, narrow, round_shift};
use crate::TICK_RATE;

/// Q16.16, within ±32,768: lengths in uu, speeds in uu/s, boost.
pub type Scalar = Fixed<U16>;
/// Q10.22, within ±512: spin in rad/s, angles in rad, factors above 1.
pub type Gain = Fixed<U22>;
/// Q2.30, within ±2: directions, quaternions, fractions.
pub type Unit = Fixed<U30>;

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
formats!(U10 => "Moment", U12 => "Ratio", U16 => "Scalar", U22 => "Gain", U30 => "Unit");

/// A 32-bit fixed-point number: a [`Scalar`], [`Gain`] or [`Unit`].
///
/// `a * b` and `a / b` take any two formats and have the format of `a`. A product is within half a step of the true
/// value. A quotient is cut towards zero, so it is within one step. Text converts exactly, without floats.
///
/// A result that does not fit saturates, and so does a division by zero, except that 0 / 0 is 0. Leave `O` at its default.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Fixed<F: Format, O: Overflow = Saturating>(i32, PhantomData<(F, O)>);

impl<F: Format, O: Overflow> Fixed<F, O> {
    pub(super) const FRACTION_BITS: u32 = F::U32;

    /// 0.
    pub const ZERO: Self = Self::from_bits(0);
    /// 1.
    pub const ONE: Self = Self::from_bits(1 << F::U32);
    /// The least number, one step below −[`MAX`](Self::MAX).
    pub const MIN: Self = Self::from_bits(i32::MIN);
    /// The greatest number.
    pub const MAX: Self = Self::from_bits(i32::MAX);

    /// The number nearest to a decimal, for constants.
    ///
    /// # Panics
    /// If the text is no number in range, which in a constant is a compile error. Parse text that comes from outside.
    pub const fn lit(decimal: &str) -> Self {
        Self::from_bits(FixedI32::<F>::lit(decimal).to_bits())
    }

    /// What a rate of `per_second` amounts to in one tick, for constants.
    pub(crate) const fn per_tick(per_second: &str) -> Self {
        let wide = I32F32::lit(per_second).to_bits() / TICK_RATE as i64;
        Self::from_bits(narrow::<O>(round_shift(wide, 32 - F::U32)))
    }

    /// A whole number.
    #[inline]
    pub const fn from_int(whole: i16) -> Self {
        Self::from_bits(narrow::<O>((whole as i64) << F::U32))
    }

    /// `numerator / denominator`, cut towards zero.
    pub(crate) const fn fraction(numerator: i32, denominator: i32) -> Self {
        Self::from_bits(narrow::<O>(divide::<O>((numerator as i64) << F::U32, denominator)))
    }

    /// The number that is this many steps from zero.
    #[inline]
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits, PhantomData)
    }

    /// How many steps this number is from zero.
    #[inline]
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// The greatest whole number that is not above this one.
    #[inline]
    pub const fn to_int(self) -> i32 {
        self.to_bits() >> F::U32
    }

    /// The same number for the physics, once its range has been checked.
    pub(crate) const fn proved(self) -> Fixed<F, Proved> {
        Fixed::from_bits(self.0)
    }

    /// The same number for a user.
    pub(crate) const fn public(self) -> Fixed<F> {
        Fixed::from_bits(self.0)
    }

    /// The size, without the sign.
    #[inline]
    pub const fn abs(self) -> Self {
        Self::from_bits(if O::SATURATES { self.0.saturating_abs() } else { self.0.abs() })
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
    pub const fn convert<G: Format>(self) -> Fixed<G, O> {
        let bits = self.to_bits() as i64;
        let shifted = if G::U32 >= F::U32 { bits << (G::U32 - F::U32) } else { round_shift(bits, F::U32 - G::U32) };
        Fixed::from_bits(narrow::<O>(shifted))
    }

    pub(crate) const fn half(self) -> Self {
        Self::from_bits(self.to_bits() / 2)
    }

    pub(crate) fn negated_if(self, negate: bool) -> Self {
        if negate { -self } else { self }
    }

    /// Clamped to ±`limit`.
    pub(crate) fn clamped(self, limit: Self) -> Self {
        self.max(-limit).min(limit)
    }

    #[apply(hottest)]
    pub(crate) fn is_within(self, limit: Self) -> bool {
        -limit <= self && self <= limit
    }

    /// The quotient of two numbers of one format, in any format.
    pub(crate) fn over<G: Format>(self, divisor: Self) -> Fixed<G, O> {
        Fixed::from_bits(narrow::<O>(divide::<O>(i64::from(self.to_bits()) << G::U32, divisor.to_bits())))
    }

    pub(crate) fn reciprocal<G: Format>(self) -> Fixed<G, O> {
        Fixed::from_bits(narrow::<O>(divide::<O>(1 << (F::U32 + G::U32), self.to_bits())))
    }

    /// `self / divisor` clamped to ±`limit`, for divisors that may be tiny.
    pub(crate) fn div_clamped<G: Format>(self, divisor: Fixed<G, O>, limit: Self) -> Self {
        let quotient = divide::<O>(i64::from(self.to_bits()) << G::U32, divisor.to_bits());
        let limit = i64::from(limit.to_bits());
        Self::from_bits(narrow::<O>(quotient.max(-limit).min(limit)))
    }
}

impl<F: Format, O: Overflow> Ord for Fixed<F, O> {
    #[inline]
    fn cmp(&self, other: &Self) -> core::cmp::Ordering {
        self.to_bits().cmp(&other.to_bits())
    }
}

impl<F: Format, O: Overflow> PartialOrd for Fixed<F, O> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<F: Format, O: Overflow> Add for Fixed<F, O> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::from_bits(if O::SATURATES { self.0.saturating_add(other.0) } else { self.0 + other.0 })
    }
}

impl<F: Format, O: Overflow> Sub for Fixed<F, O> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::from_bits(if O::SATURATES { self.0.saturating_sub(other.0) } else { self.0 - other.0 })
    }
}

impl<F: Format, O: Overflow> Neg for Fixed<F, O> {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::from_bits(if O::SATURATES { self.0.saturating_neg() } else { -self.0 })
    }
}

impl<F: Format, O: Overflow> AddAssign for Fixed<F, O> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<F: Format, O: Overflow> SubAssign for Fixed<F, O> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<F: Format, G: Format, O: Overflow> Mul<Fixed<G, O>> for Fixed<F, O> {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Fixed<G, O>) -> Self {
        self.wide(factor).narrowed()
    }
}

impl<F: Format, G: Format, O: Overflow> Div<Fixed<G, O>> for Fixed<F, O> {
    type Output = Self;
    #[inline]
    fn div(self, divisor: Fixed<G, O>) -> Self {
        Self::from_bits(narrow::<O>(divide::<O>(self.wide(Fixed::<G, O>::ONE).0, divisor.to_bits())))
    }
}

impl<O: Overflow> Fixed<U16, O> {
    /// This many seconds, which are not negative, to the nearest tick.
    pub(crate) const fn in_ticks(self) -> u32 {
        round_shift(self.to_bits() as i64 * TICK_RATE as i64, Self::FRACTION_BITS) as u32
    }
}

impl Fixed<U10, Proved> {
    /// About a million: far past what gives any body its greatest spin.
    pub(crate) const LIMIT: Self = Self::from_bits(1 << 30);
}
