//! One tick, in the game's order. `docs/physics.md` says why the order matters.

use super::World;
use super::bodies::Bodies;
use super::collide::Collisions;
use super::slots::Slots;
use crate::car::{Chassis, WheelContacts};
use crate::contact::Motion;
use crate::event::{EventKind, Events};
use crate::game::Game;
use crate::input::Input;

impl Game<'_> {
    /// Advances a world by 1/120 s, and returns what happened. Inputs go by slot, and missing ones are neutral.
    ///
    /// A world from a game with other rules is safe to step, but means little.
    #[inline]
    pub fn step(&self, world: &mut World, inputs: &[Input]) -> Events {
        world.tick.0 = world.tick.0.wrapping_add(1);
        let mut events = Events::at(world.tick.0);
        self.advance(world, inputs, &mut events);
        events
    }

    fn advance(&self, world: &mut World, inputs: &[Input], events: &mut Events) {
        let ball_before = world.ball.position;
        if world.referee.lets_bodies_move() {
            self.simulate(world, inputs, events);
        }
        self.referee(world, ball_before, events);
    }

    #[inline]
    fn simulate(&self, world: &mut World, inputs: &[Input], events: &mut Events) {
        let mut bodies = Bodies {
            ball: world.ball.begin(&self.arena, &self.ball),
            chassis: heapless::Vec::new(),
            present: Slots::default(),
            neighbours: Default::default(),
        };
        if world.ball.bounce_is_an_event(&bodies.ball) {
            events.push(EventKind::BallBounce);
        }
        self.begin_cars(world, &mut bodies);
        for slot in bodies.present {
            self.drive_car(world, &mut bodies, slot, inputs.get(slot).copied().unwrap_or_default(), events);
        }
        world.ball.apply_drag(&mut bodies.ball, &self.ball);

        let Collisions { extra_velocity, touching } = self.collide(world, &mut bodies, events);
        let bumps = touching.map(|touching| self.find_bumps(world, &bodies, &touching, events));

        // Hits and bumps show in this tick's velocity, but move the bodies only from the next.
        world.ball.finish(&bodies.ball, &self.arena, &self.ball);
        if let Some(extra_velocity) = extra_velocity {
            world.ball.velocity = (world.ball.velocity + extra_velocity).clamped(Motion::SPEED_LIMIT);
        }
        for (slot, chassis) in bodies.chassis.iter().enumerate() {
            if bodies.present.contains(slot) {
                world.cars[slot].finish(chassis, &self.arena);
            } else {
                self.wait_for_respawn(world, slot, events);
            }
        }
        if let Some(bumps) = &bumps {
            self.apply_bumps(world, bumps);
        }
        self.collect_pads(world, events);
    }

    /// Builds each car's chassis, and finds which bodies are near enough to each other to be tested.
    #[inline]
    fn begin_cars<'a>(&'a self, world: &mut World, bodies: &mut Bodies<'a>) {
        for (slot, car) in world.cars.iter_mut().enumerate() {
            if !car.is_demolished() {
                car.begin();
                car.cool_down();
            }
            bodies.chassis.push(Chassis::new(car, self.car_model(car.preset()), &self.arena)).ok();
            if let Some((chassis, earlier)) = bodies.chassis.split_last_mut().filter(|_| !car.is_demolished()) {
                chassis.is_near_ball = chassis.may_reach(world.ball.position, self.ball.reach);
                for (other_slot, other) in earlier.iter().enumerate() {
                    if chassis.may_reach(other.hitbox.centre, other.model.reach) && bodies.present.contains(other_slot)
                    {
                        bodies.neighbours[slot].insert(other_slot);
                        bodies.neighbours[other_slot].insert(slot);
                    }
                }
                bodies.present.insert(slot);
            }
        }
    }

    /// One car's controls, then its wheels: cast the rays, apply suspension and tyres, and push back on what was hit.
    #[inline(never)]
    fn drive_car(&self, world: &mut World, bodies: &mut Bodies<'_>, slot: usize, input: Input, events: &mut Events) {
        let car = &mut world.cars[slot];
        let chassis = &mut bodies.chassis[slot];
        let (drive, jump) = car.control(slot as u8, chassis, input, &self.driving);
        if let Some(jump) = jump {
            events.push(jump);
        }

        let mut contacts = WheelContacts::new();
        chassis.cast_wheels(&self.arena, &mut contacts);
        let is_near_a_body = chassis.is_near_ball || !bodies.neighbours[slot].is_empty();
        let is_on_a_body =
            is_near_a_body && self.cast_wheels_at_bodies(bodies, slot, world.ball.position, &mut contacts);
        if contacts.count() == 0 {
            return car.remember_no_wheels();
        }
        let hard_stops = bodies.chassis[slot].apply_wheels(&contacts, &drive, self.rules.preset(car.preset()));
        if is_on_a_body {
            let wheels_on_ball =
                self.push_bodies_under_wheels(bodies, slot, world.ball.position, &contacts, hard_stops);
            if wheels_on_ball >= 3 && !car.is_grounded() {
                events.push(EventKind::FlipReset { car: slot as u8 });
            }
        }
        car.remember_wheels(&contacts);
    }
}
