//! Rounding to decimal places, which the game does to its state on every tick.

use super::overflow::{Proved, narrow};
use super::proved::{Fixed, Format};

/// Extra bits in the size of a decimal step, so that a million of them still add up to within a fraction of a binary step.
const GUARD_BITS: u32 = 21;

impl<F: Format> Fixed<F> {
    const fn guarded_step(steps_in_one: i64) -> i64 {
        ((1 << (F::U32 + GUARD_BITS)) + steps_in_one / 2) / steps_in_one
    }

    /// The nearest multiple of 1/`STEPS`, for fewer than a million of them.
    #[apply(hottest)]
    pub(crate) fn rounded_to<const STEPS: i64>(self) -> Self {
        // With odd factors neither product ends in exactly a half, so rounding halves up is as symmetric as away from zero.
        let nearest = |product: i64, shift: u32| (product + (1 << (shift - 1))) >> shift;
        let steps = nearest(i64::from(self.to_bits()) * (STEPS << 24 | 1), F::U32 + 24);
        Self::from_bits(narrow::<Proved>(nearest(steps * const { Self::guarded_step(STEPS) | 1 }, GUARD_BITS)))
    }

    /// Cut towards zero to a multiple of 1/`STEPS`, and then, unless that is zero, grown by a tenth of such a step.
    #[apply(hottest)]
    pub(crate) fn cut_to<const STEPS: i64>(self) -> Self {
        // A decimal that was read to the nearest binary step may lie just under itself.
        let sign = self.to_bits() >> 31;
        let steps = (i64::from(((self.to_bits() ^ sign) - sign + 1).cast_unsigned()) * (STEPS << (32 - F::U32))) >> 32;
        let size =
            (steps * const { Self::guarded_step(STEPS) } + const { Self::guarded_step(10 * STEPS) }) >> GUARD_BITS;
        Self::from_bits((if steps == 0 { 0 } else { narrow::<Proved>(size) } ^ sign) - sign)
    }
}
