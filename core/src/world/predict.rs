//! Looking ahead, for bots.

use super::World;
use super::bodies::may_meet;
use super::place::{check_ball, check_car};
use crate::ball::{Ball, BallBody, BallState};
use crate::car::{Car, CarState, Chassis};
use crate::contact::{Body, Motion, Solver};
use crate::game::Game;
use crate::mode::ModeState;
use crate::roster::Seat;
use crate::rules::PresetId;
use crate::state_error::StateError;

impl Game<'_> {
    /// The ball on each coming tick, without end. It is the world's own ball, bit for bit, until a car touches it or a
    /// kickoff puts it back.
    pub fn predict_ball(&self, world: &World) -> impl Iterator<Item = Ball> + Clone + use<'_> {
        self.ball_path(world.ball, world.mode)
    }

    pub(crate) fn ball_path(
        &self,
        mut ball: Ball,
        mut mode: ModeState,
    ) -> impl Iterator<Item = Ball> + Clone + use<'_> {
        core::iter::repeat_with(move || {
            let mut body = BallBody::ASLEEP;
            self.begin_ball(&mut ball, &mut mode, &mut body);
            self.fly_on((&mut ball, &mut mode, &mut body), None);
            ball
        })
    }

    /// A car and the ball just after they hit, or `None` if they do not touch.
    ///
    /// It is the hit alone, with the extra velocity: nothing moves, and gravity, wheels and the arena play no part.
    /// A puck lies level.
    pub fn predict_hit(
        &self,
        preset: PresetId,
        car: CarState,
        ball: BallState,
    ) -> Result<Option<(CarState, BallState)>, StateError> {
        check_car(car)?;
        check_ball(ball)?;
        let mut striker = Car::new(Seat { preset, ..Seat::default() }, car);
        striker.begin();
        let mut struck = Ball::new(ball);
        let mut ball_body = BallBody::ASLEEP;
        struck.wake_body(&mut ball_body, &self.ball);
        let chassis = Chassis::new(0, &striker, self.car_model(preset), &self.arena);
        if !may_meet(chassis.bounding_sphere(), (struck.position, self.ball.contact_radius)) {
            return Ok(None);
        }
        let target = self.target(&struck, &self.mode.state);
        let Some(hit) = striker.collide_ball(&chassis, target, &self.hitting) else { return Ok(None) };

        let mut solver = Solver::new();
        let ball_index = solver.add_body(Body::new(self.ball.inertia_of(target.puck), ball_body.motion, Motion::REST));
        let car_index = solver.add_body(chassis.body());
        solver.add(&hit.contact(ball_index, car_index, &self.hitting));
        solver.solve();
        let [car_motion, ball_motion] = [car_index, ball_index].map(|index| solver.body(index).motion);
        let ball_velocity = (ball_motion.velocity + hit.extra_velocity).clamped(Motion::SPEED_LIMIT);
        Ok(Some((
            CarState { velocity: car_motion.velocity.public(), spin: car_motion.spin.public(), ..car },
            BallState { velocity: ball_velocity.public(), spin: ball_motion.spin.public(), ..ball },
        )))
    }
}
