//! Fixed-point numbers side by side, so that one formula serves a processor with vector instructions and one without.
//!
//! Each lane gets just what it would get alone, so the number of lanes never shows in a result. Every function here is
//! always inlined: one that was not would be compiled without the vector instructions.

#[cfg(all(feature = "lanes", target_arch = "x86_64"))]
mod avx2;
#[cfg(all(test, feature = "lanes", target_arch = "x86_64"))]
mod tests;

use core::marker::PhantomData;
use core::ops::{Add, Neg, Sub};

#[cfg(all(feature = "lanes", target_arch = "x86_64"))]
pub(crate) use avx2::Avx2;

use super::overflow::{Proved, narrow};
use super::proved::{Fixed, Format, Vec3};

/// Six numbers that are gathered into lanes and scattered from them together, and two that fill up a vector.
pub(crate) type Record = [i32; 8];

/// `COUNT` integers of 32 bits. Any value of the type is also the proof that the processor has its instructions.
pub(crate) trait Lanes: Copy {
    const COUNT: usize;
    /// As many integers of 64 bits.
    type Long: Copy;
    /// How to store numbers that fit 16 bits.
    type Short: Copy;

    fn lanes(&self) -> &[i32];
    fn lanes_mut(&mut self) -> &mut [i32];
    fn splat(self, number: i32) -> Self;
    fn shorten(self) -> Self::Short;
    fn lengthen(short: Self::Short) -> Self;

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn least(self, other: Self) -> Self;
    fn greatest(self, other: Self) -> Self;
    fn shifted(self, down: u32) -> Self;
    /// `then` where this is above zero.
    fn if_positive(self, then: Self, otherwise: Self) -> Self;
    /// A bit for each lane that is below zero.
    fn negatives(self) -> u32;

    fn times(self, other: Self) -> Self::Long;
    fn long_plus(one: Self::Long, other: Self::Long) -> Self::Long;
    fn long_minus(one: Self::Long, other: Self::Long) -> Self::Long;
    /// `(long + offset) >> down`, which must fit.
    fn narrow(long: Self::Long, offset: i64, down: u32) -> Self;

    /// From each lane's record.
    fn gather<'a>(self, record: impl Fn(usize) -> &'a Record) -> [Self; 6];
    fn scatter(fields: [Self; 6], store: impl FnMut(usize, Record));
}

/// Methods that are each one expression.
macro_rules! inlined {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident $(<$($generic:ident: $bound:ident),*>)? ($($argument:tt)*) -> $result:ty $body:block)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        $visibility fn $name $(<$($generic: $bound),*>)? ($($argument)*) -> $result $body
    )*};
}
#[cfg(all(feature = "lanes", target_arch = "x86_64"))]
use inlined;

impl Lanes for i32 {
    const COUNT: usize = 1;
    type Long = i64;
    type Short = i16;

    inlined! {
        fn lanes(&self) -> &[i32] { core::slice::from_ref(self) }
        fn lanes_mut(&mut self) -> &mut [i32] { core::slice::from_mut(self) }
        fn splat(self, number: i32) -> Self { number }
        fn shorten(self) -> i16 { self as i16 }
        fn lengthen(short: i16) -> Self { short.into() }
        fn plus(self, other: Self) -> Self { self + other }
        fn minus(self, other: Self) -> Self { self - other }
        fn least(self, other: Self) -> Self { self.min(other) }
        fn greatest(self, other: Self) -> Self { self.max(other) }
        fn shifted(self, down: u32) -> Self { self >> down }
        fn if_positive(self, then: Self, otherwise: Self) -> Self { core::hint::select_unpredictable(self > 0, then, otherwise) }
        fn negatives(self) -> u32 { (self < 0).into() }
        fn times(self, other: Self) -> i64 { i64::from(self) * i64::from(other) }
        fn long_plus(one: i64, other: i64) -> i64 { one + other }
        fn long_minus(one: i64, other: i64) -> i64 { one - other }
        fn narrow(long: i64, offset: i64, down: u32) -> Self { narrow::<Proved>((long + offset) >> down) }
    }

    #[inline(always)]
    fn gather<'a>(self, record: impl Fn(usize) -> &'a Record) -> [Self; 6] {
        let [a, b, c, d, e, f, ..] = *record(0);
        [a, b, c, d, e, f]
    }

    #[inline(always)]
    fn scatter([a, b, c, d, e, f]: [Self; 6], mut store: impl FnMut(usize, Record)) {
        store(0, [a, b, c, d, e, f, 0, 0]);
    }
}

/// A number of the format `F` in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Many<L, F>(pub(crate) L, PhantomData<F>);

/// The same for numbers that fit 16 bits, to be stored.
#[derive(Clone, Copy)]
pub(crate) struct ManyShort<L: Lanes, F>(L::Short, PhantomData<F>);

/// The same for exact sums of products.
#[derive(Clone, Copy)]
pub(crate) struct ManyWide<L: Lanes, A, B>(L::Long, PhantomData<(A, B)>);

