//! Every public operation of the maths against 128-bit integers, to the accuracy that each documents.
//!
//! A test and the `maths` fuzz target both run it. Angles have no exact form, but a double is far finer than their limits.

use glam::{DQuat, DVec3, DVec4};
use lockball::math::{
    Axes, Curve, Euler, Fixed, Format, Gain, Quat, Scalar, Unit, Vec3, Wide, WideScalar, atan2, sin_cos,
};

/// Makes an operand of any two numbers, so that ends of ranges, ties and small sizes are as likely as large ones.
pub(crate) fn operand(word: i32, shape: u8) -> i32 {
    let (shift, nudge) = (shape % 32, word % 3);
    match shape / 32 {
        0 => i32::MAX.wrapping_add(nudge),
        1 => 1_i32.wrapping_shl(shift.into()).wrapping_add(nudge),
        2 => (-1_i32).wrapping_shl(shift.into()).wrapping_add(nudge),
        3 => word,
        _ => word >> shift,
    }
}

/// Checks all operations on numbers with these bits.
pub(crate) fn check(bits: [i32; 9]) {
    check_format(bits.map(Scalar::from_bits));
    check_format(bits.map(Gain::from_bits));
    check_format(bits.map(Unit::from_bits));
    check_wide(bits);
    check_curve(bits);
    check_trigonometry(bits[0], bits[1]);
    check_angles(bits);
    check_quaternions(bits);
}

fn steps<F: Format>(number: Fixed<F>) -> i128 {
    number.to_bits().into()
}

fn one<F: Format>() -> i128 {
    steps(Fixed::<F>::ONE)
}

/// The nearest whole quotient, with ties away from zero.
fn nearest(dividend: i128, divisor: i128) -> i128 {
    (2 * dividend + dividend.signum() * divisor) / (2 * divisor)
}

fn saturated(exact: i128) -> i128 {
    exact.clamp(i32::MIN.into(), i32::MAX.into())
}

#[track_caller]
fn assert_saturates<F: Format, const N: usize>(exact: i128, found: [Fixed<F>; N]) {
    assert_eq!(found.map(steps), [saturated(exact); N]);
}

#[track_caller]
fn assert_forms<F: Format, const N: usize>(exact: i128, found: [Fixed<F>; N], checked: Option<Fixed<F>>) {
    assert_saturates(exact, found);
    assert_eq!(checked.map(steps), (saturated(exact) == exact).then_some(exact));
}

#[track_caller]
fn assert_vector<F: Format>(exact: Vec3<i128>, found: Vec3<Fixed<F>>) {
    assert_eq!(found.map(steps), exact.map(saturated));
}

#[track_caller]
fn assert_vector_forms<F: Format>(exact: Vec3<i128>, found: Vec3<Fixed<F>>, checked: Option<Vec3<Fixed<F>>>) {
    assert_vector(exact, found);
    assert_eq!(checked, (exact.map(saturated) == exact).then_some(found));
}

#[track_caller]
fn assert_wide<A: Format, B: Format>(exact: i128, found: Wide<A, B>) {
    assert_eq!(i128::from(found.to_bits()), exact.clamp(i64::MIN.into(), i64::MAX.into()));
}

/// Roots are compared this much finer than a step.
const FINE: i128 = 1 << 30;
const BILLION: i128 = 1_000_000_000;

fn fine_root(square: i128) -> i128 {
    (square * FINE * FINE).isqrt()
}

#[track_caller]
fn assert_root<F: Format>(square: i128, found: Fixed<F>) {
    let exact = fine_root(square.max(0)).min(i128::from(i32::MAX) * FINE);
    assert!((steps(found) * FINE - exact).abs() <= FINE + 3 * exact / BILLION, "{found} for the root of {square}");
}

fn dot(a: Vec3<i128>, b: Vec3<i128>) -> i128 {
    a.x * b.x + a.y * b.y + a.z * b.z
}

fn vectors<T: Copy>([a, b, c, d, e, f, g, h, i]: [T; 9]) -> [Vec3<T>; 3] {
    [Vec3::new(a, b, c), Vec3::new(d, e, f), Vec3::new(g, h, i)]
}

