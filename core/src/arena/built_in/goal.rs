//! The goal at +y, where x is positive: its frame and its inside.

use super::ramp::{Part, Ramp};
use super::walls::{BACK_WALL_Y, GOAL_RADIUS, TAPER_START_X};
use crate::geometry::Surface;
use crate::math::proved::{Scalar, Unit, Vec3};

/// In uu.
pub(super) const GOAL_HALF_WIDTH: Scalar = Scalar::from_int(896);
pub(super) const GOAL_HEIGHT: Scalar = Scalar::from_int(640);
/// The posts and the crossbar are chamfered by this much, in uu.
pub(super) const CHAMFER: Scalar = Scalar::from_int(8);
/// The rounding that fits that chamfer to within 1.3 uu. The distance function has this instead.
pub(super) const POST_RADIUS: Scalar = Scalar::from_int(13);

pub(super) const FLOOR_RISES_FROM: Vec3 = Vec3::from_ints(0, 5355, 0);
pub(super) const ROOF_FALLS_FROM: Vec3 = Vec3::from_ints(0, 5344, 640);
pub(super) const BACK_AXIS: Vec3 = Vec3::from_ints(0, 5760, 256);
pub(super) const BACK_RADIUS: Scalar = Scalar::from_int(240);

const fn facing(x: &str, y: &str, z: &str) -> Vec3<Unit> {
    Vec3::new(Unit::lit(x), Unit::lit(y), Unit::lit(z))
}

/// Whether the opening can be any part of the back wall that is near a point.
pub(super) fn is_in_line_with(point: Vec3) -> bool {
    point.x < TAPER_START_X
}

/// Whether all that is within `reach` of a point is clear of the frame's rounded corners, and short of the goal's slopes.
pub(super) fn mouth_holds(point: Vec3, reach: Scalar) -> bool {
    point.x + reach < GOAL_HALF_WIDTH - GOAL_RADIUS
        && point.z + reach < GOAL_HEIGHT - GOAL_RADIUS
        && point.y + reach < ROOF_FALLS_FROM.y
}

/// Whether a point is past the frame, and nearer to the goal's inside than to the back wall.
pub(super) fn holds(point: Vec3, opening: Surface) -> bool {
    let in_front = BACK_WALL_Y - point.y;
    in_front < -POST_RADIUS && opening.distance > in_front
}

/// The posts and crossbar, as seen from inside the rectangle that they make.
#[apply(hot)]
pub(super) fn opening(point: Vec3) -> Surface {
    let (post, crossbar) = (side(point), Part::shell(GOAL_HEIGHT - point.z, -Vec3::Z));
    Ramp::new(post, crossbar, GOAL_RADIUS).nearest_within(Scalar::MAX).unwrap_or(post.surface)
}

pub(super) fn side(point: Vec3) -> Part {
    Part::shell(GOAL_HALF_WIDTH - point.x, -Vec3::X)
}

/// The back wall with the opening cut into it, and the edge between them rounded.
#[apply(hot)]
pub(super) fn round_the_frame(opening: Surface, wall: Surface) -> Surface {
    let (inward, forward) = (opening.distance + POST_RADIUS, wall.distance + POST_RADIUS);
    if !(inward.is_positive() && forward.is_positive()) {
        return if inward > forward { opening } else { wall };
    }
    let (share, distance) = Vec3::new(inward, forward, Scalar::ZERO).direction_and_length().unwrap_or_default();
    let normal = (opening.normal.wide_times(share.x) + wall.normal.wide_times(share.y)).narrowed();
    Surface { distance: distance - POST_RADIUS, normal }
}

/// The goal's side, its floor, back or roof, and the join between the two.
#[apply(hot)]
pub(super) fn inside(point: Vec3) -> Ramp {
    /// From the back's axis to where the back meets the roof.
    const BACK_TOP: Vec3 = Vec3::from_ints(0, 93, 221);

    let slope = |through: Vec3, normal: Vec3<Unit>| Part::shell((point - through).dot(normal), normal);
    let floor = if point.y > FLOOR_RISES_FROM.y {
        slope(FLOOR_RISES_FROM, const { facing("0", "-0.039475378", "0.999220543") })
    } else {
        Part::plane(point.z, Vec3::Z)
    };
    let from_axis = Vec3 { x: Scalar::ZERO, ..point - BACK_AXIS };
    let profile = if from_axis.y.is_positive() && BACK_TOP.wide_cross(from_axis).x.is_negative() {
        let (outward, distance) = from_axis.direction_and_length().unwrap_or((Vec3::Y, Scalar::ZERO));
        Part::shell(BACK_RADIUS - distance, -outward)
    } else {
        let level = Surface { distance: GOAL_HEIGHT - point.z, normal: -Vec3::Z };
        let roof = level.nearer(slope(ROOF_FALLS_FROM, const { facing("0", "-0.304033061", "-0.952661481") }).surface);
        if floor.surface.distance < roof.distance { floor } else { Part { surface: roof, is_plane: false } }
    };
    Ramp::new(side(point), profile, GOAL_RADIUS)
}
