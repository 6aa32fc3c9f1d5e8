use super::*;
use crate::math::proved::{Scalar, Unit};

fn products_are_exact<F: Format, G: Format>(left: Vec3<i32>, right: Vec3<i32>) {
    let (a, b) = (left.map(i128::from), right.map(i128::from));
    let (left, right) = (left.map(Fixed::<F>::from_bits), right.map(Fixed::<G>::from_bits));
    let (rounded, floor) = (|exact| nearest(exact, one::<G>()), |exact: i128| exact.div_euclid(one::<G>()));
    let narrowed = |[x, y, z]: [i128; 3]| [rounded(x), rounded(y), floor(z)];
    let dot = a.x * b.x + a.y * b.y + a.z * b.z;
    assert_exact([floor(dot)], || [left.dot(right)]);
    assert_exact([rounded(dot)], || [left.public().dot(right.public()).proved()]);
    let cross = [a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x];
    assert_exact(narrowed(cross), || left.cross(right).to_array());
    assert_exact(cross.map(rounded), || left.public().cross(right.public()).proved().to_array());
    let scaled = a.to_array().map(|part| part * b.x);
    assert_exact(narrowed(scaled), || (left * right.x).to_array());
    assert_exact(scaled.map(rounded), || (left.public() * right.x.public()).proved().to_array());
    assert_exact(narrowed(b.to_array().map(|part| part * a.x)), || right.times(left.x).to_array());
}

fn length<F: Format>(vector: Vec3<Fixed<F>>) -> f64 {
    vector.to_array().iter().map(|part| part.to_f64().powi(2)).sum::<f64>().sqrt()
}

fn length_is_close<F: Format>(bits: Vec3<i32>) {
    // Halved, so that the length fits.
    let vector = bits.map(|part| Fixed::<F>::from_bits(part / 2));
    assert_near(vector.length(), length(vector), step::<F>() + 3e-9 * length(vector));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn products_are_rounded_once(left in vector_bits(), right in vector_bits()) {
        in_each_format!(products_are_exact(left, right));
    }

    #[test]
    fn a_length_is_within_a_step_and_three_parts_in_a_billion(bits in vector_bits()) {
        in_each_format!(length_is_close(bits));
    }

    #[test]
    fn a_direction_is_accurate_however_short_the_vector(bits in vector_bits()) {
        let vector = bits.map(Scalar::from_bits);
        prop_assert_eq!(vector.direction().is_none(), vector == Vec3::ZERO);
        if let Some(direction) = vector.direction() {
            direction.zip(vector, |share, part| assert_near(share, part.to_f64() / length(vector), 4e-9));
            prop_assert_eq!((-vector).direction(), Some(-direction));
        }
    }

    #[test]
    fn lengths_are_compared_exactly(bits in vector_bits()) {
        let square: i128 = bits.to_array().iter().map(|&part| i128::from(part).pow(2)).sum();
        for limit in (-1..=1).filter_map(|offset| i32::try_from((square.isqrt() + offset).max(0)).ok()) {
            let is_longer = bits.map(Scalar::from_bits).longer_than(Scalar::from_bits(limit));
            prop_assert_eq!(is_longer, square > i128::from(limit).pow(2));
        }
    }

    #[test]
    fn a_cap_shortens_only_what_is_too_long_and_keeps_its_direction(bits in vector_bits(), limit in 0_i16..16_000) {
        let vector = bits.map(Scalar::from_bits);
        let (clamped, limit) = (vector.clamped_length(Scalar::from_int(limit)), f64::from(limit));
        if length(vector) <= limit {
            prop_assert_eq!(clamped, vector);
        } else {
            clamped.zip(vector, |found, part| assert_near(found, part.to_f64() * limit / length(vector), 1e-4));
        }
    }

    #[test]
    fn nothing_is_left_along_a_normal_that_was_taken_out(bits in vector_bits(), turn in orientation()) {
        let normal: Vec3<Unit> = turn.axes().up;
        let across = bits.map(|part| Scalar::from_bits(part / 4)).across(normal);
        assert_near(across.dot(normal), 0.0, 2e-4);
    }
}