fn check_format<F: Format>(numbers: [Fixed<F>; 9]) {
    let [first, second, third] = vectors(numbers);
    let others = second.map(Fixed::to_bits);
    check_number(first.x);
    check_sums(first, second, Unit::from_bits(third.x.to_bits()));
    check_products(first, others.map(Scalar::from_bits));
    check_products(first, others.map(Gain::from_bits));
    check_products(first, others.map(Unit::from_bits));
    check_lengths(first, second);
    check_axes(third, vectors(numbers.map(|number| Unit::from_bits(number.to_bits()))));
}

fn check_number<F: Format>(x: Fixed<F>) {
    let (a, one) = (steps(x), one::<F>());
    assert_forms(-a, [-x], x.checked_neg());
    assert_forms(a.abs(), [x.abs()], x.checked_abs());
    assert_eq!((x.is_negative(), x.is_positive()), (a < 0, a > 0));
    assert_eq!(i128::from(x.to_int()), a.div_euclid(one));
    assert_saturates(a.div_euclid(one) * one, [x.floor()]);
    assert_saturates(-(-a).div_euclid(one) * one, [x.ceil()]);
    assert_saturates(nearest(a, one) * one, [x.round()]);
    assert_wide(a * a, x.squared());
    assert_root(a * one, x.sqrt());

    let whole = (a >> 16) as i16;
    assert_saturates(i128::from(whole) * one, [Fixed::<F>::from_int(whole), Vec3::from_ints(0, whole, 0).y]);
    assert_eq!((x.to_string().parse(), Fixed::lit(&x.to_string())), (Ok(x), x));
    assert_eq!((x.to_f64() * one as f64, x.to_f32()), (a as f64, (a as f64 / one as f64) as f32));
    assert_eq!(Fixed::from_f64(x.to_f64()), Some(x).filter(|&x| x != Fixed::MIN));
}

fn check_sums<F: Format>(left: Vec3<Fixed<F>>, right: Vec3<Fixed<F>>, fraction: Unit) {
    let (a, b, x, y) = (left.map(steps), right.map(steps), left.x, right.x);
    let (mut sums, mut differences) = ((x, left), (x, left));
    sums.0 += y;
    sums.1 += right;
    differences.0 -= y;
    differences.1 -= right;
    assert_eq!(x.cmp(&y), a.x.cmp(&b.x));
    assert_forms(a.x + b.x, [x + y, sums.0], x.checked_add(y));
    assert_forms(a.x - b.x, [x - y, differences.0], x.checked_sub(y));
    assert_vector_forms(a + b, left + right, left.checked_add(right));
    assert_vector_forms(a - b, left - right, left.checked_sub(right));
    assert_eq!((sums.1, differences.1), (left + right, left - right));
    assert_vector(-a, -left);

    let whole = steps(Unit::ONE);
    let between =
        (a.map(|part| part * whole) + (b - a).map(|part| part * steps(fraction))).map(|sum| nearest(sum, whole));
    assert_saturates(between.x, [x.lerp(y, fraction)]);
    assert_vector(between, left.lerp(right, fraction));
}

fn check_products<F: Format, G: Format>(left: Vec3<Fixed<F>>, right: Vec3<Fixed<G>>) {
    let (a, b, x, y) = (left.map(steps), right.map(steps), left.x, right.x);
    let (left_one, right_one) = (one::<F>(), one::<G>());
    assert_forms(nearest(a.x * right_one, left_one), [x.convert::<G>()], x.checked_convert());
    assert_forms(nearest(a.x * b.x, right_one), [x * y], x.checked_mul(y));
    if b.x == 0 {
        assert_saturates(a.x << 32, [x / y]);
        assert_eq!(x.checked_div(y), None);
    } else {
        assert_forms(a.x * right_one / b.x, [x / y], x.checked_div(y));
    }
    assert_wide(a.x * b.x, x.wide_mul(y));

    assert_vector_forms(a.map(|part| nearest(part * b.x, right_one)), left * y, left.checked_mul(y));
    assert_vector(a.map(|part| nearest(part * b.x, left_one)), left.times(y));
    let wide_dot = left.wide_dot(right);
    assert_wide(dot(a, b), wide_dot);
    assert_forms(nearest(dot(a, b), right_one), [left.dot(right), wide_dot.round()], wide_dot.checked_round());
    let cross = Vec3::new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    assert_vector(cross.map(|part| nearest(part, right_one)), left.cross(right));
}

