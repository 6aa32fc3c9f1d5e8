use core::f64::consts::FRAC_PI_4;

use super::*;
use crate::math::proved::{Gain, Scalar, Unit, atan2, cosecant, sin_cos, small_sin_cos};

fn check_sin_cos(angle: Gain) {
    let (sine, cosine) = sin_cos(angle);
    assert_near(sine, angle.to_f64().sin(), 1e-8);
    assert_near(cosine, angle.to_f64().cos(), 1e-8);
    assert_eq!(sin_cos(-angle), (-sine, cosine));
}

fn check_atan2(y: i32, x: i32) {
    assert_near(atan2(Scalar::from_bits(y), Scalar::from_bits(x)), f64::from(y).atan2(f64::from(x)), 4e-7);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_cosecant_is_close_up_to_its_cap(cosine in prop_oneof![-1.0..1.0, -0.06..0.06_f64]) {
        let cosine = Unit::from_f64(cosine).unwrap();
        let expected = (1.0 / (1.0 - cosine.to_f64().powi(2)).sqrt()).min(16.0);
        assert_near(cosecant(cosine), expected, 3e-6 * expected);
    }

    #[test]
    fn a_steering_angle_has_a_close_sine_and_cosine(angle in prop_oneof![-1.0..1.0, Just(1.0), Just(0.55_f64)]) {
        let (sine, cosine) = small_sin_cos(Unit::from_f64(angle).unwrap());
        let bound = if angle.abs() <= 0.55 { 3e-7 } else { 3e-5 };
        assert_near(sine, angle.sin(), bound);
        assert_near(cosine, angle.cos(), bound);
    }

    #[test]
    fn sine_and_cosine_are_close_and_exactly_odd_and_even(bits in prop_oneof![bits(), -i32::MAX..=i32::MAX]) {
        check_sin_cos(Gain::from_bits(bits));
    }
}

/// The series are weakest where one hands over to the next.
#[test]
fn the_bounds_hold_at_the_seams() {
    for eighth in 0..=651 {
        let seam = Gain::from_f64(f64::from(eighth) * FRAC_PI_4).unwrap();
        (-3..=3).for_each(|offset| check_sin_cos(seam + Gain::from_bits(offset)));
    }
    for (rise, run) in [(5, 12), (12, 5), (1, 1), (0, 1), (1, 0)] {
        for offset in -300..=300 {
            check_atan2((rise << 22) + offset, run << 22);
            check_atan2((rise << 22) + offset, -run << 22);
        }
    }
}

#[test]
fn no_angle_is_exact() {
    assert_eq!(sin_cos(Gain::ZERO), (Unit::ZERO, Unit::ONE));
    assert_eq!(atan2(Scalar::ZERO, Scalar::ZERO), Gain::ZERO);
}
