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
use walls::{CEILING_RAMP_RADIUS, FILLET_OVERRUN, FILLET_START_Y, SIDE_RAMP_RADIUS, Wall};

use super::plane::{CEILING_Z, SIDE_WALL_X};
use super::{WORLD_LIMIT, folded, mirrored};
use crate::geometry::{Ray, Surface, distance_to_plane};
use crate::math::proved::{Scalar, Vec3};

/// Whether no part of the shell is within `reach` of a point. It may say no when in doubt.
#[apply(hot)]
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
    wall_distance(point) > room
}

#[inline(never)]
fn wall_distance(point: Vec3) -> Scalar {
    Wall::nearest(point).part.surface.distance
}

/// How far the shell is. Where a plane is nearer, this may be anything that is not less than the distance to that.
#[inline(never)]
pub(super) fn distance(point: Vec3) -> Scalar {
    ramp_at(folded(point)).nearest_within(Scalar::MAX).map_or(WORLD_LIMIT, |surface| surface.distance)
}

/// The nearest part of the shell, if its distance is less than `limit`.
#[apply(hot)]
pub(super) fn nearest_within(point: Vec3, limit: Scalar) -> Option<Surface> {
    let surface = ramp_at(folded(point)).nearest_within(limit)?;
    Some(Surface { normal: mirrored(surface.normal, point), ..surface })
}

/// Where a short ray leaves the playable space: from its end, back along it to each facet that is in the way.
pub(super) fn cast(ray: &Ray) -> Option<Surface> {
    const ON_SURFACE: Scalar = Scalar::lit("0.01");
    /// Enough for a corner, where three surfaces meet.
    const MOST_FACETS_CROSSED: u8 = 3;
    let mut hit: Option<Surface> = None;
    for _ in 0..MOST_FACETS_CROSSED {
        let reached = hit.map_or(ray.length, |hit| hit.distance);
        let tolerance = if hit.is_some() { ON_SURFACE } else { Scalar::ZERO };
        let Some(surface) = nearest_within(ray.at(reached), -tolerance) else { break };
        let back = distance_to_plane(-surface.distance, -ray.direction.dot(surface.normal), reached)?;
        hit = Some(Surface { distance: reached - back, normal: surface.normal });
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
