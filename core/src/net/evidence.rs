//! The states that explain a desync. Hashes arrive a round trip late, so the state in question must have been kept.

use super::tick::Tick;
use crate::DefaultState;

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

/// The confirmed states of the latest ticks, as a ring in the caller's storage.
pub(super) struct History<'a, State> {
    states: &'a mut [State],
    filled: usize,
    next: usize,
}

impl<'a, State: Clone> History<'a, State> {
    pub(super) fn new(states: &'a mut [State]) -> Self {
        Self { states, filled: 0, next: 0 }
    }

    pub(super) fn clear(&mut self) {
        (self.filled, self.next) = (0, 0);
    }

    pub(super) fn push(&mut self, state: &State) {
        if let Some(oldest) = self.states.get_mut(self.next) {
            oldest.clone_from(state);
            self.filled = self.filled.max(self.next + 1);
            self.next = (self.next + 1) % self.states.len();
        }
    }

    pub(super) fn get(&self, ticks_ago: usize) -> Option<&State> {
        (ticks_ago < self.filled).then(|| &self.states[(self.next + self.filled - 1 - ticks_ago) % self.filled])
    }
}
