//! The standard arena without its four planes, as a distance function: walls, ramps and goals.
//!
//! It is symmetric in x and in y, so the work is done in the quarter where both are positive.

use super::WORLD_LIMIT;
use super::plane::{CEILING_Z, SIDE_WALL_X};
use super::ramp::{Part, Ramp};
use crate::geometry::{ContactPoint, OrientedBox, Ray, Surface, distance_to_plane};
use crate::math::proved::{Scalar, Unit, Vec3};

const fn uu(whole: i16) -> Scalar {
    Scalar::from_int(whole)
}

const BACK_WALL_Y: Scalar = uu(5120);
const CORNER_WALL_X_PLUS_Y: Scalar = uu(8064);
const FILLET_RADIUS: Scalar = uu(888);
const SIDE_FILLET_AXIS: Vec3 = Vec3::new(uu(3208), Scalar::lit("3600.178"), Scalar::ZERO);
const BACK_FILLET_AXIS: Vec3 = Vec3::new(Scalar::lit("2576.178"), uu(4232), Scalar::ZERO);
const CEILING_RAMP_RADIUS: Scalar = uu(512);
const SIDE_RAMP_RADIUS: Scalar = uu(256);
const BACK_RAMP_RADIUS: Scalar = uu(160);
/// Between these two x, the back wall's ramp shrinks to the goal's radius.
const TAPER_X: (Scalar, Scalar) = (uu(960), uu(1344));
const GOAL_HALF_WIDTH: Scalar = uu(896);
const GOAL_HEIGHT: Scalar = uu(640);
/// Of every join in the goal, and of the mouth's upper corners.
const GOAL_RADIUS: Scalar = uu(96);
const POST_RADIUS: Scalar = uu(13);
const COS_45: Unit = Unit::lit("0.70710678119");

const fn facing(x: &str, y: &str, z: &str) -> Vec3<Unit> {
    Vec3::new(Unit::lit(x), Unit::lit(y), Unit::lit(z))
}

/// Whether no part of the shell is within `reach` of a point. It may say no when in doubt.
#[apply(hot)]
pub(super) fn is_clear(point: Vec3, reach: Scalar) -> bool {
    let point = folded(point);
    let ramp = match point.z {
        z if z < SIDE_RAMP_RADIUS + reach => SIDE_RAMP_RADIUS,
        z if z > CEILING_Z - CEILING_RAMP_RADIUS - reach => CEILING_RAMP_RADIUS,
        _ if point.y + reach < SIDE_FILLET_AXIS.y => return true,
        _ => Scalar::ZERO,
    };
    let room = ramp + reach;
    // Where both fillets are out of the question, the side wall is the nearest.
    if point.y < SIDE_FILLET_AXIS.y - room && point.x < SIDE_WALL_X - room {
        return true;
    }
    wall_distance(point) > room
}

#[inline(never)]
fn wall_distance(point: Vec3) -> Scalar {
    wall(point).0.surface.distance
}

/// How far the shell is. Where a plane is nearer, this may be anything that is not less than the distance to that.
///
/// Without a normal to work out, it costs half of what `nearest_within` does when that finds something.
#[inline(never)]
pub(super) fn distance(point: Vec3) -> Scalar {
    with_ramp(folded(point), |ramp| ramp.nearest().map_or(WORLD_LIMIT, |surface| surface.distance))
}

/// The nearest part of the shell, if its distance is less than `limit`.
#[apply(hot)]
pub(super) fn nearest_within(point: Vec3, limit: Scalar) -> Option<Surface> {
    #[inline(never)]
    fn nearest(point: Vec3) -> Option<Surface> {
        with_ramp(folded(point), |ramp| ramp.nearest()).map(|surface| unfolded(surface, point))
    }
    if distance(point) < limit { nearest(point) } else { None }
}

/// Reports the parts of the shell that are within `reach` of a point.
pub(super) fn collide_sphere(centre: Vec3, reach: Scalar, mut report: impl FnMut(Surface)) {
    with_ramp(folded(centre), |ramp| ramp).within_reach(reach, |surface| report(unfolded(surface, centre)));
}

/// Where a short ray leaves the playable space: from its end, back along it to each facet that is in the way.
pub(super) fn cast(ray: &Ray) -> Option<Surface> {
    const ON_SURFACE: Scalar = Scalar::lit("0.01");
    let mut hit: Option<Surface> = None;
    for _ in 0..3 {
        let reached = hit.map_or(ray.length, |hit| hit.distance);
        let tolerance = if hit.is_some() { ON_SURFACE } else { Scalar::ZERO };
        let Some(surface) = nearest_within(ray.at(reached), -tolerance) else { break };
        let back = distance_to_plane(-surface.distance, -ray.direction.dot(surface.normal), reached)?;
        hit = Some(Surface { distance: reached - back, normal: surface.normal });
    }
    hit
}

