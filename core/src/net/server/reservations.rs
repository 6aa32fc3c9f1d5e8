//! Whose each slot is, and the inputs of its player.

use super::buffer::InputBuffer;
use crate::net::clock::Micros;
use crate::net::slots::SlotSet;
use crate::net::tag::Tag;
use crate::net::tick::Tick;

pub(super) type Ticket = [u8; 16];

/// How a client that was kicked is known again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kicked {
    Player(Ticket),
    Spectator(Tag),
}

pub(super) struct Reservation<Input> {
    pub(super) ticket: Option<Ticket>,
    /// The host has set the slot aside, so it waits for its ticket for ever.
    pub(super) is_reserved: bool,
    /// Present while the player is.
    pub(super) buffer: Option<InputBuffer<Input>>,
    pub(super) vacated_at: Micros,
    /// The session that left it in this match, and the number of its last input that was taken.
    pub(super) left_by: Option<(Tag, Tick)>,
}

impl<Input> Reservation<Input> {
    pub(super) const FREE: Self = Self { ticket: None, is_reserved: false, buffer: None, vacated_at: 0, left_by: None };

    pub(super) fn is_held_by(&self, ticket: Ticket) -> bool {
        self.ticket.is_some_and(|held| same_secret(held, ticket))
    }
}

/// Slots for a ticket's `players`: its own, then free ones, then those that were vacated by `abandoned_before`.
pub(super) fn slots_for<Input>(
    reservations: &[Reservation<Input>],
    ticket: Ticket,
    players: usize,
    abandoned_before: Option<Micros>,
) -> Option<SlotSet> {
    let claim = |held: &Reservation<Input>| match held.ticket {
        _ if held.is_held_by(ticket) => Some(0),
        None => Some(1),
        Some(_) => {
            (!held.is_reserved && held.buffer.is_none() && Some(held.vacated_at) <= abandoned_before).then_some(2)
        }
    };
    let with_claim = |rank| (0..reservations.len()).filter(move |&slot| claim(&reservations[slot]) == Some(rank));
    Some((0..3).flat_map(with_claim).take(players).collect::<SlotSet>()).filter(|slots| slots.len() == players)
}

/// Looks at every bit, so that the time taken does not tell how much of a guess was right.
pub(super) fn same_secret(a: [u8; 16], b: [u8; 16]) -> bool {
    core::hint::black_box(u128::from_le_bytes(a) ^ u128::from_le_bytes(b)) == 0
}
