//! The hall and the net as sheets of triangles, for the ball. Lengths are in uu.
//!
//! The rim stays round. The ball touches dozens of the game's facets on it at once, and which four it keeps depends on
//! an order that no rule gives, so the round tube's normal is the nearer guess.

use super::surfaces::{
    BACK_FILLET_AXIS, BACK_WALL_Y, FILLET_RADIUS, FLARE_AXIS, FLARE_RADIUS, NET, RIM_CENTRE, RIM_RADIUS,
    SIDE_FILLET_AXIS, SIDE_WALL_X, plan,
};
use crate::arena::sheet::{Diagonals, Search, Sheet, Station};
use crate::math::proved::{Gain, Scalar, Unit, Vec3, sin_cos};

/// The lower half of a wall as (offset from it, height): a ramp of six facets, and an upright row. The rest mirrors it.
const PROFILE: [Vec3; 8] = [
    plan("192.34", "-0.67"),
    plan("141.15", "6.22"),
    plan("95.14", "25.66"),
    plan("56.14", "55.8"),
    plan("26", "94.8"),
    plan("6.56", "140.82"),
    plan("0", "192"),
    plan("0", "392.76"),
];
/// Twice the height about which it is mirrored.
const PROFILE_HEIGHT: Scalar = Scalar::lit("1820.34");
/// The straight walls are planes, and have no sheet in this row.
const MIDDLE_ROW: i32 = 7;
/// The x at which the back wall's columns meet.
const BACK_STATIONS: [i16; 4] = [2346, 1942, 1521, 0];

static SIDE: Sheet = Sheet {
    piece: 0,
    vertex: |column, row| {
        // Its upright rows lean back behind the plane.
        let lean = if row == MIDDLE_ROW || row == MIDDLE_ROW + 1 { const { Scalar::lit("5.1") } } else { Scalar::ZERO };
        let point =
            Vec3::new(SIDE_WALL_X + lean, if column == 0 { Scalar::ZERO } else { SIDE_FILLET_AXIS.y }, Scalar::ZERO);
        Station { point, across: -Vec3::X }.place(profile(row))
    },
    rises: |_, row| row == 6 || row > 8,
    convex_size: None,
};

static CORNER: Sheet = Sheet {
    piece: 1,
    vertex: |column, row| corner_station(column).place(profile(row)),
    rises: |column, row| CORNER_DIAGONALS.rises(column, row),
    convex_size: None,
};

static CORNER_DIAGONALS: Diagonals<15> = Diagonals::new([
    r"\\\\/////\\\\\\//\/",
    r"\\\\////\\/\\\\//\/",
    r"\\\\////\\/\\\\//\/",
    r"////////\\/\\\\\\\\",
    r"/////////\\\\\\\\\\",
    r"/////////\\\\\\\\\\",
    r"/\\\\\\\\/////////\",
    r"/\\\//\//\//\\\////",
    r"\////////\\\\\\\\\/",
    r"\\\\\\\\\//////////",
    r"\\\\\\\\\//////////",
    r"\\\\\\\\//\////////",
    r"////\\\\//\////\\/\",
    r"////\\\\//\////\\/\",
    r"////\\\\\//////\\/\",
]);

static BACK: Sheet = Sheet {
    piece: 2,
    vertex: |column, row| {
        let point = Vec3::new(Scalar::from_int(BACK_STATIONS[column as usize]), BACK_WALL_Y, Scalar::ZERO);
        Station { point, across: -Vec3::Y }.place(profile(row))
    },
    rises: |_, row| row < 6 || row == 8,
    convex_size: None,
};

/// Columns 0 to 41 lead from the front round a quarter circle, 42 is straight, and the rest flare. Rows count downwards.
static SKIRT: Sheet = Sheet {
    piece: 3,
    vertex: |column, row| net_station(column).place((NET[row as usize].x, NET[row as usize].y)),
    rises: |column, row| if row < 2 { column > 20 } else { (row, column) != (3, 42) },
    convex_size: Some((50, 4)),
};

fn profile(row: i32) -> (Scalar, Scalar) {
    let Vec3 { x: offset, y: height, .. } = PROFILE[row.min(15 - row) as usize];
    (offset, if row <= MIDDLE_ROW { height } else { PROFILE_HEIGHT - height })
}

/// The level direction that is some equal steps of a quarter turn from +x towards +y.
fn turned(step: i32, steps: i32) -> Vec3<Unit> {
    const QUARTER_TURN: Gain = Gain::lit("1.5707963");
    let (sine, cosine) = sin_cos(QUARTER_TURN * Unit::fraction(step, steps));
    Vec3::new(cosine, sine, Unit::ZERO)
}

/// Each fillet has eight columns, and one more that runs on behind the straight wall.
fn corner_station(column: i32) -> Station {
    let (axis, outward) = match column {
        ..=0 => return Station { point: const { plan("3021", "2309.8") }, across: -Vec3::X },
        19.. => return Station { point: const { plan("1728.3", "3592.3") }, across: -Vec3::Y },
        1..=9 => (SIDE_FILLET_AXIS, turned(column - 1, 16)),
        _ => (BACK_FILLET_AXIS, turned(column - 2, 16)),
    };
    Station { point: axis + outward.times(FILLET_RADIUS), across: -outward }
}

/// On the rim's centre line, facing out of the hoop.
fn net_station(column: i32) -> Station {
    /// The straight piece is a little askew, and climbs by this.
    const RISE: Scalar = Scalar::lit("0.9");
    let (point, across) = match column {
        ..=42 => (RIM_CENTRE + turned(column - 42, 42).times(RIM_RADIUS), turned(column - 42, 42)),
        43 => (const { plan("705.4", "3433") }, Vec3::X),
        _ => (FLARE_AXIS - turned(43 - column, 7).times(FLARE_RADIUS), turned(43 - column, 7)),
    };
    Station { point: Vec3 { z: if column > 42 { RISE } else { Scalar::ZERO }, ..point }, across }
}

pub(super) fn search_hall(search: &mut Search<'_>) {
    let Search { centre, reach, .. } = *search;
    let is_near = |row: &i32| profile(*row).1 < centre.z + reach && profile(row + 1).1 > centre.z - reach;
    let rows = (0..15).filter(is_near).fold(0, |rows, row| rows | 1 << row);
    if search.spans(centre.x, 2774, 2972) {
        search.column(&SIDE, 0, rows & !(1 << MIDDLE_ROW));
    }
    if search.spans(centre.x, 1728, 3021) && search.spans(centre.y, 2309, 3593) {
        for column in 0..19 {
            if corner_station(column).passed_by(centre) > -reach && corner_station(column + 1).passed_by(centre) < reach
            {
                search.column(&CORNER, column, rows);
            }
        }
    }
    for (column, ends) in (0..).zip(BACK_STATIONS.windows(2)) {
        if search.spans(centre.x, ends[1], ends[0]) && search.spans(centre.y, 3391, 3584) {
            search.column(&BACK, column, rows & !(1 << MIDDLE_ROW));
        }
    }
}

pub(super) fn search_net(search: &mut Search<'_>) {
    // These columns lead to the left of the way that the stations face.
    let (centre, reach) = (search.centre, search.reach);
    let mut past_start = -net_station(0).passed_by(centre);
    for column in 0..50 {
        let past_end = -net_station(column + 1).passed_by(centre);
        if past_start > -reach && past_end < reach {
            search.column(&SKIRT, column, 0b1111);
        }
        past_start = past_end;
    }
}
