use super::*;
use crate::math::proved::{Gain, Scalar};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn rounding_finds_the_nearest_hundredth_and_is_odd(bits in bits()) {
        let number = Scalar::from_bits(bits / 4);
        assert_near(number.rounded_to::<100>(), (number.to_f64() * 100.0).round() / 100.0, 1e-5);
        assert_eq!((-number).rounded_to::<100>(), -number.rounded_to::<100>());
    }

    #[test]
    fn a_cut_keeps_a_decimal_that_is_already_short_and_drops_what_follows(steps in 0..60_000, rest in 0.0..0.99) {
        let grown = if steps == 0 { 0.0 } else { f64::from(steps) + 0.1 };
        for rest in [0.0, rest] {
            let speed = Scalar::from_f64((f64::from(steps) + rest) / 100.0).unwrap();
            let spin = Gain::from_f64((f64::from(steps) + rest) / 10_000.0).unwrap();
            assert_near(speed.cut_to::<100>(), grown / 100.0, 2e-5);
            assert_near((-spin).cut_to::<10_000>(), -grown / 10_000.0, 3e-7);
        }
    }
}

#[test]
fn a_half_of_a_hundredth_rounds_away_from_zero_all_over_the_world() {
    for eighths in (1..8 * 8192).step_by(2) {
        let half = Scalar::from_bits(eighths << 13);
        assert!(half.rounded_to::<100>() > half);
        assert_eq!((-half).rounded_to::<100>(), -half.rounded_to::<100>());
    }
}
