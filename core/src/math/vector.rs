//! Three-dimensional vectors.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use fixed::types::extra::{U16, U30};
use serde::{Deserialize, Serialize};

use super::number::{Fixed, Format, Scalar};
use super::overflow::{Overflow, Proved};
use super::root::Root;
use super::wide::Wide;

/// A vector. In world axes z is up and blue defends −y; in a car's, x is forward, y right and z up.
///
/// Products have the format of their left side and are rounded once, so they are within half a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the components explain themselves")]
pub struct Vec3<T = Scalar> {
    pub x: T,
    pub y: T,
    pub z: T,
}

/// A vector of [`Unit`](super::Unit)s.
type Direction<O> = Vec3<Fixed<U30, O>>;

impl<T: Copy> Vec3<T> {
    /// A vector from its components.
    #[inline]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }

    /// A vector from `[x, y, z]`.
    #[inline]
    pub const fn from_array([x, y, z]: [T; 3]) -> Self {
        Self { x, y, z }
    }

    /// `[x, y, z]`.
    #[inline]
    pub const fn to_array(self) -> [T; 3] {
        [self.x, self.y, self.z]
    }

    /// Applies a function to each component.
    #[apply(hottest)]
    pub fn map<U>(self, mut function: impl FnMut(T) -> U) -> Vec3<U> {
        Vec3 { x: function(self.x), y: function(self.y), z: function(self.z) }
    }

    pub(crate) const fn splat(value: T) -> Self {
        Self::new(value, value, value)
    }

    #[apply(hottest)]
    pub(crate) fn zip<U, V>(self, other: Vec3<U>, mut function: impl FnMut(T, U) -> V) -> Vec3<V> {
        Vec3 { x: function(self.x, other.x), y: function(self.y, other.y), z: function(self.z, other.z) }
    }

    #[apply(hottest)]
    pub(crate) fn all(self, test: impl Fn(T) -> bool) -> bool {
        test(self.x) && test(self.y) && test(self.z)
    }
}

impl<F: Format, O: Overflow> Vec3<Fixed<F, O>> {
    /// (0, 0, 0).
    pub const ZERO: Self = Self::splat(Fixed::ZERO);
    /// (1, 0, 0).
    pub const X: Self = Self::new(Fixed::ONE, Fixed::ZERO, Fixed::ZERO);
    /// (0, 1, 0).
    pub const Y: Self = Self::new(Fixed::ZERO, Fixed::ONE, Fixed::ZERO);
    /// (0, 0, 1).
    pub const Z: Self = Self::new(Fixed::ZERO, Fixed::ZERO, Fixed::ONE);

    /// A vector of whole numbers.
    #[inline]
    pub const fn from_ints(x: i16, y: i16, z: i16) -> Self {
        Self::new(Fixed::from_int(x), Fixed::from_int(y), Fixed::from_int(z))
    }

    /// The same vector for the physics, once its range has been checked.
    pub(crate) const fn proved(self) -> Vec3<Fixed<F, Proved>> {
        Vec3::new(self.x.proved(), self.y.proved(), self.z.proved())
    }

    /// The same vector for a user.
    pub(crate) const fn public(self) -> Vec3<Fixed<F>> {
        Vec3::new(self.x.public(), self.y.public(), self.z.public())
    }

    /// The dot product. Two [`Scalar`] vectors 182 long can saturate it: see `wide_dot`.
    #[inline]
    pub fn dot<G: Format>(self, other: Vec3<Fixed<G, O>>) -> Fixed<F, O> {
        self.wide_dot(other).narrowed()
    }

    /// The cross product.
    #[inline]
    pub fn cross<G: Format>(self, other: Vec3<Fixed<G, O>>) -> Self {
        self.wide_cross(other).narrowed()
    }

    /// This direction at the given length, in the length's format.
    #[inline]
    pub fn times<G: Format>(self, length: Fixed<G, O>) -> Vec3<Fixed<G, O>> {
        self.wide_times(length).narrowed()
    }

