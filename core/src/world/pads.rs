//! Boost pads: who is on which, and who gets it.

use core::cmp::Reverse;

use super::World;
use super::ranks::Order;
use crate::car::{Car, FULL_TANK};
use crate::event::{EventKind, Events};
use crate::fixint::U16;
use crate::game::Game;
use crate::list::{Filler, List};
use crate::math::proved::{Scalar, TICK, Vec3};
use crate::rules::{MOST_PADS, Pad, PadSize};

pub(super) type Timers = List<U16, MOST_PADS>;

impl Filler for U16 {
    const FILLER: Self = Self(0);
}

/// A pad's zone is a cylinder that reaches this far up and down from its centre, in uu.
const HALF_HEIGHT: Scalar = Scalar::from_int(95);
/// No car moves further in half a tick, in uu.
const HALF_TICK_TRAVEL: Scalar = Scalar::from_int(11);
/// The world is cut into 32 bands of 2⁹ uu along x, and the same along y.
const BAND_BITS: u32 = 9;
const BANDS: usize = 32;

impl PadSize {
    /// In uu.
    const fn radius(self) -> Scalar {
        match self {
            Self::Big => Scalar::from_int(208),
            Self::Small => Scalar::from_int(176),
        }
    }

    /// The boost that it gives, and the ticks for which it is then away.
    const fn refill_and_cooldown(self) -> (Scalar, u16) {
        match self {
            Self::Big => (FULL_TANK, 1200),
            Self::Small => (Scalar::from_int(12), 480),
        }
    }
}

/// For each band, a bit for each pad that reaches into it. Most places are in the bands of no pad at all.
#[derive(Clone)]
pub(crate) struct PadIndex {
    by_x: [u64; BANDS],
    by_y: [u64; BANDS],
}

#[inline]
fn band(coordinate: Scalar) -> usize {
    (coordinate.to_int() >> BAND_BITS) as usize % BANDS
}

impl PadIndex {
    pub(crate) fn new(pads: &[Pad]) -> Self {
        let mut index = Self { by_x: [0; BANDS], by_y: [0; BANDS] };
        for (bit, pad) in pads.iter().enumerate() {
            let reach = pad.size().radius() + HALF_TICK_TRAVEL;
            for (bands, centre) in
                [(&mut index.by_x, pad.position().proved().x), (&mut index.by_y, pad.position().proved().y)]
            {
                // A zone is narrower than a band.
                [centre - reach, centre + reach].into_iter().for_each(|edge| bands[band(edge)] |= 1 << bit);
            }
        }
        index
    }

    /// The first pad whose zone holds the point where a car was half way through the tick, as the game tests it.
    #[inline]
    pub(super) fn pad_under(&self, pads: &[Pad], car: &Car) -> Option<u8> {
        let mut candidates = self.by_x[band(car.position.x)] & self.by_y[band(car.position.y)];
        while candidates != 0 {
            if holds(pads.get(candidates.trailing_zeros() as usize)?, car.position - car.velocity * TICK.half()) {
                return Some(candidates.trailing_zeros() as u8);
            }
            candidates &= candidates - 1;
        }
        None
    }
}

#[inline]
pub(super) fn holds(pad: &Pad, point: Vec3) -> bool {
    let offset = point - pad.position().proved();
    offset.z.is_within(HALF_HEIGHT) && !Vec3 { z: Scalar::ZERO, ..offset }.longer_than(pad.size().radius())
}

impl World {
    #[apply(hot)]
    pub(super) fn cool_pads_down(&mut self) {
        for ticks in self.pads.all_places() {
            ticks.0 = ticks.0.saturating_sub(1);
        }
    }
}

impl Game<'_> {
    #[inline]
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

#[inline]
fn wants_pad(car: &Car) -> bool {
    car.pad_ticks.0 > 0 && car.boost < FULL_TANK
}
