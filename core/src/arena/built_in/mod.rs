//! The standard arena without its four planes, as a distance function: walls, ramps and goals.
//!
//! It is symmetric in x and in y, so the work is done in the quarter where both are positive. Its dimensions
//! and its numbers of facets were measured from the game's arena.

mod contacts;
mod facets;
mod goal;
mod ramp;
mod strip;
mod walls;

pub(super) use contacts::{collide_box, collide_sphere, is_by_the_frame};
use ramp::Ramp;
use walls::{
    BACK_RAMP_RADIUS, BACK_RAMP_WIDENS_FROM_X, CEILING_RAMP_RADIUS, FILLET_OVERRUN, FILLET_START_Y, SIDE_RAMP_RADIUS,
    Wall,
};

use super::plane::{CEILING_Z, SIDE_WALL_X};
use super::{folded, mirrored};
use crate::geometry::{Ray, Surface, distance_to_plane};
use crate::math::proved::{Scalar, Vec3};

/// Whether no part of the shell is within `reach` of a point. It may say no when in doubt.
pub(super) fn is_clear(point: Vec3, reach: Scalar) -> bool {
    let point = folded(point);
    let ramp = match point.z {
        z if z < SIDE_RAMP_RADIUS + reach => SIDE_RAMP_RADIUS,
        z if z > CEILING_Z - CEILING_RAMP_RADIUS - reach => CEILING_RAMP_RADIUS,
        _ if point.y + reach < FILLET_START_Y - FILLET_OVERRUN => return true,
        _ => Scalar::ZERO,
    };
    let room = ramp + reach;
    // Where both fillets are out of the question, the side wall is the nearest.
    if point.y < FILLET_START_Y - room && point.x < SIDE_WALL_X - room {
        return true;
    }
    is_clear_of_the_end(point, ramp, reach)
}

/// `ramp` is the radius of the widest ramp that is near enough in height.
#[inline(never)]
fn is_clear_of_the_end(point: Vec3, ramp: Scalar, reach: Scalar) -> bool {
    let is_by_back_ramp = ramp == SIDE_RAMP_RADIUS && point.x + reach < BACK_RAMP_WIDENS_FROM_X;
    let ramp = if is_by_back_ramp { BACK_RAMP_RADIUS } else { ramp };
    goal::mouth_holds(point, reach) || Wall::nearest(point).part.surface.distance > ramp + reach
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
    let mut wall = Wall::nearest(point);
    if goal::is_in_line_with(point) && !wall.part.is_plane {
        let opening = goal::opening(point);
        if goal::holds(point, opening) {
            return goal::inside(point);
        }
        wall.part.surface = goal::round_the_frame(opening, wall.part.surface);
    }
    wall.ramp(point.z)
}
