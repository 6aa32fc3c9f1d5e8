//! Exact 64-bit products, and the one place where they are rounded.

use core::marker::PhantomData;
use core::ops::{Add, AddAssign, Neg, Sub};

use fixed::types::extra::U16;

use super::{Fixed, Format};

/// A sum of products of a `Fixed<A>` and a `Fixed<B>`. Adding mismatched products does not compile.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Wide<A, B>(pub(super) i64, PhantomData<(A, B)>);

/// A sum of products of two `Scalar`s.
pub(crate) type WideScalar = Wide<U16, U16>;

/// `value / 2^shift` to the nearest integer, with ties away from zero.
#[inline]
pub(super) const fn round_shift(value: i64, shift: u32) -> i64 {
    if shift == 0 {
        return value;
    }
    // Both give `value >= 0` for all that can be rounded. On x86-64 the first becomes a carry, and a tick 4 % shorter.
    let is_positive = if cfg!(target_arch = "x86_64") { (value as u64) < i64::MAX as u64 } else { value >= 0 };
    (value + ((1 << (shift - 1)) - 1) + is_positive as i64) >> shift
}

#[inline]
pub(super) const fn narrow(value: i64) -> i32 {
    debug_assert!(value as i32 as i64 == value, "fixed-point overflow");
    value as i32
}

impl<A: Format> Fixed<A> {
    #[inline]
    pub(crate) fn wide<B: Format>(self, factor: Fixed<B>) -> Wide<A, B> {
        Wide(i64::from(self.to_bits()) * i64::from(factor.to_bits()), PhantomData)
    }

    #[inline]
    pub(crate) fn squared(self) -> Wide<A, A> {
        self.wide(self)
    }
}

impl<A: Format, B: Format> Wide<A, B> {
    #[inline]
    fn steps_of<C: Format>(self) -> i64 {
        round_shift(self.0, const { A::U32 + B::U32 - C::U32 })
    }

    #[inline]
    pub(crate) fn round<C: Format>(self) -> Fixed<C> {
        Fixed::from_bits(narrow(self.steps_of::<C>()))
    }

    /// Rounded and clamped to ±`limit`, for the few products that can pass their format's range.
    #[inline]
    pub(crate) fn round_within<C: Format>(self, limit: Fixed<C>) -> Fixed<C> {
        self.added_within(Fixed::ZERO, limit)
    }

    /// Rounded, added to `base` and clamped to ±`limit`.
    #[inline]
    pub(crate) fn added_within<C: Format>(self, base: Fixed<C>, limit: Fixed<C>) -> Fixed<C> {
        #[cold]
        fn clamp(steps: i64, limit: i64) -> i64 {
            steps.max(-limit).min(limit)
        }
        let (steps, limit) = (self.steps_of::<C>() + i64::from(base.to_bits()), i64::from(limit.to_bits()));
        Fixed::from_bits(narrow(if (-limit..=limit).contains(&steps) { steps } else { clamp(steps, limit) }))
    }

    #[inline]
    pub(crate) fn is_negative(self) -> bool {
        self.0 < 0
    }

    #[inline]
    pub(crate) fn doubled(self) -> Self {
        self + self
    }
}

impl<A, B> Add for Wide<A, B> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, PhantomData)
    }
}

impl<A, B> AddAssign for Wide<A, B> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl<A, B> Sub for Wide<A, B> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, PhantomData)
    }
}

impl<A, B> Neg for Wide<A, B> {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0, PhantomData)
    }
}
