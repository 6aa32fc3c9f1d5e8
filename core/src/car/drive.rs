//! Engine, brake, steering and powerslide, and the pull that keeps wheels on walls.

use super::{Car, CarRules, Chassis};
use crate::Input;
use crate::input::deflection;
use crate::math::{Gain, Scalar, Unit};
use crate::rules::Preset;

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
#[derive(Clone, Copy, Default)]
pub(crate) struct Drive {
    /// What each wheel adds to the car's speed in a tick, in uu/s.
    pub(super) engine: Scalar,
    /// The most that each wheel takes from it, if the engine is off.
    pub(super) brake: Scalar,
    /// Of the front wheels, to the right, in rad.
    pub(super) steering: Gain,
    /// From 0 to 1.
    pub(super) powerslide: Unit,
    /// With neither throttle nor boost, tyres lose their grip on steep ground.
    pub(super) is_idle: bool,
}

impl Car {
    #[inline]
    pub(super) fn drive(&mut self, input: Input, forward_speed: Scalar, preset: &Preset) -> Drive {
        self.powerslide = if input.handbrake {
            (self.powerslide + POWERSLIDE_RISE).min(FULL_POWERSLIDE)
        } else {
            self.powerslide.saturating_sub(POWERSLIDE_FALL)
        };
        let powerslide = Unit::fraction(self.powerslide.into(), FULL_POWERSLIDE.into());
        let wants_boost = input.boost && self.boost.is_positive();
        let throttle = if wants_boost && self.support.wheels == 4 { Unit::ONE } else { deflection(input.throttle) };
        let speed = forward_speed.abs();

        let (engine, brake) = match throttle {
            _ if input.handbrake => (throttle, Scalar::ZERO),
            _ if throttle.is_within(THROTTLE_DEAD_ZONE) => {
                (Unit::ZERO, if speed < STANDING { BRAKE } else { COASTING_BRAKE })
            }
            _ if speed > STANDING && throttle.is_negative() != forward_speed.is_negative() => (Unit::ZERO, BRAKE),
            _ => (throttle, Scalar::ZERO),
        };
        let mut lock = preset.steer_curve().at(speed);
        if self.powerslide > 0 {
            lock += (preset.slide_steer_curve().at(speed) - lock) * powerslide;
        }
        Drive {
            engine: ENGINE * (preset.throttle_curve().at(speed) * engine),
            brake,
            steering: lock * deflection(input.steer),
            powerslide,
            is_idle: input.throttle == 0 && !wants_boost,
        }
    }

    /// The sticky force: once on the floor and the ceiling, and three times on a wall unless the car is parked.
    #[inline]
    pub(super) fn stick_to_ground(
        &self,
        chassis: &mut Chassis<'_>,
        input: Input,
        forward_speed: Scalar,
        rules: &CarRules,
    ) {
        if self.support.wheels_on_arena == 0 {
            return;
        }
        let normal = self.support.normal;
        let is_driven = input.throttle != 0 || !forward_speed.is_within(STANDING);
        let extra = if is_driven { rules.sticky_pull * (Unit::ONE - normal.z.abs()) } else { Scalar::ZERO };
        chassis.accelerate(-normal, rules.sticky_pull + extra + extra);
    }
}