impl<L: Lanes, F: Format> Many<L, F> {
    inlined! {
        pub(crate) fn new(steps: L) -> Self { Self(steps, PhantomData) }
        pub(crate) fn splat(lanes: L, number: Fixed<F>) -> Self { Self::new(lanes.splat(number.to_bits())) }
        pub(crate) fn get(&self, lane: usize) -> Fixed<F> { Fixed::from_bits(self.0.lanes()[lane]) }
        pub(crate) fn set(&mut self, lane: usize, number: Fixed<F>) -> () { self.0.lanes_mut()[lane] = number.to_bits() }
        pub(crate) fn min(self, other: Self) -> Self { Self::new(self.0.least(other.0)) }
        pub(crate) fn max(self, other: Self) -> Self { Self::new(self.0.greatest(other.0)) }
        pub(crate) fn at_most(self, limit: Fixed<F>) -> Self { self.min(Self::splat(self.0, limit)) }
        pub(crate) fn at_least(self, limit: Fixed<F>) -> Self { self.max(Self::splat(self.0, limit)) }
        /// To ±`limit`.
        pub(crate) fn clamped(self, limit: Fixed<F>) -> Self { self.at_least(-limit).at_most(limit) }
        /// The floor of this over 2ⁿ.
        pub(crate) fn halved(self, times: u32) -> Self { Self::new(self.0.shifted(times)) }
        pub(crate) fn if_positive<G: Format>(self, then: Many<L, G>, otherwise: Many<L, G>) -> Many<L, G> {
            Many::new(self.0.if_positive(then.0, otherwise.0))
        }
        pub(crate) fn wide<G: Format>(self, factor: Many<L, G>) -> ManyWide<L, F, G> {
            ManyWide(self.0.times(factor.0), PhantomData)
        }
        /// Clamped to what 16 bits hold.
        pub(crate) fn shortened(self) -> ManyShort<L, F> {
            ManyShort(self.clamped(Fixed::from_bits(i16::MAX.into())).0.shorten(), PhantomData)
        }
    }
}

impl<L: Lanes, F: Format> ManyShort<L, F> {
    inlined! {
        pub(crate) fn get(self) -> Many<L, F> { Many::new(L::lengthen(self.0)) }
    }
}

impl<L: Lanes, A: Format, B: Format> ManyWide<L, A, B> {
    inlined! {
        pub(crate) fn floor<C: Format>(self) -> Many<L, C> { Many::new(L::narrow(self.0, 0, A::U32 + B::U32 - C::U32)) }
        /// To the nearest, with ties upwards.
        pub(crate) fn round<C: Format>(self) -> Many<L, C> {
            let down = A::U32 + B::U32 - C::U32;
            Many::new(L::narrow(self.0, 1 << (down - 1), down))
        }
        /// A bit for each lane that is below zero.
        pub(crate) fn negatives(self) -> u32 { L::narrow(self.0, 0, 32).negatives() }
    }
}

impl<L: Lanes, F: Format> Vec3<Many<L, F>> {
    inlined! {
        pub(crate) fn set(&mut self, lane: usize, vector: Vec3<Fixed<F>>) -> () {
            self.x.set(lane, vector.x);
            self.y.set(lane, vector.y);
            self.z.set(lane, vector.z);
        }
        pub(crate) fn clamped(self, limit: Fixed<F>) -> Self {
            Self::new(self.x.clamped(limit), self.y.clamped(limit), self.z.clamped(limit))
        }
        pub(crate) fn wide_dot<G: Format>(self, other: Vec3<Many<L, G>>) -> ManyWide<L, F, G> {
            self.x.wide(other.x) + self.y.wide(other.y) + self.z.wide(other.z)
        }
        pub(crate) fn wide_times<G: Format>(self, factor: Many<L, G>) -> Vec3<ManyWide<L, F, G>> {
            Vec3::new(self.x.wide(factor), self.y.wide(factor), self.z.wide(factor))
        }
        pub(crate) fn cross<G: Format>(self, other: Vec3<Many<L, G>>) -> Self {
            Self::new(
                (self.y.wide(other.z) - self.z.wide(other.y)).floor(),
                (self.z.wide(other.x) - self.x.wide(other.z)).floor(),
                (self.x.wide(other.y) - self.y.wide(other.x)).floor(),
            )
        }
    }
}

impl<L: Lanes, A: Format, B: Format> Vec3<ManyWide<L, A, B>> {
    inlined! {
        pub(crate) fn round<C: Format>(self) -> Vec3<Many<L, C>> { Vec3::new(self.x.round(), self.y.round(), self.z.round()) }
    }
}

impl<L: Lanes, F: Format> Add for Many<L, F> {
    type Output = Self;
    inlined! { fn add(self, other: Self) -> Self { Self::new(self.0.plus(other.0)) } }
}

impl<L: Lanes, F: Format> Sub for Many<L, F> {
    type Output = Self;
    inlined! { fn sub(self, other: Self) -> Self { Self::new(self.0.minus(other.0)) } }
}

impl<L: Lanes, F: Format> Neg for Many<L, F> {
    type Output = Self;
    inlined! { fn neg(self) -> Self { Self::new(self.0.splat(0).minus(self.0)) } }
}

impl<L: Lanes, A, B> Add for ManyWide<L, A, B> {
    type Output = Self;
    inlined! { fn add(self, other: Self) -> Self { Self(L::long_plus(self.0, other.0), PhantomData) } }
}

impl<L: Lanes, A, B> Sub for ManyWide<L, A, B> {
    type Output = Self;
    inlined! { fn sub(self, other: Self) -> Self { Self(L::long_minus(self.0, other.0), PhantomData) } }
}
