//! The forms that say what happens on overflow, under the `fixed` crate's names, and conversions to that crate's types.

use fixed::FixedI32;
use fixed::types::I32F32;

use super::number::{Fixed, Format};
use super::vector::Vec3;
use super::wide::{Wide, WideScalar};

/// A `checked_` form gives `None` where the operator would saturate. A `saturating_` form is the operator itself.
impl<F: Format> Fixed<F> {
    #[inline]
    fn if_in_range(steps: i64) -> Option<Self> {
        i32::try_from(steps).ok().map(Self::from_bits)
    }

    /// `self + other`, if it fits.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.to_bits().checked_add(other.to_bits()).map(Self::from_bits)
    }

    /// `self - other`, if it fits.
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.to_bits().checked_sub(other.to_bits()).map(Self::from_bits)
    }

    /// `self * factor`, if it fits.
    #[inline]
    pub fn checked_mul<G: Format>(self, factor: Fixed<G>) -> Option<Self> {
        self.wide(factor).checked_round()
    }

    /// `self / divisor`, if it fits and the divisor is not zero.
    #[inline]
    pub fn checked_div<G: Format>(self, divisor: Fixed<G>) -> Option<Self> {
        Self::if_in_range(self.wide(Fixed::<G>::ONE).to_bits().checked_div(divisor.to_bits().into())?)
    }

    /// `-self`, unless this is [`MIN`](Self::MIN).
    #[inline]
    pub fn checked_neg(self) -> Option<Self> {
        self.to_bits().checked_neg().map(Self::from_bits)
    }

    /// The size, unless this is [`MIN`](Self::MIN).
    #[inline]
    pub fn checked_abs(self) -> Option<Self> {
        self.to_bits().checked_abs().map(Self::from_bits)
    }

    /// The nearest number in another format, if it fits.
    #[inline]
    pub fn checked_convert<G: Format>(self) -> Option<Fixed<G>> {
        self.wide(Fixed::<G>::ONE).checked_round()
    }

    /// `self + other`.
    #[inline]
    pub fn saturating_add(self, other: Self) -> Self {
        self + other
    }

    /// `self - other`.
    #[inline]
    pub fn saturating_sub(self, other: Self) -> Self {
        self - other
    }

    /// `self * factor`.
    #[inline]
    pub fn saturating_mul<G: Format>(self, factor: Fixed<G>) -> Self {
        self * factor
    }

    /// `self / divisor`.
    #[inline]
    pub fn saturating_div<G: Format>(self, divisor: Fixed<G>) -> Self {
        self / divisor
    }

    /// `-self`.
    #[inline]
    pub fn saturating_neg(self) -> Self {
        -self
    }

    /// `self.abs()`.
    #[inline]
    pub fn saturating_abs(self) -> Self {
        self.abs()
    }
}

impl<A: Format, B: Format> Wide<A, B> {
    /// The nearest number in any format, if it fits.
    #[inline]
    pub fn checked_round<C: Format>(self) -> Option<Fixed<C>> {
        Fixed::if_in_range(self.steps_of::<C>())
    }
}

impl<F: Format> Vec3<Fixed<F>> {
    /// `self + other`, if every component fits.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        complete(self.zip(other, Fixed::checked_add))
    }

    /// `self - other`, if every component fits.
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        complete(self.zip(other, Fixed::checked_sub))
    }

    /// `self * factor`, if every component fits.
    #[inline]
    pub fn checked_mul<G: Format>(self, factor: Fixed<G>) -> Option<Self> {
        complete(self.map(|component| component.checked_mul(factor)))
    }
}

#[inline]
fn complete<T: Copy>(Vec3 { x, y, z }: Vec3<Option<T>>) -> Option<Vec3<T>> {
    Some(Vec3::new(x?, y?, z?))
}

/// `I16F16` is a `Scalar`, `I10F22` a `Gain` and `I2F30` a `Unit`.
impl<F: Format> From<FixedI32<F>> for Fixed<F> {
    #[inline]
    fn from(number: FixedI32<F>) -> Self {
        Self::from_bits(number.to_bits())
    }
}

impl<F: Format> From<Fixed<F>> for FixedI32<F> {
    #[inline]
    fn from(number: Fixed<F>) -> Self {
        Self::from_bits(number.to_bits())
    }
}

impl From<I32F32> for WideScalar {
    #[inline]
    fn from(number: I32F32) -> Self {
        Self::from_bits(number.to_bits())
    }
}

impl From<WideScalar> for I32F32 {
    #[inline]
    fn from(number: WideScalar) -> Self {
        Self::from_bits(number.to_bits())
    }
}
