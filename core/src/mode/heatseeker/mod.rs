//! Heatseeker: a touched ball flies at the opponents' goal by itself, faster with each return.

mod seeking;

pub(crate) use seeking::Seeking;
use seeking::TOP_SPEED;
use serde::{Deserialize, Serialize};

use super::soccar::SOCCAR;
use super::{ModeModel, ModeState, Toss, team_ahead, turned_if};
use crate::ball::{Ball, BallBody};
use crate::car::Car;
use crate::math::proved::{Gain, Scalar, Unit, Vec3, atan2, sin_cos};
use crate::roster::Team;
use crate::rules::Values;

pub(super) const HEATSEEKER: ModeModel = ModeModel {
    state: ModeState::Heatseeker(Heatseeker { toss_ticks: 0, seeking: Seeking::IDLE }),
    kickoff_ball: Vec3::new(Scalar::from_int(-1000), Scalar::from_int(-2220), Scalar::lit("1.5")),
    // 650 uu/s along (0, −0.1, 1).
    toss: Some(Toss { tick: 1, velocity: Vec3::new(Scalar::ZERO, Scalar::lit("-64.6774"), Scalar::lit("646.7742")) }),
    deals_spots: false,
    ..SOCCAR
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Heatseeker {
    pub(crate) toss_ticks: u8,
    pub(crate) seeking: Seeking,
}

/// The share of the way to the target speed that the speed goes in a tick.
const SPEED_BLEND: Unit = Unit::lit("0.3");

/// The share of the way to the aim point that each angle goes in a tick, at the top speed.
const BEARING_RATE: Unit = Unit::per_tick("1.45");
const ELEVATION_RATE: Unit = Unit::per_tick("0.78");
/// In 65,536ths of a turn: 38.45°.
const STEEPEST: i32 = 7000;

/// The aim point is this high, and this far short of the goal line, which puts it in the standard back wall. In uu.
const AIM_HEIGHT: Scalar = Scalar::from_int(320);
const AIM_SHORTFALL: Scalar = Scalar::lit("4.25");
/// A ball rebounds within this of the back wall, in uu, from a surface that faces the field by at least this cosine.
const REBOUND_DEPTH: Scalar = Scalar::from_int(300);
const REBOUND_FACING: Unit = Unit::lit("0.5");
/// The kick of a rebound, as a share of the speed.
const REBOUND_KICK: Unit = Unit::lit("0.15");

/// In orange's goal.
fn aim_point(rules: &Values) -> Vec3 {
    Vec3::new(Scalar::ZERO, rules.goal_line - AIM_SHORTFALL, AIM_HEIGHT)
}

/// Turns the velocity towards the aim point. The game's rounding of the angles is a steady drift, of 60 uu in a flight.
pub(super) fn home(ball: &Ball, seeking: Seeking, rules: &Values) -> Option<Vec3> {
    // With the scene turned so that the goal is always orange's, both ends round alike.
    let is_turned = seeking.goal()? == Team::Blue;
    let (velocity, speed) = (turned_if(is_turned, ball.velocity), ball.velocity.length());
    let to_aim = aim_point(rules) - turned_if(is_turned, ball.position);

    let (aim_bearing, aim_elevation) = (bearing(to_aim).unwrap_or(0), elevation(to_aim));
    let (bearing, elevation) = (bearing(velocity).unwrap_or(aim_bearing), elevation(velocity));
    let pace: Unit = speed.over(Scalar::from_int(TOP_SPEED.cast_signed()));
    let short_way = (aim_bearing - bearing) as i16;
    let bearing = bearing + truncated(0, BEARING_RATE * pace, short_way.into());
    let elevation = truncated(elevation, ELEVATION_RATE * pace, aim_elevation - elevation).clamp(-STEEPEST, STEEPEST);

    let [(sin_bearing, cos_bearing), (sin_elevation, cos_elevation)] =
        [bearing, elevation].map(|angle| sin_cos(radians(angle & !3)));
    let direction = Vec3::new(cos_elevation * cos_bearing, cos_elevation * sin_bearing, sin_elevation);
    let target_speed = Scalar::from_int(seeking.speed().cast_signed()).min(rules.ball_max_speed);
    Some(turned_if(is_turned, direction.times(speed + (target_speed - speed) * SPEED_BLEND)))
}

/// An upright vector has none.
fn bearing(vector: Vec3) -> Option<i32> {
    (vector.x != Scalar::ZERO || vector.y != Scalar::ZERO).then(|| whole_angle(atan2(vector.y, vector.x)))
}

fn elevation(vector: Vec3) -> i32 {
    whole_angle(atan2(vector.z, Vec3 { z: Scalar::ZERO, ..vector }.length()))
}

/// In 65,536ths of a turn, which are the steps of a `Scalar` that counts turns.
fn whole_angle(radians: Gain) -> i32 {
    let turns: Scalar = radians.wide(const { Unit::lit("0.159154943092") }).round();
    turns.to_bits()
}

fn radians(whole_angle: i32) -> Gain {
    Scalar::from_bits(whole_angle).wide(const { Gain::lit("6.28318530718") }).round()
}

/// `base + share · angle`, cut towards zero.
fn truncated(base: i32, share: Unit, angle: i32) -> i32 {
    const ONE: i64 = Unit::ONE.to_bits() as i64;
    ((i64::from(base) * ONE + i64::from(share.to_bits()) * i64::from(angle)) / ONE) as i32
}

impl Heatseeker {
    /// A touch sends the ball at the other team's goal, and a miss turns it round.
    pub(super) fn react(&mut self, ball: &mut Ball, body: &BallBody, cars: &[Car], rules: &Values) {
        let seeking = &mut self.seeking;
        seeking.cooldown_ticks = seeking.cooldown_ticks.saturating_sub(1);
        team_ahead(cars, ball.velocity).into_iter().for_each(|team| seeking.return_to(team.opponent()));

        if let Some((goal, contact)) = seeking.goal().zip(body.arena_contact) {
            let (is_turned, aim) = (goal == Team::Blue, aim_point(rules));
            let is_at_back_wall = ball.position.y.negated_if(is_turned) >= aim.y - REBOUND_DEPTH;
            if is_at_back_wall && contact.normal.y.negated_if(is_turned) <= -REBOUND_FACING {
                seeking.turn_round();
                let back = (turned_if(!is_turned, aim) - ball.position).direction().unwrap_or_default();
                let strength = ball.velocity.length() * REBOUND_KICK;
                ball.kick(back.times(strength) + Vec3 { z: strength, ..Vec3::ZERO });
            }
        }
        ball.seeking = seeking.goal();
    }
}
