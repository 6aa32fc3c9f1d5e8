//! Finds a tick's contacts: hitboxes on the arena, hitboxes on the ball, and hitboxes on each other.
//!
//! Each stage is kept out of line, so that a microcontroller's stack holds only one of them at a time.

use super::World;
use super::bodies::Bodies;
use super::event_log::EventLog;
use super::impacts::log_wall_impact;
use super::ranks::{Ranks, link};
use super::solve::{ArenaContacts, TickSolver};
use crate::MAX_CARS;
use crate::car::{Car, Chassis, HitboxContacts};
use crate::contact::Motion;
use crate::event::EventKind;
use crate::game::Game;
use crate::geometry::{ContactPoint, collide_boxes, keep_deepest};
use crate::math::proved::{Scalar, Vec3};
use crate::shortcut::shortcut;

/// What remains to be done once the bodies have moved.
#[derive(Default)]
pub(super) struct Collisions {
    /// For the ball, if a car hit it, in uu/s.
    pub(super) extra_velocity: Option<Vec3>,
    /// By rank, for each car the others that it overlaps, if there are any at all.
    pub(super) touching: Option<[Ranks; MAX_CARS]>,
}

impl Game<'_> {
    /// Finds all contacts, and leaves each body with the motion that they allow.
    #[inline(never)]
    pub(super) fn collide(&self, world: &mut World, bodies: &mut Bodies<'_>, log: &mut EventLog<'_>) -> Collisions {
        let mut on_arena = ArenaContacts::new();
        self.find_arena_contacts(world, bodies, &mut on_arena, log);
        if world.mode.puck().is_some() {
            return self.collide_with_puck(world, bodies, &on_arena, log);
        }
        if shortcut(on_arena.is_empty() && bodies.are_all_apart()) {
            world.cars.iter_mut().for_each(Car::forget_ball);
            bodies.ball.solve_alone(&self.ball);
            bodies.chassis.iter_mut().for_each(Chassis::apply_deferred);
            return Collisions::default();
        }
        self.collide_bodies(world, bodies, &on_arena, &[], log)
    }

    #[inline(never)]
    fn collide_with_puck(
        &self,
        world: &mut World,
        bodies: &mut Bodies<'_>,
        on_arena: &ArenaContacts,
        log: &mut EventLog<'_>,
    ) -> Collisions {
        let of_puck = self.find_puck_contacts(&world.ball, &mut world.mode, Some(log));
        self.collide_bodies(world, bodies, on_arena, &of_puck, log)
    }

    /// Finds where the bodies touch each other, and solves that together with the cars' and a puck's contacts with the arena.
    #[inline(never)]
    fn collide_bodies(
        &self,
        world: &mut World,
        bodies: &mut Bodies<'_>,
        on_arena: &ArenaContacts,
        of_puck: &[ContactPoint],
        log: &mut EventLog<'_>,
    ) -> Collisions {
        let mut solver = TickSolver::new(self, on_arena);
        let extra_velocity = self.find_hits(world, bodies, &mut solver, log);
        if let Some(puck) = world.mode.puck() {
            solver.add_puck(puck, &mut bodies.ball, of_puck);
        }
        let touching = find_car_contacts(bodies, &mut solver);
        solver.solve(bodies, &world.cars);
        if bodies.in_contact != [Ranks::default(); MAX_CARS] {
            bodies.settle_piles(&world.cars);
        }
        Collisions { extra_velocity, touching }
    }

    #[inline(never)]
    fn find_arena_contacts(
        &self,
        world: &mut World,
        bodies: &Bodies<'_>,
        on_arena: &mut ArenaContacts,
        log: &mut EventLog<'_>,
    ) {
        for (rank, chassis) in (0..).zip(&bodies.chassis) {
            let (car, mut points) = (world.cars.at(chassis.slot), HitboxContacts::new());
            car.collide_arena(chassis, &self.arena, &mut points);
            if !points.is_empty() {
                log_wall_impact(car, chassis.slot, &points, log);
            }
            for &point in &points {
                keep_deepest(on_arena, (rank, point), |(rank, point)| (*rank, point.separation));
            }
        }
    }

    /// Returns the extra velocity that the hits give the ball, in uu/s, if there are any.
    #[inline(never)]
    fn find_hits(
        &self,
        world: &mut World,
        bodies: &mut Bodies<'_>,
        solver: &mut TickSolver<'_>,
        log: &mut EventLog<'_>,
    ) -> Option<Vec3> {
        let mut extra_velocity: Option<Vec3> = None;
        for (rank, chassis) in bodies.chassis.iter().enumerate() {
            let car = world.cars.at(chassis.slot);
            if !bodies.near_ball.contains(rank) {
                car.forget_ball();
                continue;
            }
            let target = self.target(&world.ball, &world.mode);
            let Some(hit) = car.collide_ball(chassis, target, &self.hitting) else { continue };
            solver.add_hit(bodies, rank, &hit, target.puck);
            extra_velocity =
                Some((extra_velocity.unwrap_or_default() + hit.extra_velocity).clamped(Motion::SPEED_LIMIT));
            bodies.ball.is_touched = true;
            world.referee.last_touches[car.team().index()] = Some(chassis.slot);
            if hit.is_new {
                log.push(EventKind::BallHit { car: chassis.slot }, || hit.impact(car, &world.ball));
            }
        }
        extra_velocity
    }
}

/// Returns for each car the others that it overlaps, if any two do.
#[inline(never)]
fn find_car_contacts(bodies: &mut Bodies<'_>, solver: &mut TickSolver<'_>) -> Option<[Ranks; MAX_CARS]> {
    let mut touching = None;
    for (rank, own) in bodies.chassis.iter().enumerate() {
        for other_rank in bodies.neighbours[rank].filter(|&other_rank| other_rank > rank) {
            let other = &bodies.chassis[other_rank];
            let threshold = own.model.contact_threshold.min(other.model.contact_threshold);
            // Cars that are settling touch within the threshold, and others only once they overlap.
            let are_settling = own.is_settling() && other.is_settling();
            let padding = if are_settling { threshold } else { Scalar::ZERO };
            for &contact in collide_boxes(&own.hitbox, &other.hitbox.shrunk(-padding), threshold).iter() {
                let contact = ContactPoint { separation: contact.separation + padding, ..contact };
                solver.add_car_contact((rank, own), (other_rank, other), contact, are_settling);
                link(&mut bodies.in_contact, rank, other_rank);
                if !contact.separation.is_positive() {
                    link(touching.get_or_insert_default(), rank, other_rank);
                }
            }
        }
    }
    touching
}
