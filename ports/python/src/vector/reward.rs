//! The built-in rewards.

use lockball::math::{Scalar, Vec3};
use lockball::{Car, CarState, Game};

use crate::rlgym::episode::Episode;

pub(super) const NAMES: [&str; 6] = ["goal", "touch", "speed_to_ball", "ball_to_goal", "boost", "demolition"];

/// One for each of [`NAMES`].
pub(super) type Rewards = [f32; NAMES.len()];

/// The part of `velocity` that is along `offset`, as a share of `top_speed`.
fn speed_towards(offset: Vec3, velocity: Vec3, top_speed: Scalar) -> f32 {
    let speed = offset.direction().map_or(Scalar::ZERO, |direction| velocity.dot(direction));
    (speed.to_f32() / top_speed.to_f32()).clamp(-1.0, 1.0)
}

/// The boost that the next step's gain is counted from. A respawn's is no gain.
pub(super) fn tank(car: &Car) -> Scalar {
    if car.is_demolished() { CarState::FULL_TANK } else { car.boost() }
}

/// For the step that `episode` has just taken.
pub(super) fn rewards(game: &Game, episode: &Episode, slot: usize, tank_before: Scalar, demolitions: i16) -> Rewards {
    let (car, ball, rules) = (&episode.world.cars()[slot], episode.world.ball(), game.rules());
    let goal = episode.scoring_team(game).map_or(0.0, |team| if team == car.team() { 1.0 } else { -1.0 });
    let their_goal = Vec3::new(Scalar::ZERO, game.goal_y(car.team().opponent()), ball.position().z);
    let velocity = if car.is_demolished() { Vec3::ZERO } else { car.velocity() };
    [
        goal,
        (episode.ball_touches(slot) > 0).into(),
        speed_towards(ball.position() - car.position(), velocity, CarState::MAX_SPEED),
        speed_towards(their_goal - ball.position(), ball.velocity(), rules.ball_max_speed()),
        (car.boost() - tank_before).max(Scalar::ZERO).to_f32() / CarState::FULL_TANK.to_f32(),
        demolitions.into(),
    ]
}
