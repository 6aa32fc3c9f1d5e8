//! Who is let in, and into which car.

use super::{Guest, InputBuffer, Seat, Server};
use crate::net::clock::{Micros, SECOND, micros};
use crate::net::stats::Fault;
use crate::net::wire::{Build, Hello};
use crate::net::{Notice, Refusal};

impl Server<'_> {
    pub(super) fn let_in(&mut self, address: u32, hello: &Hello) -> Result<(), Fault> {
        // Each return brings a snapshot and a fresh allowance of messages.
        let just_left = |&(who, when): &(u32, Micros)| who == address && self.base.now() - when < SECOND;
        Fault::Flood.unless(!self.goodbyes.iter().any(just_left))?;
        let slot = self.place_for(hello).map_err(|refusal| self.refuse(address, refusal))?;
        let tick = self.base.timeline.confirmed_tick();
        if let Some(slot) = slot {
            // A player who comes back is often here before the old connection has timed out.
            if let Some(former) = self.guests.iter().position(|guest| guest.slot == Some(slot)) {
                self.refusals.push_back((self.guests[former].address, Refusal::Replaced)).ok();
                self.see_out(former);
            }
            let seat = &mut self.seats[usize::from(slot)];
            (seat.ticket, seat.buffer) = (hello.ticket, Some(InputBuffer::new(self.settings.throttle, tick)));
        }
        self.guests.extend([Guest::new(address, slot, tick, self.base.now())]);
        self.base.notify(Notice::Joined { address, slot });
        Ok(())
    }

    pub(super) fn refuse(&mut self, address: u32, refusal: Refusal) -> Fault {
        if self.refusals.iter().all(|&(waiting, _)| waiting != address) {
            self.refusals.push_back((address, refusal)).ok();
        }
        Fault::Stranger
    }

    pub(super) fn see_out(&mut self, index: usize) {
        let Guest { address, slot, path, .. } = self.guests.remove(index);
        path.add_to(&mut self.base.stats);
        if let Some(seat) = slot.map(|slot| &mut self.seats[usize::from(slot)]) {
            seat.vacated_at = self.base.now();
            seat.buffer.take().inspect(|buffer| buffer.add_counts_to(&mut self.base.stats));
        }
        self.base.notify(Notice::Left { address, slot, last_tick: self.base.timeline.confirmed().tick() });
    }

    /// A car, or `None` for a place among the spectators. Without the key, nothing else is revealed.
    fn place_for(&self, hello: &Hello) -> Result<Option<u8>, Refusal> {
        if !same_secret(hello.key, self.settings.key) {
            return Err(Refusal::Key);
        }
        if let Some(refusal) = hello.build.objection_to(Build::of(self.base.timeline.game())) {
            return Err(refusal);
        }
        let spectators = self.guests.iter().filter(|guest| guest.slot.is_none()).count();
        match hello.ticket {
            Some(ticket) => self.seat_for(ticket).map(|slot| Some(slot as u8)).ok_or(Refusal::Full),
            None if spectators < Self::MAX_SPECTATORS => Ok(None),
            None => Err(Refusal::Full),
        }
    }

    fn seat_for(&self, ticket: [u8; 16]) -> Option<usize> {
        let held_for = micros(self.settings.hold_seat);
        let abandoned = |seat: &Seat| seat.buffer.is_none() && self.base.now() - seat.vacated_at >= held_for;
        let own = self.seats.iter().position(|seat| seat.ticket.is_some_and(|held| same_secret(held, ticket)));
        own.or_else(|| self.seats.iter().position(|seat| seat.ticket.is_none()))
            .or_else(|| self.seats.iter().position(abandoned))
    }
}

/// Looks at every bit, so that the time taken does not tell how much of a guess was right.
fn same_secret(a: [u8; 16], b: [u8; 16]) -> bool {
    core::hint::black_box(u128::from_le_bytes(a) ^ u128::from_le_bytes(b)) == 0
}
