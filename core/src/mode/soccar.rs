//! Car soccer, from which the other modes differ.

use super::{Goal, ModeModel, ModeState, Pitch};
use crate::arena::Arena;
use crate::math::proved::{Scalar, Unit, Vec3};

pub(super) const SOCCAR: ModeModel = ModeModel {
    state: ModeState::Soccar,
    arena: Arena::built_in(),
    pitch: Pitch {
        side_wall_x: Scalar::from_int(4096),
        back_wall_y: Scalar::from_int(5120),
        corner_wall: Scalar::from_int(8064),
        goal_half_width: Scalar::from_int(896),
        basket: None,
    },
    car_floor: Scalar::ZERO,
    ball_floor: Scalar::ZERO,
    // Just inside the standard ball's contact threshold.
    kickoff_ball: Vec3::new(Scalar::ZERO, Scalar::ZERO, Scalar::lit("1.9")),
    toss: None,
    deals_spots: true,
    grounded_hit_lift: Unit::lit("0.35"),
    goal: Goal::PastLine,
};
