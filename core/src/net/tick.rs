//! Tick numbers, which wrap.

use core::cmp::Ordering;
use core::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// Clock errors are measured in subticks, of which a tick has this many.
pub(super) const SUBTICKS: i32 = 16;

/// Names a state, and the inputs that produced it. Ordered by the shorter way round the circle of `u32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tick(pub(super) u32);

impl Tick {
    pub(super) fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    pub(super) fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    /// Its place in a ring whose length is a power of two, so that the wrap leaves no seam.
    pub(super) fn index(self, length: usize) -> usize {
        (self.0 % length as u32) as usize
    }

    /// The ticks after this one, up to and including `last`.
    pub(super) fn through(self, last: Self) -> impl DoubleEndedIterator<Item = Self> {
        (0..last - self).map(move |step| self + step + 1)
    }

    /// This tick, the one before it, and so on.
    pub(super) fn backwards(self) -> impl Iterator<Item = Self> {
        core::iter::successors(Some(self), |&tick| Some(tick - 1))
    }
}

impl Add<i32> for Tick {
    type Output = Self;

    fn add(self, ticks: i32) -> Self {
        Self(self.0.wrapping_add_signed(ticks))
    }
}

impl Sub<i32> for Tick {
    type Output = Self;

    fn sub(self, ticks: i32) -> Self {
        Self(self.0.wrapping_sub_signed(ticks))
    }
}

impl Sub for Tick {
    type Output = i32;

    fn sub(self, earlier: Self) -> i32 {
        self.0.wrapping_sub(earlier.0).cast_signed()
    }
}

impl PartialOrd for Tick {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some((*self - *other).cmp(&0))
    }
}

#[cfg(test)]
mod tests {
    use super::Tick;

    #[test]
    fn order_and_distance_hold_across_the_wrap() {
        let (before, after) = (Tick(u32::MAX - 1), Tick(1));
        assert!(before < after);
        assert_eq!((after - before, before + 3, before.max(after)), (3, after, after));
        assert!(before.through(after).eq([Tick(u32::MAX), Tick(0), after]));
        assert_eq!(after.through(before).count(), 0);
    }
}
