//! The bots of a session: which slots they play, and what they remember.

use super::room::Room;
use super::slots::SlotSet;
use super::storage::{Many, Storage};
use crate::simulation::{BotMemory, BotPolicy, MAX_PLAYERS, Simulation};

/// Which of a timeline's two states a tick is run on.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Confirmed,
    Predicted,
}

pub(super) struct Bots<'a, M: Storage, State, Input> {
    /// The slots that a bot plays on ticks for which they have no input. A client has none.
    pub(super) slots: SlotSet,
    /// Takes the place of the simulation's own bot.
    pub(super) policy: Option<&'a dyn BotPolicy<State, Input>>,
    /// By slot and [`Side`]. Only a peer predicts what a bot does, and so rolls its memory back.
    memories: Many<M, [BotMemory; 2], MAX_PLAYERS>,
}

impl<M: Storage, State, Input> Bots<'_, M, State, Input> {
    pub(super) fn new(storage: &M, room: Room<[BotMemory; 2]>) -> Self {
        Self { slots: SlotSet::EMPTY, policy: None, memories: storage.many(room, |_| Default::default()) }
    }

    pub(super) fn forget(&mut self) {
        self.memories.fill_with(Default::default);
    }

    pub(super) fn begin_prediction(&mut self) {
        for (slot, [confirmed, predicted]) in self.memories.iter_mut().enumerate() {
            if self.slots.contains(slot) {
                predicted.clone_from(confirmed);
            }
        }
    }

    pub(super) fn input(
        &mut self,
        simulation: &impl Simulation<State = State, Input = Input>,
        state: &State,
        slot: usize,
        side: Side,
    ) -> Input {
        let memory = &mut self.memories[slot][side as usize];
        match self.policy {
            Some(policy) => policy.input(state, slot, memory),
            None => simulation.bot_input(state, slot, memory),
        }
    }
}
