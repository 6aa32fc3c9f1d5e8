//! One tick, in Rocket League's order. `docs/physics.md` says why the order matters.

use super::World;
use super::bodies::{Bodies, may_meet};
use super::collide::Collisions;
use super::event_log::EventLog;
use super::impacts::log_landing;
use super::ranks::{Order, link};
use super::surroundings::Around;
use super::wheels_on_bodies::{cast_wheels_at_bodies, push_bodies_under_wheels};
use crate::MAX_CARS;
use crate::ball::BallBody;
use crate::car::{Chassis, WheelContacts};
use crate::event::{Event, EventKind, Events};
use crate::game::Game;
use crate::input::Input;
use crate::math::proved::{Scalar, Vec3};
use crate::shortcut::shortcut;
use crate::simulation::Impact;

impl Game<'_> {
    /// Advances a world by 1/120 s, and returns what happened. Inputs go by slot, and missing ones are neutral.
    ///
    /// A world from a game with other rules is safe to step, but means little.
    #[inline]
    pub fn step(&self, world: &mut World, inputs: &[Input]) -> Events {
        let mut events = Events::at(world.tick.0.wrapping_add(1));
        self.advance(world, inputs, &mut EventLog { events: &mut events, impacts: None }, None);
        events
    }

    /// As [`Game::step`], and adds to `impacts` where and how hard each hit, bounce, bump, demolition, landing and wall
    /// impact happened. A `Vec` or a `HashMap` will do.
    pub fn step_with_impacts(
        &self,
        world: &mut World,
        inputs: &[Input],
        impacts: &mut impl Extend<(Event, Impact)>,
    ) -> Events {
        let mut events = Events::at(world.tick.0.wrapping_add(1));
        let impacts: &mut dyn FnMut(Event, Impact) = &mut |event, impact| impacts.extend([(event, impact)]);
        self.advance(world, inputs, &mut EventLog { events: &mut events, impacts: Some(impacts) }, None);
        events
    }

    pub(super) fn advance(&self, world: &mut World, inputs: &[Input], log: &mut EventLog<'_>, around: Around<'_, '_>) {
        world.tick.0 = log.events.tick();
        let ball_before = world.ball.position;
        if world.referee.lets_bodies_move() {
            self.simulate(world, inputs, log, around);
        }
        self.referee(world, ball_before, log.events);
    }

    fn simulate(&self, world: &mut World, inputs: &[Input], log: &mut EventLog<'_>, mut around: Around<'_, '_>) {
        let mut bodies = Bodies {
            ball: BallBody::ASLEEP,
            chassis: heapless::Vec::new(),
            near_ball: Default::default(),
            neighbours: Default::default(),
            in_contact: Default::default(),
        };
        let has_ball = around.as_ref().is_none_or(|around| around.has_ball());
        if has_ball {
            self.begin_ball(&mut world.ball, &mut world.mode, &mut bodies.ball);
        }
        if let Some(contact) = &bodies.ball.arena_contact {
            self.log_bounce(&world.ball, contact, log);
        }
        if shortcut(world.cars.is_empty() && around.is_none()) {
            let damage = self.fly_on((&mut world.ball, &mut world.mode, &mut bodies.ball), Some(log));
            damage.into_iter().for_each(|damage| log.events.push(damage));
            return world.cool_pads_down();
        }
        let order = world.order();
        self.begin_cars(world, &order, &mut bodies);
        if !has_ball {
            bodies.near_ball = Default::default();
        }
        self.drive_cars(world, &mut bodies, inputs, log, around.as_deref_mut());
        self.fly_ball(&world.ball, &world.mode, &mut bodies.ball);

        let Collisions { extra_velocity, touching } = self.collide(world, &mut bodies, log);
        let bumps = touching.map(|touching| self.find_bumps(world, &bodies, &touching, log));
        if let Some(around) = around {
            around.step(world, &mut bodies);
        }

        let ball = (&mut world.ball, &mut world.mode, &mut bodies.ball);
        let damage = self.finish_ball(ball, extra_velocity, &mut world.cars);
        damage.into_iter().for_each(|damage| log.events.push(damage));
        for chassis in &bodies.chassis {
            let car = world.cars.at(chassis.slot);
            let was_supersonic = car.is_supersonic();
            car.finish(chassis, &self.arena);
            if !was_supersonic && car.is_supersonic() {
                log.events.push(EventKind::Supersonic { car: chassis.slot });
            }
        }
        if bodies.chassis.len() < order.len() {
            self.wait_for_respawns(world, &order, log.events);
        }
        if let Some(bumps) = &bumps {
            self.apply_bumps(world, &bodies, bumps);
        }
        world.cool_pads_down();
        self.collect_pads(world, &order, log.events);
    }

    /// Builds each car's chassis, and finds which bodies are near enough to each other to be tested.
    fn begin_cars<'a>(&'a self, world: &mut World, order: &Order, bodies: &mut Bodies<'a>) {
        let mut spheres = [(Vec3::ZERO, Scalar::ZERO); MAX_CARS];
        for &slot in order {
            let car = world.cars.at(slot);
            if car.is_demolished() {
                continue;
            }
            car.begin();
            car.cool_down();
            let rank = bodies.chassis.len();
            bodies.chassis.push(Chassis::new(slot, car, self.car_model(car.preset()), &self.arena)).ok();
            let own = bodies.chassis[rank].bounding_sphere();
            if may_meet(own, (world.ball.position, self.ball.contact_radius)) {
                bodies.near_ball.insert(rank);
            }
            for (other_rank, &other) in spheres.iter().enumerate().take(rank) {
                if may_meet(own, other) {
                    link(&mut bodies.neighbours, rank, other_rank);
                }
            }
            spheres[rank % MAX_CARS] = own;
        }
    }

    #[inline(never)]
    fn drive_cars(
        &self,
        world: &mut World,
        bodies: &mut Bodies<'_>,
        inputs: &[Input],
        log: &mut EventLog<'_>,
        mut around: Around<'_, '_>,
    ) {
        for rank in 0..bodies.chassis.len() {
            self.drive_car(world, bodies, rank, inputs, log, around.as_deref_mut());
        }
    }

    /// Casts one car's wheel rays, applies its controls and then its wheels, and pushes back on what those stand on.
    fn drive_car(
        &self,
        world: &mut World,
        bodies: &mut Bodies<'_>,
        rank: usize,
        inputs: &[Input],
        log: &mut EventLog<'_>,
        around: Around<'_, '_>,
    ) {
        let (chassis, mut contacts) = (&mut bodies.chassis[rank], WheelContacts::new());
        chassis.cast_wheels(&self.arena, &mut contacts);
        let is_on_a_body = (bodies.near_ball.contains(rank) || !bodies.neighbours[rank].is_empty())
            && cast_wheels_at_bodies(bodies, rank, self.target(&world.ball, &world.mode), &mut contacts);

        let chassis = &mut bodies.chassis[rank];
        let ground = around.and_then(|around| around.carry(chassis, &mut contacts).then_some(around));
        let is_on_a_body = is_on_a_body || ground.is_some();
        let slot = chassis.slot;
        let World { cars, ball, mode, .. } = world;
        let car = cars.at(slot);
        let input = inputs.get(usize::from(slot)).copied().unwrap_or_default();
        let (drive, jump) = car.control(slot, chassis, input, !contacts.is_empty(), &self.driving);
        if let Some(jump) = jump {
            log.events.push(jump);
        }
        let Some(drive) = drive else { return car.remember_no_wheels() };
        let stance = contacts.stance(is_on_a_body, chassis.near);
        let bump_stops = chassis.apply_wheels(&contacts, stance, &drive, self.rules.preset(car.preset()));
        if is_on_a_body {
            ground.into_iter().for_each(|ground| ground.release(chassis, &contacts));
            let wheels_on_ball = push_bodies_under_wheels(bodies, rank, self.target(ball, mode), &contacts, bump_stops);
            if wheels_on_ball >= 3 && !car.is_grounded() {
                log.events.push(EventKind::FlipReset { car: slot });
            }
        }
        let was_grounded = car.is_grounded();
        car.remember_wheels(stance);
        if !was_grounded && car.is_grounded_on_arena() {
            log_landing(car, &bodies.chassis[rank], &contacts, log);
        }
    }
}
