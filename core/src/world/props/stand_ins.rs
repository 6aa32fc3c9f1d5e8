//! The bodies that stand in a scene for the cars and the ball.
//!
//! They feel no gravity and do not touch each other, since the world has seen to both. They do touch the arena, so
//! that a prop cannot push one through it. A user may have removed one, and then its calls fail and change nothing.

use serde::{Deserialize, Serialize};

use super::{BALL_LAYER, CAR_LAYER, Props};
use crate::ball::{Ball, Puck};
use crate::car::{Car, HITBOX_MATERIAL};
use crate::contact::{Material, Motion};
use crate::game::Game;
use crate::list::Filler;
use crate::math::proved::{Gain, Quat, Scalar, TICK, Vec3};
use crate::rigid::{BodyDef, BodyId, Hull, SceneError, Shape};
use crate::rules::PresetId;
use crate::world::World;
use crate::world::bodies::Bodies;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StandIn {
    pub(super) body: BodyId,
    /// Whose hitbox it has.
    preset: PresetId,
}

impl Filler for StandIn {
    const FILLER: Self = Self { body: BodyId::NONE, preset: PresetId::OCTANE };
}

/// It meets the arena, and a prop of the default friction, as the game's material meets the arena.
pub(super) fn made_of<S>(body: BodyDef<S>, Material { friction, restitution }: Material) -> BodyDef<S> {
    // A contact has the geometric mean of this and 0.5.
    let friction = (friction * (friction + friction)).min(Gain::from_int(4));
    body.friction(friction.public()).restitution(restitution.public())
}

fn ball_orientation(world: &World) -> Quat {
    world.mode.puck().map_or(Quat::IDENTITY, |puck| puck.orientation)
}

fn standing_in<S>(body: BodyDef<S>, layer: u16) -> BodyDef<S> {
    body.gravity_scale(Gain::ZERO.public()).damping(Gain::ZERO.public()).can_sleep(false).layers(layer)
}

impl<const N: usize, const CONTACTS: usize> Props<N, CONTACTS> {
    pub(super) fn add_ball_stand_in(&mut self, game: &Game<'_>, world: &World) -> Result<BodyId, SceneError> {
        match world.mode.puck() {
            Some(puck) => self.add_puck_stand_in(game, world.ball(), puck),
            None => self.scene.add(standing_in(game.ball_prop(), BALL_LAYER).at(world.ball().position())),
        }
    }

    #[inline(never)]
    fn add_puck_stand_in(&mut self, game: &Game<'_>, ball: &Ball, puck: &Puck) -> Result<BodyId, SceneError> {
        let hull = Hull::new(&puck.prism(&game.ball, &[]).sharp_corners().map(Vec3::public));
        let hull = hull.or(Err(SceneError::OutOfRange { field: "puck", range: "a hull" }))?;
        let mass: Scalar = game.ball.inertia.inverse_mass.reciprocal();
        let body = made_of(BodyDef::dynamic(Shape::hull(&hull)), game.ball.material).mass(mass.public());
        self.scene.add(standing_in(body, BALL_LAYER).at(ball.position()).turned(puck.orientation.public()))
    }

    /// Gives each car a stand-in with its hitbox. Cars can join, leave and change between ticks.
    pub(super) fn seat_stand_ins(&mut self, game: &Game<'_>, cars: &[Car]) -> Result<(), SceneError> {
        let fitting = self.cars.iter().zip(cars).take_while(|(own, car)| own.preset == car.preset()).count();
        if (fitting, fitting) == (self.cars.len(), cars.len()) {
            return Ok(());
        }
        self.cars[fitting..].iter().for_each(|stand_in| _ = self.scene.remove(stand_in.body));
        self.cars = self.cars[..fitting].iter().copied().collect();
        for car in &cars[fitting..] {
            let preset = game.rules().preset(car.preset());
            let hitbox = Shape::cuboid(preset.hitbox_size().map(|size| size.half())).at(preset.hitbox_centre());
            let body = BodyDef::dynamic(hitbox).mass(Scalar::ONE.public()).centre_of_mass(Default::default());
            let body = standing_in(made_of(body, HITBOX_MATERIAL), CAR_LAYER).meets(!(CAR_LAYER | BALL_LAYER));
            let body = self.scene.add(body.at(car.position()).turned(car.orientation()))?;
            self.cars = self.cars.iter().copied().chain([StandIn { body, preset: car.preset() }]).collect();
        }
        Ok(())
    }

