//! The goal as sheets: its inside, its frame, and the foot of its post. Lengths are in uu.

use super::goal::{BACK_AXIS, BACK_RADIUS, CHAMFER, FLOOR_RISES_FROM, GOAL_HALF_WIDTH, GOAL_HEIGHT, ROOF_FALLS_FROM};
use super::ramp::{arc, turned};
use super::wall_sheets::{BACK_PIECE, BACK_RUN_ON};
use super::walls::{BACK_WALL_Y, GOAL_RADIUS, uu};
use crate::arena::sheet::{Diagonals, Sheet};
use crate::math::proved::{Scalar, Unit, Vec3};

/// The goal's side is a fan about this.
const SIDE_HUB: Vec3 = Vec3::from_ints(896, 5335, 544);
/// Where the frame's front meets the back wall's sheets, beside the post.
const BESIDE_POST_X: Scalar = uu(960);

/// Column 0 is the sloping floor, 1 to 14 are the back, and 15 is the sloping roof. Rows 0 to 2 lead from the middle to
/// the join with the side, 3 to 10 are that join, and 11 is the side.
pub(super) static INSIDE: Sheet = Sheet {
    piece: BACK_PIECE,
    vertex: |column, row| {
        let (point, inward) = side_view(column);
        match row {
            ..3 => Vec3 { x: uu(256 * row as i16), ..point },
            12.. => SIDE_HUB,
            _ => {
                let (offset, height) = arc(row - 3, GOAL_RADIUS, Unit::ZERO);
                Vec3 { x: GOAL_HALF_WIDTH - offset, ..point + inward.times(height) }
            }
        }
    },
    rises: |column, row| match row {
        0 => column != 15,
        1 => column == 15,
        2 => column != 0,
        _ => true,
    },
    convex_size: None,
};

/// Where a column of the inside starts in the plane x = 0, and the direction from there into the goal.
#[apply(hot)]
pub(super) fn side_view(column: i32) -> (Vec3, Vec3<Unit>) {
    let (y, z) = match column {
        ..=0 => return (FLOOR_RISES_FROM, Vec3::Z),
        16.. => return (ROOF_FALLS_FROM, Vec3::new(Unit::ZERO, const { Unit::fraction(-9, 96) }, -Unit::ONE)),
        1..=9 => (turned(column - 1).1, -turned(column - 1).0),
        _ => turned(column - 9),
    };
    let outward = Vec3::new(Unit::ZERO, y, z);
    (BACK_AXIS + outward.times(BACK_RADIUS), -outward)
}

/// Column 0 is the post, 1 to 8 are the bend, and 9 to 11 the crossbar. Row 0 is in the goal, 1 is the chamfer, and 2
/// is on the back wall.
pub(super) static FRAME: Sheet = Sheet {
    piece: BACK_PIECE,
    vertex: |column, row| {
        let (cosine, sine) = turned((column - 1).clamp(0, 8));
        let x = if column > 9 { uu(256 * (12 - column as i16)) } else { GOAL_HALF_WIDTH - GOAL_RADIUS };
        let z = if column == 0 { GOAL_RADIUS } else { GOAL_HEIGHT - GOAL_RADIUS };
        let at = |radius: Scalar, y: Scalar| Vec3::new(x + radius * cosine, y, z + radius * sine);
        match (row, column) {
            (0, 0) => at(GOAL_RADIUS, FLOOR_RISES_FROM.y),
            (0, _) => at(GOAL_RADIUS, SIDE_HUB.y + (ROOF_FALLS_FROM.y - SIDE_HUB.y) * sine),
            (1, _) => at(GOAL_RADIUS, BACK_WALL_Y + CHAMFER),
            (2, _) => at(GOAL_RADIUS + CHAMFER, BACK_WALL_Y),
            (_, 0) => Vec3::new(BESIDE_POST_X, BACK_WALL_Y, z),
            (_, 1) => Vec3::new(BESIDE_POST_X, BACK_WALL_Y, uu(512)),
            (_, 2..=8) => Vec3::new(uu(1024), BACK_WALL_Y, uu(768)),
            _ => Vec3::new(x.min(uu(768)), BACK_WALL_Y, uu(768)),
        }
    },
    rises: |column, row| FRAME_DIAGONALS.rises(column, row),
    convex_size: Some((12, 3)),
};

#[rustfmt::skip]
static FRAME_DIAGONALS: Diagonals<3> = Diagonals::new([
    r"/\///////\\\",
    r"/\//////////",
    r"\/////\\\\//",
]);

/// A ramp. Column 0 is on the back wall, 1 to 8 wrap round the post, and 9 runs on along the goal's side.
pub(super) static FOOT: Sheet = Sheet {
    piece: BACK_PIECE,
    vertex: |column, row| {
        let (offset, z) = arc(row, GOAL_RADIUS, if row == 0 && column < 10 { BACK_RUN_ON } else { Unit::ZERO });
        match column {
            ..=0 => Vec3::new(BESIDE_POST_X, BACK_WALL_Y - offset, z),
            10.. => Vec3::new(GOAL_HALF_WIDTH - offset, FLOOR_RISES_FROM.y, z),
            _ => {
                // Towards the top, the eight facets merge into four, two, and the chamfer.
                let merged = [1, 1, 1, 1, 1, 2, 2, 4, 8][row as usize];
                let ((cosine, sine), radius) = (turned((column - 1 + merged / 2) / merged * merged), CHAMFER + offset);
                Vec3::new(GOAL_HALF_WIDTH + CHAMFER - radius * sine, BACK_WALL_Y + CHAMFER - radius * cosine, z)
            }
        }
    },
    rises: |column, row| !matches!((row, column), (..=3, 8) | (4, 1 | 3 | 7) | (5, 1 | 7) | (0, 9)),
    convex_size: Some((10, 8)),
};
