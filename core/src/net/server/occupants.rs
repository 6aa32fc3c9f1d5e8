//! Telling the clients who has each slot, and who has left.

use super::Server;
use super::connection::Connection;
use crate::net::base::Base;
use crate::net::types::SessionTypes;
use crate::net::wire::{Contents, SLOTS_PER_PAGE};

impl<G: SessionTypes> Server<'_, G> {
    pub(super) fn share_occupants(&mut self) {
        let Base { timeline, reliable, .. } = &mut self.base;
        let occupant = |page: u8, index: usize| {
            timeline.occupants.get(usize::from(page) * SLOTS_PER_PAGE + index).copied().unwrap_or_default()
        };
        self.lacking_names.settle(|page, clients| {
            let names = core::array::from_fn(|index| occupant(page, index).name);
            reliable.send(Contents::Names { page, names }, clients).is_ok()
        });
        self.lacking_absences.settle(|page, clients| {
            let absences = core::array::from_fn(|index| occupant(page, index).absence);
            reliable.send(Contents::Absences { rematches: timeline.rematches, page, absences }, clients).is_ok()
        });
    }

    /// A client that is being sent its first state cannot acknowledge a reliable message, and would hold up everyone else's.
    pub(super) fn set_aside_if_loading(&mut self, index: usize) {
        let connection = &mut self.connections[index];
        if !connection.is_welcomed && !connection.has_link && self.base.transfers.is_following(connection.address) {
            connection.is_loading = true;
            self.forget(self.connections[index].channel.bit);
        }
    }

    /// For a client that is about to be welcomed: its players are here from now on, and it is owed all that is known.
    pub(super) fn introduce(&mut self, index: usize) {
        let Connection { slots, ref channel, ref mut is_loading, .. } = self.connections[index];
        let (newcomer, timeline) = (channel.bit, &self.base.timeline);
        *is_loading = false;
        let all = || 0..timeline.players();
        self.lacking_names.owe(all().filter(|&slot| !timeline.name(slot).is_empty()).collect(), newcomer);
        let absent = all().filter(|&slot| timeline.absence(slot).is_some()).collect();
        self.lacking_absences.owe(absent, newcomer);
        self.lacking_absences.owe(absent & slots, self.everyone());
        if self.is_running() {
            self.base.end_absence(slots, self.base.timeline.last_confirmed());
        }
    }

    /// A client's result must name those who left, so it is not told of the match's end before it knows them all. A
    /// player that lacks the last tick may yet prove to be one.
    pub(super) fn knows_absences(&self, connection: &Connection) -> bool {
        let last = self.base.timeline.last_confirmed();
        let is_open = self.base.is_finished() && self.connections.iter().any(|other| other.is_player_behind(last));
        let under_way = self.base.reliable.recipients_of(|contents| matches!(contents, Contents::Absences { .. }));
        !is_open && (self.lacking_absences.clients() | under_way) & connection.channel.bit == 0
    }
}
