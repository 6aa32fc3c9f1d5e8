//! The seeded generator.

use serde::{Deserialize, Serialize};

use crate::fixint::U64;

/// SplitMix64 (Steele, Lea and Flood): the same numbers from the same seed on every machine. It is not for secrets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random {
    state: U64,
}

impl Random {
    /// A generator at the start of a seed's sequence.
    pub const fn new(seed: u64) -> Self {
        Self { state: U64(seed) }
    }

    /// The seed from which [`Random::new`] carries on with this sequence.
    pub(crate) const fn state(&self) -> u64 {
        self.state.0
    }

    /// The next 32 random bits.
    pub fn next_u32(&mut self) -> u32 {
        self.state.0 = self.state.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state.0 ^ (self.state.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> 32) as u32
    }

    /// A number from 0 up to but not including `bound`, or 0 if `bound` is.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }
}
