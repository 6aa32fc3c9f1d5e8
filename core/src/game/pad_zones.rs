//! Which boost pad a car is on.

use crate::car::Car;
use crate::math::proved::{Scalar, TICK, Vec3};
use crate::rules::{Pad, PadSize};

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
}

/// For each band, a bit for each pad that reaches into it. Most places are in the bands of no pad at all.
#[derive(Clone)]
pub(crate) struct PadIndex {
    by_x: [u64; BANDS],
    by_y: [u64; BANDS],
}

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
    pub(crate) fn pad_under(&self, pads: &[Pad], car: &Car) -> Option<u8> {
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

fn holds(pad: &Pad, point: Vec3) -> bool {
    let offset = point - pad.position().proved();
    offset.z.is_within(HALF_HEIGHT) && !Vec3 { z: Scalar::ZERO, ..offset }.longer_than(pad.size().radius())
}
