//! How a session ends when a game's input or state cannot travel.

use super::base::Base;
use super::notice::Ending;
use super::stats::DropReason;
use super::types::{SessionTypes, StateOf};
use super::wire::Snapshot;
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

impl<G: SessionTypes> Base<'_, G> {
    /// For a snapshot that this machine needs to go on, and could not take. If the game cannot read it, under `rules`
    /// or its own, another try would go the same way, so the session ends.
    #[cold]
    #[inline(never)]
    pub(super) fn reject_snapshot(&mut self, snapshot: Snapshot, rules: Option<&G::Simulation>) -> DropReason {
        if rules.unwrap_or(self.timeline.game()).read_snapshot(snapshot.bytes).is_none() {
            self.end(Ending::StateUnreadable(match snapshot.bytes {
                [] => Misread::UNSENT,
                bytes if G::Simulation::CHECKS_READ_BACK => Misread::of_reading::<StateOf<G>>(bytes).shortened(),
                _ => Misread::REFUSED,
            }));
        }
        DropReason::Malformed
    }
}
