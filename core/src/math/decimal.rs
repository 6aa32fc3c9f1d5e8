//! Rounding to decimal places, which the game does to its state on every tick.

use super::overflow::{Proved, narrow, round_shift};
use super::proved::{Fixed, Format};

/// Extra bits in the size of a decimal step, so that a million of them still add up to within one binary step.
const GUARD_BITS: u32 = 24;

impl<F: Format> Fixed<F> {
    const fn guarded_step(steps_in_one: i64) -> i64 {
        ((1 << (F::U32 + GUARD_BITS)) + steps_in_one / 2) / steps_in_one
    }

    /// The nearest multiple of 1/`STEPS`.
    #[apply(hottest)]
    pub(crate) fn rounded_to<const STEPS: i64>(self) -> Self {
        let steps = round_shift(i64::from(self.to_bits()) * STEPS, F::U32);
        Self::from_bits(narrow::<Proved>(round_shift(steps * const { Self::guarded_step(STEPS) }, GUARD_BITS)))
    }

    /// Cut towards zero to a multiple of 1/`STEPS`, and then, unless that is zero, grown by a tenth of such a step.
    #[apply(hottest)]
    pub(crate) fn cut_to<const STEPS: i64>(self) -> Self {
        // A decimal that was read to the nearest binary step may lie just under itself.
        let steps = ((i64::from(self.to_bits()).abs() + 1) * STEPS) >> F::U32;
        let size =
            (steps * const { Self::guarded_step(STEPS) } + const { Self::guarded_step(10 * STEPS) }) >> GUARD_BITS;
        Self::from_bits(if steps == 0 { 0 } else { narrow::<Proved>(size) }).negated_if(self.is_negative())
    }
}
