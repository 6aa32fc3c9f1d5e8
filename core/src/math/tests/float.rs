use super::*;
use crate::input::Input;
use crate::math::proved::{Scalar, Unit};

fn floats_round_to_nearest<F: Format>(bits: i32) {
    let number = Fixed::<F>::from_bits(bits / 2);
    for offset in [-0.49, 0.0, 0.49] {
        assert_eq!(Fixed::from_f64(number.to_f64() + offset * step::<F>()), Some(number));
    }
    let (size, above) = (number.abs(), number.abs() + Fixed::from_bits(1));
    let tie = size.to_f64() + step::<F>() / 2.0;
    assert_eq!([tie, -tie].map(Fixed::from_f64), [Some(above), Some(-above)]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_float_becomes_the_nearest_step_with_ties_away_from_zero(bits in bits()) {
        in_each_format!(floats_round_to_nearest(bits));
    }

    #[test]
    fn a_quaternion_of_any_size_is_normalised(quat in orientation(), exponent in -300..300) {
        let scaled = quat.to_array().map(|part| part.to_f64() * 10_f64.powi(exponent));
        for (found, part) in Quat::from_f64(scaled).unwrap().to_array().into_iter().zip(quat.to_array()) {
            assert_near(found, part.to_f64(), Unit::from_bits(1).to_f64());
        }
    }
}

#[test]
fn floats_that_do_not_fit_are_refused() {
    for value in [32_768.0, -32_768.0, 1e300, f64::INFINITY, f64::NAN] {
        assert_eq!(Scalar::from_f64(value), None, "{value}");
    }
    for parts in [[0.0; 4], [f64::NAN, 0.0, 0.0, 1.0], [f64::INFINITY, 0.0, 0.0, 1.0]] {
        assert_eq!(Quat::from_f64(parts), None, "{parts:?}");
    }
}

#[test]
fn an_axis_is_rounded_as_the_game_does() {
    let values = [-9.0, -1.0, -1.5 / 128.0, 0.0, 0.5, 1.0, 9.0, f64::NAN];
    assert_eq!(values.map(Input::axis), [-128, -128, -1, 0, 64, 127, 127, 0]);
}
