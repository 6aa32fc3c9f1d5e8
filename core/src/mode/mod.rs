//! Game modes. Each is one [`ModeModel`], and the mechanics ask that and never which mode it is.

mod heatseeker;
mod hoops;
mod soccar;

use crate::arena::Arena;
use crate::ball::{Ball, BallBody};
use crate::contact::Motion;
use crate::math::proved::{Scalar, Unit, Vec3};
use crate::roster::Team;
use crate::rules::{Mode, Values};

/// All in which a mode may differ from soccer, apart from the defaults of its rules.
pub(crate) struct ModeModel {
    /// The built-in arena.
    arena: Arena<'static>,
    pub(crate) pitch: Pitch,
    /// Where the ball waits at a kickoff if blue serves, with z as the gap under it, in uu.
    kickoff_ball: Vec3,
    /// Whether a kickoff deals the spots out at random. If not, a team fills them in order.
    pub(crate) deals_spots: bool,
    /// What the z of a hit's direction is scaled by if the car is on its wheels.
    pub(crate) grounded_hit_lift: Unit,
    /// Whether a ball with its centre here is in either goal. Without this, the `goal-line` rule decides.
    pub(crate) goal_test: Option<fn(Vec3) -> bool>,
    /// Soccer has none, which is the only test that its tick makes for the others.
    pub(crate) ball: Option<BallRules>,
}

/// The arena in a few numbers, for the bot. They are in uu, as blue sees them.
pub(crate) struct Pitch {
    pub(crate) side_wall_x: Scalar,
    pub(crate) back_wall_y: Scalar,
    /// The corner walls are where |x| + |y| is this.
    pub(crate) corner_wall: Scalar,
    /// Of the opening in the back wall.
    pub(crate) goal_half_width: Scalar,
    /// The middle of a goal that the ball must drop into.
    pub(crate) basket: Option<Vec3>,
}

/// What a mode does to the ball beside the physics.
pub(crate) struct BallRules {
    /// On which tick after a countdown the ball is tossed, from 1.
    pub(crate) toss_tick: u8,
    /// In uu/s, for a ball in blue's half.
    toss_velocity: Vec3,
    pub(crate) steering: Option<Steering>,
}

pub(crate) struct Steering {
    /// Just before drag: a velocity to put in place of the ball's.
    pub(crate) steer: fn(&Ball, &Values) -> Option<Vec3>,
    /// Once the ball has moved.
    pub(crate) react: fn(&mut Ball, Contacts, &Values),
}

/// What the ball met on a tick.
#[derive(Clone, Copy)]
pub(crate) struct Contacts {
    /// Whether a hitbox of blue's touched it, and one of orange's.
    teams: [bool; 2],
    arena_normal: Option<Vec3<Unit>>,
}

impl Mode {
    pub(crate) fn model(self) -> &'static ModeModel {
        match self {
            Self::Soccar => &soccar::SOCCAR,
            Self::Heatseeker => &heatseeker::HEATSEEKER,
            Self::Hoops => &hoops::HOOPS,
        }
    }
}

impl Arena<'_> {
    /// The arena that a [`Game`](crate::Game) of this mode makes of this one: a baked arena stays, and a built-in one
    /// becomes the mode's own.
    #[must_use]
    #[doc(hidden)]
    pub fn for_mode(self, mode: Mode) -> Self {
        if self.is_built_in() { mode.model().arena } else { self }
    }
}

impl ModeModel {
    pub(crate) fn steers_ball(&self) -> bool {
        self.ball.as_ref().is_some_and(|ball| ball.steering.is_some())
    }

    /// Where the ball's centre waits at a kickoff, in uu. In a goal, it would score for ever.
    pub(crate) fn kickoff_ball(&self, rules: &Values, serving: Team) -> Vec3 {
        let Vec3 { x, y, z } = self.kickoff_ball;
        turned_if(serving == Team::Orange, Vec3::new(x, y.max(-rules.goal_line.half()), z + rules.ball_radius))
    }
}

impl BallRules {
    /// Before a tick begins.
    #[inline(never)]
    pub(crate) fn toss_if_due(&self, ball: &mut Ball) {
        if ball.toss_ticks == 1 {
            let toss = turned_if(ball.position.y.is_positive(), self.toss_velocity);
            (ball.velocity, ball.slow_ticks) = ((ball.velocity + toss).clamped(Motion::SPEED_LIMIT), 0);
        }
        ball.toss_ticks = ball.toss_ticks.saturating_sub(1);
    }

    #[inline(never)]
    pub(crate) fn steer(&self, ball: &Ball, body: &mut BallBody, rules: &Values) {
        if let Some(velocity) = self.steering.as_ref().and_then(|steering| (steering.steer)(ball, rules)) {
            body.motion.velocity = velocity;
        }
    }

    /// `teams` says whether blue has touched the ball on this tick, and whether orange has.
    #[inline(never)]
    pub(crate) fn react(&self, ball: &mut Ball, body: &BallBody, teams: [bool; 2], rules: &Values) {
        if let Some(steering) = &self.steering {
            let arena_normal = body.arena_contact.map(|contact| contact.normal);
            (steering.react)(ball, Contacts { teams, arena_normal }, rules);
        }
    }
}

/// Half a turn about the centre of the field.
fn turned_if(is_turned: bool, vector: Vec3) -> Vec3 {
    Vec3::new(vector.x.negated_if(is_turned), vector.y.negated_if(is_turned), vector.z)
}
