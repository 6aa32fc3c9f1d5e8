//! Acknowledging numbered things that arrive in any order, as TCP's selective acknowledgement does.

use serde::{Deserialize, Serialize};

use super::tick::Tick;

/// Counts commands or pieces from 1. It wraps and compares as a tick does.
pub(super) type Number = Tick;

/// What has arrived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Receipt {
    /// All up to this one.
    pub(super) count: Number,
    /// Up to 8 gaps after it, from the low end: a byte for how many are missing, and one for how many then follow.
    pub(super) gaps: u128,
}

impl Receipt {
    /// `early` are those after `count`, in order. It tells of as many as it has room for.
    pub(super) fn new(count: Number, early: impl Iterator<Item = Number>) -> Self {
        let (mut gaps, mut used, mut last) = ([[0_u8; 2]; 8], 0_usize, count);
        for number in early {
            match (u8::try_from(number - (last + 1)), used.checked_sub(1)) {
                (Ok(0), Some(open)) if gaps[open][1] < u8::MAX => gaps[open][1] += 1,
                (Ok(missing), _) if used < gaps.len() => (gaps[used], used) = ([missing, 1], used + 1),
                _ => break,
            }
            last = number;
        }
        Self { count, gaps: gaps.as_flattened().try_into().map_or(0, u128::from_le_bytes) }
    }

    pub(super) fn has(self, number: Number) -> bool {
        number <= self.count || self.runs().any(|(after, last)| number > after && number <= last)
    }

    /// The newest that has overtaken another. What is missing before it is probably lost.
    pub(super) fn newest_early(self) -> Option<Number> {
        self.runs().last().map(|(_, last)| last)
    }

    /// Those that have arrived early: after the first number of each pair, up to the second.
    fn runs(self) -> impl Iterator<Item = (Number, Number)> {
        let gaps = core::iter::successors(Some(self.gaps), |gaps| Some(gaps >> 16)).take_while(|&gaps| gaps != 0);
        gaps.scan(self.count, |last, gap| {
            let after = *last + i32::from(gap as u8);
            *last = after + i32::from((gap >> 8) as u8);
            Some((after, *last))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_receipt_tells_of_eight_gaps_and_never_of_what_has_not_arrived() {
        let is_lost = |number: &u32| [11, 12, 400, 402].contains(number) || *number > 410 && number.is_multiple_of(10);
        let receipt = Receipt::new(Tick(10), (11..600).filter(|number| !is_lost(number)).map(Tick));
        // The run of 387 takes two places.
        assert_eq!(receipt.newest_early(), Some(Tick(459)));
        assert!((0..600).all(|number| receipt.has(Tick(number)) == (number < 460 && !is_lost(&number))));
    }
}
