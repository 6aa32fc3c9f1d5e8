//! Which goal a Heatseeker ball flies at, and how fast.

use serde::{Deserialize, Serialize};

use crate::fixint::I16;
use crate::roster::Team;
use crate::state_error::{StateError, in_range};

/// Of the target speed, in uu/s.
const FIRST_SPEED: u16 = 2900;
const RISE: u16 = 85;
pub(crate) const TOP_SPEED: u16 = 4600;
/// The target speed can rise again once more than a second has passed.
const RISE_COOLDOWN_TICKS: u8 = 121;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seeking {
    /// The target speed in uu/s: positive towards orange's goal, negative towards blue's, and zero while idle.
    pub(crate) target: I16,
    /// Until that speed can rise again.
    pub(crate) cooldown_ticks: u8,
}

impl Seeking {
    pub(crate) const IDLE: Self = Self { target: I16(0), cooldown_ticks: 0 };

    pub(crate) fn new(goal: Option<Team>, speed: u16, cooldown_ticks: u8) -> Result<Self, StateError> {
        in_range("target_speed", speed, 1, TOP_SPEED)?;
        in_range("rise_cooldown_ticks", cooldown_ticks, 0, RISE_COOLDOWN_TICKS)?;
        Ok(Self { target: goal.map_or(I16(0), |goal| target(goal, speed)), cooldown_ticks })
    }

    pub(crate) fn check(&self) -> Result<(), StateError> {
        Self::new(self.goal(), self.speed(), self.cooldown_ticks).map(drop)
    }

    /// Whose goal it flies at.
    pub(crate) const fn goal(&self) -> Option<Team> {
        match self.target.0 {
            0 => None,
            1.. => Some(Team::Orange),
            _ => Some(Team::Blue),
        }
    }

    pub(crate) fn speed(&self) -> u16 {
        if self.goal().is_some() { self.target.0.unsigned_abs() } else { FIRST_SPEED }
    }

    /// A touch sends it at `goal`. The first touch raises the target speed, and so does a return after the cooldown.
    pub(crate) fn return_to(&mut self, goal: Team) {
        let mut speed = self.speed();
        if self.goal().is_none_or(|old| old != goal && self.cooldown_ticks == 0) {
            (speed, self.cooldown_ticks) = ((speed + RISE).min(TOP_SPEED), RISE_COOLDOWN_TICKS);
        }
        self.target = target(goal, speed);
    }

    /// A miss sends it at the other goal, at the same target speed.
    pub(crate) fn turn_round(&mut self) {
        self.target.0 = -self.target.0;
    }
}

fn target(goal: Team, speed: u16) -> I16 {
    I16(if goal == Team::Blue { -speed.cast_signed() } else { speed.cast_signed() })
}