    /// The length, within one step plus 3 parts in 10⁹.
    #[inline]
    pub fn length(self) -> Fixed<F, O> {
        self.root().map_or(Fixed::ZERO, Root::value)
    }

    /// The unit vector along this one, each component within 4·10⁻⁹ however short this is. Zero has none.
    #[inline]
    pub fn direction(self) -> Option<Direction<O>> {
        self.root().map(|root| self.map(|component| root.share(component)))
    }

    /// Whether the length is above `limit`, exactly and without a root.
    #[inline]
    pub fn longer_than(self, limit: Fixed<F, O>) -> bool {
        (O::SATURATES && limit.is_negative()) || self.sum_of_squares() > limit.squared().0 as u64
    }

    #[inline]
    pub(crate) fn direction_and_length(self) -> Option<(Direction<O>, Fixed<F, O>)> {
        self.root().map(|root| (self.map(|component| root.share(component)), root.value()))
    }

    /// At least the length, and at most a quarter more, without a root.
    #[inline]
    pub(crate) fn length_bound(self) -> Fixed<F, O> {
        let Self { x, y, z } = self.map(Fixed::abs);
        Fixed::from_bits((x.to_bits() + y.to_bits() + z.to_bits() + x.max(y).max(z).to_bits() + 1) >> 1)
    }

    /// Scaled down to `limit` if it is longer.
    #[apply(hot)]
    pub(crate) fn clamped_length(mut self, limit: Fixed<F, O>) -> Self {
        self.clamp_length(limit);
        self
    }

    /// The same in place, which spares a copy of one that is short enough.
    #[apply(hottest)]
    pub(crate) fn clamp_length(&mut self, limit: Fixed<F, O>) {
        if self.longer_than(limit) {
            self.set_length(limit);
        }
    }

    #[inline(never)]
    fn set_length(&mut self, length: Fixed<F, O>) {
        *self = self.direction().map_or(*self, |direction| direction.times(length));
    }

    /// What is left without the part along `normal`.
    pub(crate) fn across(self, normal: Direction<O>) -> Self {
        self - normal.times(self.dot(normal))
    }

    /// Whether every component is within ±`limit`.
    pub(crate) fn is_within(self, limit: Fixed<F, O>) -> bool {
        self.all(|component| component.is_within(limit))
    }

    /// The products of matching components.
    #[apply(hottest)]
    pub(crate) fn wide_each<G: Format>(self, other: Vec3<Fixed<G, O>>) -> Vec3<Wide<F, G, O>> {
        self.zip(other, Fixed::wide)
    }

    /// Each component clamped to ±`limit`.
    #[apply(hot)]
    pub(crate) fn clamped(self, limit: Fixed<F, O>) -> Self {
        self.map(|component| component.plus_clamped(0, limit))
    }

    pub(crate) fn negated_if(self, negate: bool) -> Self {
        if negate { -self } else { self }
    }

    /// The exact dot product.
    #[apply(hottest)]
    pub fn wide_dot<G: Format>(self, other: Vec3<Fixed<G, O>>) -> Wide<F, G, O> {
        if O::SATURATES {
            // The third product can bring a sum back that two have carried out of range.
            let Vec3 { x, y, z } = self.wide_each(other).map(|product| i128::from(product.0));
            return Wide::from_bits((x + y + z).clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        }
        self.x.wide(other.x) + self.y.wide(other.y) + self.z.wide(other.z)
    }

    #[apply(hottest)]
    pub(crate) fn wide_cross<G: Format>(self, other: Vec3<Fixed<G, O>>) -> Vec3<Wide<F, G, O>> {
        Vec3::new(
            self.y.wide(other.z) - self.z.wide(other.y),
            self.z.wide(other.x) - self.x.wide(other.z),
            self.x.wide(other.y) - self.y.wide(other.x),
        )
    }

    #[apply(hottest)]
    pub(crate) fn wide_times<G: Format>(self, factor: Fixed<G, O>) -> Vec3<Wide<F, G, O>> {
        self.map(|component| component.wide(factor))
    }

    /// Unsigned, since three squares can pass the range of an `i64`.
    #[apply(hottest)]
    fn sum_of_squares(self) -> u64 {
        let squares = self.map(|component| component.squared().0 as u64);
        squares.x + squares.y + squares.z
    }

    #[inline]
    fn root(self) -> Option<Root> {
        Root::of(self.sum_of_squares())
    }
}

impl<O: Overflow> Direction<O> {
    /// Two directions that are square to this one and to each other, the first crossed with the second being this.
    ///
    /// The formula is that of Duff and others, "Building an Orthonormal Basis, Revisited" (2017).
    pub(crate) fn tangents(self) -> [Self; 2] {
        let (Self { x, y, z }, is_down) = (self, self.z.is_negative());
        // 1 + |z| itself can be 2, which does not fit.
        let (half_sum, one) = (Fixed::<U30, O>::ONE.half() + z.abs().half(), Fixed::ONE);
        let (x_share, y_share) = (x.half() / half_sum, y.half() / half_sum);
        [
            Self::new(one - x * x_share, -(x * y_share), x.negated_if(!is_down)),
            Self::new(-(x * y_share), one - y * y_share, y.negated_if(!is_down)).negated_if(is_down),
        ]
    }

