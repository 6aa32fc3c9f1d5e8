//! A match's identity on the wire. Every message carries a tag, and one with another tag than is expected is dropped.
//!
//! Each session draws a *nonce*, which the other side must echo in the handshake, so nothing that was sent to an
//! earlier session at the same address can pass. Two nonces give their *link* a tag, and each match on it another.

use core::time::Duration;

use serde::{Deserialize, Serialize};

use crate::hash::hash;

/// 2⁶⁴ / φ, for Knuth's multiplicative hash. A link's tag is needed for every message, so it must be quick.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// It tells accidents apart, and is no secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tag(#[serde(with = "postcard::fixint::le")] pub(super) u16);

impl Tag {
    /// For a refusal by a machine that could not read the other's nonce.
    pub(super) const ANYONE: Self = Self(0);

    /// With no `seed` it is drawn, if there is `std`. The time and the first state's hash help where there is neither.
    pub(super) fn nonce(seed: Option<u64>, now: Duration, start: u64) -> Self {
        #[cfg(feature = "seeds")]
        let seed = seed.or_else(|| Some(std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())));
        Self((hash(&(seed, now.as_nanos() as u64, start)) as u16).max(1))
    }

    /// The same at both ends. `serial` tells apart the links that two sessions have had.
    pub(super) fn link(self, other: Self, serial: u16) -> Self {
        let [lesser, greater, serial] = [self.0.min(other.0), self.0.max(other.0), serial].map(u64::from);
        Self(((lesser << 32 | greater << 16 | serial).wrapping_mul(GOLDEN_RATIO) >> 48) as u16)
    }

    /// For the messages of the match that follows this many rematches on a link.
    pub(super) fn of_match(self, rematches: u16) -> Self {
        Self(self.0.wrapping_add(1 + rematches % 256))
    }
}
