//! Working the controls to follow a plan. Every loop is damped enough to bear a tenth of a second of input delay.

use super::observation::{Observation, flat, percent, uu};
use super::plan::Plan;
use crate::input::Input;
use crate::math::proved::{Gain, Scalar, Vec3, atan2, interpolate};
use crate::mode::Pitch;

/// The speed at which full steering follows a circle of each radius.
const SPEED_FOR_RADIUS: [(Scalar, Scalar); 4] =
    [(uu(200), uu(450)), (uu(425), uu(1000)), (uu(730), uu(1500)), (uu(1150), uu(2300))];

pub(super) fn follow(seen: &Observation<'_>, plan: &Plan) -> Input {
    let offset = drivable(seen, plan.place) - seen.me.position;
    if seen.car.is_grounded() { drive(seen, offset, plan.speed) } else { land(seen, offset) }
}

/// A deflection, clamped to ±1, as an axis.
pub(super) fn axis(deflection: Gain) -> i8 {
    (uu(127) * deflection.clamped(Gain::ONE)).to_int() as i8
}

/// The nearest place on the floor that is clear of the walls, by way of the goal mouth if the car is in a goal.
fn drivable(seen: &Observation<'_>, place: Vec3) -> Vec3 {
    let margin = uu(120);
    let (me, &Pitch { side_wall_x, back_wall_y, corner_wall, goal_half_width, .. }) = (seen.me.position, seen.pitch);
    let is_in_line = place.x.abs() <= goal_half_width - margin;
    if !me.y.is_within(back_wall_y) && !is_in_line {
        return Vec3::new(place.x.clamped(uu(600)), place.y.clamped(back_wall_y - margin), uu(0));
    }
    let y = if is_in_line { place.y } else { place.y.clamped(back_wall_y - margin) };
    let x = place.x.clamped((side_wall_x - margin).min(corner_wall - margin - y.abs()).max(goal_half_width));
    Vec3::new(x, y, uu(0))
}

fn drive(seen: &Observation<'_>, offset: Vec3, wanted_speed: Scalar) -> Input {
    let local = seen.axes.to_local(offset);
    let bearing = atan2(local.y, local.x);
    let shortfall = wanted_speed.min(cornering_speed(local)) - seen.forward_speed;
    let is_straight = bearing.abs() < percent(35);
    Input {
        throttle: axis((shortfall + uu(20)).clamped(uu(200)).over(uu(200))),
        steer: axis(bearing * percent(320) - seen.spin.z * percent(20)),
        boost: is_straight && shortfall > uu(150) && wanted_speed > uu(1400) && seen.is_on_floor(),
        handbrake: bearing.abs() > percent(170) && seen.forward_speed > uu(500) && seen.is_on_floor(),
        ..Input::NEUTRAL
    }
}

/// The top speed on the circle that leads from the car's nose to a point in its axes.
fn cornering_speed(local: Vec3) -> Scalar {
    let Some((direction, distance)) = flat(local).direction_and_length() else { return uu(0) };
    let radius = if direction.x.is_negative() {
        distance.half().min(uu(500))
    } else {
        distance.half().div_clamped(direction.y.abs().max(const { crate::math::proved::Unit::lit("0.01") }), uu(2000))
    };
    interpolate(&SPEED_FOR_RADIUS, radius)
}

/// Turns the wheels to the floor and the nose along the flight, or to the plan if the flight is slow.
pub(super) fn land(seen: &Observation<'_>, offset: Vec3) -> Input {
    let flight = flat(seen.me.velocity);
    let heading = seen.axes.to_local(if flight.longer_than(uu(500)) { flight } else { flat(offset) });
    let sky = seen.axes.to_local(Vec3::<Gain>::Z);
    let spin = seen.spin;
    Input {
        throttle: i8::MAX,
        pitch: axis(sky.x * percent(-300) + spin.y * percent(70)),
        yaw: axis(atan2(heading.y, heading.x) * percent(200) - spin.z * percent(70)),
        roll: axis(atan2(sky.y, sky.z) * percent(150) + spin.x * percent(25)),
        ..Input::NEUTRAL
    }
}
