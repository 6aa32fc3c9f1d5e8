//! The number formats at their edges, where compilers and processors are likeliest to disagree.
//!
//! A "tick" of these cases is one operand, tried against all the others.

use core::fmt::Write;

use super::checkpoints::{Trace, fold};
use super::dice::Dice;
use crate::input::Input;
use crate::math::proved::{Fixed, Format, Gain, Quat, Scalar, Unit, Vec3, atan2, sin_cos};

/// Zero, each power of two with its neighbours, and the largest number, in both signs. Ties in rounding are among
/// their products, and every shift and carry that a 32-bit processor emulates is crossed.
fn edges() -> impl Iterator<Item = i32> + Clone {
    let around_powers = (1..31).flat_map(|power| [-1, 0, 1].map(|offset| (1 << power) + offset));
    around_powers.chain([0, i32::MAX]).flat_map(|bits| [bits, -bits])
}

fn digest<F: Format>(start: u64, numbers: impl IntoIterator<Item = Fixed<F>>) -> u64 {
    numbers.into_iter().fold(start, |digest, number| fold(digest, number.to_bits().to_le_bytes()))
}

/// The product and the quotient, where they fit.
fn arithmetic<F: Format, G: Format>(left: Fixed<F>, right: Fixed<G>) -> impl Iterator<Item = Fixed<F>> {
    let [a, b, one] = [left.to_bits(), right.to_bits(), Fixed::<G>::ONE.to_bits()].map(|bits| i64::from(bits).abs());
    let limit = i64::from(i32::MAX);
    [(a * b <= limit * one).then(|| left.wide(right).round()), (a * one < limit * b).then(|| left / right)]
        .into_iter()
        .flatten()
}

pub(super) fn numbers(trace: &mut dyn Trace) -> Option<()> {
    for left in edges() {
        let (scalar, gain, unit) = (Scalar::from_bits(left), Gain::from_bits(left), Unit::from_bits(left));
        let mut sum = digest(0, [scalar.sqrt(), gain.convert(), unit.convert()]);
        sum = digest(sum, <[Unit; 2]>::from(sin_cos(gain)).into_iter().chain([unit.sqrt()]));
        for right in edges() {
            sum = digest(sum, arithmetic(scalar, Scalar::from_bits(right)));
            sum = digest(sum, arithmetic(gain, Gain::from_bits(right)));
            sum = digest(sum, arithmetic(unit, Unit::from_bits(right)));
            sum = digest(sum, [atan2(scalar, Scalar::from_bits(right))]);
        }
        trace.record(sum);
    }
    Some(())
}

pub(super) fn vectors(trace: &mut dyn Trace) -> Option<()> {
    let mut dice = Dice::new(b"vectors");
    let mut orientation = Quat::IDENTITY;
    for size in edges().map(|bits| bits.abs() / 2) {
        let mut vector = || Vec3::new((), (), ()).map(|()| Scalar::from_bits(dice.extreme(-size, size)));
        let (long, other) = (vector(), vector());
        let direction = other.direction().unwrap_or(Vec3::Z);
        orientation = orientation.turned(direction);
        let mut sum = digest(0, [long.length(), long.dot(direction)]);
        sum = digest(sum, direction.to_array().into_iter().chain(orientation.to_array()));
        for result in [long.cross(direction), orientation.axes().to_local(long), long.clamped_length(other.x.abs())] {
            sum = digest(sum, result.to_array());
        }
        trace.record(sum);
    }
    Some(())
}

/// The way in and out: text, and floats in hardware or in software.
#[allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "this checks the edge")]
pub(super) fn conversions(trace: &mut dyn Trace) -> Option<()> {
    for bits in edges() {
        let scalar = Scalar::from_bits(bits);
        let mut text = heapless::String::<32>::new();
        write!(text, "{scalar}").ok()?;
        let float = scalar.to_f64();
        let mut sum = fold(fold(0, &text), scalar.to_f32().to_bits().to_le_bytes());
        sum = digest(sum, [text.parse::<Scalar>().ok()?]);
        sum = digest(sum, [float, float / 2.0, float / 3.0, float * 2.0].into_iter().filter_map(Scalar::from_f64));
        sum = digest(sum, Quat::from_f64([float, 1.0, -0.3, float / 7.0])?.to_array());
        trace.record(fold(sum, Input::axis(float).to_le_bytes()));
    }
    Some(())
}
