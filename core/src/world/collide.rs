//! Finds a tick's contacts and has them solved.
//!
//! All bodies that touch another share one solver, in order of rank, even where they form separate islands. A car
//! that touches only the arena has one to itself, and a ball that does so needs none.

use super::World;
use super::bodies::Bodies;
use super::event_log::EventLog;
use super::impacts::log_wall_impact;
use super::ranks::{Ranks, link};
use crate::MAX_CARS;
use crate::car::{Car, Chassis, HITBOX_MATERIAL, HitboxContacts};
use crate::contact::{Contact, Friction, Material, Motion, Solver};
use crate::event::EventKind;
use crate::game::Game;
use crate::geometry::{ContactPoint, collide_boxes, keep_deepest};
use crate::math::proved::{Gain, Scalar, Unit, Vec3};
use crate::shortcut::shortcut;

const CAR_MATERIAL: Material = Material { friction: Gain::lit("0.09"), restitution: Unit::lit("0.1") };

/// Where hitboxes touch the arena, each with its car's rank. There is room for all cars but one to lie flat.
type ArenaPoints = heapless::Vec<(u8, ContactPoint), { 4 * (MAX_CARS - 1) }, u8>;

/// What remains to be done once the bodies have moved.
pub(super) struct Collisions {
    /// For the ball, if a car hit it, in uu/s.
    pub(super) extra_velocity: Option<Vec3>,
    /// By rank, for each car the others that it overlaps, if there are any at all.
    pub(super) touching: Option<[Ranks; MAX_CARS]>,
}

/// The bodies that touch each other, with their indices in the solver.
struct SharedSolver {
    solver: Solver,
    ball: Option<u8>,
    /// By rank.
    cars: [Option<u8>; MAX_CARS],
}

impl SharedSolver {
    fn car(&mut self, rank: usize, chassis: &Chassis<'_>) -> u8 {
        *self.cars[rank].get_or_insert_with(|| self.solver.add_body(chassis.body()))
    }
}

impl Game<'_> {
    #[inline]
    pub(super) fn collide(&self, world: &mut World, bodies: &mut Bodies<'_>, log: &mut EventLog<'_>) -> Collisions {
        let mut collisions = Collisions { extra_velocity: None, touching: None };
        self.collide_with_cars(world, bodies, &mut collisions, log);
        collisions
    }

    // The search of the arena and the solver each take much stack, so neither calls the other.
    #[inline(never)]
    fn collide_with_cars(
        &self,
        world: &mut World,
        bodies: &mut Bodies<'_>,
        collisions: &mut Collisions,
        log: &mut EventLog<'_>,
    ) {
        let mut points = ArenaPoints::new();
        self.find_arena_points(world, bodies, &mut points, log);
        let is_alone = |(chassis, neighbours): (&Chassis<'_>, Ranks)| !chassis.is_near_ball && neighbours.is_empty();
        if shortcut(points.is_empty() && bodies.chassis.iter().zip(bodies.neighbours).all(is_alone)) {
            bodies.ball.solve_alone(&self.ball);
            world.cars.iter_mut().for_each(Car::forget_ball);
            return bodies.chassis.iter_mut().for_each(Chassis::apply_deferred);
        }
        self.solve(world, bodies, &points, collisions, log);
        if bodies.in_contact != [Ranks::default(); MAX_CARS] {
            bodies.settle_piles(&world.cars);
        }
    }

    #[inline(never)]
    fn find_arena_points(&self, world: &mut World, bodies: &Bodies<'_>, all: &mut ArenaPoints, log: &mut EventLog<'_>) {
        for (rank, chassis) in (0..).zip(&bodies.chassis) {
            let (car, mut points) = (world.cars.at(chassis.slot), HitboxContacts::new());
            car.collide_arena(chassis, &self.arena, &mut points);
            if !points.is_empty() {
                log_wall_impact(car, chassis.slot, &points, log);
                points
                    .iter()
                    .for_each(|&point| keep_deepest(all, (rank, point), |(rank, point)| (*rank, point.separation)));
            }
        }
    }

    #[inline(never)]
    fn solve(
        &self,
        world: &mut World,
        bodies: &mut Bodies<'_>,
        points: &ArenaPoints,
        collisions: &mut Collisions,
        log: &mut EventLog<'_>,
    ) {
        let mut shared = SharedSolver { solver: Solver::new(), ball: None, cars: [None; MAX_CARS] };
        self.add_hits(world, bodies, &mut shared, collisions, log);
        add_car_contacts(bodies, &mut shared, collisions);
        if shared.cars != [None; MAX_CARS] {
            for (rank, chassis) in bodies.chassis.iter().enumerate() {
                shared.cars[rank]
                    .inspect(|&index| add_hitbox_contacts(&mut shared.solver, index, chassis, rank, points));
            }
            self.solve_shared(bodies, &mut shared);
        }

        if shared.ball.is_none() {
            bodies.ball.solve_alone(&self.ball);
        }
        for (rank, chassis) in bodies.chassis.iter_mut().enumerate().filter(|&(rank, _)| shared.cars[rank].is_none()) {
            if points.iter().all(|&(own, _)| usize::from(own) != rank) {
                chassis.apply_deferred();
            } else {
                let solver = &mut shared.solver;
                solver.clear();
                let index = solver.add_body(chassis.body());
                add_hitbox_contacts(solver, index, chassis, rank, points);
                solver.solve();
                chassis.take_solution(solver.body(index));
                chassis.settle_on_arena(&world.cars[usize::from(chassis.slot)]);
            }
        }
    }

    #[inline(never)]
    fn add_hits(
        &self,
        world: &mut World,
        bodies: &mut Bodies<'_>,
        shared: &mut SharedSolver,
        collisions: &mut Collisions,
        log: &mut EventLog<'_>,
    ) {
        for (rank, chassis) in bodies.chassis.iter().enumerate() {
            let car = world.cars.at(chassis.slot);
            let Some(hit) = car.collide_ball(chassis, &world.ball, &self.ball, &self.hitting) else {
                continue;
            };
            let ball = *shared.ball.get_or_insert_with(|| shared.solver.add_body(bodies.ball.body(&self.ball)));
            let index = shared.car(rank, chassis);
            shared.solver.add(&hit.contact(ball, index, &self.ball, &self.hitting));

            let extra_velocity = collisions.extra_velocity.unwrap_or_default() + hit.extra_velocity;
            collisions.extra_velocity = Some(extra_velocity.clamped(Motion::SPEED_LIMIT));
            bodies.ball.is_touched = true;
            world.referee.last_touches[car.team().index()] = Some(chassis.slot);
            if hit.is_new {
                log.push(EventKind::BallHit { car: chassis.slot }, || hit.impact(car, &world.ball));
            }
        }
    }

    fn solve_shared(&self, bodies: &mut Bodies<'_>, shared: &mut SharedSolver) {
        if let (Some(ball), Some(arena_contact)) = (shared.ball, bodies.ball.arena_contact) {
            shared.solver.add(&arena_contact.contact(ball, &self.ball));
        }
        shared.solver.solve();
        if let Some(ball) = shared.ball {
            bodies.ball.take_solution(shared.solver.body(ball), &self.ball);
        }
        for (chassis, index) in bodies.chassis.iter_mut().zip(shared.cars) {
            if let Some(index) = index {
                chassis.take_solution(shared.solver.body(index));
                chassis.keep_on_wheels();
                chassis.shares_solver = true;
            }
        }
    }
}

