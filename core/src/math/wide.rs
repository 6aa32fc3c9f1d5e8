//! Exact 64-bit products, and the one place where they are rounded.

use core::fmt;
use core::marker::PhantomData;
use core::ops::{Add, AddAssign, Neg, Sub};

use fixed::types::extra::U16;

use super::number::{Fixed, Format};
use super::overflow::{Overflow, Saturating, divide, narrow, round_shift};

/// A sum of products of a `Fixed<A>` and a `Fixed<B>`, exact in 64 bits. Adding mismatched products does not compile.
///
/// A sum saturates at twice the product of the two formats' ranges.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wide<A, B, O = Saturating>(pub(super) i64, PhantomData<(A, B, O)>);

/// Q32.32, within ±2³¹: a sum of products of two `Scalar`s, such as a squared length in uu².
pub type WideScalar = Wide<U16, U16>;

impl<A: Format, O: Overflow> Fixed<A, O> {
    pub(crate) fn wide<B: Format>(self, factor: Fixed<B, O>) -> Wide<A, B, O> {
        Wide(i64::from(self.to_bits()) * i64::from(factor.to_bits()), PhantomData)
    }

    /// This and some more steps, clamped to ±`limit`.
    #[apply(hottest)]
    pub(super) fn plus_clamped(self, steps: i64, limit: Self) -> Self {
        #[cold]
        fn clamp(steps: i64, limit: i64) -> i64 {
            steps.max(-limit).min(limit)
        }
        let (steps, limit) = (steps + i64::from(self.to_bits()), i64::from(limit.to_bits()));
        Self::from_bits(narrow::<O>(if (-limit..=limit).contains(&steps) { steps } else { clamp(steps, limit) }))
    }

    /// The exact square.
    #[inline]
    pub fn squared(self) -> Wide<A, A, O> {
        self.wide(self)
    }
}

impl<A: Format, B: Format, O: Overflow> Wide<A, B, O> {
    #[apply(hottest)]
    pub(super) fn steps_of<C: Format>(self) -> i64 {
        // Rounding adds half a step, which needs room. So large a sum fits no format anyway.
        let bits = if O::SATURATES { self.0.clamp(-3 << 61, 3 << 61) } else { self.0 };
        round_shift(bits, const { A::U32 + B::U32 - C::U32 })
    }

    /// The sum that is this many steps from zero.
    #[inline]
    pub const fn from_bits(bits: i64) -> Self {
        Self(bits, PhantomData)
    }

    /// How many steps this is from zero. A step is the product of the two formats' steps.
    #[inline]
    pub const fn to_bits(self) -> i64 {
        self.0
    }

    /// The nearest number in any format.
    #[apply(hottest)]
    pub fn round<C: Format>(self) -> Fixed<C, O> {
        Fixed::from_bits(narrow::<O>(self.steps_of::<C>()))
    }

    /// The greatest number of a format that is not above this. It is a bare shift, but not symmetric about zero.
    #[apply(hottest)]
    pub(crate) fn floor<C: Format>(self) -> Fixed<C, O> {
        Fixed::from_bits(narrow::<O>(self.0 >> const { A::U32 + B::U32 - C::U32 }))
    }

    /// What `*` and `dot` make of it: the nearest number for a user, and [the floor](super::proved) for the physics.
    #[apply(hottest)]
    pub(super) fn narrowed<C: Format>(self) -> Fixed<C, O> {
        if O::SATURATES { self.round() } else { self.floor() }
    }

    /// Rounded and clamped to ±`limit`, for the few products that can pass their format's range.
    pub(crate) fn round_clamped<C: Format>(self, limit: Fixed<C, O>) -> Fixed<C, O> {
        self.added_clamped(Fixed::ZERO, limit)
    }

    /// Rounded, added to `base` and clamped to ±`limit`.
    #[apply(hottest)]
    pub(crate) fn added_clamped<C: Format>(self, base: Fixed<C, O>, limit: Fixed<C, O>) -> Fixed<C, O> {
        base.plus_clamped(self.steps_of::<C>(), limit)
    }

    /// The quotient by a number in the second factor's format, cut towards zero.
    #[apply(hottest)]
    pub(crate) fn over(self, divisor: Fixed<B, O>) -> Fixed<A, O> {
        Fixed::from_bits(narrow::<O>(divide::<O>(self.0, divisor.to_bits())))
    }

    /// Whether this is below zero.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.0 < 0
    }

    pub(crate) fn quartered(self) -> Self {
        Self(self.0 >> 2, PhantomData)
    }

    pub(crate) fn doubled(self) -> Self {
        self + self
    }
}

impl<A, B, O: Overflow> Add for Wide<A, B, O> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(if O::SATURATES { self.0.saturating_add(other.0) } else { self.0 + other.0 }, PhantomData)
    }
}

impl<A, B, O: Overflow> AddAssign for Wide<A, B, O> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = Self(self.0, PhantomData) + other;
    }
}

impl<A, B, O: Overflow> Sub for Wide<A, B, O> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(if O::SATURATES { self.0.saturating_sub(other.0) } else { self.0 - other.0 }, PhantomData)
    }
}

impl<A, B, O: Overflow> Neg for Wide<A, B, O> {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(if O::SATURATES { self.0.saturating_neg() } else { -self.0 }, PhantomData)
    }
}

impl<A: Format, B: Format, O> fmt::Debug for Wide<A, B, O> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} / 2^{}", self.0, A::U32 + B::U32)
    }
}
