//! Who goes for the ball, and where the others wait. Each bot works out the same order, so they need not talk.

use super::forecast::Meeting;
use super::senses::{Body, GOAL_LINE_Y, Senses, flat, percent, uu, way};
use super::shot;
use crate::PadSize;
use crate::math::{Scalar, Unit, Vec3};

pub(super) const FLAT_OUT: Scalar = uu(2300);
/// What the engine gives without boost.
const CRUISE: Scalar = uu(1400);
const OWN_GOAL: Vec3 = Vec3::from_ints(0, -5000, 0);

pub(super) struct Plan {
    pub(super) place: Vec3,
    pub(super) speed: Scalar,
    /// Set once the car is lined up to hit the ball.
    pub(super) strike: Option<Meeting>,
}

impl Plan {
    fn go(place: Vec3, speed: Scalar) -> Self {
        Self { place, speed, strike: None }
    }
}

pub(super) fn plan(senses: &Senses<'_>, aim_error: Scalar) -> Plan {
    let ball = senses.ball.ahead(percent(50));
    match teammates_ahead(senses, ball) {
        0 => shot::plan(senses, aim_error).unwrap_or_else(|| get_behind(senses, ball)),
        1 => wait_at(senses, support_place(ball)),
        _ => wait_at(senses, last_place(ball)),
    }
}

/// How many teammates have a better claim to the ball.
fn teammates_ahead(senses: &Senses<'_>, ball: Vec3) -> usize {
    let mine = (handicap(senses.me, senses.axes.forward, ball), senses.slot);
    senses.team().filter(|&(slot, body, heading)| (handicap(body, heading, ball), slot) < mine).count()
}

/// Half the distance to the ball, in uu, with additions for facing away from it and for being past it.
/// The last is what makes the team rotate: a car that has had its turn falls to the back of the order.
fn handicap(car: Body, heading: Vec3<Unit>, ball: Vec3) -> Scalar {
    let (direction, distance) = way(car.position, ball);
    let turning = uu(-300) * direction.dot(heading) - car.velocity.dot(direction) * percent(15);
    let wrong_side = (car.position.y - ball.y + uu(200)).clamp(uu(0), uu(1200));
    distance.half() + turning + wrong_side
}

/// Back past the ball, and wide of it so as not to knock it goalwards.
fn get_behind(senses: &Senses<'_>, ball: Vec3) -> Plan {
    let berth = uu(450).negated_if(senses.me.position.x < ball.x);
    let y = (ball.y - uu(2000)).max(OWN_GOAL.y);
    let x = if ball.y < uu(-3000) && !ball.x.is_within(uu(1200)) { ball.x.half() } else { ball.x + berth };
    Plan::go(Vec3::new(x, y, uu(0)), FLAT_OUT)
}

/// Behind the play and towards the middle, ready for a pass or a rebound.
fn support_place(ball: Vec3) -> Vec3 {
    Vec3::new(ball.x * percent(25), (ball.y - uu(2400)).max(uu(-4600)), uu(0))
}

/// At the far post when the ball is in this half, and up to the halfway line when it is deep in the other.
fn last_place(ball: Vec3) -> Vec3 {
    Vec3::new((ball.x * percent(-20)).within(uu(500)), (ball.y - uu(5500)).max(OWN_GOAL.y), uu(0))
}

fn wait_at(senses: &Senses<'_>, place: Vec3) -> Plan {
    let (_, distance) = way(senses.me.position, place);
    let is_beaten = senses.me.position.y > senses.ball.position.y;
    if let Some(pad) = pad_on_the_way(senses, place, distance, is_beaten) {
        return Plan::go(pad, if is_beaten { FLAT_OUT } else { CRUISE });
    }
    if distance > uu(600) {
        let top_speed = if is_beaten || senses.car.boost() > uu(70) { FLAT_OUT } else { CRUISE };
        return Plan::go(place, distance.min(top_speed));
    }
    let (to_ball, _) = way(senses.me.position, senses.ball.position);
    let faces_ball = to_ball.dot(senses.axes.forward) > const { Unit::lit("0.9") };
    Plan::go(senses.ball.position, if faces_ball { uu(0) } else { uu(350) })
}

/// The ready pad that is most worth its detour, if any is.
fn pad_on_the_way(senses: &Senses<'_>, place: Vec3, direct: Scalar, is_beaten: bool) -> Option<Vec3> {
    let is_pressed = is_beaten || senses.ball.ahead(percent(100)).y < -GOAL_LINE_Y.half();
    let worth = |size| match size {
        PadSize::Big if is_pressed => uu(700),
        PadSize::Big => uu(4500),
        PadSize::Small => uu(250),
    };
    if senses.car.boost() > uu(50) {
        return None;
    }
    let ready = senses.rules.pads().iter().enumerate().filter(|&(index, _)| senses.world.pad_is_ready(index));
    let gains = ready.filter_map(|(_, pad)| {
        let position = senses.place(pad.position());
        let too_far = flat(position - senses.me.position).longer_than(uu(1500) + worth(pad.size()).half());
        if too_far {
            return None;
        }
        let (direction, there) = way(senses.me.position, position);
        let turning = uu(500) - uu(500) * direction.dot(senses.axes.forward);
        let detour = there + turning + (way(position, place).1 - direct);
        // The coordinates settle ties the same way for both teams, which the pad's number would not.
        Some((worth(pad.size()) - detour, position.to_array()))
    });
    gains.max().filter(|(gain, _)| gain.is_positive()).map(|(_, position)| Vec3::from_array(position))
}
