//! The dodge: a sideways impulse, then a flip during which the car hardly falls.

use serde::{Deserialize, Serialize};

use super::{Chassis, MAX_SPEED};
use crate::TICK_RATE;
use crate::fixint::I16;
use crate::input::{Input, deflection, opposite};
use crate::math::proved::{Gain, Scalar, Unit, Vec3};

/// In uu/s.
const IMPULSE: Scalar = Scalar::from_int(500);
/// About the right and the forward axis, in rad/s².
pub(super) const PITCH_TORQUE: i16 = 224;
pub(super) const ROLL_TORQUE: i16 = 260;
const DEAD_ZONE: Unit = Unit::lit("0.1");
/// Below this forward speed, in uu/s, the stick alone says whether a dodge is backward.
const SLOW: Scalar = Scalar::from_int(100);
const FALL_DAMPING: Unit = Unit::lit("0.65");

// Ticks of a dodge, with the press as the first.
pub(super) const LAST_TICK: u8 = 79;
const FIRST_CANCEL_TICK: u8 = 6;
const FIRST_DAMPED_TICK: u8 = 19;
/// After this one, only a fall is damped.
const LAST_FULLY_DAMPED_TICK: u8 = 26;
/// Pitch stays locked for this long after a dodge.
pub(super) const LOCK_TICKS: u8 = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Dodge {
    /// Which tick of it this is; zero when none is running.
    pub(super) tick: u8,
    pub(super) lock_ticks: u8,
    /// In whole rad/s², as the game has them.
    pub(super) pitch_torque: I16,
    pub(super) roll_torque: I16,
}

impl Dodge {
    pub(super) const NONE: Self = Self { tick: 0, lock_ticks: 0, pitch_torque: I16(0), roll_torque: I16(0) };

    pub(super) fn start(chassis: &mut Chassis<'_>, input: Input) -> Self {
        let axis = |axis: i8| -> Gain { deflection(axis).convert() };
        let stick = Vec3::new(axis(opposite(input.pitch)), axis(input.yaw) + axis(input.roll), Gain::ZERO);
        // Yaw against roll is a stall: the damping and the locks, with no impulse or flip.
        let is_stall = stick.all(|part| part.abs() < DEAD_ZONE.convert());
        let Vec3 { x: ahead, y: aside, .. } = stick.direction().filter(|_| !is_stall).unwrap_or_default();
        chassis.apply_impulse(impulse(ahead, aside, chassis.axes().forward, chassis.forward_speed()));
        Self::towards(ahead, aside, 1)
    }

    /// A dodge on its `tick`th tick, whose unit direction has these parts forward and to the right.
    pub(super) fn towards(ahead: Unit, aside: Unit, tick: u8) -> Self {
        let whole =
            |torque: i16, share: Unit| I16((Scalar::from_int(torque) * share).rounded_to::<1>().to_int() as i16);
        Self { tick, lock_ticks: 0, pitch_torque: whole(PITCH_TORQUE, ahead), roll_torque: whole(-ROLL_TORQUE, aside) }
    }

    pub(super) const fn is_running(&self) -> bool {
        self.tick > 0
    }

    pub(super) fn locks_pitch(&self) -> bool {
        self.is_running() || self.lock_ticks > 0
    }

    /// The first thing in a tick, and so before `advance`.
    pub(super) fn damp_fall(&self, upward_speed: &mut Scalar) {
        let tick = self.tick + 1;
        if (FIRST_DAMPED_TICK..=LAST_TICK).contains(&tick)
            && (tick <= LAST_FULLY_DAMPED_TICK || upward_speed.is_negative())
        {
            *upward_speed = *upward_speed * FALL_DAMPING;
        }
    }

    pub(super) fn advance(&mut self, is_grounded: bool) {
        if !self.is_running() {
            self.lock_ticks = self.lock_ticks.saturating_sub(1);
        } else if is_grounded || self.tick == LAST_TICK {
            *self = Self { lock_ticks: LOCK_TICKS, ..Self::NONE };
        } else {
            self.tick += 1;
        }
    }

    /// A tick's change of spin about the car's own axes, in rad/s.
    pub(super) fn spin_change(&self, input: Input) -> Vec3<Gain> {
        if !self.is_running() {
            return Vec3::ZERO;
        }
        let [roll, mut pitch] =
            [self.roll_torque, self.pitch_torque].map(|torque| Gain::fraction(torque.0.into(), TICK_RATE as i32));
        // Pulling against the flip cancels it.
        if self.tick >= FIRST_CANCEL_TICK && i16::from(input.pitch.signum()) == self.pitch_torque.0.signum() {
            pitch = pitch * (Unit::ONE - deflection(input.pitch).abs());
        }
        Vec3::new(roll, pitch, Gain::ZERO)
    }

    pub(super) fn is_in_range(&self) -> bool {
        self.tick <= LAST_TICK
            && (-PITCH_TORQUE..=PITCH_TORQUE).contains(&self.pitch_torque.0)
            && (-ROLL_TORQUE..=ROLL_TORQUE).contains(&self.roll_torque.0)
    }
}

/// It is always level. Backward and sideways dodges grow with the speed.
fn impulse(ahead: Unit, aside: Unit, forward: Vec3<Unit>, forward_speed: Scalar) -> Vec3 {
    let [ahead, aside] = [ahead, aside].map(|part| if part.abs() < DEAD_ZONE { Unit::ZERO } else { part });
    let is_reversing = forward_speed.is_negative() && forward_speed.abs() >= SLOW;
    let speed_share: Gain = forward_speed.abs().over(MAX_SPEED);
    let ahead_gain = if ahead.is_negative() == is_reversing {
        Gain::ONE
    } else {
        (Gain::ONE + speed_share * const { Gain::lit("1.5") }) * const { Gain::fraction(16, 15) }
    };
    let aside_gain = Gain::ONE + speed_share * const { Unit::lit("0.9") };

    let heading = Vec3 { z: Unit::ZERO, ..forward }.direction().unwrap_or_default();
    let right = Vec3::new(-heading.y, heading.x, Unit::ZERO);
    heading.times(IMPULSE * ahead * ahead_gain) + right.times(IMPULSE * aside * aside_gain)
}
