//! Compares what a case does with what is pinned for it.
//!
//! Every tick is folded into a running digest. A case's file holds the digest's lowest byte after each tick, which
//! places a difference, and then all eight bytes of the last one, which make sure that none goes unnoticed.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::event::Events;
use crate::world::World;

/// Where a case reports what happens.
pub(super) trait Trace {
    /// Takes a value that sums up one tick.
    fn record(&mut self, value: u64);

    /// Takes the outcome of one step.
    fn stepped(&mut self, world: &World, events: &Events) {
        self.record(step_hash(world, events));
    }
}

pub(super) fn fold(digest: u64, bytes: impl AsRef<[u8]>) -> u64 {
    xxh3_64_with_seed(bytes.as_ref(), digest)
}

/// The world's hash with the events folded in, as they are no part of the world.
pub(super) fn step_hash(world: &World, events: &Events) -> u64 {
    events.iter().fold(world.hash(), |digest, event| {
        let mut buffer = [0; 32];
        fold(digest, postcard::to_slice(&event, &mut buffer).unwrap_or_default())
    })
}

pub(super) struct Comparison<'a> {
    pinned: &'a [u8],
    digest: u64,
    ticks: u32,
    first_difference: Option<u32>,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(pinned: &'a [u8]) -> Self {
        Self { pinned, digest: 0, ticks: 0, first_difference: None }
    }

    /// The number of ticks and the last digest, or the first tick that differs.
    pub(super) fn finish(self) -> Result<(u32, u64), u32> {
        match self.first_difference {
            Some(tick) => Err(tick),
            None if self.pinned.len() > size_of::<u64>() => Err(self.ticks + 1),
            None if self.pinned != self.digest.to_le_bytes() => Err(self.ticks),
            None => Ok((self.ticks, self.digest)),
        }
    }
}

impl Trace for Comparison<'_> {
    fn record(&mut self, value: u64) {
        self.digest = fold(self.digest, value.to_le_bytes());
        self.ticks += 1;
        if self.pinned.split_off_first() != Some(&(self.digest as u8)) {
            self.first_difference.get_or_insert(self.ticks);
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::vec::Vec;

    use super::*;

    impl Trace for Vec<u64> {
        fn record(&mut self, value: u64) {
            self.push(value);
        }
    }

    /// The file that pins these values.
    pub(in super::super) fn pin(values: &[u64]) -> Vec<u8> {
        let (mut digest, mut file) = (0, Vec::new());
        for value in values {
            digest = fold(digest, value.to_le_bytes());
            file.push(digest as u8);
        }
        file.extend(digest.to_le_bytes());
        file
    }

    fn compare(pinned: &[u8], values: &[u64]) -> Result<u32, u32> {
        let mut comparison = Comparison::new(pinned);
        values.iter().for_each(|&value| comparison.record(value));
        comparison.finish().map(|(ticks, _)| ticks)
    }

    #[test]
    fn the_first_tick_that_differs_is_named() {
        let pinned = pin(&[10, 20, 30, 40]);
        assert_eq!(compare(&pinned, &[10, 20, 30, 40]), Ok(4));
        assert_eq!(compare(&pinned, &[10, 21, 30, 41]), Err(2));
    }

    #[test]
    fn a_case_that_stops_early_or_runs_on_differs() {
        let pinned = pin(&[10, 20, 30, 40]);
        assert_eq!(compare(&pinned, &[10, 20]), Err(3));
        assert_eq!(compare(&pinned, &[10, 20, 30, 40, 50]), Err(5));
    }

    #[test]
    fn no_change_slips_past_the_short_checkpoints() {
        let pinned = pin(&[10, 0]);
        assert!((1..5000).all(|last| compare(&pinned, &[10, last]) == Err(2)));
    }
}
