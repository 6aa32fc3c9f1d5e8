//! The bots of a session: which slots they play, and what they remember.

use super::slots::SlotSet;
use crate::simulation::{BotMemory, BotPolicy, MAX_PLAYERS, Simulation};

/// Which of a timeline's two states a tick is run on.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Confirmed,
    Predicted,
}

pub(super) struct Bots<'a, State, Input> {
    /// The slots that a bot plays on ticks for which they have no input. A client has none.
    pub(super) slots: SlotSet,
    /// Takes the place of the simulation's own bot.
    pub(super) policy: Option<&'a dyn BotPolicy<State, Input>>,
    /// By [`Side`]. Only a peer predicts what a bot does, and so rolls its memory back.
    memories: [[BotMemory; MAX_PLAYERS]; 2],
}

impl<State, Input> Bots<'_, State, Input> {
    pub(super) fn new() -> Self {
        Self { slots: SlotSet::EMPTY, policy: None, memories: Default::default() }
    }

    pub(super) fn forget(&mut self) {
        self.memories = Default::default();
    }

    pub(super) fn begin_prediction(&mut self) {
        let [confirmed, predicted] = &mut self.memories;
        self.slots.iter().for_each(|slot| predicted[slot].clone_from(&confirmed[slot]));
    }

    pub(super) fn input(
        &mut self,
        simulation: &impl Simulation<State = State, Input = Input>,
        state: &State,
        slot: usize,
        side: Side,
    ) -> Input {
        let memory = &mut self.memories[side as usize][slot];
        match self.policy {
            Some(policy) => policy.input(state, slot, memory),
            None => simulation.bot_input(state, slot, memory),
        }
    }
}
