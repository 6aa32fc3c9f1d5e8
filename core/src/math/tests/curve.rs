use std::vec::Vec;

use super::*;
use crate::math::{Curve, CurveError, Gain, Scalar};

fn curve() -> impl Strategy<Value = Curve> {
    prop::collection::btree_map(bits().prop_map(i32::abs), bits(), 1..=Curve::MAX_POINTS).prop_map(|points| {
        let points: Vec<_> = points.into_iter().map(|(x, y)| (Scalar::from_bits(x), Gain::from_bits(y))).collect();
        Curve::new(&points).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_curve_is_within_a_step_of_its_lines_and_flat_beyond_them(curve in curve(), input in bits()) {
        let input = Scalar::from_bits(input);
        let points: Vec<_> = curve.points().iter().map(|(x, y)| (x.to_f64(), y.to_f64())).collect();
        let rises = points.windows(2).map(|line| {
            let [(x0, y0), (x1, y1)] = [line[0], line[1]];
            (y1 - y0) * ((input.to_f64() - x0) / (x1 - x0)).clamp(0.0, 1.0)
        });
        assert_near(curve.at(input), points[0].1 + rises.sum::<f64>(), Gain::from_bits(1).to_f64());
    }

    #[test]
    fn a_curve_passes_exactly_through_its_points(curve in curve()) {
        prop_assert!(curve.points().iter().all(|&(input, output)| curve.at(input) == output));
    }
}

#[test]
fn points_that_make_no_curve_are_refused() {
    let through = |inputs: &[i16]| {
        Curve::new(&inputs.iter().map(|&input| (Scalar::from_int(input), Gain::ONE)).collect::<Vec<_>>())
    };
    assert_eq!(through(&[]), Err(CurveError::PointCount));
    assert_eq!(through(&[0, 1, 2, 3, 4, 5, 6]), Err(CurveError::PointCount));
    for inputs in [[-1, 0], [1, 1], [2, 1]] {
        assert_eq!(through(&inputs), Err(CurveError::Order));
    }
}