    /// Whether the length is 1, to the tolerance that stored data is held to.
    pub(crate) fn is_unit(self) -> bool {
        self.longer_than(const { Fixed::lit("0.9999") }) && !self.longer_than(const { Fixed::lit("1.0001") })
    }
}

impl<A: Format, B: Format, O: Overflow> Vec3<Wide<A, B, O>> {
    #[apply(hottest)]
    pub(crate) fn round<C: Format>(self) -> Vec3<Fixed<C, O>> {
        self.map(Wide::round)
    }

    /// For a vector in the world's axes. Its x and y are always the nearest, since a half turn negates them.
    #[apply(hottest)]
    pub(crate) fn narrowed<C: Format>(self) -> Vec3<Fixed<C, O>> {
        Vec3::new(self.x.round(), self.y.round(), self.z.narrowed())
    }

    /// For a vector that a half turn leaves alone, such as one in a body's own axes.
    #[apply(hottest)]
    pub(crate) fn floor<C: Format>(self) -> Vec3<Fixed<C, O>> {
        self.map(Wide::floor)
    }

    /// Rounded and added to `base`, with each component clamped to ±`limit`.
    #[apply(hot)]
    pub(crate) fn added_clamped<C: Format>(self, base: Vec3<Fixed<C, O>>, limit: Fixed<C, O>) -> Vec3<Fixed<C, O>> {
        self.zip(base, |change, base| change.added_clamped(base, limit))
    }
}

impl<T: Copy + Add<Output = T>> Add for Vec3<T> {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, T::add)
    }
}

impl<T: Copy + Sub<Output = T>> Sub for Vec3<T> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, T::sub)
    }
}

impl<T: Copy + Neg<Output = T>> Neg for Vec3<T> {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.map(T::neg)
    }
}

impl<T: Copy + Add<Output = T>> AddAssign for Vec3<T> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<T: Copy + Sub<Output = T>> SubAssign for Vec3<T> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<F: Format, G: Format, O: Overflow> Mul<Fixed<G, O>> for Vec3<Fixed<F, O>> {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Fixed<G, O>) -> Self {
        self.wide_times(factor).narrowed()
    }
}

impl<O: Overflow> Direction<O> {
    /// The level direction that is square to a line and on its +x side if it runs towards +y, for tables of constants.
    pub(crate) const fn right_of(from: Vec3<Fixed<U16, O>>, to: Vec3<Fixed<U16, O>>) -> Self {
        let (x, y) = ((to.y.to_bits() - from.y.to_bits()) as i64, (from.x.to_bits() - to.x.to_bits()) as i64);
        // With five more bits, which leave room for a line of 1,400 uu.
        let length = ((x * x + y * y) << 10).isqrt();
        Self::new(
            Fixed::from_bits(((x << 35) / length) as i32),
            Fixed::from_bits(((y << 35) / length) as i32),
            Fixed::ZERO,
        )
    }
}
