//! Accepting and disconnecting clients, and giving them slots.

use super::Server;
use super::buffer::InputBuffer;
use super::connection::Connection;
use super::reservations::{Kicked, Reservation, Ticket, same_secret, slots_for};
use crate::net::clock::{Micros, SECOND, micros};
use crate::net::name::Name;
use crate::net::notice::{Notice, Refusal};
use crate::net::reliable::{Recipients, ReliableChannel};
use crate::net::request::RequestError;
use crate::net::slots::SlotSet;
use crate::net::stats::DropReason;
use crate::net::tag::Tag;
use crate::net::types::SessionTypes;
use crate::net::wire::{Build, Hello, game_fingerprint};
use crate::simulation::Simulation;

impl<G: SessionTypes> Server<'_, G> {
    /// Keeps a slot for the client that has this ticket, however late it comes. With `None` the slot is anyone's again.
    /// It fails if someone with another ticket is playing there.
    pub fn reserve(&mut self, slot: usize, ticket: Option<[u8; 16]>) -> Result<(), RequestError> {
        let held = self.reservations.get_mut(slot).ok_or(RequestError::Invalid)?;
        let is_playing = held.buffer.is_some();
        RequestError::Invalid.unless(!is_playing || ticket.is_none_or(|ticket| held.is_held_by(ticket)))?;
        (held.ticket, held.is_reserved) = (if is_playing { held.ticket } else { ticket }, ticket.is_some());
        Ok(())
    }

    #[inline(never)] // A new input buffer passes through its stack.
    pub(super) fn on_hello(&mut self, address: u32, nonce: Tag, hello: &Hello) -> Result<(), DropReason> {
        self.check(nonce, hello).map_err(|refusal| self.refuse(address, nonce, refusal))?;
        let now = self.base.now();
        if let Some(index) = self.find(address) {
            let has_its_ticket = match (self.ticket_of(&self.connections[index]), hello.ticket) {
                (Some(held), Some(shown)) => same_secret(held, shown),
                (held, shown) => held.is_none() && shown.is_none(),
            };
            let connection = &mut self.connections[index];
            if has_its_ticket && connection.nonce == nonce {
                connection.on_hello(now);
                return Ok(());
            }
            // Another session has started at this address.
            DropReason::Flood.unless(now - connection.accepted_at >= SECOND)?;
            self.disconnect(index);
        }
        // Joining costs us a snapshot and resets the client's rate limit, so it may not be repeated at once.
        let just_left = |&(who, when): &(u32, Micros)| who == address && now - when < SECOND;
        DropReason::Flood.unless(!self.goodbyes.iter().any(just_left))?;
        let slots = self.assign_slots(hello).ok_or_else(|| self.refuse(address, nonce, Refusal::Full))?;
        self.accept(address, nonce, hello, slots);
        Ok(())
    }

    fn accept(&mut self, address: u32, nonce: Tag, hello: &Hello, slots: SlotSet) {
        // A player who comes back is often here before the old connection has timed out.
        let is_former = |connection: &Connection| connection.slots - slots != connection.slots;
        while let Some(former) = self.connections.position(is_former) {
            self.turn_away(former, Refusal::Replaced);
        }
        let taken: Recipients = self.connections.iter().map(|connection| connection.channel.bit).sum();
        let (tick, channel) = (self.base.timeline.last_confirmed(), ReliableChannel::new(taken.trailing_ones()));
        self.serial = self.serial.wrapping_add(1);
        // Slots are given only while there is room for their connection.
        _ = self.connections.push(Connection::new(address, nonce, self.serial, slots, channel, &self.base));
        slots.or_none().for_each(|slot| self.base.notify(Notice::Joined { address, slot }));
        for (slot, &name) in slots.iter().zip(&hello.names) {
            let held = &mut self.reservations[slot];
            let keeps_name = name == Name::default() && hello.ticket.is_some_and(|ticket| held.is_held_by(ticket));
            let buffer = held.buffer.insert(InputBuffer::new(self.settings.throttle, tick));
            held.left_by.take().filter(|&(former, _)| former == nonce).inspect(|&(_, taken)| buffer.resume(taken));
            held.ticket = hello.ticket;
            if !keeps_name && self.base.timeline.occupants[slot].name != name {
                self.lacking_names.owe(SlotSet::only(slot), self.everyone());
                self.base.set_name(slot, name);
            }
        }
        if self.is_running() {
            self.base.set_out(false);
        }
    }

    pub(super) fn refuse(&mut self, address: u32, nonce: Tag, refusal: Refusal) -> DropReason {
        if self.refusals.iter().all(|&(waiting, ..)| waiting != address) {
            self.refusals.push_back((address, nonce, refusal)).ok();
        }
        DropReason::Stranger
    }

    /// Frees its slots at once, and keeps it from coming back by itself.
    pub(super) fn kick_connection(&mut self, index: usize) {
        let Connection { nonce, slots, .. } = self.connections[index];
        let kicked = self.ticket_of(&self.connections[index]).map_or(Kicked::Spectator(nonce), Kicked::Player);
        self.kicked.write(kicked);
        self.turn_away(index, Refusal::Kicked);
        slots.iter().for_each(|slot| self.reservations[slot] = Reservation::FREE);
    }

    fn turn_away(&mut self, index: usize, refusal: Refusal) {
        self.refuse(self.connections[index].address, self.connections[index].nonce, refusal);
        self.disconnect(index);
    }

    /// Disconnects a client that has timed out. Losing the last one before any has the result leaves the server alone.
    pub(super) fn lose(&mut self, index: usize) {
        let (connection, last) = (&self.connections[index], self.base.timeline.last_confirmed());
        if self.base.is_finished() && connection.is_player_behind(last) {
            self.base.begin_absence(connection.slots, connection.received(&self.base.timeline));
            // The others have yet to be told of the end, and get their full time for that.
            self.lacking_absences.owe(connection.slots, self.everyone());
            self.status_since = self.base.now();
        } else if self.base.is_finished() {
            self.has_shared_result |= connection.received(&self.base.timeline) == last;
        }
        self.disconnect(index);
        let mut absences = self.base.timeline.occupants.iter().filter_map(|occupant| occupant.absence);
        if self.connections.is_empty() && !self.has_shared_result && absences.any(|absence| absence.back_at.is_none()) {
            self.base.set_out(true);
        }
    }

    pub(super) fn disconnect(&mut self, index: usize) {
        let Some(connection) = self.connections.remove(index) else { return };
        let Connection { address, nonce, slots, path, ref channel, .. } = connection;
        path.add_to(&mut self.base.stats);
        self.forget(channel.bit);
        self.base.transfers.cancel(|to| to == address);
        if let Some(issuer) = connection.issuer() {
            // Those that have overtaken another would be taken for the next client's.
            let count = self.base.commands.count(issuer);
            self.base.commands.retain(issuer, |entry| entry.number <= count);
        }
        if self.is_running() && !connection.is_loading {
            self.base.begin_absence(slots, self.base.timeline.last_confirmed());
            self.lacking_absences.owe(slots, self.everyone());
        }
        for slot in slots.iter() {
            let held = &mut self.reservations[slot];
            held.vacated_at = self.base.now();
            if let Some(buffer) = held.buffer.take() {
                buffer.add_counts_to(&mut self.base.stats);
                held.left_by = Some((nonce, buffer.queued));
            }
        }
        let last_tick = self.base.timeline.confirmed_tick();
        slots.or_none().for_each(|slot| self.base.notify(Notice::Left { address, slot, last_tick }));
    }

    fn ticket_of(&self, connection: &Connection) -> Option<Ticket> {
        self.reservations[connection.slots.iter().next()?].ticket
    }

    /// Without the key, nothing else is revealed.
    fn check(&self, nonce: Tag, hello: &Hello) -> Result<(), Refusal> {
        if !same_secret(hello.key, self.settings.key) {
            return Err(Refusal::Key);
        }
        if let Some(refusal) = hello.build.refusal_of(Build::of(self.base.timeline.game())) {
            return Err(refusal);
        }
        // A client that is sent rules compares the fingerprint itself, once it has them.
        let simulation = self.base.timeline.game();
        let is_other_game =
            hello.game != game_fingerprint(simulation) && simulation.write_rules(&mut [0; _]).is_empty();
        if is_other_game || hello.ticket.is_some() == hello.names.is_empty() {
            return Err(Refusal::Setup);
        }
        let is_kicked = self.kicked.contains(&hello.ticket.map_or(Kicked::Spectator(nonce), Kicked::Player));
        if is_kicked { Err(Refusal::Kicked) } else { Ok(()) }
    }

    /// Empty for a place among the spectators, and `None` if there is no room.
    fn assign_slots(&self, hello: &Hello) -> Option<SlotSet> {
        let spectators = self.connections.iter().filter(|connection| connection.slots.is_empty()).count();
        let abandoned_before = self.base.now().checked_sub(micros(self.settings.hold_seat));
        match hello.ticket {
            Some(ticket) => slots_for(&self.reservations, ticket, hello.names.len(), abandoned_before),
            None => (spectators < self.base.timeline.capacity.spectators).then_some(SlotSet::EMPTY),
        }
    }
}
