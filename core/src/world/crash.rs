//! Who demolishes or bumps whom, among cars that touch.

use super::World;
use super::tick::{Slots, Stage};
use crate::car::Strike;
use crate::contact::Motion;
use crate::fixint::U16;
use crate::math::Vec3;
use crate::{Car, EventKind, Events, Game, MAX_CARS};

/// Decided on the start states, and applied after the move.
#[derive(Default)]
pub(super) struct Crashes {
    demolished: Slots,
    /// By victim, in uu/s.
    shoves: [Vec3; MAX_CARS],
}

impl Game<'_> {
    pub(super) fn judge_crashes(
        &self,
        world: &mut World,
        stage: &Stage<'_>,
        touching: &[Slots; MAX_CARS],
        events: &mut Events,
    ) -> Crashes {
        let pairs = || stage.present.flat_map(|attacker| touching[attacker].map(move |victim| (attacker, victim)));
        let strike = |cars: &[Car], attacker: usize, victim: usize| {
            Strike::new((&cars[attacker], &stage.chassis[attacker]), (&cars[victim], &stage.chassis[victim]))
        };
        let mut crashes = Crashes::default();
        // All demolitions come first, so that two cars can demolish each other and neither slot has the advantage.
        for (attacker, victim) in pairs() {
            if self.may_demolish(&world.cars[attacker], &world.cars[victim])
                && strike(&world.cars, attacker, victim).is_some_and(|strike| strike.is_deadly())
            {
                crashes.demolished.insert(victim);
                events.push(EventKind::Demolition { attacker: attacker as u8, victim: victim as u8 });
            }
        }
        let demolished = crashes.demolished;
        for (attacker, victim) in
            pairs().filter(|&(attacker, victim)| !demolished.contains(attacker) && !demolished.contains(victim))
        {
            if let Some(strike) = strike(&world.cars, attacker, victim)
                && world.cars[attacker].try_to_bump(victim as u8)
                && let Some(shove) = strike.shove(&world.cars[victim], &stage.chassis[victim])
            {
                crashes.shoves[victim] += shove;
                events.push(EventKind::Bump { attacker: attacker as u8, victim: victim as u8 });
            }
        }
        crashes
    }

    fn may_demolish(&self, attacker: &Car, victim: &Car) -> bool {
        // The choices are "on", "off" and "friendly-fire".
        let is_allowed = match self.rules.values.demolitions.floor() {
            0 => attacker.team() != victim.team(),
            1 => false,
            _ => true,
        };
        is_allowed && attacker.is_supersonic()
    }

    pub(super) fn apply_crashes(&self, world: &mut World, crashes: &Crashes) {
        for (slot, (car, shove)) in world.cars.iter_mut().zip(crashes.shoves).enumerate() {
            car.velocity = (car.velocity + shove).within(Motion::SPEED_LIMIT);
            if crashes.demolished.contains(slot) {
                *car = Car::new(car.seat, car.state());
                car.respawn_ticks = U16(self.rules.values.respawn_seconds.in_ticks() as u16);
            }
        }
    }
}
