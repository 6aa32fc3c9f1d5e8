//! The three formats of number. A call that takes `i32`s works on any of them, since its bits do not depend on which.

use lockball_core::math::{Gain, Scalar, Unit, atan2, sin_cos};

/// The bits of a Q16.16 number, within ±32,768: lengths and speeds. The maths saturates, and takes any bits.
pub type LockballScalar = i32;
/// The bits of a Q10.22 number, within ±512: angles in rad, spins, and factors above 1.
pub type LockballGain = i32;
/// The bits of a Q2.30 number, within ±2: directions and fractions.
pub type LockballUnit = i32;

/// 1 as a `LockballScalar`.
pub const LOCKBALL_SCALAR_ONE: i32 = 65536;
/// 1 as a `LockballGain`.
pub const LOCKBALL_GAIN_ONE: i32 = 4194304;
/// 1 as a `LockballUnit`.
pub const LOCKBALL_UNIT_ONE: i32 = 1073741824;
/// Pi as a `LockballGain`.
pub const LOCKBALL_PI: i32 = 13176795;

const _: () = assert!(
    LOCKBALL_SCALAR_ONE == Scalar::ONE.to_bits()
        && LOCKBALL_GAIN_ONE == Gain::ONE.to_bits()
        && LOCKBALL_UNIT_ONE == Unit::ONE.to_bits()
        && LOCKBALL_PI == Gain::PI.to_bits()
);

/// A whole number.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_from_int(whole: i32) -> LockballScalar {
    whole.saturating_mul(LOCKBALL_SCALAR_ONE)
}

/// The greatest whole number that is not above `a`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_to_int(a: LockballScalar) -> i32 {
    Scalar::from_bits(a).to_int()
}

/// The nearest whole number, with ties away from zero.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_round(a: LockballScalar) -> LockballScalar {
    Scalar::from_bits(a).round().to_bits()
}

/// The quotient of two integers, or of two numbers of one format, cut towards zero.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_scalar_ratio(numerator: i32, denominator: i32) -> LockballScalar {
    lockball_div(numerator, denominator)
}

/// The quotient of two integers, or of two numbers of one format, cut towards zero.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_gain_ratio(numerator: i32, denominator: i32) -> LockballGain {
    lockball_div_gain(numerator, denominator)
}

/// The quotient of two integers, or of two numbers of one format, cut towards zero.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_unit_ratio(numerator: i32, denominator: i32) -> LockballUnit {
    lockball_div_unit(numerator, denominator)
}

/// `a + b`, in any one format.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_add(a: i32, b: i32) -> i32 {
    (Scalar::from_bits(a) + Scalar::from_bits(b)).to_bits()
}

/// `a - b`, in any one format.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_sub(a: i32, b: i32) -> i32 {
    (Scalar::from_bits(a) - Scalar::from_bits(b)).to_bits()
}

/// `a` without its sign, in any format.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_abs(a: i32) -> i32 {
    Scalar::from_bits(a).abs().to_bits()
}

/// `a * b` in the format of `a`, to the nearest step, with ties away from zero.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_mul(a: i32, b: LockballScalar) -> i32 {
    (Scalar::from_bits(a) * Scalar::from_bits(b)).to_bits()
}

/// `a * b` in the format of `a`, to the nearest step, with ties away from zero.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_mul_gain(a: i32, b: LockballGain) -> i32 {
    (Scalar::from_bits(a) * Gain::from_bits(b)).to_bits()
}

/// `a * b` in the format of `a`, to the nearest step, with ties away from zero.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_mul_unit(a: i32, b: LockballUnit) -> i32 {
    (Scalar::from_bits(a) * Unit::from_bits(b)).to_bits()
}

/// `a / b` in the format of `a`, cut towards zero. Dividing by zero saturates, but 0 / 0 is 0.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_div(a: i32, b: LockballScalar) -> i32 {
    (Scalar::from_bits(a) / Scalar::from_bits(b)).to_bits()
}

/// `a / b` in the format of `a`, cut towards zero. Dividing by zero saturates, but 0 / 0 is 0.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_div_gain(a: i32, b: LockballGain) -> i32 {
    (Scalar::from_bits(a) / Gain::from_bits(b)).to_bits()
}

/// `a / b` in the format of `a`, cut towards zero. Dividing by zero saturates, but 0 / 0 is 0.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_div_unit(a: i32, b: LockballUnit) -> i32 {
    (Scalar::from_bits(a) / Unit::from_bits(b)).to_bits()
}

/// The number `fraction` of the way from `a` to `b`, in any one format.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_lerp(a: i32, b: i32, fraction: LockballUnit) -> i32 {
    Scalar::from_bits(a).lerp(Scalar::from_bits(b), Unit::from_bits(fraction)).to_bits()
}

/// The square root, which is zero for a negative number.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_sqrt(a: LockballScalar) -> LockballScalar {
    Scalar::from_bits(a).sqrt().to_bits()
}

/// The sine of an angle in rad.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_sin(angle: LockballGain) -> LockballUnit {
    sin_cos(Gain::from_bits(angle)).0.to_bits()
}

/// The cosine of an angle in rad.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_cos(angle: LockballGain) -> LockballUnit {
    sin_cos(Gain::from_bits(angle)).1.to_bits()
}

/// The angle of (x, y) from +x towards +y, in rad from -pi to pi. The two have any one format.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_atan2(y: i32, x: i32) -> LockballGain {
    atan2(Scalar::from_bits(y), Scalar::from_bits(x)).to_bits()
}

/// The nearest `LockballGain`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_scalar_to_gain(a: LockballScalar) -> LockballGain {
    let converted: Gain = Scalar::from_bits(a).convert();
    converted.to_bits()
}

/// The nearest `LockballUnit`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_scalar_to_unit(a: LockballScalar) -> LockballUnit {
    let converted: Unit = Scalar::from_bits(a).convert();
    converted.to_bits()
}

/// The nearest `LockballScalar`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_gain_to_scalar(a: LockballGain) -> LockballScalar {
    let converted: Scalar = Gain::from_bits(a).convert();
    converted.to_bits()
}

/// The nearest `LockballUnit`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_gain_to_unit(a: LockballGain) -> LockballUnit {
    let converted: Unit = Gain::from_bits(a).convert();
    converted.to_bits()
}

/// The nearest `LockballScalar`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_unit_to_scalar(a: LockballUnit) -> LockballScalar {
    let converted: Scalar = Unit::from_bits(a).convert();
    converted.to_bits()
}

/// The nearest `LockballGain`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_unit_to_gain(a: LockballUnit) -> LockballGain {
    let converted: Gain = Unit::from_bits(a).convert();
    converted.to_bits()
}

/// The nearest float, for drawing.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_scalar_to_float(a: LockballScalar) -> f32 {
    Scalar::from_bits(a).to_f32()
}

/// The nearest float, for drawing.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_gain_to_float(a: LockballGain) -> f32 {
    Gain::from_bits(a).to_f32()
}

/// The nearest float, for drawing.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_unit_to_float(a: LockballUnit) -> f32 {
    Unit::from_bits(a).to_f32()
}
