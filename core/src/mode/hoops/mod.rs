//! Hoops: a smaller hall, and a ball that must drop through a rim.

mod contacts;
mod sheets;
mod surfaces;

use surfaces::{CORNER_WALL, FLAT_BACK_WALL_Y, RIM_CENTRE, SIDE_WALL_X};

use super::soccar::SOCCAR;
use super::{Goal, ModeModel, ModeState, Pitch, TIP_OFF};
use crate::arena::Arena;
use crate::math::proved::{Scalar, Unit, Vec3};

pub(super) const HOOPS: ModeModel = ModeModel {
    state: ModeState::Hoops { toss_ticks: 0 },
    arena: Arena::over_floor(&contacts::HoopsArena),
    pitch: Pitch {
        side_wall_x: SIDE_WALL_X,
        back_wall_y: FLAT_BACK_WALL_Y,
        corner_wall: CORNER_WALL,
        goal_half_width: Scalar::ZERO,
        basket: Some(RIM_CENTRE),
    },
    kickoff_ball: Vec3::new(Scalar::ZERO, Scalar::ZERO, Scalar::lit("1.9969")),
    grounded_hit_lift: Unit::lit("0.5425"),
    toss: Some(TIP_OFF),
    goal: Goal::InHoop,
    ..SOCCAR
};

/// Of the goal's outline, in uu. It is an ellipse, which is a circle of this radius once y is scaled.
const OUTLINE: Scalar = Scalar::from_int(716);

/// Below the rim, and within the outline. The direction does not matter, since the net keeps the ball out from the side.
pub(super) fn is_in_a_hoop(ball: Vec3) -> bool {
    /// In uu.
    const HEIGHT: Scalar = Scalar::from_int(270);
    ball.z < HEIGHT && !from_the_middle(ball).longer_than(OUTLINE)
}

/// So far outside the outline, at any height, that the rim cannot knock it back in.
pub(super) fn is_clear_of_the_hoops(ball: Vec3, radius: Scalar) -> bool {
    /// In uu: the rim, and what its straight part stands outside the outline.
    const RIM: Scalar = Scalar::from_int(150);
    from_the_middle(ball).longer_than(OUTLINE + RIM + radius)
}

/// Of the nearer hoop, as seen from above and with y scaled.
fn from_the_middle(ball: Vec3) -> Vec3 {
    const SCALED_CENTRE_Y: Scalar = Scalar::from_int(2770);
    const Y_SCALE: Unit = Unit::lit("0.9");
    Vec3::new(ball.x, ball.y.abs() * Y_SCALE - SCALED_CENTRE_Y, Scalar::ZERO)
}
