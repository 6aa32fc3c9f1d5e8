//! Finds a tick's contacts and has them solved.
//!
//! Bodies that touch each other form an island and share one solver, in order of slot. A car that touches only the arena has one to
//! itself, and a ball that does so needs none.

use super::World;
use super::bodies::Bodies;
use super::slots::Slots;
use crate::MAX_CARS;
use crate::car::{Chassis, HITBOX_MATERIAL, HitboxContacts};
use crate::contact::{Contact, Friction, Material, Motion, Solver};
use crate::event::{EventKind, Events};
use crate::game::Game;
use crate::geometry::{ContactPoint, collide_boxes};
use crate::math::proved::{Gain, Unit, Vec3};

const CAR_MATERIAL: Material = Material { friction: Gain::lit("0.09"), restitution: Unit::lit("0.1") };

/// What remains to be done once the bodies have moved.
pub(super) struct Collisions {
    /// For the ball, if a car hit it, in uu/s.
    pub(super) extra_velocity: Option<Vec3>,
    /// For each car the others that it overlaps, if there are any at all.
    pub(super) touching: Option<[Slots; MAX_CARS]>,
}

/// The bodies that touch each other, with their indices in the solver.
struct Island {
    solver: Solver,
    ball: Option<u8>,
    cars: [Option<u8>; MAX_CARS],
}

impl Island {
    fn car(&mut self, slot: usize, bodies: &Bodies<'_>) -> u8 {
        *self.cars[slot].get_or_insert_with(|| self.solver.add_body(bodies.chassis[slot].body()))
    }
}

impl Game<'_> {
    #[inline]
    pub(super) fn collide(&self, world: &mut World, bodies: &mut Bodies<'_>, events: &mut Events) -> Collisions {
        let mut collisions = Collisions { extra_velocity: None, touching: None };
        if bodies.present.is_empty() {
            bodies.ball.solve_alone(&self.ball);
        } else {
            self.collide_with_cars(world, bodies, &mut collisions, events);
        }
        collisions
    }

    #[inline(never)]
    fn collide_with_cars(
        &self,
        world: &mut World,
        bodies: &mut Bodies<'_>,
        collisions: &mut Collisions,
        events: &mut Events,
    ) {
        let mut island = Island { solver: Solver::new(), ball: None, cars: [None; MAX_CARS] };
        self.add_hits(world, bodies, &mut island, collisions, events);
        add_car_contacts(world, bodies, &mut island, collisions);

        let mut points = HitboxContacts::new();
        if island.cars != [None; MAX_CARS] {
            for (slot, index) in island.cars.into_iter().enumerate() {
                let Some(index) = index else { continue };
                world.cars[slot].collide_arena(&bodies.chassis[slot], &self.arena, &mut points);
                // In a pile-up that fills the solver, the cars share what is left. The last place is the ball's.
                let share = (island.solver.room() - 1).div_ceil(island.cars[slot..].iter().flatten().count());
                add_hitbox_contacts(&mut island.solver, index, &bodies.chassis[slot], &mut points, share);
            }
            self.solve_island(bodies, &mut island);
        }

        if island.ball.is_none() {
            bodies.ball.solve_alone(&self.ball);
        }
        for slot in bodies.present.filter(|&slot| island.cars[slot].is_none()) {
            let chassis = &mut bodies.chassis[slot];
            world.cars[slot].collide_arena(chassis, &self.arena, &mut points);
            if points.is_empty() {
                chassis.apply_deferred();
            } else {
                let solver = &mut island.solver;
                solver.clear();
                let index = solver.add_body(chassis.body());
                add_hitbox_contacts(solver, index, chassis, &mut points, usize::MAX);
                solver.solve();
                chassis.take_solution(solver.body(index));
            }
        }
    }

    #[inline(never)]
    fn add_hits(
        &self,
        world: &mut World,
        bodies: &mut Bodies<'_>,
        island: &mut Island,
        collisions: &mut Collisions,
        events: &mut Events,
    ) {
        for slot in bodies.present {
            let car = &mut world.cars[slot];
            let Some(hit) = car.collide_ball(&bodies.chassis[slot], &world.ball, &self.ball, &self.hitting) else {
                continue;
            };
            let ball = *island.ball.get_or_insert_with(|| island.solver.add_body(bodies.ball.body(&self.ball)));
            let index = island.car(slot, bodies);
            island.solver.add(&hit.contact(ball, index, &self.ball, &self.hitting));

            let extra_velocity = collisions.extra_velocity.unwrap_or_default() + hit.extra_velocity;
            collisions.extra_velocity = Some(extra_velocity.clamped(Motion::SPEED_LIMIT));
            bodies.ball.is_touched = true;
            world.referee.last_touches[car.team().index()] = Some(slot as u8);
            if hit.is_new {
                events.push(EventKind::BallHit { car: slot as u8 });
            }
        }
    }

    fn solve_island(&self, bodies: &mut Bodies<'_>, island: &mut Island) {
        if let (Some(ball), Some(arena_contact)) = (island.ball, bodies.ball.arena_contact) {
            island.solver.add(&arena_contact.contact(ball, &self.ball));
        }
        island.solver.solve();
        if let Some(ball) = island.ball {
            bodies.ball.take_solution(island.solver.body(ball), &self.ball);
        }
        for (chassis, index) in bodies.chassis.iter_mut().zip(island.cars) {
            if let Some(index) = index {
                chassis.take_solution(island.solver.body(index));
            }
        }
    }
}

