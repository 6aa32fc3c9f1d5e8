//! Which cells of the built-in arena's sheets may be within reach of a point. Lengths are in uu.

use super::goal_sheets::{FOOT, FRAME, INSIDE, side_view};
use super::ramp::{Part, Ramp};
use super::wall_sheets::{
    BACK_HIGH, BACK_LOW, CORNER, HIGH_STATIONS, LOW_STATIONS, ROW_HEIGHT, SIDE_CEILING, SIDE_FLOOR, SIDE_STATIONS,
};
use super::walls::{CORNER_STATIONS, GOAL_RADIUS, Wall};
use super::{MISFIT, folded, goal, ramp_at};
use crate::arena::plane::CEILING_Z;
use crate::arena::sheet::{Search, Sheet};
use crate::geometry::Surface;
use crate::math::proved::{Scalar, Unit, Vec3};

const fn rows(first: i32, last: i32) -> u32 {
    (2 << last) - (1 << first)
}

/// The walls with their ramps, and the goal's frame.
pub(super) fn search_walls(search: &mut Search<'_>) {
    let centre = search.centre;
    if search.spans(centre.x, 3471, 4108) && search.spans(centre.y, 0, 3840) {
        let near = rows_near(&Wall::straight(centre, false), search);
        along_wall(search, &SIDE_FLOOR, &SIDE_STATIONS, centre.y, near & rows(0, 8));
        if near & rows(14, 21) != 0 {
            search.column(&SIDE_CEILING, 0, near & rows(14, 21));
        }
    }
    if search.spans(centre.x, 2426, 4108) && search.spans(centre.y, 3326, 5126) {
        for (column, ends) in (0..).zip(CORNER_STATIONS.windows(2)) {
            if search.is_between(&ends[0], &ends[1]) {
                search.column(&CORNER, column, rows_near(&Wall::of_corner_column(column, centre), search));
            }
        }
    }
    if search.spans(centre.x, 0, 2688) && search.spans(centre.y, 4336, 5120) {
        let near = rows_near(&Wall::straight(centre, true), search);
        along_wall(search, &BACK_HIGH, &HIGH_STATIONS, centre.x, near & rows(11, 21));
        if near & rows(1, 10) != 0 && search.spans(centre.x, 960, 2688) {
            // The fans above the taper reach past their own columns.
            let fans = if search.spans(centre.x, 960, 1536) { rows(9, 10) } else { 0 };
            for (column, ends) in (0..).zip(LOW_STATIONS.windows(2)) {
                let own = if search.spans(centre.x, ends[1], ends[0]) { rows(1, 10) } else { 0 };
                search.column(&BACK_LOW, column, near & (own | if column >= 4 { fans } else { 0 }));
            }
        }
    }
    if search.spans(centre.y, 5120, 5355) {
        search_frame(search);
    }
}

fn search_frame(search: &mut Search<'_>) {
    let centre = search.centre;
    for (columns, x, z) in
        [(0..1, (896, 960), (96, 544)), (1..9, (768, 1024), (512, 768)), (9..12, (0, 801), (640, 768))]
    {
        if search.spans(centre.x, x.0, x.1) && search.spans(centre.z, z.0, z.1) {
            columns.for_each(|column| search.column(&FRAME, column, rows(0, 2)));
        }
    }
}

fn search_inside(search: &mut Search<'_>) {
    let (centre, reach) = (search.centre, search.reach + MISFIT);
    let mut across = 0;
    for (row, (from, to)) in [(0, 256), (256, 512), (512, 800)].into_iter().enumerate() {
        across |= u32::from(search.spans(centre.x, from, to)) << row;
    }
    let is_by_join = search.spans(centre.x, 800, 896);
    let side = if search.spans(centre.x, 896, 896) { rows(11, 11) } else { 0 };
    let from_axis = Vec3 { x: Scalar::ZERO, ..centre - goal::BACK_AXIS };
    let is_by_back = search.spans(centre.y, 5760, 6000)
        && (is_by_join || from_axis.longer_than((goal::BACK_RADIUS - reach).max(Scalar::ZERO)));
    let mut columns = if is_by_back || side != 0 { rows(1, 14) } else { 0 };
    columns |= u32::from(search.spans(centre.z, 0, 112) || side != 0);
    columns |= u32::from(search.spans(centre.z, 388, 640) || side != 0) << 15;
    while let Some(column) = columns.checked_ilog2().map(|column| column as i32) {
        columns ^= 1 << column;
        let ((start, first), (end, second)) = (side_view(column), side_view(column + 1));
        let inward = first.map(Unit::half) + second.map(Unit::half);
        let height = (centre - start).dot(inward).min((centre - end).dot(inward));
        let mut near = if height < reach { across | side } else { side };
        if is_by_join {
            let join = Ramp::new(goal::side(centre), Part::shell(height, inward), GOAL_RADIUS);
            near |= u32::from(join.facets_within(reach)) << 3;
        }
        search.column(&INSIDE, column, near);
    }
}

/// The goal's inside and the foot of its post.
pub(super) fn search_goal(search: &mut Search<'_>) {
    let (centre, reach) = (search.centre, search.reach + MISFIT);
    if search.spans(centre.y, 5335, 6000) {
        search_inside(search);
    }
    if search.spans(centre.x, 748, 960) && search.spans(centre.y, 4972, 5355) && search.spans(centre.z, -6, 96) {
        let near = ramp_at(folded(centre)).facets_within(reach).into();
        let first = if search.spans(centre.y, 4972, 5128) { 0 } else { 9 };
        (first..10).rev().for_each(|column| search.column(&FOOT, column, near));
    }
}

/// `along` is the centre's coordinate that the stations give.
fn along_wall(search: &mut Search<'_>, sheet: &Sheet, stations: &[i16], along: Scalar, rows: u32) {
    if rows == 0 {
        return;
    }
    for (column, ends) in (0..).zip(stations.windows(2)) {
        if search.spans(along, ends[0].min(ends[1]), ends[0].max(ends[1])) {
            search.column(sheet, column, rows);
        }
    }
}

/// A bit for each row of a wall whose plane may be within reach.
#[apply(hot)]
fn rows_near(wall: &Wall, search: &Search<'_>) -> u32 {
    let (z, reach) = (search.centre.z, search.reach + MISFIT);
    let ramp = wall.ramp(z);
    let mut facets = ramp.facets_within(reach);
    let is_near = |plane: Surface| search.extent.is_none_or(|extent| plane.distance < extent(plane.normal) + MISFIT);
    if search.extent.is_some() {
        for index in 0..8 {
            if facets >> index & 1 == 1 && !is_near(ramp.facet(index)) {
                facets ^= 1 << index;
            }
        }
    }
    let ramp = if z < CEILING_Z.half() {
        u32::from(facets) << 1 | u32::from(facets & 1)
    } else {
        u32::from(facets.reverse_bits()) << 14
    };
    let row_at = |z: Scalar| (8 + z.to_int() / ROW_HEIGHT.to_int()).clamp(9, 13);
    if wall.part.surface.distance < reach && is_near(wall.part.surface) {
        ramp | rows(row_at(z - reach), row_at(z + reach))
    } else {
        ramp
    }
}
