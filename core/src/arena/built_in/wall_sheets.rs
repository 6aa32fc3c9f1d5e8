//! The walls and their ramps as sheets. Columns lead from the middle of the side wall round to that of the back wall.
//!
//! All count their rows alike. Row 0 is under the floor, rows 1 to 8 are the floor's ramp, 9 to 13 the wall, and 14 to
//! 21 the ceiling's ramp. Where a sheet ends, its last facet runs on behind what it meets, and a fast ball reaches it.

use super::ramp::arc;
use super::walls::{
    BACK_RAMP_RADIUS, BACK_WALL_Y, CEILING_RAMP_RADIUS, CORNER_STATIONS, GOAL_RADIUS, SIDE_RAMP_RADIUS, eased, uu,
};
use crate::arena::plane::{CEILING_Z, SIDE_WALL_X};
use crate::arena::sheet::{Diagonals, Sheet, Station};
use crate::math::proved::{Scalar, Unit, Vec3};

pub(super) const BACK_PIECE: u8 = 2;
/// The height of a row on a wall, in uu.
pub(super) const ROW_HEIGHT: Scalar = uu(256);
/// The back wall's ramp runs on under the floor, and every ramp on it over the ceiling, by this share of its radius.
pub(super) const BACK_RUN_ON: Unit = Unit::lit("0.531");

/// Where the columns meet, in uu: y on the side wall, and x on the back wall below and above z = 768.
pub(super) const SIDE_STATIONS: [i16; 8] = [0, 512, 1024, 1536, 2048, 2560, 3072, 3840];
pub(super) const LOW_STATIONS: [i16; 12] = [2688, 2304, 2048, 1792, 1536, 1344, 1280, 1216, 1152, 1088, 1024, 960];
pub(super) const HIGH_STATIONS: [i16; 11] = [2688, 2304, 2048, 1792, 1536, 1280, 1024, 768, 512, 256, 0];

pub(super) static SIDE_FLOOR: Sheet = Sheet {
    piece: 0,
    vertex: |column, row| {
        let run_on = if row == 9 { const { Unit::lit("0.387") } } else { Unit::ZERO };
        on_side_wall(SIDE_STATIONS[column as usize]).place(profile(row, SIDE_RAMP_RADIUS, run_on))
    },
    rises: |column, row| SIDE_DIAGONALS.rises(column, row),
    convex_size: None,
};

/// One column, as long as all those below it.
pub(super) static SIDE_CEILING: Sheet = Sheet {
    piece: 0,
    vertex: |column, row| {
        let profile = profile(row, SIDE_RAMP_RADIUS, const { Unit::lit("0.219") });
        on_side_wall(SIDE_STATIONS[7 * column as usize]).place(profile)
    },
    rises: |_, row| row == 21,
    convex_size: None,
};

pub(super) static CORNER: Sheet = Sheet {
    piece: 1,
    vertex: |column, row| {
        let radius = eased(SIDE_RAMP_RADIUS, BACK_RAMP_RADIUS, (column - 12).max(0), 8);
        let run_on = if row == 22 { const { Unit::lit("0.44") } } else { Unit::ZERO };
        CORNER_STATIONS[column as usize].place(profile(row, radius, run_on))
    },
    rises: |column, row| CORNER_DIAGONALS.rises(column, row),
    convex_size: None,
};

/// Rows 1 to 10, up to the post's own sheets.
pub(super) static BACK_LOW: Sheet = Sheet {
    piece: BACK_PIECE,
    vertex: |column, row| {
        // Above the ramp's taper, the triangles fan out from beside the post.
        let x = match (row, column) {
            (10, 6..) => 960,
            (11, 5) => 1280,
            (11, 6..) => 1024,
            _ => LOW_STATIONS[column as usize],
        };
        let radius = eased(BACK_RAMP_RADIUS, GOAL_RADIUS, (column - 5).max(0), 6);
        on_back_wall(x).place(profile(row, radius, if row == 1 { BACK_RUN_ON } else { Unit::ZERO }))
    },
    rises: |_, _| false,
    convex_size: None,
};

/// From row 11 up.
pub(super) static BACK_HIGH: Sheet = Sheet {
    piece: BACK_PIECE,
    vertex: |column, row| {
        let run_on = if row == 22 { BACK_RUN_ON } else { Unit::ZERO };
        on_back_wall(HIGH_STATIONS[column as usize]).place(profile(row, BACK_RAMP_RADIUS, run_on))
    },
    rises: |column, _| column >= 7,
    convex_size: None,
};

#[rustfmt::skip]
static SIDE_DIAGONALS: Diagonals<9> = Diagonals::new([
    r"/\\//\/",
    r"/\\\\\\",
    r"/\/\\\\",
    r"/\/\\\\",
    r"/\\\\\\",
    r"/\\\\\\",
    r"\\\//\\",
    r"///\\//",
    r"///////",
]);

static CORNER_DIAGONALS: Diagonals<22> = Diagonals::new([
    r"\\\\\\\//\\/\///////",
    r"\//\\\\/////\////\\/",
    r"\////\\//\\/\///\\\/",
    r"\////\\/\\\/\//\\\\/",
    r"\/////\//\\\\/\\\\\/",
    r"\/////////\/\\\\\\\/",
    r"\/////////\/\\\\\\\/",
    r"\///////////\\\\\\\/",
    r"\\\\\\\\\///\\\\\\\\",
    r"/\\\\\\\\////////\\\",
    r"/\\\\\\\\////\\\\\\\",
    r"\\\\\\\\\/\\/\\\\\\\",
    r"\\\\\\\\\\//////////",
    r"/\\\\\\\\\/\////////",
    r"/\\\\\\\\\\\////////",
    r"/\\\\\\\\\\\////////",
    r"/\\\\\/\//\\\\\/////",
    r"/\\\\//\\\//\\\\\\\\",
    r"/\\\\//\\/\\\\\\\\\\",
    r"/\\\\//\/\//\\\\\\\\",
    r"/\\\\//\\\\/\\\\\\\\",
    r"/\\\\\///\//\\\\\//\",
]);

fn on_side_wall(y: i16) -> Station {
    Station { point: Vec3::new(SIDE_WALL_X, uu(y), Scalar::ZERO), across: -Vec3::X }
}

fn on_back_wall(x: i16) -> Station {
    Station { point: Vec3::new(uu(x), BACK_WALL_Y, Scalar::ZERO), across: -Vec3::Y }
}

/// A row's lower edge as (offset from the wall, height). `radius` is the floor ramp's. `run_on` is as for [`arc`].
#[apply(hot)]
fn profile(row: i32, radius: Scalar, run_on: Unit) -> (Scalar, Scalar) {
    match row {
        ..=0 => arc(0, radius, const { Unit::lit("0.5") }),
        1..=9 => arc(row - 1, radius, run_on),
        10..=13 => (Scalar::ZERO, ROW_HEIGHT * uu(row as i16 - 8)),
        14.. => {
            let (offset, depth) = arc(22 - row, CEILING_RAMP_RADIUS, run_on);
            (offset, CEILING_Z - depth)
        }
    }
}
