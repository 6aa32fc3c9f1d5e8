//! One tick, in the game's order. `docs/physics.md` says why the order matters.

use super::World;
use super::collide::Collisions;
use crate::ball::Flight;
use crate::car::{Chassis, Treads};
use crate::contact::Motion;
use crate::{EventKind, Events, Game, Input, MAX_CARS};

/// A set of slots, which is also an iterator over them, lowest first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Slots(u8);

impl Slots {
    #[inline]
    pub(super) fn insert(&mut self, slot: usize) {
        self.0 |= 1 << slot;
    }

    #[inline]
    pub(super) fn contains(self, slot: usize) -> bool {
        self.0 & 1 << slot != 0
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Slots {
    type Item = usize;
    #[inline]
    fn next(&mut self) -> Option<usize> {
        let slot = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(slot)
    }
}

/// The bodies during a tick.
pub(super) struct Stage<'a> {
    pub(super) flight: Flight,
    /// By slot. Those of demolished cars are not used.
    pub(super) chassis: heapless::Vec<Chassis<'a>, MAX_CARS, u8>,
    /// The cars that are on the field.
    pub(super) present: Slots,
    /// For each car, the others that its wheels or its hitbox might reach.
    pub(super) neighbours: [Slots; MAX_CARS],
}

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
        let mut stage = Stage {
            flight: world.ball.begin(&self.arena, &self.ball),
            chassis: heapless::Vec::new(),
            present: Slots::default(),
            neighbours: Default::default(),
        };
        if world.ball.bounces_loudly(&stage.flight) {
            events.push(EventKind::BallBounce);
        }
        self.begin_cars(world, &mut stage);
        for slot in stage.present {
            self.drive_car(world, &mut stage, slot, inputs.get(slot).copied().unwrap_or_default(), events);
        }
        world.ball.apply_drag(&mut stage.flight, &self.ball);

        let Collisions { extra_velocity, touching } = self.collide(world, &mut stage, events);
        let crashes = touching.map(|touching| self.judge_crashes(world, &stage, &touching, events));

        // Hits and bumps show in this tick's velocity, but move the bodies only from the next.
        world.ball.finish(&stage.flight, &self.arena, &self.ball);
        if let Some(extra_velocity) = extra_velocity {
            world.ball.velocity = (world.ball.velocity + extra_velocity).within(Motion::SPEED_LIMIT);
        }
        for (slot, chassis) in stage.chassis.iter().enumerate() {
            if stage.present.contains(slot) {
                world.cars[slot].finish(chassis, &self.arena);
            } else {
                self.wait_for_respawn(world, slot, events);
            }
        }
        if let Some(crashes) = &crashes {
            self.apply_crashes(world, crashes);
        }
        self.collect_pads(world, events);
    }

    #[inline]
    fn begin_cars<'a>(&'a self, world: &mut World, stage: &mut Stage<'a>) {
        for (slot, car) in world.cars.iter_mut().enumerate() {
            if !car.is_demolished() {
                car.begin();
                car.cool_down();
            }
            stage.chassis.push(Chassis::new(car, self.car_model(car.preset()), &self.arena)).ok();
            if let Some((chassis, earlier)) = stage.chassis.split_last_mut().filter(|_| !car.is_demolished()) {
                chassis.is_near_ball = chassis.may_reach(world.ball.position, self.ball.reach);
                for (other_slot, other) in earlier.iter().enumerate() {
                    if chassis.may_reach(other.hitbox.centre, other.model.reach) && stage.present.contains(other_slot) {
                        stage.neighbours[slot].insert(other_slot);
                        stage.neighbours[other_slot].insert(slot);
                    }
                }
                stage.present.insert(slot);
            }
        }
    }

    #[inline(never)]
    fn drive_car(&self, world: &mut World, stage: &mut Stage<'_>, slot: usize, input: Input, events: &mut Events) {
        let car = &mut world.cars[slot];
        let chassis = &mut stage.chassis[slot];
        let (drive, jump) = car.control(slot as u8, chassis, input, &self.driving);
        if let Some(jump) = jump {
            events.push(jump);
        }

        let mut treads = Treads::new();
        chassis.find_treads(&self.arena, &mut treads);
        let may_perch = chassis.is_near_ball || !stage.neighbours[slot].is_empty();
        let is_perched = may_perch && self.find_perches(stage, slot, world.ball.position, &mut treads);
        if treads.count() == 0 {
            return car.stand_on_nothing();
        }
        stage.chassis[slot].run_wheels(&mut treads, &drive, self.rules.preset(car.preset()));
        if is_perched {
            let wheels_on_ball = self.press_on_perches(stage, slot, world.ball.position, &treads);
            if wheels_on_ball >= 3 && !car.is_grounded() {
                events.push(EventKind::FlipReset { car: slot as u8 });
            }
        }
        car.stand_on(&treads);
    }
}
