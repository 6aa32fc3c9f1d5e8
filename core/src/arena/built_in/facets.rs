//! Which cells of the built-in arena's sheets may be within reach of a point. Lengths are in uu.

use super::goal_sheets::{FOOT, FRAME, INSIDE, side_view};
use super::ramp::{Part, Ramp};
use super::wall_sheets::{
    BACK_HIGH, BACK_LOW, CORNER, HIGH_STATIONS, LOW_STATIONS, ROW_HEIGHT, SIDE_CEILING, SIDE_FLOOR, SIDE_STATIONS,
};
use super::walls::{CORNER_STATIONS, GOAL_RADIUS, Wall, uu};
use super::{MISFIT, folded, goal, misfit_near, ramp_at};
use crate::arena::plane::CEILING_Z;
use crate::arena::sheet::{Search, Sheet};
use crate::geometry::Surface;
use crate::math::proved::{Scalar, Unit, Vec3};

const fn rows(first: i32, last: i32) -> u32 {
    (2 << last) - (1 << first)
}

/// The walls with their ramps, and the goal's frame.
pub(super) fn search_walls(search: &mut Search<'_>) {
    let (centre, misfit) = (search.centre, misfit_near(search.centre));
    if search.spans(centre.x, 3471, 4108)
        && search.spans(centre.y, 0, 3840)
        && let Some(near) = Near::wall(&Wall::straight(centre, false), misfit, search)
    {
        near.along(search, &SIDE_FLOOR, &SIDE_STATIONS, centre.y, rows(0, 8));
        search.column(&SIDE_CEILING, 0, near.rows & rows(14, 21));
    }
    if search.spans(centre.x, 2426, 4108) && search.spans(centre.y, 3326, 5126) {
        search_corner(search, misfit);
    }
    if search.spans(centre.x, 0, 2688)
        && search.spans(centre.y, 4336, 5120)
        && let Some(near) = Near::wall(&Wall::straight(centre, true), misfit, search)
    {
        near.along(search, &BACK_HIGH, &HIGH_STATIONS, centre.x, rows(11, 21));
        // The fans above the taper reach past their own columns.
        let fans = if near.spans(centre.x, 960, 1536) { rows(9, 10) } else { 0 };
        for (column, ends) in (0..).zip(LOW_STATIONS.windows(2)).take_while(|_| near.rows & rows(1, 10) != 0) {
            let own = if near.spans(centre.x, ends[1], ends[0]) { rows(1, 10) } else { 0 };
            search.column(&BACK_LOW, column, near.rows & (own | if column >= 4 { fans } else { 0 }));
        }
    }
    if search.spans(centre.y, 5120, 5355) {
        search_frame(search);
    }
}

fn search_corner(search: &mut Search<'_>, misfit: Scalar) {
    let (centre, reach) = (search.centre, search.reach);
    for column in CORNER_STATIONS[1..].partition_point(|end| end.passed_by(centre) > reach)..20 {
        let [past_start, past_end] = [column, column + 1].map(|station| CORNER_STATIONS[station].passed_by(centre));
        if past_start < -reach {
            break;
        }
        // The first column twists, as it runs on behind the side wall.
        let (column, misfit) = (column as i32, if column == 0 { MISFIT } else { misfit });
        if let Some(near) = Near::wall(&Wall::of_corner_column(column, centre), misfit, search)
            && past_end.max(-past_start) < near.aside
        {
            search.column(&CORNER, column, near.rows);
        }
    }
}

#[inline(never)]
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

#[inline(never)]
fn search_inside(search: &mut Search<'_>) {
    let (centre, reach) = (search.centre, search.reach + MISFIT);
    let is_by_join = search.spans(centre.x, 800, 896);
    let side = if search.spans(centre.x, 896, 896) { rows(11, 11) } else { 0 };
    let from_axis = Vec3 { x: Scalar::ZERO, ..centre - goal::BACK_AXIS };
    let is_by_back = search.spans(centre.y, 5760, 6000)
        && (is_by_join || from_axis.longer_than((goal::BACK_RADIUS - reach).max(Scalar::ZERO)));
    let mut columns = if is_by_back || side != 0 { rows(1, 14) } else { 0 };
    columns |= u32::from(search.spans(centre.z, 0, 112) || side != 0);
    columns |= u32::from(search.spans(centre.z, 388, 640) || side != 0) << 15;
    // A column ends where the one above it starts.
    let (mut above, mut view) = (0, (Vec3::ZERO, Vec3::ZERO));
    while let Some(column) = columns.checked_ilog2().map(|column| column as i32) {
        columns ^= 1 << column;
        let (end, second) = if above == column + 1 { view } else { side_view(column + 1) };
        (above, view) = (column, side_view(column));
        let inward = view.1.map(Unit::half) + second.map(Unit::half);
        let height = (centre - view.0).dot(inward).min((centre - end).dot(inward));
        let mut near = side;
        if height < reach {
            let aside = aside(reach, height);
            for (row, (from, to)) in [(0, 256), (256, 512), (512, 800)].into_iter().enumerate() {
                near |= u32::from(centre.x + aside > uu(from) && centre.x - aside < uu(to)) << row;
            }
        }
        if is_by_join {
            let join = Ramp::new(goal::side(centre), Part::shell(height, inward), GOAL_RADIUS);
            near |= u32::from(join.facets_within(reach)) << 3;
        }
        search.column(&INSIDE, column, near);
    }
}

