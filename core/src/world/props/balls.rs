//! Props that are marked as balls. A car meets one by the code with which it meets the world's own.

use serde::{Deserialize, Serialize};

use super::stand_ins::made_of;
use super::{BALL_LAYER, Props};
use crate::MAX_CARS;
use crate::arena::WORLD_LIMIT;
use crate::ball::{Ball, BallBody, BallModel, BallState, MAX_SPIN};
use crate::car::{BallTouch, Chassis, Target};
use crate::contact::Solver;
use crate::game::Game;
use crate::list::{Filler, List};
use crate::math::proved::{Gain, Scalar, Unit, Vec3};
use crate::rigid::{Body, BodyDef, BodyId, SceneError, Shape};
use crate::world::World;
use crate::world::bodies::may_meet;

/// Two for each car on one tick. Any more wait for the next.
const MOST_TOUCHES: usize = 2 * MAX_CARS;

/// A car that touched a marked ball on the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Touch {
    ball: BodyId,
    car: u8,
    memory: BallTouch,
    is_new: bool,
}

pub(super) type Touches = List<Touch, MOST_TOUCHES>;

impl Filler for Touch {
    const FILLER: Self = Self { ball: BodyId::NONE, car: 0, memory: BallTouch::NONE, is_new: false };
}

/// What a ball gets of its hits once it has moved.
pub(super) struct Kick {
    ball: BodyId,
    /// In uu/s.
    extra_velocity: Vec3,
    /// What takes it out of the cars, in uu.
    correction: Vec3,
}

pub(super) type Kicks = heapless::Vec<Kick, MOST_TOUCHES, u8>;

pub(super) fn is_marked(body: &Body) -> bool {
    body.layers() == BALL_LAYER
}

impl Game<'_> {
    /// A prop that has the size, the mass, the bounce and the drag of this game's ball, to [mark](Props::mark_as_ball) as one.
    pub fn ball_prop(&self) -> BodyDef<Shape<'static>> {
        let BallModel { radius, contact_radius, inertia, material, .. } = self.ball;
        // √(2/5), for a solid sphere.
        let radii = Vec3::splat(radius * const { Unit::lit("0.632455532") });
        let body = made_of(BodyDef::dynamic(Shape::sphere(contact_radius.public())), material);
        body.mass((inertia.inverse_mass.reciprocal() as Scalar).public())
            .radii_of_gyration(radii.public())
            .damping(self.ball.drag_rate().public())
    }

    fn model_of(&self, body: &Body) -> Option<BallModel> {
        self.ball.resized(body.sphere_radius()?, body.mass().proved())
    }
}

impl<const N: usize, const CONTACTS: usize> Props<N, CONTACTS> {
    /// Makes cars hit a prop as they hit the ball, and holds it to the ball's top speed and spin. It scores no goals.
    ///
    /// It must be one dynamic sphere, of a radius from 62 to 244 uu and a mass from 1/12 to 1, as the rules' ball may be.
    /// Its only layer is then [`BALL_LAYER`].
    pub fn mark_as_ball(&mut self, game: &Game<'_>, body: BodyId) -> Result<(), SceneError> {
        let range = "one dynamic sphere of a radius from 62 to 244 uu and a mass from 1/12 to 1";
        game.model_of(self.scene.body(body)?).ok_or(SceneError::OutOfRange { field: "body", range })?;
        self.scene.set_layers(body, BALL_LAYER)
    }

    /// The hits that began on the last tick: each car's slot, and the marked ball.
    pub fn hits(&self) -> impl Iterator<Item = (u8, BodyId)> {
        self.touches.iter().filter(|touch| touch.is_new).map(|touch| (touch.car, touch.ball))
    }

