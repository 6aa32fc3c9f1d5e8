//! The states around the confirmed one, as a ring.
//!
//! Past states explain a desync. Predicted ones save running a tick again, and take the place of the oldest past ones.

use core::ops::{Deref, DerefMut};

pub(super) enum States<'a, State> {
    Lent(&'a mut [State]),
    #[cfg(feature = "alloc")]
    Owned(alloc::vec::Vec<State>),
}

impl<State> Deref for States<'_, State> {
    type Target = [State];

    fn deref(&self) -> &[State] {
        match self {
            Self::Lent(states) => states,
            #[cfg(feature = "alloc")]
            Self::Owned(states) => states,
        }
    }
}

impl<State> DerefMut for States<'_, State> {
    fn deref_mut(&mut self) -> &mut [State] {
        match self {
            Self::Lent(states) => states,
            #[cfg(feature = "alloc")]
            Self::Owned(states) => states,
        }
    }
}

pub(super) struct History<'a, State> {
    states: States<'a, State>,
    /// Where the state after the confirmed one goes.
    next: usize,
    /// How many are held up to and including the confirmed one.
    past: usize,
    /// How many are held after it. Each follows from the one before by its tick's inputs and commands as they stand.
    future: usize,
    /// Predicted states take the place of no past one, since those are needed for a desync.
    pub(super) keeps_past: bool,
}

impl<'a, State: Clone> History<'a, State> {
    pub(super) fn new(states: States<'a, State>) -> Self {
        Self { states, next: 0, past: 0, future: 0, keeps_past: false }
    }

    pub(super) fn clear(&mut self) {
        (self.past, self.future, self.keeps_past) = (0, 0, false);
    }

    /// How many ticks before the confirmed one it holds.
    pub(super) fn depth(&self) -> i32 {
        self.past.saturating_sub(1).try_into().unwrap_or(i32::MAX)
    }

    /// Adds the newly confirmed state.
    pub(super) fn push(&mut self, state: &State) {
        let Some(place) = self.states.get_mut(self.next) else { return };
        if self.future == 0 {
            place.clone_from(state);
        }
        self.next = (self.next + 1) % self.states.len();
        (self.past, self.future) = ((self.past + 1).min(self.states.len()), self.future.saturating_sub(1));
    }

    pub(super) fn past(&self, ticks_ago: usize) -> Option<&State> {
        (ticks_ago < self.past)
            .then(|| &self.states[(self.next + self.states.len() - 1 - ticks_ago) % self.states.len()])
    }

    /// The state this many ticks after the confirmed one, from 1.
    pub(super) fn future(&self, lead: usize) -> Option<&State> {
        (1..=self.future).contains(&lead).then(|| &self.states[(self.next + lead - 1) % self.states.len()])
    }

    /// Keeps a predicted state, if it is the next and there is room.
    pub(super) fn extend(&mut self, lead: usize, state: &State) {
        if lead == self.future + 1 && lead <= self.states.len() - if self.keeps_past { self.past } else { 0 } {
            let place = (self.next + self.future) % self.states.len();
            self.states[place].clone_from(state);
            (self.past, self.future) = (self.past.min(self.states.len() - lead), lead);
        }
    }

    /// Forgets the predicted states from this one on.
    pub(super) fn truncate(&mut self, lead: usize) {
        self.future = self.future.min(lead.saturating_sub(1));
    }
}
