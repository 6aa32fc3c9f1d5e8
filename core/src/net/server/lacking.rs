//! Which clients have yet to be told of which slots.

use crate::net::reliable::Recipients;
use crate::net::slots::SlotSet;
use crate::net::wire::SLOTS_PER_PAGE;
use crate::simulation::MAX_PLAYERS;

/// For each page of slots, the clients that are owed a message about it.
#[derive(Default)]
pub(super) struct Lacking([Recipients; MAX_PLAYERS / SLOTS_PER_PAGE]);

impl Lacking {
    pub(super) fn owe(&mut self, slots: SlotSet, clients: Recipients) {
        slots.iter().for_each(|slot| self.0[slot / SLOTS_PER_PAGE] |= clients);
    }

    pub(super) fn forget(&mut self, clients: Recipients) {
        self.0.iter_mut().for_each(|owed| *owed &= !clients);
    }

    pub(super) fn clients(&self) -> Recipients {
        self.0.iter().fold(0, |all, owed| all | owed)
    }

    /// `send` says whether it had room.
    pub(super) fn settle(&mut self, mut send: impl FnMut(u8, Recipients) -> bool) {
        for (page, owed) in (0..).zip(&mut self.0).filter(|(_, owed)| **owed != 0) {
            *owed = if send(page, *owed) { 0 } else { *owed };
        }
    }
}
