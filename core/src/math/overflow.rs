//! The steps from 64 bits back to 32, and what becomes of a result that does not fit.

use core::fmt::Debug;
use core::hash::Hash;

/// What a number does with a result that does not fit. It is part of the type, so it costs nothing at run time.
pub trait Overflow: Copy + Debug + Default + Ord + Hash {
    /// Whether such a result becomes the nearest number that does fit.
    const SATURATES: bool;
}

/// For every number that a user meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Saturating;

/// For the physics, whose ranges rule overflow out. Debug builds assert that, and release builds do not look.
///
/// It is private to the crate, so the `private_interfaces` lint finds a public item that hands out such a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Proved;

impl Overflow for Saturating {
    const SATURATES: bool = true;
}

impl Overflow for Proved {
    const SATURATES: bool = false;
}

/// `value / 2^shift` to the nearest integer, with ties away from zero.
#[apply(hottest)]
pub(super) const fn round_shift(value: i64, shift: u32) -> i64 {
    if shift == 0 {
        return value;
    }
    let half = 1 << (shift - 1);
    // The two agree for all that can be rounded. On x86-64 the first becomes a carry, and elsewhere the second is shorter.
    if cfg!(target_arch = "x86_64") {
        (value + (half - 1) + ((value as u64) < i64::MAX as u64) as i64) >> shift
    } else {
        (value + half + (value >> 63)) >> shift
    }
}

#[inline]
pub(super) const fn narrow<O: Overflow>(value: i64) -> i32 {
    if O::SATURATES && value as i32 as i64 != value {
        return if value < 0 { i32::MIN } else { i32::MAX };
    }
    debug_assert!(value as i32 as i64 == value, "fixed-point overflow");
    value as i32
}

/// The quotient, cut towards zero.
#[apply(hottest)]
pub(super) const fn divide<O: Overflow>(dividend: i64, divisor: i32) -> i64 {
    #[cold]
    const fn by_any<O: Overflow>(dividend: i64, divisor: i32) -> i64 {
        debug_assert!(O::SATURATES || divisor != 0, "division by zero");
        match divisor {
            0 if O::SATURATES => dividend.signum() * i64::MAX,
            0 => 0,
            _ => dividend.wrapping_div(divisor as i64),
        }
    }
    match divisor {
        ..=0 => by_any::<O>(dividend, divisor),
        _ if cfg!(any(target_arch = "arm", target_arch = "riscv32")) => {
            super::long_division::quotient(dividend, divisor)
        }
        _ => dividend / divisor as i64,
    }
}