/// Reports where a box that is padded by `rounding` comes within `margin` of the shell.
#[inline(never)]
pub(super) fn collide_box(core: &OrientedBox, rounding: Scalar, margin: Scalar, mut report: impl FnMut(ContactPoint)) {
    // As with a triangle, only the deepest corner on each facet counts.
    let mut points: heapless::Vec<ContactPoint, 8, u8> = heapless::Vec::new();
    for corner in core.corners() {
        if let Some(Surface { distance, normal }) = nearest_within(corner, rounding + margin) {
            let contact =
                ContactPoint { point: corner - normal.times(rounding), normal, separation: distance - rounding };
            match points.iter_mut().find(|kept| kept.normal == normal) {
                Some(kept) if contact.separation < kept.separation => *kept = contact,
                Some(_) => {}
                None => drop(points.push(contact)),
            }
        }
    }
    points.into_iter().for_each(&mut report);
    // The goal's frame is the only part that bulges, and so can come between the corners.
    let reach = core.half.x + core.half.y + core.half.z;
    if (core.centre.y.abs() - BACK_WALL_Y).is_within(reach) && core.centre.x.is_within(GOAL_HALF_WIDTH + reach) {
        let (x, y) = (core.centre.x.is_negative(), core.centre.y.is_negative());
        let (post_x, frame_y) =
            ((GOAL_HALF_WIDTH + POST_RADIUS).negated_if(x), (BACK_WALL_Y + POST_RADIUS).negated_if(y));
        let post = Ray { origin: Vec3::new(post_x, frame_y, Scalar::ZERO), direction: Vec3::Z, length: GOAL_HEIGHT };
        let crossbar = Ray {
            origin: Vec3::new(post_x, frame_y, GOAL_HEIGHT + POST_RADIUS),
            direction: Vec3::X.negated_if(!x),
            length: GOAL_HALF_WIDTH + GOAL_HALF_WIDTH,
        };
        for bar in [post, crossbar] {
            if let Some(contact) = core.collide_edge(&bar, POST_RADIUS + rounding) {
                report(contact);
            }
        }
    }
}

#[inline]
fn folded(point: Vec3) -> Vec3 {
    Vec3::new(point.x.abs(), point.y.abs(), point.z)
}

/// A surface in the positive quarter, mirrored into that of `point`.
#[inline]
fn unfolded(Surface { distance, normal }: Surface, point: Vec3) -> Surface {
    let (x, y) = (normal.x.negated_if(point.x.is_negative()), normal.y.negated_if(point.y.is_negative()));
    Surface { distance, normal: Vec3 { x, y, ..normal } }
}

/// Everywhere, the nearest of the arena is a wall, a floor or roof, or the ramp between the two.
#[apply(hot)]
fn with_ramp<T>(point: Vec3, answer: impl Fn(Ramp) -> T) -> T {
    let (mut wall, floor_ramp_radius) = wall(point);
    if point.x < TAPER_X.1 && !wall.is_plane {
        let opening = opening(point);
        let in_front = BACK_WALL_Y - point.y;
        if in_front < -POST_RADIUS && opening.distance > in_front {
            return answer(in_goal(point));
        }
        wall.surface = round_the_frame(opening, wall.surface);
    }
    if point.z < CEILING_Z.half() {
        answer(Ramp::new(wall, Part::plane(point.z, Vec3::Z), floor_ramp_radius))
    } else {
        answer(Ramp::new(wall, Part::plane(CEILING_Z - point.z, -Vec3::Z), CEILING_RAMP_RADIUS))
    }
}

