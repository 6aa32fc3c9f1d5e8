//! A state's snapshot on the heap, so that nobody sizes a buffer for it.

use alloc::vec;
use alloc::vec::Vec;

use postcard::ser_flavors::Size;

use super::Simulation;

/// Room for a header, if the game writes one before its postcard bytes.
const SPARE_BYTES: usize = 64;
/// A game cannot say whether it needs more room or refuses a state, so the search for room ends here: 1 GiB.
const LONGEST_SNAPSHOT: usize = 1 << 30;

/// What [`Simulation::write_snapshot`] writes. `None` means that the state cannot be written, or that it takes more than
/// [`Simulation::MAX_SNAPSHOT_BYTES`] or 1 GiB.
pub fn snapshot<S: Simulation>(simulation: &S, state: &S::State) -> Option<Vec<u8>> {
    let limit = S::MAX_SNAPSHOT_BYTES.min(LONGEST_SNAPSHOT);
    let mut room = postcard::serialize_with_flavor(state, Size::default()).ok()?.saturating_add(SPARE_BYTES);
    loop {
        let mut buffer = vec![0; room.min(limit)];
        if let Some(length) = simulation.write_snapshot(state, &mut buffer).map(<[u8]>::len) {
            buffer.truncate(length);
            return Some(buffer);
        } else if room >= limit {
            return None;
        }
        room = room.saturating_mul(2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It has no limit, and writes as many bytes as its state says, unless that is none.
    struct Verbose;

    impl Simulation for Verbose {
        type State = u32;
        type Input = ();
        type Event = ();

        const MAX_SNAPSHOT_BYTES: usize = usize::MAX;

        fn fingerprint(&self) -> u64 {
            0
        }

        fn step(&self, _: &mut u32, _: &[()], _: &mut impl Extend<()>) {}

        fn write_snapshot<'b>(&self, &length: &u32, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
            buffer.get(..length as usize).filter(|_| length > 0)
        }
    }

    #[test]
    fn a_games_own_format_gets_the_room_that_it_needs_and_can_refuse_a_state() {
        assert_eq!(snapshot(&Verbose, &100_000).map(|bytes| bytes.len()), Some(100_000));
        assert_eq!(snapshot(&Verbose, &0), None);
    }
}
