//! What a mode keeps in the world, and its part in each stage of the ball's tick.

use serde::{Deserialize, Serialize};

use super::dropshot::{Dropshot, PIT_Z};
use super::heatseeker::{Heatseeker, Seeking, home};
use super::{ModeModel, turned_if};
use crate::HAS_MODES;
use crate::arena::Arena;
use crate::ball::{ArenaContact, Ball, BallBody, BallModel, BallState, Puck};
use crate::car::Car;
use crate::event::EventKind;
use crate::math::proved::Vec3;
use crate::rules::Values;
use crate::state_error::StateError;

/// Snapshots store a variant by its place, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ModeState {
    Soccar,
    Heatseeker(Heatseeker),
    Hoops { toss_ticks: u8 },
    Snowday(Puck),
    Dropshot(Dropshot),
}

/// What of a game a mode needs to move the ball.
#[derive(Clone, Copy)]
pub(crate) struct Court<'a> {
    pub(crate) mode: &'a ModeModel,
    pub(crate) rules: &'a Values,
    pub(crate) arena: &'a Arena<'a>,
    pub(crate) ball: &'a BallModel,
}

impl ModeState {
    /// The one test that a tick of soccer makes for the others.
    #[apply(hottest)]
    pub(crate) const fn is_soccer(&self) -> bool {
        !HAS_MODES || matches!(self, Self::Soccar)
    }

    #[apply(hottest)]
    pub(crate) const fn puck(&self) -> Option<&Puck> {
        match self {
            Self::Snowday(puck) if HAS_MODES => Some(puck),
            _ => None,
        }
    }

    #[apply(hottest)]
    pub(crate) const fn puck_mut(&mut self) -> Option<&mut Puck> {
        match self {
            Self::Snowday(puck) if HAS_MODES => Some(puck),
            _ => None,
        }
    }

    pub(crate) const fn dropshot(&self) -> Option<&Dropshot> {
        if let Self::Dropshot(dropshot) = self { Some(dropshot) } else { None }
    }

    pub(crate) const fn dropshot_mut(&mut self) -> Option<&mut Dropshot> {
        if let Self::Dropshot(dropshot) = self { Some(dropshot) } else { None }
    }

    pub(crate) const fn seeking(&self) -> Seeking {
        if let Self::Heatseeker(heatseeker) = self { heatseeker.seeking } else { Seeking::IDLE }
    }

    /// Until the toss after a kickoff, or zero, in a mode that has one.
    pub(crate) const fn toss_ticks(&mut self) -> Option<&mut u8> {
        match self {
            Self::Heatseeker(Heatseeker { toss_ticks, .. })
            | Self::Hoops { toss_ticks }
            | Self::Dropshot(Dropshot { toss_ticks, .. }) => Some(toss_ticks),
            Self::Soccar | Self::Snowday(_) => None,
        }
    }

    pub(crate) fn check(&self) -> Result<(), StateError> {
        match self {
            Self::Heatseeker(heatseeker) if HAS_MODES => heatseeker.seeking.check(),
            Self::Snowday(puck) if HAS_MODES => puck.check(),
            Self::Dropshot(dropshot) if HAS_MODES => dropshot.check(),
            _ => Ok(()),
        }
    }

    /// For a ball that has been placed anew. What is not the ball's stays.
    pub(crate) fn forget_ball(&mut self, mode: &ModeModel) {
        let before = core::mem::replace(self, mode.state);
        if let (Self::Dropshot(new), Self::Dropshot(old)) = (self, before) {
            (new.tiles, new.refill_ticks) = (old.tiles, old.refill_ticks);
        }
    }

    /// In place of [`Ball::begin`].
    #[inline(never)]
    pub(crate) fn begin(&mut self, ball: &mut Ball, body: &mut BallBody, court: Court<'_>) {
        if let Some((ticks, toss)) = self.toss_ticks().zip(court.mode.toss) {
            if *ticks == 1 {
                ball.kick(turned_if(ball.position.y.is_positive(), toss.velocity));
                ball.slow_ticks = 0;
            }
            *ticks = ticks.saturating_sub(1);
        }
        match self {
            Self::Snowday(puck) => puck.begin(ball, body, court.ball),
            Self::Dropshot(Dropshot { tiles, .. }) => {
                if ball.wake_body(body, court.ball) {
                    let surfaces = &mut tiles.collide_ball(court.arena, ball.position, court.ball, &mut ball.manifold);
                    body.arena_contact = ArenaContact::among(surfaces, court.ball);
                }
            }
            _ => ball.begin(body, court.arena, court.ball),
        }
    }

    /// Just before drag.
    #[inline(never)]
    pub(crate) fn steer(&self, ball: &Ball, body: &mut BallBody, rules: &Values) {
        body.motion.velocity = home(ball, self.seeking(), rules).unwrap_or(body.motion.velocity);
    }

    /// In place of [`Ball::finish`], with the extra velocity of the hits. The cars have not moved yet.
    #[inline(never)]
    pub(crate) fn finish(
        &mut self,
        (ball, body): (&mut Ball, &mut BallBody),
        extra_velocity: Vec3,
        cars: &mut [Car],
        court: Court<'_>,
    ) -> Option<EventKind> {
        let start = *ball;
        if let Self::Snowday(puck) = self {
            puck.turn(ball, body);
        }
        ball.finish(body, court.ball, |from, to| match self.dropshot() {
            Some(dropshot) => dropshot.tiles.confine_ball(court.arena, from, to),
            None => court.arena.confine_ball(from, to),
        });
        ball.kick(extra_velocity);
        match self {
            Self::Heatseeker(heatseeker) => heatseeker.react(ball, body, cars, court.rules),
            Self::Dropshot(dropshot) => {
                if ball.position.z <= PIT_Z {
                    *ball = Ball::new(BallState::at(Vec3 { z: PIT_Z, ..ball.position }.public()));
                }
                dropshot.refill(cars, court.rules);
                dropshot.take_hits(&start, ball.velocity, cars);
                return dropshot.land(&start, court.ball);
            }
            _ => {}
        }
        None
    }
}