fn check_lengths<F: Format>(vector: Vec3<Fixed<F>>, other: Vec3<Fixed<F>>) {
    let (a, b) = (vector.map(steps), other.map(steps));
    let square = dot(a, a);
    assert_wide(square, vector.length_squared());
    assert_root(square, vector.length());
    assert_root(dot(b - a, b - a), vector.distance(other));
    for limit in [vector.x, other.x] {
        assert_eq!(vector.longer_than(limit), steps(limit) < 0 || square > steps(limit).pow(2));
    }
    let Some(direction) = vector.direction() else { return assert_eq!(square, 0) };
    for (share, part) in direction.to_array().into_iter().zip(a.to_array()) {
        let exact = part * FINE * FINE * steps(Unit::ONE) / fine_root(square);
        assert!(
            (steps(share) * FINE - exact).abs() <= 4 * FINE * steps(Unit::ONE) / BILLION,
            "{vector:?}: {direction:?}"
        );
    }
}

/// The axes' fields are public, so they can be any vectors.
fn check_axes<F: Format>(vector: Vec3<Fixed<F>>, [forward, right, up]: [Vec3<Unit>; 3]) {
    let (axes, v, whole) = (Axes { forward, right, up }, vector.map(steps), steps(Unit::ONE));
    let [f, r, u] = [forward, right, up].map(|axis| axis.map(steps));
    assert_vector(Vec3::new(f, r, u).map(|axis| nearest(dot(v, axis), whole)), axes.to_local(vector));
    let sum = f.map(|part| part * v.x) + r.map(|part| part * v.y) + u.map(|part| part * v.z);
    assert_vector(sum.map(|part| nearest(part, whole)), axes.to_world(vector));
}

fn check_wide(bits: [i32; 9]) {
    let [x, y] =
        [0, 2].map(|at| WideScalar::from_bits(i64::from(bits[at]) << 32 | i64::from(bits[at + 1].cast_unsigned())));
    let [a, b] = [x, y].map(|wide| i128::from(wide.to_bits()));
    let mut sum = x;
    sum += y;
    assert_wide(a + b, x + y);
    assert_wide(a + b, sum);
    assert_wide(a - b, x - y);
    assert_wide(-a, -x);
    assert_eq!((x.cmp(&y), x.is_negative()), (a.cmp(&b), a < 0));
    assert_forms(nearest(a, 1 << 16), [x.round() as Scalar], x.checked_round());
    assert_forms(nearest(a, 1 << 2), [x.round() as Unit], x.checked_round());
    assert_root(a, x.sqrt());
}

fn check_curve([x0, y0, x1, y1, input, ..]: [i32; 9]) {
    let curve = Curve::new(&[(x0, y0), (x1, y1)].map(|(x, y)| (Scalar::from_bits(x), Gain::from_bits(y))));
    let Ok(curve) = curve else { return assert!(x0 < 0 || x1 <= x0) };
    let [x0, y0, x1, y1, x] = [x0, y0, x1, y1, input].map(i128::from);
    assert_saturates(y0 + (y1 - y0) * (x.clamp(x0, x1) - x0) / (x1 - x0), [curve.at(Scalar::from_bits(input))]);
}

fn check_trigonometry(first: i32, second: i32) {
    let angle = Gain::from_bits(first);
    let (sine, cosine) = sin_cos(angle);
    assert!((sine.to_f64() - angle.to_f64().sin()).abs() <= 1e-8, "sine of {angle}");
    assert!((cosine.to_f64() - angle.to_f64().cos()).abs() <= 1e-8, "cosine of {angle}");
    let (y, x) = (Scalar::from_bits(first), Scalar::from_bits(second));
    assert!((atan2(y, x).to_f64() - y.to_f64().atan2(x.to_f64())).abs() <= 4e-7, "angle of ({x}, {y})");
}

fn float(quat: Quat) -> DQuat {
    DQuat::from_array(quat.to_array().map(Unit::to_f64))
}

fn float_vector<F: Format>(vector: Vec3<Fixed<F>>) -> DVec3 {
    vector.map(Fixed::to_f64).to_array().into()
}

fn float_euler(Euler { yaw, pitch, roll }: Euler) -> DQuat {
    DQuat::from_rotation_z(yaw.to_f64())
        * DQuat::from_rotation_y(-pitch.to_f64())
        * DQuat::from_rotation_x(-roll.to_f64())
}

/// A quaternion and its negative are one orientation.
fn is_near(found: DQuat, exact: DQuat, bound: f64) -> bool {
    found.abs_diff_eq(exact, bound) || found.abs_diff_eq(-exact, bound)
}