    /// Solves each marked ball with the cars that touch it.
    #[inline(never)] // Its solver is never on the stack together with the scene's.
    pub(super) fn hit_balls(&mut self, game: &Game<'_>, world: &World, chassis: &mut [Chassis<'_>]) -> Kicks {
        let (before, mut kicks) = (core::mem::take(&mut self.touches), Kicks::new());
        for index in 0..self.scene.bodies().len() {
            let body = &self.scene.bodies()[index];
            if !is_marked(body) || Some(body.id()) == self.ball {
                continue;
            }
            let (id, position) = (body.id(), body.position());
            let velocity = body.velocity().proved().clamped_length(game.ball.max_speed);
            let spin = body.spin().proved().clamped_length(MAX_SPIN);
            let is_near = |own: &Chassis<'_>| body.is_near(own.bounding_sphere().0, own.bounding_sphere().1);
            let is_in_reach = position.proved().is_within(WORLD_LIMIT) && chassis.iter().any(is_near);
            let model = is_in_reach.then(|| game.model_of(body)).flatten();
            self.scene.launch(id, velocity, spin).ok();
            if let Some(model) = model {
                let ball = Ball::new(BallState { position, velocity: velocity.public(), spin: spin.public() });
                kicks.extend(self.hit_ball(game, world, chassis, (id, ball, &model), &before));
            }
        }
        kicks
    }

    fn hit_ball(
        &mut self,
        game: &Game<'_>,
        world: &World,
        chassis: &mut [Chassis<'_>],
        (id, mut ball, model): (BodyId, Ball, &BallModel),
        before: &[Touch],
    ) -> Option<Kick> {
        let (mut body, mut solver, mut extra_velocity) = (BallBody::ASLEEP, Solver::new(), Vec3::ZERO);
        ball.begin(&mut body, &game.arena, model);
        let (ball_index, mut indices) = (solver.add_body(body.body(model.inertia)), [None; MAX_CARS]);
        for (own, index) in chassis.iter().zip(&mut indices) {
            let last = before.iter().find(|touch| (touch.ball, touch.car) == (id, own.slot));
            let mut memory = last.map_or(BallTouch::NONE, |touch| touch.memory);
            if self.touches.len() < MOST_TOUCHES
                && may_meet(own.bounding_sphere(), (ball.position, model.contact_radius))
                && let Some(hit) = world.cars[usize::from(own.slot)].collide_other_ball(
                    &mut memory,
                    own,
                    Target { ball: &ball, puck: None, model },
                    &game.hitting,
                )
            {
                let car_index = *index.insert(solver.add_body(own.solved_body()));
                solver.add(&hit.contact(ball_index, car_index, &game.hitting));
                extra_velocity =
                    (extra_velocity + hit.extra_velocity).clamped_length(model.max_speed + model.max_speed);
                let touch = Touch { ball: id, car: own.slot, memory, is_new: hit.is_new };
                self.touches = self.touches.iter().copied().chain([touch]).collect();
            }
        }
        indices.iter().flatten().next()?;
        body.arena_contact.inspect(|contact| solver.add(&contact.contact(ball_index, model)));
        solver.solve();
        for (own, index) in chassis.iter_mut().zip(indices) {
            index.inspect(|&index| own.take_shared_solution(solver.body(index)));
        }
        let solved = solver.body(ball_index);
        // The scene will add this tick's gravity, which that answer already has.
        let velocity = solved.motion.velocity + Vec3 { z: model.gravity_per_tick, ..Vec3::ZERO };
        self.scene.launch(id, velocity, solved.motion.spin).ok();
        Some(Kick { ball: id, extra_velocity, correction: solved.correction.velocity.clamped_length(model.radius) })
    }

    /// A hit's extra velocity shows in this tick's velocity, but moves the ball only from the next.
    pub(super) fn kick_balls(&mut self, game: &Game<'_>, kicks: &[Kick]) {
        for &Kick { ball, extra_velocity, correction } in kicks {
            let Ok(body) = self.scene.body(ball).copied() else { continue };
            let (from, spin): (_, Vec3<Gain>) = (body.position().proved().clamped(WORLD_LIMIT), body.spin().proved());
            // In a pinch the car must not push it into the prop.
            if self.scene.pressing_on(ball).next().is_none() {
                let to = game.arena.confine_ball(from, (from + correction).clamped(WORLD_LIMIT));
                self.scene.set_pose(ball, to.public(), body.orientation()).ok();
            }
            self.scene.launch(ball, body.velocity().proved() + extra_velocity, spin).ok();
        }
    }
}
