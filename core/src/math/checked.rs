//! The forms that report an overflow.

use super::number::{Fixed, Format};
use super::vector::Vec3;
use super::wide::Wide;

/// A `checked_` form gives `None` where the operator would saturate.
impl<F: Format> Fixed<F> {
    fn if_in_range(steps: i64) -> Option<Self> {
        i32::try_from(steps).ok().map(Self::from_bits)
    }

    /// `self + other`, if it fits.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.to_bits().checked_add(other.to_bits()).map(Self::from_bits)
    }

    /// `self - other`, if it fits.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.to_bits().checked_sub(other.to_bits()).map(Self::from_bits)
    }

    /// `self * factor`, if it fits.
    pub fn checked_mul<G: Format>(self, factor: Fixed<G>) -> Option<Self> {
        self.wide(factor).checked_round()
    }

    /// `self / divisor`, if it fits and the divisor is not zero.
    pub fn checked_div<G: Format>(self, divisor: Fixed<G>) -> Option<Self> {
        Self::if_in_range(self.wide(Fixed::<G>::ONE).to_bits().checked_div(divisor.to_bits().into())?)
    }

    /// `-self`, unless this is [`MIN`](Self::MIN).
    pub fn checked_neg(self) -> Option<Self> {
        self.to_bits().checked_neg().map(Self::from_bits)
    }

    /// The size, unless this is [`MIN`](Self::MIN).
    pub fn checked_abs(self) -> Option<Self> {
        self.to_bits().checked_abs().map(Self::from_bits)
    }

    /// The nearest number in another format, if it fits.
    pub fn checked_convert<G: Format>(self) -> Option<Fixed<G>> {
        self.wide(Fixed::<G>::ONE).checked_round()
    }
}

impl<A: Format, B: Format> Wide<A, B> {
    /// The nearest number in any format, if it fits.
    pub fn checked_round<C: Format>(self) -> Option<Fixed<C>> {
        Fixed::if_in_range(self.steps_of::<C>())
    }
}

impl<F: Format> Vec3<Fixed<F>> {
    /// `self + other`, if every component fits.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        complete(self.zip(other, Fixed::checked_add))
    }

    /// `self - other`, if every component fits.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        complete(self.zip(other, Fixed::checked_sub))
    }

    /// `self * factor`, if every component fits.
    pub fn checked_mul<G: Format>(self, factor: Fixed<G>) -> Option<Self> {
        complete(self.map(|component| component.checked_mul(factor)))
    }
}

fn complete<T: Copy>(Vec3 { x, y, z }: Vec3<Option<T>>) -> Option<Vec3<T>> {
    Some(Vec3::new(x?, y?, z?))
}
