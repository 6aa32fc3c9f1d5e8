//! Jumps and what follows them. A sequence counts its own ticks, so input delay shifts it without breaking it.

use serde::{Deserialize, Serialize};

use super::DECISION_TICKS;
use super::avoidance::{is_bad_dodge, is_bad_jump};
use super::driving::{axis, land};
use super::forecast::{HIGHEST_REACH, Intercept, seconds_to_rise};
use super::observation::{Observation, direction_and_distance, flat, percent, uu};
use super::plan::Plan;
use crate::input::Input;
use crate::math::proved::{Gain, Scalar, Unit, Vec3};

const TAP_TICKS: u8 = 8;
/// A jump gains nothing from being held longer.
const FULL_JUMP_TICKS: u8 = 24;
/// Air control would cancel a dodge's flip if it came sooner.
const FLIP_TICKS: u8 = 68;
const GIVE_UP_TICKS: u8 = 108;
/// Above where the ball rests. A higher one takes a double jump, which leaves no dodge.
const SINGLE_JUMP_REACH: Scalar = uu(180);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct JumpSequence {
    ticks: u8,
    hold_ticks: u8,
    next: Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Next {
    DodgeForward,
    DodgeAtBall,
    DoubleJump,
    /// Hands off until this tick.
    Coast(u8),
}

impl JumpSequence {
    /// A press of the button, which frees a wedged car and rights one that is on its roof.
    pub(super) fn hop() -> Self {
        Self::new(TAP_TICKS, Next::Coast(2 * TAP_TICKS))
    }

    fn new(hold_ticks: u8, next: Next) -> Self {
        Self { ticks: 0, hold_ticks, next }
    }

    /// The jump that the plan calls for now, if any.
    pub(super) fn consider(seen: &Observation<'_>, plan: &Plan) -> Option<Self> {
        if !seen.is_on_floor() {
            return None;
        }
        plan.strike
            .as_ref()
            .and_then(|intercept| Self::at_ball(seen, intercept))
            .or_else(|| Self::for_speed(seen, plan))
    }

    fn at_ball(seen: &Observation<'_>, intercept: &Intercept) -> Option<Self> {
        let radius = seen.rules.values.ball_radius;
        let height = intercept.ball.z - radius;
        if height >= HIGHEST_REACH || intercept.seconds > seconds_to_rise(height).max(percent(20)) + percent(7) {
            return None;
        }
        let (_, miss) = direction_and_distance(seen.me.ahead(intercept.seconds), intercept.ball);
        let closing_speed = (seen.me.velocity - seen.ball.velocity).dot(seen.axes.forward);
        if miss > radius + uu(90) || is_bad_jump(seen, intercept.ball) {
            None
        } else if height > SINGLE_JUMP_REACH {
            Some(Self::new(FULL_JUMP_TICKS, Next::DoubleJump))
        } else if height > uu(60) {
            Some(Self::new(FULL_JUMP_TICKS, Next::DodgeAtBall))
        } else {
            (closing_speed > uu(400) && intercept.seconds > percent(10))
                .then(|| Self::new(DECISION_TICKS, Next::DodgeAtBall))
        }
    }

    /// A dodge adds 500 uu/s for nothing, but the car cannot steer until it is down again.
    fn for_speed(seen: &Observation<'_>, plan: &Plan) -> Option<Self> {
        let (direction, distance) = direction_and_distance(seen.me.position, plan.place);
        let speed = seen.forward_speed;
        let pays = speed > uu(1100) && speed + uu(400) < plan.speed && seen.car.boost < uu(5);
        let has_room = distance > (speed + uu(500)) * percent(150) && !seen.is_kickoff();
        let is_steady =
            direction.dot(seen.axes.forward) > const { Unit::lit("0.995") } && seen.spin.z.is_within(percent(50));
        (pays && has_room && is_steady).then(|| Self::new(TAP_TICKS, Next::DodgeForward))
    }

    /// The input for one decision, or `None` once the sequence is over.
    pub(super) fn advance(&mut self, seen: &Observation<'_>) -> Option<Input> {
        let ticks = self.ticks;
        self.ticks = ticks.saturating_add(DECISION_TICKS);
        let rolling = Input { throttle: i8::MAX, ..Input::NEUTRAL };
        if ticks <= self.hold_ticks {
            return Some(Input { jump: ticks < self.hold_ticks, ..rolling });
        }
        let to_ball = seen.ball.ahead(percent(8)) - seen.me.ahead(percent(8));
        match self.next {
            Next::Coast(until) => (ticks < until).then_some(rolling),
            Next::DoubleJump => {
                self.next = Next::Coast(ticks + TAP_TICKS);
                Some(Input { jump: true, ..rolling })
            }
            Next::DodgeForward => Some(self.dodge(Vec3::X)),
            Next::DodgeAtBall
                if !to_ball.longer_than(seen.rules.values.ball_radius + uu(130)) && !is_bad_dodge(seen) =>
            {
                Some(self.dodge(flat(seen.axes.to_local(flat(to_ball))).direction().unwrap_or(Vec3::X)))
            }
            Next::DodgeAtBall => {
                // With input delay, the car is still on the floor for a while after the press.
                let has_landed = ticks > FULL_JUMP_TICKS && seen.car.is_grounded();
                (ticks < GIVE_UP_TICKS && !has_landed).then(|| land(seen, to_ball))
            }
        }
    }

    /// Towards a direction in the car's axes.
    fn dodge(&mut self, direction: Vec3<Unit>) -> Input {
        self.next = Next::Coast(self.ticks + FLIP_TICKS);
        let direction: Vec3<Gain> = direction.map(Unit::convert);
        Input { throttle: i8::MAX, pitch: axis(-direction.x), yaw: axis(direction.y), jump: true, ..Input::NEUTRAL }
    }
}
