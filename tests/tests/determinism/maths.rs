//! The public maths gives one defined result for any operands.

use lockball::math::{Euler, Gain, Quat, Random};

use crate::exact_maths::{check, operand};

#[test]
fn every_operation_agrees_with_exact_arithmetic() {
    let mut random = Random::new(1);
    for _ in 0..4000 {
        check([(); 9].map(|()| operand(random.next_u32().cast_signed(), random.below(256) as u8)));
    }
    [i32::MIN, -1, 0, 1, i32::MAX].into_iter().for_each(|bits| check([bits; 9]));
}

#[test]
fn euler_angles_turn_a_car_as_the_game_does() {
    let axes = |euler| Quat::from_euler(euler).axes();
    let (little, level) = (Gain::lit("0.1"), Euler::default());
    assert!(axes(Euler { yaw: little, ..level }).forward.y.is_positive());
    assert!(axes(Euler { pitch: little, ..level }).forward.z.is_positive());
    assert!(axes(Euler { roll: little, ..level }).right.z.is_negative());
}
