use super::*;
use crate::math::proved::{Gain, Scalar, Symmetric, Unit};

type Matrix = [[f64; 3]; 3];

/// A matrix with any axes and eigenvalues from 1 to 20, often at those ends.
fn matrix() -> impl Strategy<Value = Symmetric<Gain>> {
    let eigenvalue = prop_oneof![2 => 1.0..20.0, 1 => Just(1.0), 1 => Just(20.0)];
    (orientation(), prop::array::uniform3(eigenvalue)).prop_map(|(turn, eigenvalues)| {
        let axes = turn.axes().to_array().map(|axis| axis.to_array().map(Unit::to_f64));
        let entry = |(row, column): (usize, usize)| {
            let terms = axes.iter().zip(eigenvalues).map(|(axis, value)| axis[row] * value * axis[column]);
            Gain::from_f64(terms.sum()).unwrap()
        };
        Symmetric {
            diagonal: Vec3::new((0, 0), (1, 1), (2, 2)).map(entry),
            off_diagonal: Vec3::new((1, 2), (2, 0), (0, 1)).map(entry),
        }
    })
}

fn floats<F: Format>(matrix: &Symmetric<Fixed<F>>) -> Matrix {
    let [[xx, yy, zz], [yz, zx, xy]] = [matrix.diagonal, matrix.off_diagonal].map(|v| v.map(Fixed::to_f64).to_array());
    [[xx, xy, zx], [xy, yy, yz], [zx, yz, zz]]
}

/// By elimination, where the code under test uses cofactors.
fn solve(matrix: Matrix, right_side: [f64; 3]) -> [f64; 3] {
    let mut rows: [[f64; 4]; 3] = core::array::from_fn(|i| [matrix[i][0], matrix[i][1], matrix[i][2], right_side[i]]);
    for pivot in 0..3 {
        let unit_row = rows[pivot].map(|entry| entry / rows[pivot][pivot]);
        rows = rows.map(|row| core::array::from_fn(|column| row[column] - row[pivot] * unit_row[column]));
        rows[pivot] = unit_row;
    }
    rows.map(|row| row[3])
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_entry_of_the_inverse_is_within_two_millionths(matrix in matrix()) {
        for (column, found) in floats(&matrix.inverse()).into_iter().enumerate() {
            let expected = solve(floats(&matrix), core::array::from_fn(|row| f64::from(row == column)));
            prop_assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 2e-6), "{found:?} {expected:?}");
        }
    }

    #[test]
    fn a_solve_is_as_close_as_the_inverse_allows(matrix in matrix(), speeds in prop::array::uniform3(-12_000_i16..12_000)) {
        let found: Vec3 = matrix.inverse().wide_apply(Vec3::from_array(speeds).map(Scalar::from_int)).round();
        let bound = 1e-5 + 2e-6 * speeds.iter().map(|&speed| f64::from(speed.abs())).sum::<f64>();
        let expected = Vec3::from_array(solve(floats(&matrix), speeds.map(f64::from)));
        found.zip(expected, |found, expected| assert_near(found, expected, bound));
    }
}
