//! The standard arena without its four planes, as a distance function and as sheets of triangles: walls, ramps and goals.
//!
//! It is symmetric in x and in y, so the work is done in the quarter where both are positive. Its dimensions
//! and its numbers of facets were measured from the game's arena.

mod contacts;
mod facets;
mod goal;
mod goal_sheets;
mod ramp;
mod wall_sheets;
mod walls;

pub(super) use contacts::{collide_box, collide_sphere, is_by_the_frame};
use ramp::Ramp;
use walls::{
    BACK_RAMP_RADIUS, BACK_RAMP_WIDENS_FROM_X, BACK_WALL_Y, CEILING_RAMP_RADIUS, FILLET_OVERRUN, FILLET_START_Y,
    SIDE_RAMP_RADIUS, Wall, uu,
};

use super::plane::{CEILING_Z, SIDE_WALL_X};
use super::{folded, mirrored};
use crate::geometry::{Ray, Surface, distance_to_plane};
use crate::math::proved::{Scalar, Unit, Vec3};

/// The sheets are within this of the distance function, in uu, even where they twist or it is rounded.
const MISFIT: Scalar = Scalar::lit("2.5");

/// The same near a point. It matters, since a ball that rolls up a ramp hops along just clear of it.
fn misfit_near(Vec3 { x, y, z }: Vec3) -> Scalar {
    let is_on_goal_floor = x < uu(700) && y > uu(5250) && y < uu(5660);
    let is_plain = y < uu(4500) || (x > uu(1440) && z > uu(360)) || is_on_goal_floor;
    if is_plain { const { Scalar::lit("0.25") } } else { MISFIT }
}

/// Whether no part of the shell is within `reach` of a point. It may say no when in doubt.
///
/// What runs on behind a plane is left out for a sphere that has sunk into a plane by over half its radius. A ball
/// hardly ever has, but the sphere round a car that drives has, and so is clear right up to the ramps.
pub(super) fn is_clear(point: Vec3, reach: Scalar) -> bool {
    /// How far the ramps reach with what runs on, in uu: the floor's up and out, and the ceiling's down and out.
    const FLOOR_RAMP: (Scalar, Scalar) = (Scalar::from_int(356), Scalar::from_int(384));
    const CEILING_RAMP: (Scalar, Scalar) = (Scalar::from_int(625), Scalar::from_int(784));
    let point = folded(point);
    let room = match point.z {
        z if z < FLOOR_RAMP.0 + reach => FLOOR_RAMP.1 + reach,
        z if z > CEILING_Z - CEILING_RAMP.0 - reach => CEILING_RAMP.1 + reach,
        _ if point.y + reach < FILLET_START_Y - FILLET_OVERRUN => return true,
        _ => reach,
    };
    // The line between the outer ends of the two fillets cuts off the whole corner.
    let (x, y) = (point.x + room, point.y + room);
    (x < SIDE_WALL_X && y < BACK_WALL_Y && point.x + y < SIDE_WALL_X + FILLET_START_Y)
        || is_clear_near_a_wall(point, reach)
}

/// A quick test that takes the ramps as round, and the fillets as no deeper than they are in the middle.
#[inline(never)]
fn is_clear_near_a_wall(point: Vec3, reach: Scalar) -> bool {
    /// In uu: how far a facet can stand in front of its circle, and a fillet in front of the nearer of its walls.
    const PROUD: Scalar = uu(5);
    const FILLET_DEPTH: Scalar = uu(68);
    let Vec3 { x, y, z } = point;
    let back = if x < uu(2560) { BACK_RAMP_RADIUS } else { SIDE_RAMP_RADIUS };
    let (radius, level) = if z < CEILING_Z.half() { (back, z) } else { (CEILING_RAMP_RADIUS, CEILING_Z - z) };
    let corner = (uu(8064) - x - y) * const { Unit::lit("0.7071") };
    let is_by_fillet = y > FILLET_START_Y && x > uu(2560) && !(y - x - uu(1024)).is_within(uu(640));
    let wall =
        corner.min(SIDE_WALL_X - x).min(BACK_WALL_Y - y) - if is_by_fillet { FILLET_DEPTH } else { Scalar::ZERO };
    let from_axis = Vec3::new(radius - wall, radius - level, Scalar::ZERO).map(|part| part.max(Scalar::ZERO));
    let room = radius - reach - PROUD;
    (room.is_positive() && !from_axis.longer_than(room)) || is_clear_by_a_wall(point, reach)
}

