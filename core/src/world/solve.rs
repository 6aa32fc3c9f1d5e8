//! Solves a tick's contacts.
//!
//! All bodies that touch another are solved together, in order of rank, even where they form separate islands. A car
//! that touches only the arena is solved by itself, and a ball that does so needs no solver.

use super::bodies::Bodies;
use crate::MAX_CARS;
use crate::ball::{BallBody, Puck};
use crate::car::{Car, Chassis, HITBOX_MATERIAL, Hit};
use crate::contact::{Contact, Friction, Material, Solver};
use crate::game::Game;
use crate::geometry::ContactPoint;
use crate::math::proved::{Gain, Unit};

const CAR_MATERIAL: Material = Material { friction: Gain::lit("0.09"), restitution: Unit::lit("0.1") };

/// Where hitboxes touch the arena, each with its car's rank. There is room for all cars but one to lie flat.
pub(super) type ArenaContacts = heapless::Vec<(u8, ContactPoint), { 4 * (MAX_CARS - 1) }, u8>;

pub(super) struct TickSolver<'a> {
    game: &'a Game<'a>,
    on_arena: &'a ArenaContacts,
    solver: Solver,
    /// The index in the solver of the ball, and of each car by rank, if it touches another body.
    ball: Option<u8>,
    cars: [Option<u8>; MAX_CARS],
}

impl<'a> TickSolver<'a> {
    #[apply(hottest)]
    pub(super) fn new(game: &'a Game<'a>, on_arena: &'a ArenaContacts) -> Self {
        Self { game, on_arena, solver: Solver::new(), ball: None, cars: [None; MAX_CARS] }
    }

    pub(super) fn add_hit(&mut self, bodies: &Bodies<'_>, rank: usize, hit: &Hit, puck: Option<&Puck>) {
        let body = || bodies.ball.body(self.game.ball.inertia_of(puck));
        let ball = *self.ball.get_or_insert_with(|| self.solver.add_body(body()));
        let car = self.car_index(rank, &bodies.chassis[rank]);
        self.solver.add(&hit.contact(ball, car, &self.game.hitting));
    }

    /// Takes a puck's contacts with the arena, straight after the hits. If there were none, it is solved at once.
    #[inline(never)]
    pub(super) fn add_puck(&mut self, puck: &Puck, body: &mut BallBody, points: &[ContactPoint]) {
        match self.ball {
            Some(index) => {
                points.iter().for_each(|point| self.solver.add(&Puck::contact(index, point, &self.game.ball)))
            }
            None => puck.solve_alone(body, points, &self.game.ball, &mut self.solver),
        }
    }

    /// Each car comes with its rank. The point is on the first one's hitbox.
    pub(super) fn add_car_contact(
        &mut self,
        (rank, own): (usize, &Chassis<'_>),
        (other_rank, other): (usize, &Chassis<'_>),
        ContactPoint { point, normal, separation }: ContactPoint,
        are_settling: bool,
    ) {
        let first = (self.car_index(rank, own), point - own.position);
        let second = Some((self.car_index(other_rank, other), point - normal.times(separation) - other.position));
        let material = CAR_MATERIAL.without_bounce_if(are_settling);
        self.solver.add(&Contact { first, second, normal, separation, material, friction: Friction::Tangent });
    }

    fn car_index(&mut self, rank: usize, chassis: &Chassis<'_>) -> u8 {
        *self.cars[rank].get_or_insert_with(|| self.solver.add_body(chassis.body()))
    }

    /// Gives every body its motion, whatever it touches.
    pub(super) fn solve(&mut self, bodies: &mut Bodies<'_>, cars: &[Car]) {
        if self.cars != [None; MAX_CARS] {
            self.solve_together(bodies);
        }
        if self.ball.is_none() {
            bodies.ball.solve_alone(&self.game.ball);
        }
        for (rank, chassis) in bodies.chassis.iter_mut().enumerate() {
            if self.cars[rank].is_none() {
                self.solve_car_alone(rank, chassis, &cars[usize::from(chassis.slot)]);
            }
        }
    }

    fn solve_together(&mut self, bodies: &mut Bodies<'_>) {
        for (rank, chassis) in bodies.chassis.iter().enumerate() {
            if let Some(index) = self.cars[rank] {
                self.add_arena_contacts(index, rank, chassis);
            }
        }
        if let (Some(ball), Some(arena_contact)) = (self.ball, bodies.ball.arena_contact) {
            self.solver.add(&arena_contact.contact(ball, &self.game.ball));
        }
        self.solver.solve();
        if let Some(ball) = self.ball {
            bodies.ball.take_solution(self.solver.body(ball), &self.game.ball);
        }
        for (chassis, index) in bodies.chassis.iter_mut().zip(self.cars) {
            if let Some(index) = index {
                chassis.take_shared_solution(self.solver.body(index));
            }
        }
    }

    fn solve_car_alone(&mut self, rank: usize, chassis: &mut Chassis<'_>, car: &Car) {
        if self.on_arena.iter().all(|&(own, _)| usize::from(own) != rank) {
            return chassis.apply_deferred();
        }
        self.solver.clear();
        let index = self.solver.add_body(chassis.body());
        self.add_arena_contacts(index, rank, chassis);
        self.solver.solve();
        chassis.take_solution(self.solver.body(index));
        chassis.settle_on_arena(car);
    }

    /// For the car with this rank, whose body has this index in the solver.
    fn add_arena_contacts(&mut self, index: u8, rank: usize, chassis: &Chassis<'_>) {
        let own_contacts = self.on_arena.iter().filter(|&&(own, _)| usize::from(own) == rank);
        for &(_, ContactPoint { point, normal, separation }) in own_contacts {
            let first = (index, point - chassis.position);
            let material = HITBOX_MATERIAL.without_bounce_if(chassis.is_settling());
            self.solver.add(&Contact {
                first,
                second: None,
                normal,
                separation,
                material,
                friction: Friction::Tangent,
            });
        }
    }
}
