//! The stages of the ball's tick, in which a mode may have a part. A prediction goes through the same ones.

use super::event_log::EventLog;
use crate::ball::{Ball, BallBody, PuckContacts};
use crate::car::{Car, Target};
use crate::contact::Solver;
use crate::event::EventKind;
use crate::game::Game;
use crate::math::proved::Vec3;
use crate::mode::{Court, ModeState};

impl Game<'_> {
    fn court(&self) -> Court<'_> {
        Court { mode: self.mode, rules: &self.rules.values, arena: &self.arena, ball: &self.ball }
    }

    #[apply(hottest)]
    pub(super) fn target<'a>(&'a self, ball: &'a Ball, mode: &'a ModeState) -> Target<'a> {
        Target { ball, puck: mode.puck(), model: &self.ball }
    }

    #[apply(hot)]
    pub(super) fn begin_ball(&self, ball: &mut Ball, mode: &mut ModeState, body: &mut BallBody) {
        if mode.is_soccer() { ball.begin(body, &self.arena, &self.ball) } else { mode.begin(ball, body, self.court()) }
    }

    /// Steering and drag, after the wheels.
    #[apply(hot)]
    pub(super) fn fly_ball(&self, ball: &Ball, mode: &ModeState, body: &mut BallBody) {
        if !mode.is_soccer() {
            mode.steer(ball, body, &self.rules.values);
        }
        ball.apply_drag(body, &self.ball);
    }

    /// Moves the ball. The extra velocity of hits shows in this tick's velocity, but moves it only from the next.
    #[apply(hot)]
    pub(super) fn finish_ball(
        &self,
        (ball, mode, body): (&mut Ball, &mut ModeState, &mut BallBody),
        extra_velocity: Option<Vec3>,
        cars: &mut [Car],
    ) -> Option<EventKind> {
        if !mode.is_soccer() {
            return mode.finish((ball, body), extra_velocity.unwrap_or_default(), cars, self.court());
        }
        ball.finish(body, &self.ball, |from, to| self.arena.confine_ball(from, to));
        extra_velocity.into_iter().for_each(|velocity| ball.kick(velocity));
        None
    }

    /// The rest of a tick in which there are no cars.
    #[apply(hot)]
    pub(super) fn fly_on(
        &self,
        (ball, mode, body): (&mut Ball, &mut ModeState, &mut BallBody),
        log: Option<&mut EventLog<'_>>,
    ) -> Option<EventKind> {
        self.fly_ball(ball, mode, body);
        if mode.puck().is_some() {
            self.solve_puck_alone(ball, mode, body, log);
        }
        body.solve_alone(&self.ball);
        self.finish_ball((ball, mode, body), None, &mut [])
    }

    /// Where a puck touches the arena. A ball has no such points.
    pub(super) fn find_puck_contacts(
        &self,
        ball: &Ball,
        mode: &mut ModeState,
        log: Option<&mut EventLog<'_>>,
    ) -> PuckContacts {
        let points = mode.puck_mut().map(|puck| puck.collide_arena(ball, &self.arena, &self.ball)).unwrap_or_default();
        log.into_iter().for_each(|log| self.log_puck_bounce(ball, &points, log));
        points
    }

    #[inline(never)] // Its solver stays off the stack in the other modes.
    fn solve_puck_alone(&self, ball: &Ball, mode: &mut ModeState, body: &mut BallBody, log: Option<&mut EventLog<'_>>) {
        let points = self.find_puck_contacts(ball, mode, log);
        mode.puck().into_iter().for_each(|puck| puck.solve_alone(body, &points, &self.ball, &mut Solver::new()));
    }
}