// Out of line, like `add_hits`, so that their stack is free again when the arena is searched.
#[inline(never)]
fn add_car_contacts(world: &World, bodies: &Bodies<'_>, island: &mut Island, collisions: &mut Collisions) {
    let mut points = heapless::Vec::<CarContact, { Solver::MOST_CONTACTS }, u8>::new();
    for first in bodies.present {
        for second in bodies.neighbours[first].filter(|&second| second > first) {
            for contact in collide_boxes(&bodies.chassis[first].hitbox, &bodies.chassis[second].hitbox) {
                let touching = collisions.touching.get_or_insert_default();
                touching[first].insert(second);
                touching[second].insert(first);
                thin_out(&mut points, Solver::MOST_CONTACTS - 1);
                points.push(((first as u8, second as u8), contact)).ok();
            }
        }
    }
    if points.is_empty() {
        return;
    }
    // Places are kept for the ball against the arena, and for each car that is not on its wheels.
    let reserved = 1 + world.cars.iter().filter(|car| !car.is_grounded() && !car.is_demolished()).count();
    thin_out(&mut points, island.solver.room() - reserved);
    for &((first, second), ContactPoint { point, normal, separation }) in &points {
        let mut anchor =
            |slot: u8| (island.car(slot.into(), bodies), point - bodies.chassis[usize::from(slot)].position);
        let (first, second) = (anchor(first), Some(anchor(second)));
        island.solver.add(&Contact {
            first,
            second,
            normal,
            separation,
            material: CAR_MATERIAL,
            friction: Friction::Tangent,
        });
    }
}

/// Two slots, and a place where their cars overlap.
type CarContact = ((u8, u8), ContactPoint);

/// Drops shallow points from the pairs that have most, so that in a pile-up every pair keeps a point.
fn thin_out(points: &mut heapless::VecView<CarContact, u8>, most: usize) {
    while points.len() > most {
        let in_pair = |pair| points.iter().filter(|&&(other, _)| other == pair).count();
        let spare = points.iter().enumerate().max_by_key(|&(_, &(pair, contact))| (in_pair(pair), contact.separation));
        points.remove(spare.map_or(0, |(index, _)| index));
    }
}

/// Moves the deepest `most` of a car's contacts with the arena into the solver, and drops the rest.
fn add_hitbox_contacts(
    solver: &mut Solver,
    index: u8,
    chassis: &Chassis<'_>,
    points: &mut HitboxContacts,
    most: usize,
) {
    while points.len() > most
        && let Some((shallowest, _)) = points.iter().enumerate().max_by_key(|(_, contact)| contact.separation)
    {
        points.remove(shallowest);
    }
    for &ContactPoint { point, normal, separation } in &*points {
        let first = (index, point - chassis.position);
        solver.add(&Contact {
            first,
            second: None,
            normal,
            separation,
            material: HITBOX_MATERIAL,
            friction: Friction::Tangent,
        });
    }
    points.clear();
}
