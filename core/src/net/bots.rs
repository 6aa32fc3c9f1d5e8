//! The bots of a session: which slots they play, and what they remember.

use super::room::Room;
use super::slots::SlotSet;
use super::storage::{Many, Storage};
use super::tick::Tick;
use crate::simulation::{BotMemory, BotPolicy, DEFAULT_PLAYERS, Simulation};

/// Which of a timeline's two states a tick is run on.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Confirmed,
    Predicted,
}

pub(super) struct Bots<'a, M: Storage, State, Input> {
    /// The slots that a bot plays on ticks for which they have no input. A client has none.
    slots: SlotSet,
    /// Takes the place of the simulation's own bot.
    pub(super) policy: Option<&'a dyn BotPolicy<State, Input>>,
    by_slot: Many<M, SlotBot, DEFAULT_PLAYERS>,
}

#[derive(Default)]
pub(super) struct SlotBot {
    /// By [`Side`]. Only a peer predicts what a bot does, and so rolls its memory back.
    memories: [BotMemory; 2],
    /// Its last tick, if the slot's player is coming back.
    until: Option<Tick>,
}

impl<M: Storage, State, Input> Bots<'_, M, State, Input> {
    pub(super) fn new(storage: &M, room: Room<SlotBot>, slots: SlotSet) -> Self {
        Self { slots, policy: None, by_slot: storage.many(room, |_| SlotBot::default()) }
    }

    /// The slots that a bot plays on `tick`, if they have no input for it.
    pub(super) fn slots_at(&self, tick: Tick) -> SlotSet {
        self.slots.iter().filter(|&slot| self.by_slot[slot].until.is_none_or(|until| tick <= until)).collect()
    }

    pub(super) fn play(&mut self, slots: SlotSet, until: Option<Tick>) {
        let slots = slots & SlotSet::first(self.by_slot.len());
        self.slots |= slots;
        slots.iter().for_each(|slot| self.by_slot[slot].until = until);
    }

    /// Leaves the slots whose players have taken over.
    pub(super) fn expire(&mut self, confirmed: Tick) {
        self.slots = self.slots_at(confirmed + 1);
    }

    /// For another match, in which those who were coming back play from the start.
    pub(super) fn forget(&mut self) {
        self.slots = self.slots.iter().filter(|&slot| self.by_slot[slot].until.is_none()).collect();
        self.by_slot.fill_with(SlotBot::default);
    }

    /// By slot, as of the confirmed tick.
    pub(super) fn memories(&self) -> impl Iterator<Item = BotMemory> {
        self.by_slot.iter().map(|bot| bot.memories[Side::Confirmed as usize].clone())
    }

    pub(super) fn remember(&mut self, slot: usize, memory: BotMemory) {
        self.by_slot[slot].memories[Side::Confirmed as usize] = memory;
    }

    pub(super) fn begin_prediction(&mut self) {
        for slot in self.slots.iter() {
            let [confirmed, predicted] = &mut self.by_slot[slot].memories;
            predicted.clone_from(confirmed);
        }
    }

    pub(super) fn input(
        &mut self,
        simulation: &impl Simulation<State = State, Input = Input>,
        state: &State,
        slot: usize,
        side: Side,
    ) -> Input {
        let memory = &mut self.by_slot[slot].memories[side as usize];
        match self.policy {
            Some(policy) => policy.input(state, slot, memory),
            None => simulation.bot_input(state, slot, memory),
        }
    }
}
