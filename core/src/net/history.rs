//! The states around the confirmed one, as a ring in the caller's storage.
//!
//! Past states explain a desync. Predicted ones save running a tick again, and take the place of the oldest past ones.

pub(super) struct History<'a, State> {
    states: &'a mut [State],
    /// Where the state after the confirmed one goes.
    next: usize,
    /// How many are held up to and including the confirmed one.
    past: usize,
    /// How many are held after it. Each follows from the one before by its tick's inputs and commands as they stand.
    future: usize,
}

impl<'a, State: Clone> History<'a, State> {
    pub(super) fn new(states: &'a mut [State]) -> Self {
        Self { states, next: 0, past: 0, future: 0 }
    }

    pub(super) fn clear(&mut self) {
        (self.past, self.future) = (0, 0);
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
        if lead == self.future + 1 && lead <= self.states.len() {
            self.states[(self.next + self.future) % self.states.len()].clone_from(state);
            (self.past, self.future) = (self.past.min(self.states.len() - lead), lead);
        }
    }

    /// Forgets the predicted states from this one on.
    pub(super) fn truncate(&mut self, lead: usize) {
        self.future = self.future.min(lead.saturating_sub(1));
    }
}
