//! Boost pads: who gets one, and when it is back.

use core::cmp::Reverse;

use super::World;
use super::ranks::Order;
use crate::car::{Car, FULL_TANK};
use crate::event::{EventKind, Events};
use crate::fixint::U16;
use crate::game::Game;
use crate::list::{Filler, List};
use crate::math::proved::Scalar;
use crate::rules::{MOST_PADS, PadSize};

pub(super) type Timers = List<U16, MOST_PADS>;

impl Filler for U16 {
    const FILLER: Self = Self(0);
}

impl PadSize {
    /// The boost that it gives, and the ticks for which it is then away.
    const fn refill_and_cooldown(self) -> (Scalar, u16) {
        match self {
            Self::Big => (FULL_TANK, 1200),
            Self::Small => (Scalar::from_int(12), 480),
        }
    }
}

impl World {
    pub(super) fn cool_pads_down(&mut self) {
        for ticks in self.pads.all_places() {
            ticks.0 = ticks.0.saturating_sub(1);
        }
    }
}

impl Game<'_> {
    pub(super) fn collect_pads(&self, world: &mut World, order: &Order, events: &mut Events) {
        let mut is_wanted = false;
        for car in world.cars.iter_mut() {
            let pad = self.pads.pad_under(self.rules.pads(), car).filter(|_| !car.is_demolished());
            let ticks_before = if pad == Some(car.pad) { car.pad_ticks.0 } else { 0 };
            (car.pad, car.pad_ticks.0) = pad.map_or((0, 0), |pad| (pad, ticks_before.saturating_add(1)));
            is_wanted |= wants_pad(car);
        }
        if is_wanted {
            self.hand_out_pads(world, order, events);
        }
    }

    /// A ready pad goes to the car that has been on it longest and has room, or of equals to the first in order.
    #[inline(never)]
    fn hand_out_pads(&self, world: &mut World, order: &Order, events: &mut Events) {
        loop {
            let cars = order.iter().map(|&slot| (usize::from(slot), &world.cars[usize::from(slot)]));
            let claims = cars.filter(|(_, car)| wants_pad(car) && world.pad_is_ready(car.pad.into()));
            let Some((slot, _)) = claims.min_by_key(|(_, car)| Reverse(car.pad_ticks.0)) else { return };
            let car = &mut world.cars[slot];
            let (boost, away_ticks) = self.rules.pads()[usize::from(car.pad)].size().refill_and_cooldown();
            car.refuel(boost);
            world.pads[usize::from(car.pad)].0 = away_ticks;
            events.push(EventKind::PadPickup { car: slot as u8, pad: car.pad });
        }
    }
}

fn wants_pad(car: &Car) -> bool {
    car.pad_ticks.0 > 0 && car.boost < FULL_TANK
}
