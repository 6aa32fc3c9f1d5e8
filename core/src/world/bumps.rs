//! Who demolishes or bumps whom, among cars that touch.

use super::World;
use super::bodies::Bodies;
use super::slots::Slots;
use crate::MAX_CARS;
use crate::car::{Car, Impact};
use crate::contact::Motion;
use crate::event::{EventKind, Events};
use crate::game::Game;
use crate::math::proved::Vec3;
use crate::rules::Demolitions;

/// Decided on the start states, and applied after the move.
#[derive(Default)]
pub(super) struct Bumps {
    demolished: Slots,
    /// By victim, in uu/s.
    bump_velocities: [Vec3; MAX_CARS],
}

impl Game<'_> {
    pub(super) fn find_bumps(
        &self,
        world: &mut World,
        bodies: &Bodies<'_>,
        touching: &[Slots; MAX_CARS],
        events: &mut Events,
    ) -> Bumps {
        let pairs = || bodies.present.flat_map(|attacker| touching[attacker].map(move |victim| (attacker, victim)));
        let impact = |cars: &[Car], attacker: usize, victim: usize| {
            Impact::new((&cars[attacker], &bodies.chassis[attacker]), (&cars[victim], &bodies.chassis[victim]))
        };
        let mut bumps = Bumps::default();
        // All demolitions come first, so that two cars can demolish each other and neither slot has the advantage.
        for (attacker, victim) in pairs() {
            if self.may_demolish(&world.cars[attacker], &world.cars[victim])
                && impact(&world.cars, attacker, victim).is_some_and(|impact| impact.demolishes())
            {
                bumps.demolished.insert(victim);
                events.push(EventKind::Demolition { attacker: attacker as u8, victim: victim as u8 });
            }
        }
        let demolished = bumps.demolished;
        for (attacker, victim) in
            pairs().filter(|&(attacker, victim)| !demolished.contains(attacker) && !demolished.contains(victim))
        {
            if let Some(impact) = impact(&world.cars, attacker, victim)
                && world.cars[attacker].try_to_bump(victim as u8)
                && let Some(bump_velocity) = impact.bump_velocity(&world.cars[victim], &bodies.chassis[victim])
            {
                bumps.bump_velocities[victim] += bump_velocity;
                events.push(EventKind::Bump { attacker: attacker as u8, victim: victim as u8 });
            }
        }
        bumps
    }

    fn may_demolish(&self, attacker: &Car, victim: &Car) -> bool {
        let is_allowed = match self.rules.values.demolitions {
            Demolitions::On => attacker.team() != victim.team(),
            Demolitions::Off => false,
            Demolitions::FriendlyFire => true,
        };
        is_allowed && attacker.is_supersonic()
    }

    pub(super) fn apply_bumps(&self, world: &mut World, bumps: &Bumps) {
        for (slot, (car, bump_velocity)) in world.cars.iter_mut().zip(bumps.bump_velocities).enumerate() {
            car.velocity = (car.velocity + bump_velocity).clamped(Motion::SPEED_LIMIT);
            if bumps.demolished.contains(slot) {
                self.wreck(car);
            }
        }
    }
}
