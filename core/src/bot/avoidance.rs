//! Keeping clear of a ball that a touch would put into the car's own goal.
//!
//! The planned input is tried out on a rough model of car and ball. If it ends in such a touch, the first of a few
//! swerves that does not takes its place.

use super::forecast::fly;
use super::observation::{Motion, Observation, direction_and_distance, flat, percent, uu};
use crate::input::{Input, deflection};
use crate::math::proved::{Gain, Scalar, Unit, Vec3, interpolate};

const STEP: Gain = Gain::fraction(1, 30);
const STEPS: u32 = 21;
/// The turning rate at full steering, in rad/s, by speed.
const TURN_RATE: [(Scalar, Gain); 3] = [(uu(0), percent(0)), (uu(500), percent(200)), (uu(1000), percent(230))];
/// Throttle and steering.
const SWERVES: [(i8, i8); 8] =
    [(127, 127), (127, -128), (-128, 0), (127, 0), (-128, 127), (-128, -128), (0, 127), (0, -128)];

/// An input to use in place of `planned`, if that one risks an own goal.
pub(super) fn swerve(seen: &Observation<'_>, planned: Input) -> Option<Input> {
    if !seen.is_on_floor() || !is_at_risk(seen) {
        return None;
    }
    let soonest = steps_to_bad_touch(seen, planned)?;
    let swerves = SWERVES.iter().map(|&(throttle, steer)| Input { throttle, steer, ..Input::NEUTRAL });
    let mut best = (soonest, planned);
    for input in swerves {
        match steps_to_bad_touch(seen, input) {
            None => return Some(input),
            Some(steps) if steps > best.0 => best = (steps, input),
            Some(_) => {}
        }
    }
    Some(best.1)
}

/// Whether a jump to meet the ball at `meeting` risks an own goal. A touch in the air is too hard to place, so near the
/// goal the car must come from the goal's side.
pub(super) fn is_bad_jump(seen: &Observation<'_>, meeting: Vec3) -> bool {
    let (approach, _) = direction_and_distance(seen.me.position, meeting);
    let is_near_goal = meeting.y < uu(-3800) && meeting.x.is_within(uu(2200));
    is_at_risk(seen) && is_near_goal && approach.y < const { Unit::lit("0.15") }
}

/// Whether a dodge at the ball risks an own goal.
pub(super) fn is_bad_dodge(seen: &Observation<'_>) -> bool {
    let (direction, _) = direction_and_distance(seen.me.position, seen.ball.position);
    is_at_risk(seen)
        && is_bad_touch(seen, Motion { velocity: seen.me.velocity + direction.times(uu(500)), ..seen.me }, seen.ball)
}

/// Against a shot on target there is nothing to lose, and any touch is better than none.
fn is_at_risk(seen: &Observation<'_>) -> bool {
    let is_near = !flat(seen.ball.position - seen.me.position).longer_than(uu(2000));
    is_near && !seen.ball_steers() && seen.ball.position.y < uu(500) && !is_on_target(seen, seen.ball, uu(-100))
}

/// Whether a touch by a car with this motion is likely to send the ball into the car's own goal.
fn is_bad_touch(seen: &Observation<'_>, car: Motion, ball: Motion) -> bool {
    let (normal, _) = direction_and_distance(car.position, ball.position);
    let closing_speed = (car.velocity - ball.velocity).dot(normal).clamp(uu(0), uu(4000));
    let velocity = ball.velocity + normal.times(closing_speed * percent(140));
    is_on_target(seen, Motion { velocity, ..ball }, uu(600))
}

/// Whether the ball's line crosses the own goal, widened by `margin` on each side, within three seconds.
fn is_on_target(seen: &Observation<'_>, Motion { position, velocity }: Motion, margin: Scalar) -> bool {
    let to_go = (position.y + seen.pitch.back_wall_y).max(uu(0));
    if velocity.y > uu(-50) || to_go * percent(33) > -velocity.y {
        return false;
    }
    let seconds: Gain = to_go.over(-velocity.y);
    (position.x.half() + velocity.x.clamped(uu(6000)) * seconds.half())
        .is_within((seen.pitch.goal_half_width + margin).half())
}

/// When holding `input` leads to a bad touch, if it does.
fn steps_to_bad_touch(seen: &Observation<'_>, input: Input) -> Option<u32> {
    let radius = seen.rules.values.ball_radius;
    let (mut ball, mut position) = (seen.ball, flat(seen.me.position));
    let (mut heading, mut speed) = (flat(seen.axes.forward), seen.forward_speed.clamped(uu(2300)));
    for step in 0..STEPS {
        fly(&mut ball, seen, STEP);
        speed = (speed + acceleration(input, speed) * STEP).clamped(uu(2300));
        let turn =
            (interpolate(&TURN_RATE, speed.abs()) * STEP * deflection(input.steer)).negated_if(speed.is_negative());
        heading = (heading + Vec3::<Unit>::Z.cross(heading) * turn).direction()?;
        let velocity = heading.times(speed);
        position += velocity * STEP;
        if ball.position.z < radius + uu(90) && !flat(ball.position - position).longer_than(radius + uu(90)) {
            return is_bad_touch(seen, Motion { position, velocity }, ball).then_some(step);
        }
    }
    None
}

/// The standard engine, brakes and boost in round numbers, in uu/s².
fn acceleration(input: Input, speed: Scalar) -> Scalar {
    let throttle = deflection(input.throttle);
    let engine = match input.throttle {
        0 => uu(-525).negated_if(speed.is_negative()),
        _ if throttle.is_negative() != speed.is_negative() => uu(3500).negated_if(throttle.is_negative()),
        _ => (uu(1550) - speed.abs()).max(uu(0)) * throttle,
    };
    if input.boost { engine + uu(990) } else { engine }
}
