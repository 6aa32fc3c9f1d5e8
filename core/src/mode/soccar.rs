//! Car soccer, from which the other modes differ.

use super::{ModeModel, Pitch};
use crate::arena::Arena;
use crate::math::proved::{Scalar, Unit, Vec3};
use crate::rules::Sites;

pub(super) const SOCCAR: ModeModel = ModeModel {
    defaults: |_| {},
    sites: Sites {
        big_pads: (73, &[(3584, 0), (3072, 4096)]),
        small_pads: (
            70,
            &[
                (0, 1024),
                (0, 2816),
                (0, 4240),
                (1024, 0),
                (2048, 1036),
                (1788, 2300),
                (3584, 2484),
                (940, 3308),
                (1792, 4184),
            ],
        ),
        kickoff_spots: &[(-2048, -2560, 45), (2048, -2560, 135), (-256, -3840, 90), (256, -3840, 90), (0, -4608, 90)],
        respawn_spots: &[(-2688, -4608, 90), (-2304, -4608, 90), (2304, -4608, 90), (2688, -4608, 90)],
    },
    arena: Arena::built_in(),
    pitch: Pitch {
        side_wall_x: Scalar::from_int(4096),
        back_wall_y: Scalar::from_int(5120),
        corner_wall: Scalar::from_int(8064),
        goal_half_width: Scalar::from_int(896),
        basket: None,
    },
    // Just inside the standard ball's contact threshold.
    kickoff_ball: Vec3::new(Scalar::ZERO, Scalar::ZERO, Scalar::lit("1.9")),
    deals_spots: true,
    grounded_hit_lift: Unit::lit("0.35"),
    goal_test: None,
    ball: None,
};
