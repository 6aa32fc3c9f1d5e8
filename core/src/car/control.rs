//! A driver's input becomes forces, in the game's order. All of it goes by what the wheels touched on the last tick.

use super::drive::Drive;
use super::{Car, Chassis, air};
use crate::event::EventKind;
use crate::input::Input;
use crate::math::proved::{Gain, Scalar, TICK, Vec3};
use crate::rules::{Mode, Rules};

/// What the rules say about all cars, with each rate as a tick's worth.
#[derive(Clone)]
pub(crate) struct CarRules {
    gravity_per_tick: Scalar,
    pub(crate) sticky_pull: Scalar,
    pub(super) boost_push: Scalar,
    pub(super) boost_use: Scalar,
    pub(super) boost_refill: Scalar,
    pub(super) dodge_dead_zone: Gain,
    has_stability: bool,
}

impl CarRules {
    pub(crate) fn new(rules: &Rules) -> Self {
        let rules = &rules.values;
        Self {
            gravity_per_tick: rules.gravity.wide(TICK).round(),
            sticky_pull: rules.sticky_force.wide(TICK).round(),
            boost_push: rules.boost_strength.wide(TICK).round(),
            boost_use: rules.boost_use.wide(TICK).round(),
            // Dropshot sees to its own refill, which waits.
            boost_refill: if rules.mode == Mode::Dropshot {
                Scalar::ZERO
            } else {
                rules.boost_refill.wide(TICK).round()
            },
            dodge_dead_zone: rules.dodge_dead_zone.convert(),
            has_stability: rules.stability,
        }
    }
}

impl Car {
    /// Everything but the wheels. Returns what those are to do, if any touches, and the jump that was made, if any.
    #[inline]
    pub(crate) fn control(
        &mut self,
        slot: u8,
        chassis: &mut Chassis<'_>,
        input: Input,
        any_wheel_touches: bool,
        rules: &CarRules,
    ) -> (Option<Drive>, Option<EventKind>) {
        self.dodge.damp_fall(&mut chassis.motion.velocity.z);
        self.update_powerslide(input);
        let drive = any_wheel_touches.then(|| self.drive(input, chassis.forward_speed()));
        chassis.is_idle = self.is_idle(input);
        self.stick_to_ground(chassis, input, rules);

        let was_dodging = self.dodge.is_running();
        self.dodge.advance(self.is_grounded());
        let jump = self.use_jump_button(slot, chassis, input, rules);

        // About the car's own axes, in rad/s.
        let mut spin_change = self.dodge.spin_change(input);
        if self.support.wheels == 0 {
            chassis.has_air_input = [input.pitch, input.yaw, input.roll] != [0; 3];
            let pitch = if self.dodge.locks_pitch() { 0 } else { input.pitch };
            spin_change += air::spin_change(Input { pitch, ..input }, chassis.axes().to_local(self.spin));
            chassis.accelerate(chassis.axes().forward, air::thrust(input.throttle, self.is_boosting()));
        }
        if rules.has_stability && input.throttle != 0 && !was_dodging && !self.dodge.is_running() {
            spin_change += self.auto_roll(chassis);
        }
        if spin_change != Vec3::ZERO {
            chassis.deferred.spin = chassis.axes().to_world(spin_change);
        }
        self.fire_boost(chassis, input.boost, rules);
        chassis.deferred.velocity.z -= rules.gravity_per_tick;
        (drive, jump)
    }
}
