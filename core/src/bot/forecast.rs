//! Where the car can first meet the ball. Coarse steps in a plain box cost a small part of an exact prediction.

use super::observation::{Motion, Observation, direction_and_distance, flat, percent, uu};
use crate::TICK_RATE;
use crate::math::proved::{Gain, Scalar, Unit, Vec3};

const STEPS_A_SECOND: i32 = 15;
const STEP: Gain = Gain::fraction(1, STEPS_A_SECOND);
const STEP_TICKS: usize = TICK_RATE as usize / STEPS_A_SECOND as usize;
const STEPS: i32 = 3 * STEPS_A_SECOND;

/// The highest ball that a jump and a double jump reach, above where it rests.
pub(super) const HIGHEST_REACH: Scalar = uu(380);
const BOUNCE: Gain = percent(-60);

pub(super) struct Intercept {
    pub(super) ball: Vec3,
    pub(super) seconds: Gain,
}

/// The soonest point on the ball's path that the car can get to, or the path's end.
pub(super) fn intercept(seen: &Observation<'_>) -> Intercept {
    let radius = seen.rules.values.ball_radius;
    let mut ball = seen.ball;
    let mut sprint =
        Sprint { speed: seen.forward_speed.clamp(uu(0), uu(2300)), boost: seen.car.boost, reach: radius + uu(60) };
    // The box knows no rim, hole or steering, so such a ball is followed tick by tick. A puck would cost too much.
    let is_like_soccer = seen.world.mode.is_soccer() || seen.world.mode.puck().is_some();
    let mut exact = (!is_like_soccer).then(|| seen.game.predict_ball(seen.world));
    let mut seconds = Gain::ZERO;
    for _ in 0..STEPS {
        match exact.as_mut().and_then(|path| path.nth(STEP_TICKS - 1)) {
            Some(predicted) => ball = seen.motion_of(&predicted),
            None => fly(&mut ball, seen, STEP),
        }
        sprint.advance();
        seconds += STEP;
        let height = ball.position.z - radius;
        if height < HIGHEST_REACH && sprint.gets_to(seen, ball.position) && seconds >= seconds_to_rise(height) {
            break;
        }
    }
    Intercept { ball: ball.position, seconds }
}

/// How long before the touch a car must jump for a ball this far above where it rests.
pub(super) fn seconds_to_rise(height: Scalar) -> Gain {
    const RISE: [(Scalar, Gain); 5] = [
        (uu(40), percent(0)),
        (uu(60), percent(20)),
        (uu(170), percent(47)),
        (uu(260), percent(55)),
        (HIGHEST_REACH, percent(80)),
    ];
    crate::math::proved::interpolate(&RISE, height)
}

/// Moves the ball on by `step` seconds.
pub(super) fn fly(Motion { position, velocity }: &mut Motion, seen: &Observation<'_>, step: Gain) {
    let Observation { rules, pitch, .. } = seen;
    let (radius, fall_a_step) = (rules.values.ball_radius, rules.values.gravity * step);
    *position += *velocity * step;
    position.z -= (fall_a_step * step).half();
    velocity.z -= fall_a_step;
    if position.z < radius {
        position.z = radius;
        // Friction takes its share of a real bounce, but not of a rolling ball.
        if velocity.z < uu(-200) {
            *velocity = Vec3 { z: velocity.z, ..*velocity * percent(80) };
        }
        velocity.z = velocity.z * BOUNCE;
    }
    rebound(&mut position.z, &mut velocity.z, uu(2048) - radius);
    rebound(&mut position.x, &mut velocity.x, pitch.side_wall_x - radius);
    let depth = if position.x.is_within(pitch.goal_half_width) && position.z < uu(600) { radius } else { -radius };
    rebound(&mut position.y, &mut velocity.y, pitch.back_wall_y + depth);
    round_corner(position, velocity, radius, pitch.corner_wall);
}

/// Most balls reach a corner along a wall, so they are deflected round it with little bounce.
fn round_corner(position: &mut Vec3, velocity: &mut Vec3, radius: Scalar, corner_wall: Scalar) {
    /// 1/√2.
    const DIAGONAL: Unit = Unit::lit("0.70711");
    let depth = (position.x.abs() + position.y.abs() - corner_wall) * DIAGONAL + radius;
    if depth.is_positive() {
        let outward = flat(position.map(|part| DIAGONAL.negated_if(part.is_negative())));
        *position -= outward.times(depth);
        *velocity -= outward.times(velocity.dot(outward).max(uu(0)) * percent(130));
    }
}

fn rebound(position: &mut Scalar, speed: &mut Scalar, wall: Scalar) {
    if !position.is_within(wall) {
        *position = position.clamped(wall);
        *speed = speed.abs().negated_if(position.is_negative()) * BOUNCE;
    }
}

/// The car, flat out in a straight line, with the standard engine and boost in round numbers.
struct Sprint {
    speed: Scalar,
    boost: Scalar,
    reach: Scalar,
}

impl Sprint {
    fn advance(&mut self) {
        let engine = (uu(1450) - self.speed).max(uu(0));
        let rocket = if self.boost.is_positive() { uu(990) } else { uu(0) };
        self.boost -= uu(33) * STEP;
        self.speed = (self.speed + (engine + rocket) * STEP).min(uu(2200));
        self.reach += self.speed * STEP;
    }

    fn gets_to(&self, seen: &Observation<'_>, point: Vec3) -> bool {
        if flat(point - seen.me.position).longer_than(self.reach) {
            return false;
        }
        let (direction, distance) = direction_and_distance(seen.me.position, point);
        let lost_in_turning = uu(700) - uu(700) * direction.dot(seen.axes.forward);
        distance + lost_in_turning <= self.reach
    }
}
