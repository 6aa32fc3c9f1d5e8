//! Who goes for the ball, and where the others wait. Each bot works out the same order, so they need not talk.

use super::observation::{Motion, Observation, direction_and_distance, flat, percent, uu};
use super::plan::{Plan, TOP_SPEED};
use super::shot;
use crate::math::proved::{Scalar, Unit, Vec3};
use crate::rules::PadSize;

/// What the engine gives without boost.
const CRUISE: Scalar = uu(1400);
const OWN_GOAL: Vec3 = Vec3::from_ints(0, -5350, 0);

pub(super) fn plan(seen: &Observation<'_>, aim_error: Scalar) -> Plan {
    let ball = seen.ball.ahead(percent(50));
    if seen.ball_steers() {
        return keep_goal(seen, aim_error);
    }
    match teammates_ahead(seen, ball) {
        0 => shot::plan(seen, aim_error).unwrap_or_else(|| get_behind(seen, ball)),
        1 => wait_at(seen, support_place(ball)),
        _ => wait_at(seen, last_place(ball)),
    }
}

/// Against a ball that comes by itself, everyone waits in the goal's mouth, and the best placed goes out to meet it.
fn keep_goal(seen: &Observation<'_>, aim_error: Scalar) -> Plan {
    let goal_y = -seen.pitch.back_wall_y;
    let seeking = seen.world.ball().seeking();
    let meeting =
        if seeking.is_some() { Vec3::new(seen.ball.position.x.half(), goal_y, uu(0)) } else { seen.ball.position };
    let place = teammates_ahead(seen, meeting);
    // A serve is the other team's only until it has stopped bouncing.
    let is_left =
        seen.ball.position.z < seen.rules.values.ball_radius + uu(5) && !seen.ball.velocity.longer_than(uu(100));
    let is_ours = seeking.map_or(seen.ball.position.y <= uu(0) || is_left, |goal| goal == seen.car.team());
    let shot = (is_ours && place == 0).then(|| shot::plan(seen, aim_error)).flatten();
    shot.unwrap_or_else(|| {
        let x = if place == 0 { uu(0) } else { uu(500).negated_if(seen.me.position.x.is_negative()) };
        wait_at(seen, Vec3::new(x, goal_y, uu(0)))
    })
}

/// How many teammates have a better claim to the ball.
fn teammates_ahead(seen: &Observation<'_>, ball: Vec3) -> usize {
    let mine = (cost_to_reach(seen.me, seen.axes.forward, ball), seen.slot);
    seen.team().filter(|&(slot, body, heading)| (cost_to_reach(body, heading, ball), slot) < mine).count()
}

/// Half the distance to the ball, in uu, with additions for facing away from it and for being past it.
/// The last is what makes the team rotate: a car that has had its turn falls to the back of the order.
fn cost_to_reach(car: Motion, heading: Vec3<Unit>, ball: Vec3) -> Scalar {
    let (direction, distance) = direction_and_distance(car.position, ball);
    let turning = uu(-300) * direction.dot(heading) - car.velocity.dot(direction) * percent(15);
    let wrong_side = (car.position.y - ball.y + uu(200)).clamp(uu(0), uu(1200));
    distance.half() + turning + wrong_side
}

/// Back past the ball, and wide of it so as not to knock it goalwards.
fn get_behind(seen: &Observation<'_>, ball: Vec3) -> Plan {
    let berth = uu(450).negated_if(seen.me.position.x < ball.x);
    let y = (ball.y - uu(2000)).max(OWN_GOAL.y);
    let x = if ball.y < uu(-3000) && !ball.x.is_within(uu(1200)) { ball.x.half() } else { ball.x + berth };
    Plan::go(Vec3::new(x, y, uu(0)), TOP_SPEED)
}

/// Behind the play and towards the middle, ready for a pass or a rebound. At the deepest it is inside the goal,
/// since a cross would glance in off a car just in front of it.
fn support_place(ball: Vec3) -> Vec3 {
    Vec3::new(ball.x * percent(25), (ball.y - uu(2400)).max(uu(-5300)), uu(0))
}

/// At the far post when the ball is in this half, and up to the halfway line when it is deep in the other.
fn last_place(ball: Vec3) -> Vec3 {
    Vec3::new((ball.x * percent(-20)).clamped(uu(500)), (ball.y - uu(5500)).max(OWN_GOAL.y), uu(0))
}

fn wait_at(seen: &Observation<'_>, place: Vec3) -> Plan {
    let (_, distance) = direction_and_distance(seen.me.position, place);
    let is_beaten = seen.me.position.y > seen.ball.position.y;
    if let Some(pad) = pad_on_the_way(seen, place, distance, is_beaten) {
        return Plan::go(pad, if is_beaten { TOP_SPEED } else { CRUISE });
    }
    if distance > uu(600) {
        let top_speed = if is_beaten || seen.car.boost > uu(70) { TOP_SPEED } else { CRUISE };
        return Plan::go(place, distance.min(top_speed));
    }
    let (to_ball, _) = direction_and_distance(seen.me.position, seen.ball.position);
    let faces_ball = to_ball.dot(seen.axes.forward) > const { Unit::lit("0.9") };
    Plan::go(seen.ball.position, if faces_ball { uu(0) } else { uu(350) })
}

/// The ready pad that is most worth its detour, if any is.
fn pad_on_the_way(seen: &Observation<'_>, place: Vec3, direct: Scalar, is_beaten: bool) -> Option<Vec3> {
    let is_pressed = is_beaten || seen.ball.ahead(percent(100)).y < -seen.pitch.back_wall_y.half();
    let worth = |size| match size {
        PadSize::Big if is_pressed => uu(700),
        PadSize::Big => uu(4500),
        PadSize::Small => uu(250),
    };
    if seen.car.boost > uu(50) {
        return None;
    }
    let ready = seen.rules.pads().iter().enumerate().filter(|&(index, _)| seen.world.pad_is_ready(index));
    let gains = ready.filter_map(|(_, pad)| {
        let position = seen.place(pad.position().proved());
        let too_far = flat(position - seen.me.position).longer_than(uu(1500) + worth(pad.size()).half());
        if too_far {
            return None;
        }
        let (direction, there) = direction_and_distance(seen.me.position, position);
        let turning = uu(500) - uu(500) * direction.dot(seen.axes.forward);
        let detour = there + turning + (direction_and_distance(position, place).1 - direct);
        // The coordinates settle ties the same way for both teams, which the pad's number would not.
        Some((worth(pad.size()) - detour, position.to_array()))
    });
    gains.max().filter(|(gain, _)| gain.is_positive()).map(|(_, position)| Vec3::from_array(position))
}
