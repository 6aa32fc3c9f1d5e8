//! Sets of cars.

use crate::MAX_CARS;

type Bits = u8;
const _: () = assert!(MAX_CARS <= Bits::BITS as usize, "a set needs a bit for each slot");

/// A set of slots, which is also an iterator over them, lowest first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Slots(Bits);

impl Slots {
    #[inline]
    pub(super) fn insert(&mut self, slot: usize) {
        self.0 |= 1 << slot;
    }

    #[inline]
    pub(super) fn contains(self, slot: usize) -> bool {
        self.0 & 1 << slot != 0
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Slots {
    type Item = usize;
    #[inline]
    fn next(&mut self) -> Option<usize> {
        let slot = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(slot)
    }
}
