//! Snow Day: car soccer with a puck. The mode's state is the [`Puck`].

use super::soccar::SOCCAR;
use super::{Goal, ModeModel, ModeState};
use crate::ball::Puck;
use crate::math::proved::{Scalar, Vec3};

pub(super) const SNOWDAY: ModeModel = ModeModel {
    state: ModeState::Snowday(Puck::LEVEL),
    // Where the game's settles, after its drop during the countdown.
    kickoff_ball: Vec3::new(Scalar::ZERO, Scalar::ZERO, Scalar::lit("1.31")),
    // Whatever its attitude, so it need not be wholly in.
    goal: Goal::PastLineBy(Scalar::lit("24.75")),
    ..SOCCAR
};
