//! Engine, brake, steering and powerslide, and the pull that keeps wheels on walls.

use super::{Car, CarRules, Chassis};
use crate::input::{Input, deflection};
use crate::math::proved::{Gain, Scalar, Unit, Vec3};
use crate::rules::Preset;
use crate::shortcut::shortcut;

pub(super) const FULL_POWERSLIDE: u8 = 120;
const POWERSLIDE_RISE: u8 = FULL_POWERSLIDE / 24;
const POWERSLIDE_FALL: u8 = FULL_POWERSLIDE / 60;
/// Below this forward speed, in uu/s, a car counts as standing.
const STANDING: Scalar = Scalar::from_int(25);
const THROTTLE_DEAD_ZONE: Unit = Unit::lit("0.01");
/// What one wheel adds to the car's speed at full engine force, and takes at full brake. The figures are in uu/s².
const ENGINE: Scalar = Scalar::per_tick("400");
const BRAKE: Scalar = Scalar::per_tick("875");
const COASTING_BRAKE: Scalar = Scalar::per_tick("131.25");

/// What the driver asks of the wheels.
#[derive(Clone, Copy)]
pub(crate) struct Drive {
    /// The size of the forward speed, in uu/s.
    speed: Scalar,
    /// From −1 to 1.
    throttle: Unit,
    steer: i8,
    /// The most that each wheel takes from the car's speed in a tick, in uu/s, if the engine is off.
    pub(super) brake: Scalar,
    /// From 0 to 1.
    pub(super) powerslide: Unit,
}

impl Drive {
    /// What each wheel adds to the car's speed in a tick, in uu/s.
    pub(super) fn engine(&self, preset: &Preset, wheels_touching: u8) -> Scalar {
        let most = if wheels_touching < 3 { const { ENGINE.half().half() } } else { ENGINE };
        most * (preset.throttle_at(self.speed) * self.throttle)
    }

    /// Of the front wheels, to the right, in rad.
    #[apply(hot)]
    pub(super) fn steering(&self, preset: &Preset) -> Gain {
        if shortcut(self.steer == 0) {
            return Gain::ZERO;
        }
        let mut lock = preset.steer_at(self.speed);
        if self.powerslide.is_positive() {
            lock += (preset.slide_steer_at(self.speed) - lock) * self.powerslide;
        }
        lock * deflection(self.steer)
    }
}

impl Car {
    pub(super) fn update_powerslide(&mut self, input: Input) {
        self.powerslide = if input.handbrake {
            (self.powerslide + POWERSLIDE_RISE).min(FULL_POWERSLIDE)
        } else {
            self.powerslide.saturating_sub(POWERSLIDE_FALL)
        };
    }

    fn wants_boost(&self, input: Input) -> bool {
        input.boost && self.boost.is_positive()
    }

    pub(super) fn is_idle(&self, input: Input) -> bool {
        input.throttle == 0 && !self.wants_boost(input)
    }

    pub(super) fn drive(&self, input: Input, forward_speed: Scalar) -> Drive {
        let powerslide =
            Unit::from_bits(i32::from(self.powerslide) * const { Unit::fraction(1, FULL_POWERSLIDE as i32).to_bits() });
        let throttle =
            if self.wants_boost(input) && self.support.wheels == 4 { Unit::ONE } else { deflection(input.throttle) };
        let speed = forward_speed.abs();

        let (throttle, brake) = match throttle {
            _ if input.handbrake => (throttle, Scalar::ZERO),
            _ if throttle.is_within(THROTTLE_DEAD_ZONE) => {
                (Unit::ZERO, if speed < STANDING { BRAKE } else { COASTING_BRAKE })
            }
            _ if speed > STANDING && throttle.is_negative() != forward_speed.is_negative() => (Unit::ZERO, BRAKE),
            _ => (throttle, Scalar::ZERO),
        };
        Drive { speed, throttle, steer: input.steer, brake, powerslide }
    }

    /// What the front wheels' angle would be on the next tick, to the right, in rad.
    pub(crate) fn steering_angle(mut self, input: Input, preset: &Preset) -> Gain {
        let forward_speed = self.velocity.dot(self.orientation.axes().forward);
        self.update_powerslide(input);
        self.drive(input, forward_speed).steering(preset)
    }

    /// The sticky force is 1× on the floor and the ceiling, and rises to 3× on a wall unless the car is parked.
    #[inline]
    pub(super) fn stick_to_ground(&self, chassis: &mut Chassis<'_>, input: Input, rules: &CarRules) {
        if self.support.wheels_on_arena == 0 {
            return;
        }
        let normal = self.support.normal;
        if shortcut(normal == Vec3::Z) {
            return chassis.deferred.velocity.z -= rules.sticky_pull;
        }
        let is_driven = input.throttle != 0 || !chassis.forward_speed().is_within(STANDING);
        let extra = if is_driven { rules.sticky_pull * (Unit::ONE - normal.z.abs()) } else { Scalar::ZERO };
        chassis.accelerate(-normal, rules.sticky_pull + extra + extra);
    }
}