/// The goal's inside and the foot of its post.
pub(super) fn search_goal(search: &mut Search<'_>) {
    let centre = search.centre;
    if search.spans(centre.y, 5335, 6000) {
        search_inside(search);
    }
    if search.spans(centre.y, 4972, 5355) && search.spans(centre.x, 748, 960) && search.spans(centre.z, -6, 96) {
        search_foot(search);
    }
}

/// The foot is small, and the game goes through it from the top down, not column by column.
#[inline(never)]
fn search_foot(search: &mut Search<'_>) {
    let near = u32::from(ramp_at(folded(search.centre)).facets_within(search.reach + MISFIT));
    let first = if search.spans(search.centre.y, 4972, 5128) { 0 } else { 9 };
    for row in (0..8).rev().map(|row| 1 << row).filter(|row| near & row != 0) {
        (first..10).rev().for_each(|column| search.column(&FOOT, column, row));
    }
}

/// How far a sphere reaches along a plane that is `height` from its centre. That is little if it barely touches.
fn aside(reach: Scalar, height: Scalar) -> Scalar {
    (reach.squared() - height.max(Scalar::ZERO).squared()).sqrt()
}

/// What may be within reach of a wall and its ramp.
struct Near {
    /// A bit for each.
    rows: u32,
    /// How far along the wall.
    aside: Scalar,
}

impl Near {
    #[apply(hot)]
    fn wall(wall: &Wall, misfit: Scalar, search: &Search<'_>) -> Option<Self> {
        /// A facet that widens or is mitred leans along the wall by less than this sine.
        const LEAN: Unit = Unit::lit("0.11");
        let (z, reach) = (search.centre.z, search.reach + misfit);
        let is_low = z < CEILING_Z.half();
        let is_by_ramp = if is_low { search.spans(z, -13, 356) } else { search.spans(z, 1423, 2076) };
        let ramp = is_by_ramp.then(|| wall.ramp(z));
        let height = ramp.as_ref().map_or(wall.part.surface.distance, Ramp::least_distance);
        if height >= reach {
            return None;
        }
        let aside = aside(reach, height) + reach * LEAN;

        let is_near =
            |plane: Surface| search.extent.is_none_or(|extent| plane.distance < extent(plane.normal) + misfit);
        let row_at = |z: Scalar| (8 + z.to_int() / ROW_HEIGHT.to_int()).clamp(9, 13);
        let is_by_wall = wall.part.surface.distance < reach && is_near(wall.part.surface);
        let upright = if is_by_wall { rows(row_at(z - aside), row_at(z + aside)) } else { 0 };
        let Some(ramp) = ramp else { return Some(Self { rows: upright, aside }) };
        let mut facets = ramp.facets_within(reach);
        if search.extent.is_some() {
            for index in 0..8 {
                if facets >> index & 1 == 1 && !is_near(ramp.facet(index)) {
                    facets ^= 1 << index;
                }
            }
        }
        // Row 0 is in the plane of the first facet, beyond the ramp's edge.
        let under_floor = facets & u8::from(wall.part.surface.distance + aside > ramp.radius());
        let facets = if is_low {
            u32::from(facets) << 1 | u32::from(under_floor)
        } else {
            u32::from(facets.reverse_bits()) << 14
        };
        Some(Self { rows: upright | facets, aside })
    }

    /// `along` is the centre's coordinate along the wall.
    fn spans(&self, along: Scalar, low: i16, high: i16) -> bool {
        along + self.aside > uu(low) && along - self.aside < uu(high)
    }

    /// Goes through a straight sheet that has these rows.
    fn along(&self, search: &mut Search<'_>, sheet: &Sheet, stations: &[i16], along: Scalar, rows: u32) {
        for (column, ends) in (0..).zip(stations.windows(2)).take_while(|_| self.rows & rows != 0) {
            if self.spans(along, ends[0].min(ends[1]), ends[0].max(ends[1])) {
                search.column(sheet, column, self.rows & rows);
            }
        }
    }
}
