//! A state's snapshot on the heap, so that nobody sizes a buffer for it.

use alloc::vec;
use alloc::vec::Vec;

use postcard::ser_flavors::Size;

use super::Simulation;

/// Room for a header, if the game writes one before its postcard bytes.
const SPARE_BYTES: usize = 64;

/// What [`Simulation::write_snapshot`] writes. `None` means that the state cannot be written, or that it takes more than
/// [`Simulation::MAX_SNAPSHOT_BYTES`].
pub fn snapshot<S: Simulation>(simulation: &S, state: &S::State) -> Option<Vec<u8>> {
    let mut room = postcard::serialize_with_flavor(state, Size::default()).ok()?.saturating_add(SPARE_BYTES);
    loop {
        let mut buffer = vec![0; room.min(S::MAX_SNAPSHOT_BYTES)];
        if let Some(length) = simulation.write_snapshot(state, &mut buffer).map(<[u8]>::len) {
            buffer.truncate(length);
            return Some(buffer);
        } else if room >= S::MAX_SNAPSHOT_BYTES {
            return None;
        }
        room = room.saturating_mul(2);
    }
}
