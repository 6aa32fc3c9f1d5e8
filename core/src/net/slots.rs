//! A set of slots, or of peers' indices.

use core::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Serialize};

use crate::simulation::{MAX_PLAYERS, Sender};

type Bits = u32;
const _: () = assert!(MAX_PLAYERS <= Bits::BITS as usize, "more slots need wider bits, and so a new wire version");

/// Bit `n` stands for slot `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SlotSet(Bits);

impl SlotSet {
    pub(super) const EMPTY: Self = Self(0);
    pub(super) const ALL: Self = Self(Bits::MAX);

    /// The slots below `count`.
    pub(super) fn first(count: usize) -> Self {
        Self(!Bits::MAX.unbounded_shl(count as u32))
    }

    pub(super) fn only(slot: usize) -> Self {
        Self(Bits::unbounded_shl(1, slot as u32))
    }

    pub(super) fn contains(self, slot: usize) -> bool {
        self.0 & Self::only(slot).0 != 0
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Takes out the lowest.
    pub(super) fn pop(&mut self) -> Option<u8> {
        let lowest = self.iter().next()?;
        *self = *self - Self::only(lowest);
        Some(lowest as u8)
    }

    /// Who a machine with these slots is to the others.
    pub(super) fn sender(self) -> Sender {
        self.iter().next().map_or(Sender::Spectator, |slot| Sender::Player(slot as u8))
    }

    /// Each slot, or one `None` for a spectator, as notices name them.
    pub(super) fn or_none(self) -> impl Iterator<Item = Option<u8>> {
        self.iter().map(|slot| Some(slot as u8)).chain(self.is_empty().then_some(None))
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0;
        core::iter::from_fn(move || {
            let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<usize> for SlotSet {
    fn from_iter<I: IntoIterator<Item = usize>>(slots: I) -> Self {
        slots.into_iter().fold(Self::EMPTY, |set, slot| set | Self::only(slot))
    }
}

impl BitOr for SlotSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for SlotSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOrAssign for SlotSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for SlotSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