    /// Puts each at its body's start, with the motion that the world has found.
    pub(super) fn lead_stand_ins(&mut self, world: &World, bodies: &Bodies<'_>) {
        for ((StandIn { body, .. }, car), slot) in self.cars.iter().zip(world.cars()).zip(0..) {
            // A demolished car has no chassis, and touches nothing.
            let chassis = bodies.chassis.iter().find(|chassis| chassis.slot == slot);
            let Motion { velocity, spin } = chassis.map_or(Motion::REST, |chassis| chassis.motion);
            self.scene.set_layers(*body, chassis.map_or(0, |_| CAR_LAYER)).ok();
            self.scene.set_pose(*body, car.position(), car.orientation()).ok();
            self.scene.launch(*body, velocity, spin).ok();
        }
        if let Some(body) = self.ball {
            self.scene.set_pose(body, world.ball.position(), ball_orientation(world).public()).ok();
            self.scene.launch(body, bodies.ball.motion.velocity, bodies.ball.motion.spin).ok();
        }
    }

    /// Gives each body that a prop pushed or pulled the move of its stand-in.
    pub(super) fn follow_stand_ins(&self, game: &Game<'_>, world: &mut World, bodies: &mut Bodies<'_>) {
        for chassis in &mut bodies.chassis {
            let car = world.cars.at(chassis.slot);
            let Some(body) = self.car(chassis.slot.into()) else { continue };
            if let Some((motion, correction)) = self.answer(body, (car.position, car.orientation), &chassis.motion) {
                chassis.take_move(motion, correction);
                car.lie_on(self.scene.pressing_on(body));
            }
        }
        if let Some((motion, correction)) = self
            .ball
            .and_then(|body| self.answer(body, (world.ball.position, ball_orientation(world)), &bodies.ball.motion))
        {
            bodies.ball.take_move(motion, correction, &game.ball);
        }
    }

    /// The motion of a stand-in that a prop pushed or pulled, and how much further than by that it moved, in uu and rad.
    fn answer(&self, id: BodyId, (from, facing): (Vec3, Quat), own: &Motion) -> Option<(Motion, Motion)> {
        /// In uu. No tick's move is longer, unless a user has taken a handle's body for another.
        const LONGEST_MOVE: Scalar = Scalar::from_int(250);
        /// In uu/s. A smaller change is rounding.
        const LEAST_PULL: Scalar = Scalar::lit("0.01");
        /// In uu a tick.
        const RISE: Vec3 = Vec3::from_ints(0, 0, 20);
        let body = self.scene.body(id).ok()?;
        let is_pulled = self.scene.has_joint(id) && !(body.velocity().proved() - own.velocity).is_within(LEAST_PULL);
        if !is_pulled && self.scene.pressing_on(id).next().is_none() {
            return None;
        } else if self.scene.is_buried(id) {
            // The shortest way out of a box that stands on the floor is often down.
            return Some((*own, Motion { velocity: RISE, ..Motion::REST }));
        }
        let motion =
            Motion { velocity: body.velocity().proved(), spin: body.spin().proved().clamped(Motion::SPIN_LIMIT) };
        let shift = (body.position() - from.public()).proved().clamped(LONGEST_MOVE);
        let [x, y, z, w] = (body.orientation().proved() * facing.inverse()).to_array();
        let turn: Vec3<Gain> = Vec3::new(x, y, z).negated_if(w.is_negative()).times(Gain::from_int(2));
        Some((motion, Motion { velocity: shift - motion.velocity * TICK, spin: turn - motion.spin * TICK }))
    }
}
