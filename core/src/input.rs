//! What a player does on one tick.

use serde::{Deserialize, Serialize};

use crate::math::proved::Unit;

/// One player's controls for one tick. An axis runs from −128 (−1) to 127 (+1); see [`Input::axis`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    /// Positive drives forward.
    pub throttle: i8,
    /// Positive turns right, on the ground.
    pub steer: i8,
    /// Positive lifts the nose, in the air. A forward dodge is negative.
    pub pitch: i8,
    /// Positive turns the nose right, in the air.
    pub yaw: i8,
    /// Positive drops the right side, in the air.
    pub roll: i8,
    /// Jumps or dodges on the press, and lifts a jump higher while held.
    pub jump: bool,
    /// Boosts while held.
    pub boost: bool,
    /// Powerslides while held.
    pub handbrake: bool,
}

impl Input {
    /// Hands off the controls.
    pub const NEUTRAL: Self =
        Self { throttle: 0, steer: 0, pitch: 0, yaw: 0, roll: 0, jump: false, boost: false, handbrake: false };

    /// An axis from −1 to 1 as the game rounds it: to −128 … 127. It clamps the rest, and takes NaN as 0.
    #[allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "a stick's position comes in as a float")]
    pub fn axis(value: f64) -> i8 {
        let steps = if value < 0.0 { 128.0 } else { 127.0 };
        libm::floor(value * steps + 0.5) as i8
    }

    /// The five axes in field order, then jump, boost and handbrake in bits 0 to 2 of the last byte.
    #[doc(hidden)]
    pub fn to_bytes(self) -> [u8; 6] {
        let [throttle, steer, pitch, yaw, roll] =
            [self.throttle, self.steer, self.pitch, self.yaw, self.roll].map(i8::cast_unsigned);
        let buttons = u8::from(self.jump) | u8::from(self.boost) << 1 | u8::from(self.handbrake) << 2;
        [throttle, steer, pitch, yaw, roll, buttons]
    }

    /// Reads [`Input::to_bytes`], unless an unknown button is set.
    #[doc(hidden)]
    pub fn from_bytes([axes @ .., buttons]: [u8; 6]) -> Option<Self> {
        let [throttle, steer, pitch, yaw, roll] = axes.map(u8::cast_signed);
        let [jump, boost, handbrake] = [1, 2, 4].map(|bit| buttons & bit != 0);
        (buttons < 8).then_some(Self { throttle, steer, pitch, yaw, roll, jump, boost, handbrake })
    }
}

/// An axis as a number from −1 to 1.
pub(crate) fn deflection(axis: i8) -> Unit {
    static BY_BYTE: [Unit; 256] = {
        let mut table = [Unit::ZERO; 256];
        let mut byte = 0;
        while byte < table.len() {
            let axis = byte as u8 as i8;
            table[byte] = Unit::fraction(axis as i32, if axis < 0 { 128 } else { 127 });
            byte += 1;
        }
        table
    };
    BY_BYTE[usize::from(axis.cast_unsigned())]
}

/// The axis nearest to the opposite deflection. The two sides have different steps, so this is not `-axis`.
pub(crate) fn opposite(axis: i8) -> i8 {
    let axis = i16::from(axis);
    (if axis < 0 { (64 - axis * 127) / 128 } else { -((axis * 128 + 63) / 127) }) as i8
}
