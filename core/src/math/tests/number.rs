use std::string::ToString;

use super::*;
use crate::math::proved::{Gain, Scalar, TICK, Unit};

fn product_is_nearest_or_floor<F: Format, G: Format>(a: i32, b: i32) {
    let (left, right) = (Fixed::<F>::from_bits(a), Fixed::<G>::from_bits(b));
    let exact = steps(left) * steps(right);
    let product = nearest(exact, one::<G>());
    let rounded = || [left.wide(right), (-left).wide(right), left.wide(-right)].map(|product| product.round::<F>());
    assert_exact([product, -product, -product], rounded);
    assert_exact([product], || [(left.public() * right.public()).proved()]);
    assert_exact([product.clamp(-1000, 1000)], || [left.wide(right).round_clamped(Fixed::<F>::from_bits(1000))]);
    assert_exact([exact.div_euclid(one::<G>())], || [left * right]);
}

fn quotient_is_cut<F: Format, G: Format>(a: i32, b: i32) {
    let (left, right) = (Fixed::<F>::from_bits(a), Fixed::<G>::from_bits(b));
    let quotient = steps(left) * one::<G>() / steps(right);
    assert_exact([quotient, -quotient], || [left / right, -left / right]);
    assert_exact([steps(left)], || [left.wide(right).over(right)]);
    assert_exact([quotient], || [left.over::<G>(Fixed::from_bits(b))]);
    assert_exact([quotient.clamp(-1000, 1000)], || [left.div_clamped(right, Fixed::from_bits(1000))]);
    assert_exact([one::<F>() * one::<G>() / steps(right)], || [right.reciprocal::<F>()]);
}

fn conversion_is_nearest<F: Format, G: Format>(a: i32, b: i32) {
    for number in [a, b].map(Fixed::<F>::from_bits) {
        assert_exact([nearest(steps(number) * one::<G>(), one::<F>())], || [number.convert::<G>()]);
    }
}

fn root_is_close<F: Format>(bits: i32) {
    let number = Fixed::<F>::from_bits(bits);
    let root = number.to_f64().max(0.0).sqrt();
    assert_near(number.sqrt(), root, step::<F>() + 3e-9 * root);
}

fn text_reads_back<F: Format>(bits: i32) {
    let number = Fixed::<F>::from_bits(bits);
    let text = number.to_string();
    assert_eq!(text.parse(), Ok(number));
    assert_near(number, text.parse().unwrap(), step::<F>() / 2.0);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_product_is_the_nearest_step_whatever_its_sign_except_that_the_physics_takes_the_floor(a in bits(), b in bits()) {
        in_each_format!(product_is_nearest_or_floor(a, b));
    }

    #[test]
    fn a_quotient_is_cut_towards_zero(a in bits(), b in bits().prop_filter("a divisor", |&b| b != 0)) {
        in_each_format!(quotient_is_cut(a, b));
    }

    #[test]
    fn a_change_of_format_gives_the_nearest_step(a in bits(), b in bits()) {
        in_each_format!(conversion_is_nearest(a, b));
    }

    #[test]
    fn a_root_is_within_a_step_and_three_parts_in_a_billion(bits in bits()) {
        in_each_format!(root_is_close(bits));
    }

    #[test]
    fn text_gives_the_same_number_back(bits in bits()) {
        in_each_format!(text_reads_back(bits));
    }

    #[test]
    fn the_bytes_are_the_bits_in_little_endian_order(bits in bits()) {
        let mut buffer = [0; 8];
        let bytes = postcard::to_slice(&Gain::from_bits(bits), &mut buffer).unwrap();
        prop_assert_eq!(&*bytes, &bits.to_le_bytes());
        prop_assert_eq!(postcard::from_bytes(bytes), Ok(Gain::from_bits(bits)));
    }
}

#[test]
fn ties_round_away_from_zero() {
    let halved = [-3, -1, 1, 3].map(|bits| (Scalar::from_bits(bits).public() * Unit::lit("0.5").public()).to_bits());
    assert_eq!(halved, [-2, -1, 1, 2]);
}

#[test]
fn a_rate_becomes_the_nearest_amount_per_tick() {
    assert_near(TICK, 1.0 / 120.0, step::<fixed::types::extra::U30>() / 2.0);
    assert_near(Scalar::per_tick("-650"), -650.0 / 120.0, step::<fixed::types::extra::U16>() / 2.0);
}

#[test]
fn text_that_is_out_of_range_or_no_number_is_refused() {
    for text in ["32768", "-32768.1", "", "1,5", "NaN", "inf"] {
        assert!(text.parse::<Scalar>().is_err(), "{text:?}");
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "fixed-point overflow")]
fn a_product_out_of_range_is_caught_under_debug_assertions() {
    let _ = Scalar::from_int(6000) * Scalar::from_int(6000);
}

#[test]
fn every_fraction_of_a_scalar_has_a_text_of_its_own() {
    (-(1 << 16)..=0).for_each(text_reads_back::<fixed::types::extra::U16>);
}

#[test]
fn text_is_as_short_as_it_can_be_and_obeys_the_format() {
    let [tenth, least] = [Scalar::lit("62.1"), Scalar::from_bits(i32::MIN)];
    let text = std::format!("{tenth} {} {least} {tenth:>6} {tenth:.3} {:+}", tenth - Scalar::from_bits(1), Unit::ONE);
    assert_eq!(text, "62.1 62.09999 -32768   62.1 62.100 +1");
}