#[inline(never)]
fn is_clear_by_a_wall(point: Vec3, reach: Scalar) -> bool {
    let (level, side) = (point.z.min(CEILING_Z - point.z), SIDE_WALL_X - point.x);
    let is_by_fillet = point.y + reach > FILLET_START_Y - FILLET_OVERRUN;
    let is_deep = level.min(side) < reach.half();
    // The widest ramp that is near enough in height.
    let ramp = match point.z {
        z if z < SIDE_RAMP_RADIUS + reach && point.x + reach < BACK_RAMP_WIDENS_FROM_X => BACK_RAMP_RADIUS,
        z if z < SIDE_RAMP_RADIUS + reach => SIDE_RAMP_RADIUS,
        z if z > CEILING_Z - CEILING_RAMP_RADIUS - reach => CEILING_RAMP_RADIUS,
        _ if is_deep && !is_by_fillet => return true,
        _ => Scalar::ZERO,
    };
    let misses_run_on = is_deep || level > reach;
    if (misses_run_on && point.y + ramp + reach < FILLET_START_Y && side > ramp + reach)
        || goal::mouth_holds(point, reach)
    {
        return true;
    }
    let far_enough = if misses_run_on { ramp + reach } else { Scalar::MAX };
    // Beside the side wall a fillet may be in reach, and beside the goal's level floor its slope.
    let room = reach + misfit_near(point);
    let is_by_a_seam = (is_by_fillet && side < room) || (point.z < room && point.y + reach > goal::FLOOR_RISES_FROM.y);
    let room = (!is_deep && !is_by_a_seam).then_some(room);
    match Wall::side_if_nearest(point) {
        Some(wall) => is_clear_of(wall, point, far_enough, room),
        None => is_clear_of(Wall::nearest(point), point, far_enough, room),
    }
}

/// Whether the nearest wall is beyond `far_enough`, or else it and its ramp are beyond `room`.
#[apply(hot)]
fn is_clear_of(wall: Wall, point: Vec3, far_enough: Scalar, room: Option<Scalar>) -> bool {
    let Some(room) = room.filter(|_| wall.part.surface.distance <= far_enough) else {
        return wall.part.surface.distance > far_enough;
    };
    ramp_of(wall, point).least_distance() > room
}

/// How far the shell is. Where a plane is nearer, this may be anything that is not less than the distance to that.
#[inline(never)]
pub(super) fn distance(point: Vec3) -> Scalar {
    match Wall::side_if_nearest(folded(point)) {
        Some(wall) => wall.ramp(point.z).distance(),
        None => ramp_at(folded(point)).distance(),
    }
}

/// The nearest part of the shell, if its distance is less than `limit`.
#[apply(hot)]
pub(super) fn nearest_within(point: Vec3, limit: Scalar) -> Option<Surface> {
    let surface = match Wall::side_if_nearest(folded(point)) {
        Some(wall) => wall.ramp(point.z).nearest_within(limit),
        None => ramp_at(folded(point)).nearest_within(limit),
    }?;
    Some(Surface { normal: mirrored(surface.normal, point), ..surface })
}

/// Where a short ray that starts outside enters the playable space, past each facet that is in the way.
pub(super) fn cast_back(ray: &Ray) -> Option<Surface> {
    const ON_SURFACE: Scalar = Scalar::lit("0.01");
    /// Enough for a corner, where three surfaces meet.
    const MOST_FACETS_CROSSED: u8 = 3;
    let (mut hit, mut reached, mut point, mut limit) = (None, Scalar::ZERO, ray.origin, Scalar::ZERO);
    for _ in 0..MOST_FACETS_CROSSED {
        let Some(Surface { distance, normal }) = nearest_within(point, limit) else { break };
        reached += distance_to_plane(-distance, ray.direction.dot(normal), ray.length - reached)?;
        (hit, point, limit) = (Some(Surface { distance: reached, normal }), ray.at(reached), -ON_SURFACE);
    }
    hit
}

/// Everywhere, the nearest of the arena is a wall, a floor or roof, or the ramp between the two.
#[apply(hot)]
fn ramp_at(point: Vec3) -> Ramp {
    ramp_of(Wall::nearest(point), point)
}

/// `wall` is the nearest.
#[apply(hot)]
fn ramp_of(mut wall: Wall, point: Vec3) -> Ramp {
    if goal::is_in_line_with(point) && !wall.part.is_plane {
        let opening = goal::opening(point);
        if goal::holds(point, opening) {
            return goal::inside(point);
        }
        wall.part.surface = goal::round_the_frame(opening, wall.part.surface);
    }
    wall.ramp(point.z)
}
