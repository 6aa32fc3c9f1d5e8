//! Finds a tick's contacts and has them solved.
//!
//! Bodies that touch each other share one solver, in order of slot. A car that touches only the arena has one to
//! itself, and a ball that does so needs none.

use super::World;
use super::tick::{Slots, Stage};
use crate::car::{Chassis, HULL_MATERIAL, HullTouches};
use crate::contact::{Contact, Friction, Material, Motion, Solver};
use crate::geometry::{Touch, touch_boxes};
use crate::math::{Gain, Unit, Vec3};
use crate::{EventKind, Events, Game, MAX_CARS};

const CAR_MATERIAL: Material = Material { friction: Gain::lit("0.09"), restitution: Unit::lit("0.1") };

/// What remains to be done once the bodies have moved.
pub(super) struct Collisions {
    /// For the ball, if a car hit it, in uu/s.
    pub(super) extra_velocity: Option<Vec3>,
    /// For each car the others that it overlaps, if there are any at all.
    pub(super) touching: Option<[Slots; MAX_CARS]>,
}

/// The bodies that touch each other, with their numbers in the solver.
struct Group {
    solver: Solver,
    ball: Option<u8>,
    cars: [Option<u8>; MAX_CARS],
}

impl Group {
    fn car(&mut self, slot: usize, stage: &Stage<'_>) -> u8 {
        *self.cars[slot].get_or_insert_with(|| self.solver.add_body(stage.chassis[slot].body()))
    }
}

impl Game<'_> {
    #[inline]
    pub(super) fn collide(&self, world: &mut World, stage: &mut Stage<'_>, events: &mut Events) -> Collisions {
        let mut collisions = Collisions { extra_velocity: None, touching: None };
        if stage.present.is_empty() {
            stage.flight.solve_alone(&self.ball);
        } else {
            self.collide_with_cars(world, stage, &mut collisions, events);
        }
        collisions
    }

    #[inline(never)]
    fn collide_with_cars(
        &self,
        world: &mut World,
        stage: &mut Stage<'_>,
        collisions: &mut Collisions,
        events: &mut Events,
    ) {
        let mut group = Group { solver: Solver::new(), ball: None, cars: [None; MAX_CARS] };
        self.add_hits(world, stage, &mut group, collisions, events);
        add_crashes(world, stage, &mut group, collisions);

        let mut touches = HullTouches::new();
        if group.cars != [None; MAX_CARS] {
            for (slot, number) in group.cars.into_iter().enumerate() {
                let Some(number) = number else { continue };
                world.cars[slot].touch_arena(&stage.chassis[slot], &self.arena, &mut touches);
                // In a pile-up that fills the solver, the cars share what is left. The last place is the ball's.
                let share = (group.solver.room() - 1).div_ceil(group.cars[slot..].iter().flatten().count());
                add_hull(&mut group.solver, number, &stage.chassis[slot], &mut touches, share);
            }
            self.solve_group(stage, &mut group);
        }

        if group.ball.is_none() {
            stage.flight.solve_alone(&self.ball);
        }
        for slot in stage.present.filter(|&slot| group.cars[slot].is_none()) {
            let chassis = &mut stage.chassis[slot];
            world.cars[slot].touch_arena(chassis, &self.arena, &mut touches);
            if touches.is_empty() {
                chassis.coast();
            } else {
                let solver = &mut group.solver;
                solver.clear();
                let number = solver.add_body(chassis.body());
                add_hull(solver, number, chassis, &mut touches, usize::MAX);
                solver.solve();
                chassis.adopt(solver.body(number));
            }
        }
    }

    #[inline(never)]
    fn add_hits(
        &self,
        world: &mut World,
        stage: &mut Stage<'_>,
        group: &mut Group,
        collisions: &mut Collisions,
        events: &mut Events,
    ) {
        for slot in stage.present {
            let car = &mut world.cars[slot];
            let Some(hit) = car.touch_ball(&stage.chassis[slot], &world.ball, &self.ball, &self.hitting) else {
                continue;
            };
            let ball = *group.ball.get_or_insert_with(|| group.solver.add_body(stage.flight.body(&self.ball)));
            let number = group.car(slot, stage);
            group.solver.add(&hit.contact(ball, number, &self.ball, &self.hitting));

            let extra_velocity = collisions.extra_velocity.unwrap_or_default() + hit.extra_velocity;
            collisions.extra_velocity = Some(extra_velocity.within(Motion::SPEED_LIMIT));
            stage.flight.is_touched = true;
            world.referee.last_touches[car.team().index()] = Some(slot as u8);
            if hit.is_new {
                events.push(EventKind::BallHit { car: slot as u8 });
            }
        }
    }

    fn solve_group(&self, stage: &mut Stage<'_>, group: &mut Group) {
        if let (Some(ball), Some(ground)) = (group.ball, stage.flight.ground) {
            group.solver.add(&ground.contact(ball, &self.ball));
        }
        group.solver.solve();
        if let Some(ball) = group.ball {
            stage.flight.adopt(group.solver.body(ball), &self.ball);
        }
        for (chassis, number) in stage.chassis.iter_mut().zip(group.cars) {
            if let Some(number) = number {
                chassis.adopt(group.solver.body(number));
            }
        }
    }
}

