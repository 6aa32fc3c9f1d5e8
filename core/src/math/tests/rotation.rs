use super::*;
use crate::math::proved::{Gain, Scalar, Unit};

/// The Hamilton product of two `[x, y, z, w]`.
fn product([x, y, z, w]: [f64; 4], [a, b, c, d]: [f64; 4]) -> [f64; 4] {
    [
        w * a + x * d + y * c - z * b,
        w * b - x * c + y * d + z * a,
        w * c + x * b - y * a + z * d,
        w * d - x * a - y * b - z * c,
    ]
}

fn floats(quat: Quat) -> [f64; 4] {
    quat.to_array().map(Unit::to_f64)
}

/// `q · v · q*`, which owes nothing to the matrix formula.
fn rotated(quat: Quat, vector: Vec3<f64>) -> Vec3<f64> {
    let [x, y, z, w] = floats(quat);
    let [x, y, z, _] = product(product([x, y, z, w], [vector.x, vector.y, vector.z, 0.0]), [-x, -y, -z, w]);
    Vec3::new(x, y, z)
}

fn half_turned<F: Format>(vector: Vec3<Fixed<F>>) -> Vec3<Fixed<F>> {
    Vec3::new(-vector.x, -vector.y, vector.z)
}

/// A turn about any axis by up to `greatest` rad, often by just that.
fn turn(greatest: f64) -> impl Strategy<Value = Vec3<Unit>> {
    (orientation(), prop_oneof![0.0..greatest, Just(greatest)])
        .prop_map(|(axis, angle)| axis.axes().up * Unit::from_f64(angle).unwrap())
}

fn check_turn(start: Quat, turn: Vec3<Unit>, bound: f64) {
    let [x, y, z] = turn.to_array().map(Unit::to_f64);
    let angle = (x * x + y * y + z * z).sqrt().max(f64::MIN_POSITIVE);
    let scale = (angle / 2.0).sin() / angle;
    let expected = product([x * scale, y * scale, z * scale, (angle / 2.0).cos()], floats(start));
    for (found, expected) in start.turned(turn).to_array().into_iter().zip(expected) {
        assert_near(found, expected, bound);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_axes_are_within_half_a_step(quat in orientation()) {
        let bound = 0.50001 * Unit::from_bits(1).to_f64();
        for (axis, local) in quat.axes().to_array().into_iter().zip([Vec3::X, Vec3::Y, Vec3::Z]) {
            axis.zip(rotated(quat, local.map(Unit::to_f64)), |found, expected| assert_near(found, expected, bound));
        }
    }

    #[test]
    fn a_vector_goes_to_the_world_and_back(quat in orientation(), bits in vector_bits()) {
        let local = bits.map(|part| Scalar::from_bits(part / 4));
        let world = quat.axes().to_world(local);
        world.zip(rotated(quat, local.map(Scalar::to_f64)), |found, expected| assert_near(found, expected, 3e-5));
        quat.axes().to_local(world).zip(local, |found, part| assert_near(found, part.to_f64(), 1e-4));
    }

    #[test]
    fn a_small_turn_is_within_a_hundred_millionth(start in orientation(), turn in turn(0.1)) {
        check_turn(start, turn, 1e-8);
    }

    #[test]
    fn the_largest_turn_is_within_a_ten_thousandth(start in orientation(), turn in turn(1.2)) {
        check_turn(start, turn, 1e-4);
    }

    #[test]
    fn half_a_turn_of_the_world_changes_no_rounding(start in orientation(), turn in turn(1.2)) {
        prop_assert_eq!(start.half_turned().axes().to_array(), start.axes().to_array().map(half_turned));
        prop_assert_eq!(start.half_turned().turned(half_turned(turn)), start.turned(turn).half_turned());
    }

    #[test]
    fn with_no_turn_a_heading_comes_to_rest(heading in -7.0..7.0_f64) {
        let start = Quat::from_yaw(Gain::from_f64(heading).unwrap());
        let settled = (0..4).fold(start, |quat, _| quat.turned(Vec3::ZERO));
        prop_assert_eq!(settled.turned(Vec3::ZERO), settled);
    }

    #[test]
    fn a_heading_points_the_nose(heading in -7.0..7.0_f64) {
        let axes = Quat::from_yaw(Gain::from_f64(heading).unwrap()).axes();
        let expected = Vec3::new(heading.cos(), heading.sin(), 0.0);
        axes.forward.zip(expected, |found, expected| assert_near(found, expected, 4e-7));
    }

    #[test]
    fn only_unit_quaternions_are_accepted(parts in prop::array::uniform4(any::<i32>()), quat in orientation()) {
        let length = parts.iter().map(|&part| Unit::from_bits(part).to_f64().powi(2)).sum::<f64>().sqrt();
        prop_assert_eq!(Quat::from_array(parts.map(Unit::from_bits)).is_some(), (length - 1.0).abs() <= 1e-4);
        for (scale, is_unit) in [("0.99989", false), ("0.99991", true), ("1.00009", true), ("1.00011", false)] {
            prop_assert_eq!(Quat::from_array(quat.to_array().map(|part| part * Unit::lit(scale))).is_some(), is_unit);
        }
    }
}

#[test]
fn an_hour_of_spinning_leaves_the_length_at_one() {
    let turn = Vec3::new("0.031", "-0.027", "0.019").map(Unit::lit);
    let end = (0..3600 * crate::TICK_RATE).fold(Quat::IDENTITY, |quat, _| quat.turned(turn));
    assert_near(Unit::ONE, floats(end).iter().map(|part| part * part).sum(), 4e-9);
}
