//! The hall, the rim and the net as distance functions, with dimensions that were measured from the game's arena.
//!
//! All three are symmetric in x and in y, and take a point in the quarter where both are positive. Lengths are in uu.

use crate::geometry::Surface;
use crate::math::proved::{Scalar, Unit, Vec3};

pub(super) const SIDE_WALL_X: Scalar = Scalar::lit("2966.67");
/// Ramps and fillets are built for the first of these. The second stands in front, and cuts them off.
pub(super) const BACK_WALL_Y: Scalar = Scalar::from_int(3584);
pub(super) const FLAT_BACK_WALL_Y: Scalar = Scalar::from_int(3581);
/// The corner wall is where x + y is this.
pub(super) const CORNER_WALL: Scalar = Scalar::lit("5782.3");
pub(super) const CEILING_Z: Scalar = Scalar::from_int(1820);
const RAMP_RADIUS: Scalar = Scalar::from_int(192);
pub(super) const FILLET_RADIUS: Scalar = Scalar::from_int(618);
/// Each is that radius from the corner wall, and from the side wall or the back wall.
pub(super) const SIDE_FILLET_AXIS: Vec3 = plan("2348.67", "2559.65");
pub(super) const BACK_FILLET_AXIS: Vec3 = plan("1942.32", "2966");
const COS_45: Unit = Unit::lit("0.70710678");

/// The rim's centre line is a U: a half circle about this, a straight piece, and a flare outwards into the wall.
pub(super) const RIM_CENTRE: Vec3 = Vec3 { z: Scalar::lit("353.5"), ..plan("0", "2968.6") };
pub(super) const RIM_RADIUS: Scalar = Scalar::lit("704.4");
pub(super) const FLARE_AXIS: Vec3 = plan("984.4", "3420");
pub(super) const FLARE_RADIUS: Scalar = Scalar::from_int(280);
pub(super) const TUBE_RADIUS: Scalar = Scalar::lit("43.2");
/// The net's profile from the rim down, as (offset from the centre line, height).
pub(super) const NET: [Vec3; 5] =
    [plan("43.2", "353.5"), plan("95.5", "172.6"), plan("126", "85"), plan("229.3", "4.9"), plan("275.4", "-1.4")];

pub(super) const fn plan(x: &str, y: &str) -> Vec3 {
    Vec3::new(Scalar::lit(x), Scalar::lit(y), Scalar::ZERO)
}

fn flat(vector: Vec3) -> Vec3 {
    Vec3 { z: Scalar::ZERO, ..vector }
}

/// Whether none of the three is within `reach`. It may say no when in doubt.
pub(super) fn is_clear(point: Vec3, reach: Scalar) -> bool {
    walls(point).distance > RAMP_RADIUS + reach
        && CEILING_Z - point.z > reach
        && (point.z - RIM_CENTRE.z > TUBE_RADIUS + reach || centre_line(point).distance > NET[4].x + reach)
}

/// The walls, the ceiling and the ramps. The floor is a plane, with contacts of its own.
pub(super) fn hall(point: Vec3) -> Surface {
    let (wall, ceiling) = (walls(point), Surface { distance: CEILING_Z - point.z, normal: -Vec3::Z });
    let level = ceiling.nearer(Surface { distance: point.z, normal: Vec3::Z });
    let from_axis = Vec3::new(RAMP_RADIUS - wall.distance, RAMP_RADIUS - level.distance, Scalar::ZERO);
    let rounded = if from_axis.x.is_positive() && from_axis.y.is_positive() {
        let (share, distance) = from_axis.direction_and_length().unwrap_or_default();
        Surface { distance: RAMP_RADIUS - distance, normal: wall.normal * share.x + level.normal * share.y }
    } else {
        wall.nearer(ceiling)
    };
    rounded.nearer(Surface { distance: FLAT_BACK_WALL_Y - point.y, normal: -Vec3::Y })
}

/// As seen from above.
fn walls(point: Vec3) -> Surface {
    let (side, back) = (flat(point) - SIDE_FILLET_AXIS, flat(point) - BACK_FILLET_AXIS);
    if side.y.is_positive() && side.y < side.x {
        return inside_circle(side, FILLET_RADIUS);
    }
    if back.x.is_positive() && back.x < back.y {
        return inside_circle(back, FILLET_RADIUS);
    }
    let diagonal = Vec3::new(-COS_45, -COS_45, Unit::ZERO);
    Surface { distance: (CORNER_WALL - point.x - point.y) * COS_45, normal: diagonal }
        .nearer(Surface { distance: SIDE_WALL_X - point.x, normal: -Vec3::X })
        .nearer(Surface { distance: BACK_WALL_Y - point.y, normal: -Vec3::Y })
}

fn inside_circle(from_centre: Vec3, radius: Scalar) -> Surface {
    let (outward, distance) = from_centre.direction_and_length().unwrap_or((-Vec3::Y, Scalar::ZERO));
    Surface { distance: radius - distance, normal: -outward }
}

/// The rim's centre line as seen from above. The distance is the point's *offset*, and positive outside the U.
fn centre_line(point: Vec3) -> Surface {
    if point.y < RIM_CENTRE.y {
        let inside = inside_circle(flat(point - RIM_CENTRE), RIM_RADIUS);
        Surface { distance: -inside.distance, normal: -inside.normal }
    } else if point.y < FLARE_AXIS.y {
        Surface { distance: point.x - RIM_RADIUS, normal: Vec3::X }
    } else if point.x < FLARE_AXIS.x {
        inside_circle(flat(point) - FLARE_AXIS, FLARE_RADIUS)
    } else {
        Surface { distance: FLARE_AXIS.y + FLARE_RADIUS - point.y, normal: -Vec3::Y }
    }
}

/// A profile that runs along the centre line. `gap` leads from its nearest place to the point, as (offset, height).
fn swept(line: Surface, gap: Vec3) -> Surface {
    let (share, distance) = gap.direction_and_length().unwrap_or((Vec3::Y, Scalar::ZERO));
    Surface { distance, normal: Vec3 { z: share.y, ..line.normal * share.x } }
}

pub(super) fn rim(point: Vec3) -> Surface {
    let line = centre_line(point);
    let axis = swept(line, Vec3::new(line.distance, point.z - RIM_CENTRE.z, Scalar::ZERO));
    Surface { distance: axis.distance - TUBE_RADIUS, ..axis }
}

/// It faces outwards, so the distance is negative under it. Above it there is only the rim.
pub(super) fn net(point: Vec3) -> Option<Surface> {
    let line = centre_line(point);
    if line.distance <= TUBE_RADIUS && point.z >= RIM_CENTRE.z {
        return None;
    }
    let place = Vec3::new(line.distance, point.z, Scalar::ZERO);
    let pieces = NET.windows(2).filter_map(|ends| {
        let ((downward, length), from_top) = ((ends[1] - ends[0]).direction_and_length()?, place - ends[0]);
        let gap = from_top - downward.times(from_top.dot(downward).clamp(Scalar::ZERO, length));
        Some((gap, downward.wide_cross(from_top).z.is_negative()))
    });
    let (gap, is_under) = pieces.min_by_key(|&(gap, _)| gap.wide_dot(gap))?;
    let Surface { distance, normal } = swept(line, gap);
    Some(Surface { distance: distance.negated_if(is_under), normal: normal.negated_if(is_under) })
}
