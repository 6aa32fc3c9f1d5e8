//! What a game's own rules reach for, and the physics has no use for.

use super::number::{Fixed, Format, Scalar, Unit};
use super::overflow::{Saturating, narrow, round_shift};
use super::vector::Vec3;
use super::wide::{Wide, WideScalar};

impl<F: Format> Fixed<F> {
    const fn whole(number: i64) -> Self {
        Self::from_bits(narrow::<Saturating>(number << F::U32))
    }

    /// The greatest whole number that is not above this one.
    pub const fn floor(self) -> Self {
        Self::whole(self.to_int() as i64)
    }

    /// The least whole number that is not below this one.
    pub const fn ceil(self) -> Self {
        Self::whole(-(-(self.to_bits() as i64) >> F::U32))
    }

    /// The nearest whole number, with ties away from zero.
    pub const fn round(self) -> Self {
        Self::whole(round_shift(self.to_bits() as i64, F::U32))
    }

    /// The exact product.
    pub fn wide_mul<G: Format>(self, factor: Fixed<G>) -> Wide<F, G> {
        self.wide(factor)
    }

    /// The number `fraction` of the way to `end`, within half a step, however far apart the two are.
    /// Outside 0 to 1 the line goes on.
    pub fn lerp(self, end: Self, fraction: Unit) -> Self {
        // The difference of the ends may not fit a number, but that of their products fits.
        (end.wide(fraction) - self.wide(fraction) + self.wide(Unit::ONE)).round()
    }
}

impl<F: Format> Vec3<Fixed<F>> {
    /// The exact square of the length. Compare it with a distance's [`squared`](Fixed::squared).
    pub fn length_squared(self) -> Wide<F, F> {
        self.wide_dot(self)
    }

    /// The distance to another point, within one step plus 3 parts in 10⁹.
    pub fn distance(self, other: Self) -> Fixed<F> {
        (other - self).length()
    }

    /// The point `fraction` of the way to `end`: [`Fixed::lerp`] of each component.
    pub fn lerp(self, end: Self, fraction: Unit) -> Self {
        self.zip(end, |start, end| start.lerp(end, fraction))
    }
}

impl WideScalar {
    /// A whole number.
    pub const fn from_int(whole: i32) -> Self {
        Self::from_bits((whole as i64) << 32)
    }
}

impl From<Scalar> for WideScalar {
    fn from(number: Scalar) -> Self {
        number.wide(Scalar::ONE)
    }
}

impl From<Vec3> for Vec3<WideScalar> {
    fn from(vector: Vec3) -> Self {
        vector.map(WideScalar::from)
    }
}
