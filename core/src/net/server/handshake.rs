//! Accepting and disconnecting clients, and giving them slots.

use super::buffer::InputBuffer;
use super::connection::Connection;
use super::{MAX_SPECTATORS, Reservation, Server};
use crate::net::clock::{Micros, SECOND, micros};
use crate::net::notice::{Notice, Refusal};
use crate::net::stats::DropReason;
use crate::net::types::SessionTypes;
use crate::net::wire::{Build, Hello, game_fingerprint};
use crate::simulation::Simulation;

impl<G: SessionTypes> Server<'_, G> {
    pub(super) fn accept(&mut self, address: u32, hello: &Hello) -> Result<(), DropReason> {
        // Joining costs us a snapshot and resets the client's rate limit, so it may not be repeated at once.
        let just_left = |&(who, when): &(u32, Micros)| who == address && self.base.now() - when < SECOND;
        DropReason::Flood.unless(!self.goodbyes.iter().any(just_left))?;
        let slot = self.assign_slot(hello).map_err(|refusal| self.refuse(address, refusal))?;
        let tick = self.base.timeline.last_confirmed();
        if let Some(slot) = slot {
            // A player who comes back is often here before the old connection has timed out.
            if let Some(former) = self.connections.iter().position(|connection| connection.slot == Some(slot)) {
                self.refusals.push_back((self.connections[former].address, Refusal::Replaced)).ok();
                self.disconnect(former);
            }
            let reservation = &mut self.reservations[usize::from(slot)];
            (reservation.ticket, reservation.buffer) =
                (hello.ticket, Some(InputBuffer::new(self.settings.throttle, tick)));
        }
        self.connections.extend([Connection::new(address, slot, tick, self.base.now())]);
        self.base.notify(Notice::Joined { address, slot });
        Ok(())
    }

    /// A connected client asks for its welcome again, or another has started at its address.
    pub(super) fn on_repeated_hello(&mut self, index: usize, hello: &Hello) -> Result<(), DropReason> {
        let (now, Connection { address, slot, .. }) = (self.base.now(), &self.connections[index]);
        let (address, held) = (*address, slot.and_then(|slot| self.reservations[usize::from(slot)].ticket));
        self.check(hello).map_err(|refusal| self.refuse(address, refusal))?;
        let is_the_same_client = match (held, hello.ticket) {
            (Some(held), Some(shown)) => same_secret(held, shown),
            (held, shown) => held.is_none() && shown.is_none(),
        };
        if is_the_same_client {
            self.connections[index].queue_welcome(now);
        } else {
            // A later hello is then accepted like any newcomer's.
            self.goodbyes.write((address, now));
            self.disconnect(index);
        }
        Ok(())
    }

    pub(super) fn refuse(&mut self, address: u32, refusal: Refusal) -> DropReason {
        if self.refusals.iter().all(|&(waiting, _)| waiting != address) {
            self.refusals.push_back((address, refusal)).ok();
        }
        DropReason::Stranger
    }

    pub(super) fn disconnect(&mut self, index: usize) {
        let Connection { address, slot, path, .. } = self.connections.remove(index);
        path.add_to(&mut self.base.stats);
        if let Some(reservation) = slot.map(|slot| &mut self.reservations[usize::from(slot)]) {
            reservation.vacated_at = self.base.now();
            reservation.buffer.take().inspect(|buffer| buffer.add_counts_to(&mut self.base.stats));
        }
        self.base.notify(Notice::Left { address, slot, last_tick: self.base.timeline.confirmed_tick() });
    }

    /// Without the key, nothing else is revealed.
    fn check(&self, hello: &Hello) -> Result<(), Refusal> {
        if !same_secret(hello.key, self.settings.key) {
            return Err(Refusal::Key);
        }
        if let Some(refusal) = hello.build.refusal_of(Build::of(self.base.timeline.game())) {
            return Err(refusal);
        }
        // A client that is sent rules compares the fingerprint itself, once it has them.
        let simulation = self.base.timeline.game();
        if hello.game != game_fingerprint(simulation) && simulation.write_rules(&mut [0; _]).is_empty() {
            return Err(Refusal::Setup);
        }
        Ok(())
    }

    /// A slot, or `None` for a place among the spectators.
    fn assign_slot(&self, hello: &Hello) -> Result<Option<u8>, Refusal> {
        self.check(hello)?;
        let spectators = self.connections.iter().filter(|connection| connection.slot.is_none()).count();
        match hello.ticket {
            Some(ticket) => self.slot_for(ticket).map(|slot| Some(slot as u8)).ok_or(Refusal::Full),
            None if spectators < MAX_SPECTATORS => Ok(None),
            None => Err(Refusal::Full),
        }
    }

    fn slot_for(&self, ticket: [u8; 16]) -> Option<usize> {
        let held_for = micros(self.settings.hold_seat);
        let abandoned = |reservation: &Reservation<G::Input>| {
            reservation.buffer.is_none() && self.base.now() - reservation.vacated_at >= held_for
        };
        let own = self
            .reservations
            .iter()
            .position(|reservation| reservation.ticket.is_some_and(|held| same_secret(held, ticket)));
        own.or_else(|| self.reservations.iter().position(|reservation| reservation.ticket.is_none()))
            .or_else(|| self.reservations.iter().position(abandoned))
    }
}

/// Looks at every bit, so that the time taken does not tell how much of a guess was right.
fn same_secret(a: [u8; 16], b: [u8; 16]) -> bool {
    core::hint::black_box(u128::from_le_bytes(a) ^ u128::from_le_bytes(b)) == 0
}