#[track_caller]
fn assert_turn(exact: DQuat, found: Quat, bound: f64) {
    assert!(is_near(float(found), exact, bound), "{found:?} for {exact}");
}

fn check_angles(bits: [i32; 9]) {
    let [yaw, pitch, roll, ..] = bits.map(Gain::from_bits);
    let axis = vectors(bits.map(Scalar::from_bits))[1];
    let exact =
        float_vector(axis).try_normalize().map_or(DQuat::IDENTITY, |axis| DQuat::from_axis_angle(axis, yaw.to_f64()));
    assert_turn(exact, Quat::from_axis_angle(axis, yaw), 2e-7);
    assert_turn(DQuat::from_rotation_z(yaw.to_f64()), Quat::from_yaw(yaw), 2e-7);
    let upright = Gain::PI / Gain::from_int(2);
    for pitch in [pitch, pitch + upright, pitch - upright] {
        let euler = Euler { yaw, pitch, roll };
        assert_turn(float_euler(euler), Quat::from_euler(euler), 4e-7);
        check_to_euler(Quat::from_euler(euler));
    }
}

fn check_to_euler(quat: Quat) {
    let euler = quat.to_euler();
    assert!(is_near(float_euler(euler), float(quat).normalize(), 4e-6), "{euler:?} for {quat:?}");
    assert!(
        euler.yaw.abs().max(euler.roll.abs()) <= Gain::PI
            && euler.pitch.abs() <= Gain::PI / Gain::from_int(2) + Gain::from_bits(1)
    );
}

fn check_quaternions([a, b, c, d, e, f, g, h, last]: [i32; 9]) {
    let raw = [a, b, c, d].map(Unit::from_bits);
    let length = DQuat::from_array(raw.map(Unit::to_f64)).length();
    assert!(
        Quat::from_array(raw).is_some() == ((length - 1.0).abs() < 1e-4) || ((length - 1.0).abs() - 1e-4).abs() < 1e-9
    );

    let normalised = |parts: [i32; 4]| {
        let quat = Quat::from_f64(parts.map(f64::from)).unwrap_or_default();
        let exact = DVec4::from_array(parts.map(f64::from)).normalize_or(DVec4::W);
        assert_turn(DQuat::from_array(exact.to_array()), quat, 1e-9);
        // As far from a length of 1 as is allowed.
        let scale = Unit::ONE + Unit::lit("0.000049") * Unit::from_bits(last);
        Quat::from_array(quat.to_array().map(|part| part * scale)).unwrap()
    };
    let (start, end, fraction) = (normalised([a, b, c, d]), normalised([e, f, g, h]), Unit::from_bits(last));
    let (p, q) = (float(start), float(end));
    assert_turn((p * q).normalize(), start * end, 1e-7);
    assert_turn(p.conjugate(), start.inverse(), 0.0);
    assert_turn(DQuat::from_xyzw(0.0, 0.0, 1.0, 0.0) * p, start.half_turned(), 0.0);
    let Axes { forward, right, up } = start.axes();
    for (axis, local) in [(forward, DVec3::X), (right, DVec3::Y), (up, DVec3::Z)] {
        let exact = (p * DQuat::from_array(local.extend(0.0).to_array()) * p.conjugate()).xyz();
        assert!(float_vector(axis).abs_diff_eq(exact, 0.50001 * Unit::from_bits(1).to_f64()));
    }
    check_to_euler(start);

    // Where the two are half a turn apart, either way round is as short.
    let (p, turn) = (p.normalize(), p.conjugate() * q);
    let along = |turn: DQuat| {
        let angle = 2.0 * turn.xyz().length().atan2(turn.w) * fraction.to_f64();
        p * DQuat::from_scaled_axis(turn.xyz().normalize_or_zero() * angle)
    };
    let found = float(start.slerp(end, fraction));
    let is_way = |turn: DQuat| turn.w > -1e-8 && is_near(found, along(turn), 2e-6);
    assert!(is_way(turn) || is_way(-turn), "{found} from {start:?} to {end:?} at {fraction}");

    // Only deserialising gives a quaternion of any length.
    let stored: Quat = postcard::from_bytes([a, b, c, d].map(i32::to_le_bytes).as_flattened()).unwrap();
    let results = |quat: Quat| {
        (quat * end, quat.inverse(), quat.half_turned(), quat.axes(), quat.to_euler(), end.slerp(quat, fraction))
    };
    assert_eq!(results(stored), results(Quat::from_array(raw).unwrap_or_default()));
}
