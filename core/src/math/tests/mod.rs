//! Property tests of the maths against wide integers and floats. Each checks a bound that a doc comment states.

#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "floats are the oracle")]

mod curve;
mod decimal;
mod float;
mod number;
mod random;
mod rotation;
mod symmetric;
mod trig;
mod vector;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::overflow::Overflow;
use super::proved::{Fixed, Format, Quat, Vec3};

/// The same cases on every run.
pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// The bits of a number that has a negative. Small sizes are as likely as large, and powers of two are common.
fn bits() -> impl Strategy<Value = i32> + Clone {
    let any_size = (0..=i32::MAX, 0..32).prop_map(|(bits, shift)| bits >> shift);
    let near_power = (0..31, -1..=1).prop_map(|(power, offset): (i32, i32)| (1 << power) + offset);
    let size = prop_oneof![8 => any_size, 2 => near_power, 1 => i32::MAX - 3..=i32::MAX];
    (size, any::<bool>()).prop_map(|(size, is_negative)| if is_negative { -size } else { size })
}

/// Components of unlike sizes, or of like ones.
fn vector_bits() -> impl Strategy<Value = Vec3<i32>> {
    let alike = (prop::array::uniform3(-i32::MAX..=i32::MAX), 0..31);
    let alike = alike.prop_map(|(parts, shift)| parts.map(|part| part / (1 << shift)));
    prop_oneof![prop::array::uniform3(bits()), alike].prop_map(Vec3::from_array)
}

/// Any orientation.
pub(crate) fn orientation() -> impl Strategy<Value = Quat> {
    let part = prop_oneof![6 => -1.0..1.0, 1 => Just(0.0), 1 => Just(1.0)];
    prop::array::uniform4(part).prop_filter_map("zero has no direction", Quat::from_f64)
}

fn steps<F: Format, O: Overflow>(number: super::Fixed<F, O>) -> i128 {
    number.to_bits().into()
}

fn one<F: Format>() -> i128 {
    steps(Fixed::<F>::ONE)
}

/// The nearest whole quotient, with ties away from zero.
fn nearest(dividend: i128, divisor: i128) -> i128 {
    (2 * dividend + dividend.signum() * divisor) / (2 * divisor)
}

/// A result out of range is the caller's mistake, so it is not asked for.
#[track_caller]
fn assert_exact<F: Format, const N: usize>(expected: [i128; N], work: impl FnOnce() -> [Fixed<F>; N]) {
    if expected.iter().all(|&steps| i32::try_from(steps).is_ok()) {
        assert_eq!(work().map(steps), expected);
    }
}

#[track_caller]
fn assert_near<F: Format, O: Overflow>(found: super::Fixed<F, O>, expected: f64, bound: f64) {
    let error = (found.to_f64() - expected).abs();
    assert!(error <= bound, "{found} is {error:e} from {expected}, and the bound is {bound:e}");
}

fn step<F: Format>() -> f64 {
    Fixed::<F>::from_bits(1).to_f64()
}

/// Calls a generic check in each public format, or in each pair of them.
macro_rules! in_each_format {
    ($check:ident($first:expr)) => {{
        $check::<fixed::types::extra::U16>($first);
        $check::<fixed::types::extra::U22>($first);
        $check::<fixed::types::extra::U30>($first);
    }};
    ($check:ident($first:expr, $second:expr)) => {{
        in_each_format!($check::<U16>($first, $second));
        in_each_format!($check::<U22>($first, $second));
        in_each_format!($check::<U30>($first, $second));
    }};
    ($check:ident::<$left:ident>($first:expr, $second:expr)) => {{
        $check::<fixed::types::extra::$left, fixed::types::extra::U16>($first, $second);
        $check::<fixed::types::extra::$left, fixed::types::extra::U22>($first, $second);
        $check::<fixed::types::extra::$left, fixed::types::extra::U30>($first, $second);
    }};
}
use in_each_format;
