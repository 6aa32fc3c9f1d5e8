//! Hoops: a smaller hall, and a ball that must drop through a rim.

mod contacts;
mod sheets;
mod surfaces;

use surfaces::{CORNER_WALL, FLAT_BACK_WALL_Y, RIM_CENTRE, SIDE_WALL_X};

use super::soccar::SOCCAR;
use super::{BallRules, ModeModel, Pitch};
use crate::arena::Arena;
use crate::math::proved::{Scalar, Unit, Vec3};

pub(super) const HOOPS: ModeModel = ModeModel {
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
    goal_test: Some(is_in_a_hoop),
    // 32 ticks after the first on which the cars move.
    ball: Some(BallRules { toss_tick: 33, toss_velocity: Vec3::from_ints(0, 0, 1000), steering: None }),
    ..SOCCAR
};

/// Below the rim, and within an ellipse. The direction does not matter, since the net keeps the ball out from the side.
fn is_in_a_hoop(ball: Vec3) -> bool {
    /// In uu. The ellipse is a circle once y is scaled.
    const HEIGHT: Scalar = Scalar::from_int(270);
    const SCALED_CENTRE_Y: Scalar = Scalar::from_int(2770);
    const RADIUS: Scalar = Scalar::from_int(716);
    const Y_SCALE: Unit = Unit::lit("0.9");
    ball.z < HEIGHT && !Vec3::new(ball.x, ball.y.abs() * Y_SCALE - SCALED_CENTRE_Y, Scalar::ZERO).longer_than(RADIUS)
}
