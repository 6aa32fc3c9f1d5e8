//! Where to send the ball, and the line to drive for that.

use super::forecast::{self, Intercept};
use super::observation::{Observation, direction_and_distance, percent, uu};
use super::plan::{Plan, TOP_SPEED};
use crate::math::proved::{Gain, Scalar, Unit, Vec3, atan2, interpolate};
use crate::mode::Tiles;
use crate::roster::Team;

/// Half the width of what is aimed at, by the ball's y: the goal when that is near, anywhere forward when ours is.
const TARGET_HALF_WIDTH: [(Scalar, Scalar); 4] =
    [(uu(-4500), uu(20_000)), (uu(-2000), uu(5000)), (uu(0), uu(900)), (uu(2000), uu(550))];

/// A plan to hit the ball, unless the car is so far on the wrong side of it that it should get back first.
pub(super) fn plan(seen: &Observation<'_>, aim_error: Scalar) -> Option<Plan> {
    let intercept = forecast::intercept(seen);
    let (approach, distance) = direction_and_distance(seen.me.position, intercept.ball);
    let aim = match seen.pitch.basket.or_else(|| weakest_tile(seen, intercept.ball)) {
        _ if seen.ball_steers() => approach,
        Some(basket) => direction_and_distance(intercept.ball, basket).0,
        None => aim(intercept.ball, approach, seen.pitch.back_wall_y),
    };
    let cut = atan2(approach.cross(aim).z, approach.dot(aim));
    let heads_for_own_goal = intercept.ball.y < uu(-3000) && approach.y < const { Unit::lit("-0.2") };
    if !seen.ball_steers() && (cut.abs() > percent(190) || heads_for_own_goal || lacks_room_to_turn(seen)) {
        return None;
    }
    // Swinging wide in proportion to the cut brings the car in along the line of the shot.
    let contact = intercept.ball - aim.times(seen.rules.values.ball_radius + uu(30));
    let swing = ((distance - uu(200)).clamp(uu(0), uu(1500)) * cut * percent(55)).clamped(uu(1000));
    let place = contact + Vec3::Z.cross(approach).map(|part: Unit| (aim_error - swing) * part);
    let speed = speed(seen, &intercept, distance);
    Some(Plan { place, speed, strike: Some(intercept).filter(|_| cut.abs() < percent(80)) })
}

/// In Dropshot, the opponents' tile that is most worth landing on: a damaged one, about a lob's length away.
fn weakest_tile(seen: &Observation<'_>, ball: Vec3) -> Option<Vec3> {
    let (tiles, team) = (seen.world.tiles().filter(|_| !seen.world.mode.is_soccer())?, seen.car.team().opponent());
    // Orange's places are those of the opponents' tiles as any bot sees them.
    let places = (0..).zip(Tiles::centres(Team::Orange).map(|centre| centre.proved()));
    let cost = |&(number, place): &(u8, Vec3)| {
        let worth = [0, 500, 2500][tiles.get(team, number) as usize];
        let backwards = (ball.y - place.y).max(uu(0));
        (direction_and_distance(ball, place).1 - uu(2500)).abs() + backwards - uu(worth)
    };
    places.min_by_key(cost).map(|(_, place)| place)
}

/// A car that has just overtaken the ball on its way back would lose it again by turning now.
fn lacks_room_to_turn(seen: &Observation<'_>) -> bool {
    let is_retreating = seen.axes.forward.y < const { Unit::lit("-0.5") };
    let ball_after_turning = seen.ball.ahead(percent(100)).y;
    is_retreating && ball_after_turning > uu(-3500) && seen.me.position.y > ball_after_turning - uu(700)
}

/// The direction nearest to `approach` that is on target.
fn aim(ball: Vec3, approach: Vec3<Unit>, goal_y: Scalar) -> Vec3<Unit> {
    let half_width = interpolate(&TARGET_HALF_WIDTH, ball.y);
    let [low_post, high_post] =
        [-half_width, half_width].map(|x| direction_and_distance(ball, Vec3::new(x, goal_y + uu(200), uu(0))).0);
    if high_post.cross(approach).z.is_positive() && approach.cross(low_post).z.is_positive() {
        approach
    } else if approach.dot(low_post) > approach.dot(high_post) {
        low_post
    } else {
        high_post
    }
}

/// A ball in the air must be met on time. One on the ground is best met early.
fn speed(seen: &Observation<'_>, intercept: &Intercept, distance: Scalar) -> Scalar {
    let radius = seen.rules.values.ball_radius;
    if seen.ball.position.z.max(intercept.ball.z) - radius < uu(60) {
        return TOP_SPEED;
    }
    (distance - radius - uu(40)).div_clamped(intercept.seconds.max(Gain::fraction(1, 10)), TOP_SPEED)
}
