//! How a session ends when a game's input or state cannot travel.

use super::notice::Ending;
use crate::simulation::read_back::{InputError, check_input};
use crate::simulation::{MAX_INPUT_BYTES, Misread, Simulation};

/// The ending for the first of these inputs that would not reach the other machines as itself.
pub(super) fn input_ending<S: Simulation>(inputs: &[S::Input]) -> Option<Ending> {
    inputs.iter().find_map(|input| {
        if !S::CHECKS_READ_BACK {
            return postcard::to_slice(input, &mut [0; MAX_INPUT_BYTES]).is_err().then_some(Ending::InputTooLong);
        }
        Some(match check_input(input).err()? {
            InputError::TooLong(_) => Ending::InputTooLong,
            InputError::Misread(misread) => Ending::InputUnreadable(misread.shortened()),
        })
    })
}

/// The ending for a snapshot that the game cannot read, since another try would go the same way.
pub(super) fn snapshot_ending<S: Simulation>(simulation: &S, snapshot: &[u8]) -> Option<Ending> {
    simulation.read_snapshot(snapshot).is_none().then(|| {
        Ending::StateUnreadable(match snapshot {
            [] => Misread::UNSENT,
            bytes if S::CHECKS_READ_BACK => Misread::of_reading::<S::State>(bytes).shortened(),
            _ => Misread::REFUSED,
        })
    })
}
