//! Who demolishes or bumps whom, among cars that touch.

use super::World;
use super::bodies::Bodies;
use super::event_log::EventLog;
use super::impacts::car_impact;
use super::ranks::Ranks;
use crate::MAX_CARS;
use crate::car::{Attack, Car};
use crate::event::EventKind;
use crate::game::Game;
use crate::math::proved::Vec3;
use crate::rules::Demolitions;

/// Decided on the start states, and applied after the move. Cars are named by rank.
#[derive(Default)]
pub(super) struct Bumps {
    demolished: Ranks,
    /// By victim, in uu/s.
    bump_velocities: [Vec3; MAX_CARS],
}

impl Game<'_> {
    #[inline(never)]
    pub(super) fn find_bumps(
        &self,
        world: &mut World,
        bodies: &Bodies<'_>,
        touching: &[Ranks; MAX_CARS],
        log: &mut EventLog<'_>,
    ) -> Bumps {
        let pairs =
            || (0..).zip(touching).flat_map(|(attacker, victims)| victims.map(move |victim| (attacker, victim)));
        let slot = |rank: usize| bodies.chassis[rank].slot;
        let attack = |cars: &[Car], attacker: usize, victim: usize| {
            let [attacker, victim] =
                [attacker, victim].map(|rank| (&cars[usize::from(slot(rank))], &bodies.chassis[rank]));
            Attack::new(attacker, victim, self.rules.values.bump_cones)
        };
        let mut bumps = Bumps::default();
        // All demolitions come first, so that two cars can demolish each other and neither has the advantage.
        for (attacker, victim) in pairs() {
            if self.may_demolish(&world.cars[usize::from(slot(attacker))], &world.cars[usize::from(slot(victim))])
                && attack(&world.cars, attacker, victim).is_some_and(|attack| attack.demolishes())
            {
                bumps.demolished.insert(victim);
                let kind = EventKind::Demolition { attacker: slot(attacker), victim: slot(victim) };
                log.push(kind, || car_impact(&world.cars, &bodies.chassis, attacker, victim));
            }
        }
        let demolished = bumps.demolished;
        for (attacker, victim) in
            pairs().filter(|&(attacker, victim)| !demolished.contains(attacker) && !demolished.contains(victim))
        {
            if !world.cars.at(slot(attacker)).may_bump(slot(victim)) {
                continue;
            }
            let Some(attack) = attack(&world.cars, attacker, victim) else { continue };
            world.cars.at(slot(attacker)).start_bump_cooldown(slot(victim));
            if let Some(bump_velocity) = attack.bump_velocity(world.cars.at(slot(victim)), &bodies.chassis[victim]) {
                bumps.bump_velocities[victim] += bump_velocity;
                let kind = EventKind::Bump { attacker: slot(attacker), victim: slot(victim) };
                log.push(kind, || car_impact(&world.cars, &bodies.chassis, attacker, victim));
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

    #[inline(never)]
    pub(super) fn apply_bumps(&self, world: &mut World, bodies: &Bodies<'_>, bumps: &Bumps) {
        for (rank, chassis) in bodies.chassis.iter().enumerate() {
            let car = &mut world.cars[usize::from(chassis.slot)];
            car.take_bump(bumps.bump_velocities[rank]);
            if bumps.demolished.contains(rank) {
                self.wreck(car);
            }
        }
    }
}