/// The nearest wall as seen from above, and the radius of the ramp at its foot.
#[apply(hot)]
fn wall(point: Vec3) -> (Part, Scalar) {
    let flat = Vec3 { z: Scalar::ZERO, ..point };
    let (side_offset, back_offset) = (flat - SIDE_FILLET_AXIS, flat - BACK_FILLET_AXIS);
    if side_offset.y.is_positive() && side_offset.x > side_offset.y {
        return (inside_cylinder(side_offset, FILLET_RADIUS), SIDE_RAMP_RADIUS);
    }
    if back_offset.x.is_positive() && back_offset.y > back_offset.x {
        let fillet = inside_cylinder(back_offset, FILLET_RADIUS);
        // The swept angle as a share of 45°, from a cubic that is within 0.5 % of the arc sine.
        let sine = -fillet.surface.normal.x;
        let swept = sine * (const { Unit::lit("1.273") } + sine * sine * const { Unit::lit("0.282") });
        return (fillet, eased(BACK_RAMP_RADIUS, SIDE_RAMP_RADIUS, swept));
    }
    let (side, back) = (SIDE_WALL_X - point.x, BACK_WALL_Y - point.y);
    let corner = (CORNER_WALL_X_PLUS_Y - point.x - point.y) * COS_45;
    if side <= back.min(corner) {
        (Part::plane(side, -Vec3::X), SIDE_RAMP_RADIUS)
    } else if corner <= back {
        (Part::shell(corner, Vec3::new(-COS_45, -COS_45, Unit::ZERO)), SIDE_RAMP_RADIUS)
    } else {
        let along = (point.x.max(TAPER_X.0).min(TAPER_X.1) - TAPER_X.0) * const { Unit::fraction(1, 384) };
        (Part::shell(back, -Vec3::Y), eased(GOAL_RADIUS, BACK_RAMP_RADIUS, along.convert()))
    }
}

#[apply(hot)]
fn inside_cylinder(from_axis: Vec3, radius: Scalar) -> Part {
    let (outward, distance) = from_axis.direction_and_length().unwrap_or((Vec3::X, Scalar::ZERO));
    Part::shell(radius - distance, -outward)
}

/// The smoothstep 3t² − 2t³ between two radii.
#[apply(hot)]
fn eased(from: Scalar, to: Scalar, t: Unit) -> Scalar {
    let half_share = t * t * (const { Unit::lit("1.5") } - t);
    from + (to - from + to - from) * half_share
}

/// The posts and crossbar, as seen from inside the rectangle that they make.
#[apply(hot)]
fn opening(point: Vec3) -> Surface {
    let (post, crossbar) = (goal_side(point), Part::shell(GOAL_HEIGHT - point.z, -Vec3::Z));
    Ramp::new(post, crossbar, GOAL_RADIUS).nearest().unwrap_or(post.surface)
}

#[apply(hot)]
fn goal_side(point: Vec3) -> Part {
    Part::shell(GOAL_HALF_WIDTH - point.x, -Vec3::X)
}

/// The back wall with the opening cut into it, and the edge between them rounded.
#[apply(hot)]
fn round_the_frame(opening: Surface, wall: Surface) -> Surface {
    let (inward, forward) = (opening.distance + POST_RADIUS, wall.distance + POST_RADIUS);
    if !(inward.is_positive() && forward.is_positive()) {
        return if inward > forward { opening } else { wall };
    }
    let (share, distance) = Vec3::new(inward, forward, Scalar::ZERO).direction_and_length().unwrap_or_default();
    let normal = (opening.normal.wide_times(share.x) + wall.normal.wide_times(share.y)).round();
    Surface { distance: distance - POST_RADIUS, normal }
}

#[apply(hot)]
fn in_goal(point: Vec3) -> Ramp {
    const FLOOR_RISES_FROM: Vec3 = Vec3::from_ints(0, 5355, 0);
    const ROOF_FALLS_FROM: Vec3 = Vec3::from_ints(0, 5344, 640);
    const BACK_AXIS: Vec3 = Vec3::from_ints(0, 5760, 256);
    const BACK_RADIUS: Scalar = uu(240);
    /// From that axis to where the back meets the roof.
    const BACK_TOP: Vec3 = Vec3::from_ints(0, 93, 221);

    let slope = |through: Vec3, normal: Vec3<Unit>| Part::shell((point - through).dot(normal), normal);
    let floor = if point.y > FLOOR_RISES_FROM.y {
        slope(FLOOR_RISES_FROM, const { facing("0", "-0.039475378", "0.999220543") })
    } else {
        Part::plane(point.z, Vec3::Z)
    };
    let from_axis = Vec3 { x: Scalar::ZERO, ..point - BACK_AXIS };
    let profile = if from_axis.y.is_positive() && BACK_TOP.wide_cross(from_axis).x.is_negative() {
        inside_cylinder(from_axis, BACK_RADIUS)
    } else {
        let level = Surface { distance: GOAL_HEIGHT - point.z, normal: -Vec3::Z };
        let roof = level.nearer(slope(ROOF_FALLS_FROM, const { facing("0", "-0.304033061", "-0.952661481") }).surface);
        if floor.surface.distance < roof.distance { floor } else { Part { surface: roof, is_plane: false } }
    };
    Ramp::new(goal_side(point), profile, GOAL_RADIUS)
}
