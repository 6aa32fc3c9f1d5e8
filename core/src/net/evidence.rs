//! The states that explain a desync. Hashes arrive a round trip late, so the state in question must have been kept.

use super::tick::Tick;
use crate::DefaultState;

/// Stands for the hash of a tick that is not compared.
pub(super) const UNHASHED: u64 = 0;

/// Two machines' states at the first tick on which their hashes differed. [`diff`](crate::simulation::diff) names the
/// fields.
#[derive(Clone, Debug)]
pub struct Evidence<State = DefaultState> {
    pub(super) tick: Tick,
    pub(super) ours: Option<State>,
    pub(super) theirs: Option<State>,
}

impl<State> Evidence<State> {
    /// The tick.
    pub fn tick(&self) -> u32 {
        self.tick.0
    }

    /// This machine's state, unless its history was too short to hold it.
    pub fn ours(&self) -> Option<&State> {
        self.ours.as_ref()
    }

    /// The other machine's state, once [`Notice::Evidence`](super::Notice::Evidence) has been given.
    pub fn theirs(&self) -> Option<&State> {
        self.theirs.as_ref()
    }
}