// Out of line, like `add_hits`, so that their stack is free again when the arena is searched.
#[inline(never)]
fn add_crashes(world: &World, stage: &Stage<'_>, group: &mut Group, collisions: &mut Collisions) {
    let mut points = heapless::Vec::<CrashPoint, { Solver::MOST_CONTACTS }, u8>::new();
    for first in stage.present {
        for second in stage.neighbours[first].filter(|&second| second > first) {
            for touch in touch_boxes(&stage.chassis[first].hitbox, &stage.chassis[second].hitbox) {
                let touching = collisions.touching.get_or_insert_default();
                touching[first].insert(second);
                touching[second].insert(first);
                thin_out(&mut points, Solver::MOST_CONTACTS - 1);
                points.push(((first as u8, second as u8), touch)).ok();
            }
        }
    }
    if points.is_empty() {
        return;
    }
    // Places are kept for the ball against the arena, and for each car that is not on its wheels.
    let reserved = 1 + world.cars.iter().filter(|car| !car.is_grounded() && !car.is_demolished()).count();
    thin_out(&mut points, group.solver.room() - reserved);
    for &((first, second), Touch { point, normal, gap }) in &points {
        let mut handle = |slot: u8| (group.car(slot.into(), stage), point - stage.chassis[usize::from(slot)].position);
        let (first, second) = (handle(first), Some(handle(second)));
        group.solver.add(&Contact { first, second, normal, gap, material: CAR_MATERIAL, friction: Friction::Tangent });
    }
}

/// Two slots, and a place where their cars overlap.
type CrashPoint = ((u8, u8), Touch);

/// Drops shallow points from the pairs that have most, so that in a pile-up no pair goes without for its slots.
fn thin_out(points: &mut heapless::VecView<CrashPoint, u8>, most: usize) {
    while points.len() > most {
        let in_pair = |pair| points.iter().filter(|&&(other, _)| other == pair).count();
        let spare = points.iter().enumerate().max_by_key(|&(_, &(pair, touch))| (in_pair(pair), touch.gap));
        points.remove(spare.map_or(0, |(index, _)| index));
    }
}

/// Moves the deepest `most` of a car's touches of the arena into the solver, and drops the rest.
fn add_hull(solver: &mut Solver, number: u8, chassis: &Chassis<'_>, touches: &mut HullTouches, most: usize) {
    while touches.len() > most
        && let Some((shallowest, _)) = touches.iter().enumerate().max_by_key(|(_, touch)| touch.gap)
    {
        touches.remove(shallowest);
    }
    for &Touch { point, normal, gap } in &*touches {
        let first = (number, point - chassis.position);
        solver.add(&Contact { first, second: None, normal, gap, material: HULL_MATERIAL, friction: Friction::Tangent });
    }
    touches.clear();
}
