//! The 32-bit maths agrees with 128-bit integers, to the accuracy that each function documents.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lockball::math::{Fixed, Format, Gain, Scalar, Unit, Vec3, atan2, sin_cos};

fuzz_target!(|words: [(i32, u8); 6]| {
    // Shifted, so that small numbers are as likely as large ones.
    let bits = words.map(|(word, shift)| word >> (shift % 32));
    check_format(bits.map(Scalar::from_bits));
    check_format(bits.map(Gain::from_bits));
    check_format(bits.map(Unit::from_bits));
    check_trigonometry(bits[0], bits[1]);
});

fn check_format<F: Format>([x, y, z, rest @ ..]: [Fixed<F>; 6]) {
    let (vector, others) = (Vec3::new(x, y, z), Vec3::from_array(rest.map(Fixed::to_bits)));
    check_products(vector, others.map(Scalar::from_bits));
    check_products(vector, others.map(Gain::from_bits));
    check_products(vector, others.map(Unit::from_bits));
    check_roots(vector);
    assert_eq!(x.to_string().parse(), Ok(x));
    assert_eq!(Fixed::from_f64(x.to_f64()), Some(x).filter(|_| x.to_bits() != i32::MIN));
}

fn wide<F: Format>(number: Fixed<F>) -> i128 {
    number.to_bits().into()
}

/// The nearest whole quotient, with ties away from zero.
fn nearest(dividend: i128, divisor: i128) -> i128 {
    (2 * dividend + dividend.signum() * divisor) / (2 * divisor)
}

/// A result out of range is the caller's mistake, so it is not asked for.
#[track_caller]
fn assert_exact<F: Format, const N: usize>(expected: [i128; N], work: impl FnOnce() -> [Fixed<F>; N]) {
    if expected.iter().all(|&steps| i32::try_from(steps).is_ok()) {
        assert_eq!(work().map(wide), expected);
    }
}

fn check_products<F: Format, G: Format>(left: Vec3<Fixed<F>>, right: Vec3<Fixed<G>>) {
    let (a, b, one) = (left.map(wide), right.map(wide), wide(Fixed::<G>::ONE));
    assert_exact([a.x + a.y], || [left.x + left.y]);
    assert_exact([a.x - a.y], || [left.x - left.y]);
    assert_exact([nearest(a.x * one, wide(Fixed::<F>::ONE))], || [left.x.convert::<G>()]);
    assert_exact([nearest(a.x * b.x, one)], || [left.x * right.x]);
    if b.x != 0 {
        assert_exact([a.x * one / b.x], || [left.x / right.x]);
    }
    // Only two squares of the most negative number pass 64 bits while the whole sum may still fit.
    if i64::try_from(a.x * b.x + a.y * b.y).is_ok() {
        assert_exact([nearest(a.x * b.x + a.y * b.y + a.z * b.z, one)], || [left.dot(right)]);
    }
    let cross = [a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x];
    assert_exact(cross.map(|part| nearest(part, one)), || left.cross(right).to_array());
}

fn check_roots<F: Format>(vector: Vec3<Fixed<F>>) {
    const FINE: i128 = 1 << 30;
    const BILLION: i128 = 1_000_000_000;
    let fine_root = |square: i128| (square * FINE * FINE).isqrt();
    let assert_root = |root: Fixed<F>, square: i128| {
        let exact = fine_root(square);
        assert!((wide(root) * FINE - exact).abs() <= FINE + 3 * exact / BILLION, "{root} for the root of {square}");
    };
    assert_root(vector.x.sqrt(), wide(vector.x).max(0) * wide(Fixed::<F>::ONE));

    let parts = vector.to_array().map(wide);
    let square: i128 = parts.iter().map(|part| part * part).sum();
    assert_eq!(vector.longer_than(vector.x), square > parts[0] * parts[0]);
    if square.isqrt() < i128::from(i32::MAX - 8) {
        assert_root(vector.length(), square);
    }
    let Some(direction) = vector.direction() else { return assert_eq!(square, 0) };
    for (share, part) in direction.to_array().into_iter().zip(parts) {
        let exact = part * FINE * FINE * wide(Unit::ONE) / fine_root(square);
        assert!(
            (wide(share) * FINE - exact).abs() <= 4 * FINE * wide(Unit::ONE) / BILLION,
            "{vector:?}: {direction:?}"
        );
    }
}

/// These have no exact integer form, but a double is a million times finer than their limits.
fn check_trigonometry(first: i32, second: i32) {
    let angle = Gain::from_bits(first);
    let (sine, cosine) = sin_cos(angle);
    assert!((sine.to_f64() - angle.to_f64().sin()).abs() <= 1e-8, "sine of {angle}");
    assert!((cosine.to_f64() - angle.to_f64().cos()).abs() <= 1e-8, "cosine of {angle}");
    let (y, x) = (Scalar::from_bits(first), Scalar::from_bits(second));
    assert!((atan2(y, x).to_f64() - y.to_f64().atan2(x.to_f64())).abs() <= 4e-7, "angle of ({x}, {y})");
}
