//! The jump button: the first jump with its hold, and the right to a second.

use serde::{Deserialize, Serialize};

use super::dodge::Dodge;
use super::{Car, CarRules, Chassis};
use crate::event::EventKind;
use crate::input::{Input, deflection};
use crate::math::proved::{Gain, Scalar};

/// In uu/s.
const JUMP_SPEED: Scalar = Scalar::lit("291.666667");
/// The figure is in uu/s².
const HOLD_PUSH: Scalar = Scalar::per_tick("1458.333333");
const SHORTEST_HOLD_TICKS: u8 = 3;
pub(super) const LONGEST_HOLD_TICKS: u8 = 24;
/// For how long after the hold a second jump is allowed.
const WINDOW_TICKS: u8 = 150;
/// A car that never left the ground can jump again this long after the hold.
const REST_TICKS: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Jump {
    pub(super) was_down: bool,
    pub(super) began_grounded: bool,
    /// No jump has been used since the car last landed.
    pub(super) is_armed: bool,
    pub(super) second_is_used: bool,
    /// For how long the hold has pushed; zero once it is over.
    pub(super) hold_ticks: u8,
    /// The first tick without the hold counts as one.
    pub(super) ticks_since_hold: u8,
    /// How much of the second jump's window has passed.
    pub(super) window_ticks: u8,
}

impl Jump {
    pub(super) const UNUSED: Self = Self {
        was_down: false,
        began_grounded: false,
        is_armed: true,
        second_is_used: false,
        hold_ticks: 0,
        ticks_since_hold: u8::MAX,
        window_ticks: 0,
    };

    pub(super) const fn has_second(&self) -> bool {
        !self.second_is_used && (self.is_armed || self.window_ticks < WINDOW_TICKS)
    }

    /// At the end of a tick.
    pub(super) fn try_to_arm(&mut self, is_grounded: bool, is_landing: bool) {
        if is_grounded && !self.is_armed && self.hold_ticks == 0 {
            self.is_armed = if self.began_grounded { self.ticks_since_hold >= REST_TICKS } else { is_landing };
        }
    }

    /// Counts a tick, and returns whether the hold goes on.
    fn advance(&mut self, is_down: bool, is_grounded: bool) -> bool {
        let was_holding = self.hold_ticks > 0;
        let is_kept_up = is_down && self.was_down && self.hold_ticks < LONGEST_HOLD_TICKS;
        let is_holding = was_holding && (self.hold_ticks < SHORTEST_HOLD_TICKS || is_kept_up);
        self.hold_ticks = if is_holding { self.hold_ticks + 1 } else { 0 };
        self.ticks_since_hold = if was_holding { 1 } else { self.ticks_since_hold.saturating_add(1) };
        if is_grounded {
            (self.second_is_used, self.window_ticks) = (false, 0);
        } else if !was_holding && !self.is_armed {
            self.window_ticks = self.window_ticks.saturating_add(1);
        }
        (self.was_down, self.began_grounded) = (is_down, is_grounded);
        is_holding
    }
}

impl Car {
    #[inline]
    pub(super) fn use_jump_button(
        &mut self,
        slot: u8,
        chassis: &mut Chassis<'_>,
        input: Input,
        rules: &CarRules,
    ) -> Option<EventKind> {
        let is_pressed = input.jump && !self.jump.was_down;
        let had_second = is_pressed && self.jump.has_second();
        if self.jump.advance(input.jump, self.is_grounded()) {
            chassis.accelerate(chassis.axes().up, HOLD_PUSH);
        }
        let event = is_pressed.then(|| self.press_jump(slot, chassis, input, had_second, rules));
        self.auto_flip.turn(chassis);
        event.flatten()
    }

    fn press_jump(
        &mut self,
        car: u8,
        chassis: &mut Chassis<'_>,
        input: Input,
        has_second: bool,
        rules: &CarRules,
    ) -> Option<EventKind> {
        let up = chassis.axes().up;
        if self.is_grounded() {
            if !self.jump.is_armed {
                return None;
            }
            (self.jump.is_armed, self.jump.hold_ticks) = (false, 1);
            chassis.apply_impulse(up.times(JUMP_SPEED));
            chassis.accelerate(up, HOLD_PUSH);
            return Some(EventKind::Jump { car });
        }
        if self.start_auto_flip(chassis) {
            return Some(EventKind::AutoFlip { car });
        }
        if !has_second || self.auto_flip.is_running() {
            return None;
        }
        (self.jump.is_armed, self.jump.second_is_used) = (false, true);
        let size = |axis: i8| -> Gain { deflection(axis).abs().convert() };
        if size(input.pitch) + size(input.yaw) + size(input.roll) < rules.dodge_dead_zone {
            chassis.apply_impulse(up.times(JUMP_SPEED));
            return Some(EventKind::DoubleJump { car });
        }
        self.dodge = Dodge::start(chassis, input);
        Some(EventKind::Dodge { car })
    }
}