// Out of line, like `add_hits`, so that the two share their stack.
#[inline(never)]
fn add_car_contacts(bodies: &mut Bodies<'_>, shared: &mut SharedSolver, collisions: &mut Collisions) {
    for (rank, own) in bodies.chassis.iter().enumerate() {
        for other_rank in bodies.neighbours[rank].filter(|&other_rank| other_rank > rank) {
            let other = &bodies.chassis[other_rank];
            let threshold = own.model.contact_threshold.min(other.model.contact_threshold);
            let is_settling = own.is_settling() && other.is_settling();
            let padding = if is_settling { threshold } else { Scalar::ZERO };
            for contact in collide_boxes(&own.hitbox, &other.hitbox.shrunk(-padding), threshold).iter() {
                let (point, normal, separation) = (contact.point, contact.normal, contact.separation + padding);
                if !separation.is_positive() {
                    link(collisions.touching.get_or_insert_default(), rank, other_rank);
                }
                link(&mut bodies.in_contact, rank, other_rank);
                let first = (shared.car(rank, own), point - own.position);
                let second = Some((shared.car(other_rank, other), point - normal.times(separation) - other.position));
                let (material, friction) = (CAR_MATERIAL.without_bounce_if(is_settling), Friction::Tangent);
                shared.solver.add(&Contact { first, second, normal, separation, material, friction });
            }
        }
    }
}

/// Adds a car's contacts with the arena to the solver, where its body has this index.
fn add_hitbox_contacts(solver: &mut Solver, index: u8, chassis: &Chassis<'_>, rank: usize, points: &ArenaPoints) {
    for &(_, ContactPoint { point, normal, separation }) in points.iter().filter(|&&(own, _)| usize::from(own) == rank)
    {
        let (first, material) =
            ((index, point - chassis.position), HITBOX_MATERIAL.without_bounce_if(chassis.is_settling()));
        solver.add(&Contact { first, second: None, normal, separation, material, friction: Friction::Tangent });
    }
}
