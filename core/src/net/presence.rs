//! Whether a peer is in the match, as peers tell each other.

use core::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::few::Few;
use crate::simulation::DEFAULT_PLAYERS;

/// By peer.
pub(super) type Presences = Few<Presence, DEFAULT_PLAYERS>;

/// How a peer's *stay* in the match has ended. Where peers know it differently, the later of these counts.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    /// It may be playing on by itself.
    Lost = 1,
    Left = 2,
    Kicked = 3,
}

/// Four times the number of a peer's stay, which wraps, plus its [`Exit`] if that stay is over. It only grows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Presence(u8);

impl Presence {
    const EXIT: u8 = 3;

    pub(super) fn is_here(self) -> bool {
        self.0 & Self::EXIT == 0
    }

    pub(super) fn is(self, exit: Exit) -> bool {
        self.0 & Self::EXIT == exit as u8
    }

    /// As it was when this stay began.
    pub(super) fn at_entry(self) -> Self {
        Self(self.0 & !Self::EXIT)
    }

    pub(super) fn after(self, exit: Exit) -> Self {
        self.latest(Self(self.at_entry().0 | exit as u8))
    }

    pub(super) fn next_stay(self) -> Self {
        Self((self.0 | Self::EXIT).wrapping_add(1))
    }

    pub(super) fn compare_stays(self, other: Self) -> Ordering {
        self.at_entry().0.wrapping_sub(other.at_entry().0).cast_signed().cmp(&0)
    }

    pub(super) fn is_same_stay(self, other: Self) -> bool {
        self.compare_stays(other).is_eq()
    }

    pub(super) fn latest(self, other: Self) -> Self {
        if other.0.wrapping_sub(self.0).cast_signed() > 0 { other } else { self }
    }
}
