//! Who has each seat. Once the match has started, a seat's owner never changes, and its card only gets newer.

use serde::{Deserialize, Serialize};

use super::Role;
use super::card::{Card, Owner};
use crate::net::Refusal;
use crate::simulation::MAX_PLAYERS;
use crate::transport::Link;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Roster {
    players: u8,
    /// By index: the players, then the spectators.
    seats: Vec<Seat>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Seat {
    reserved_for: Option<Owner>,
    holder: Option<Holder>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Holder {
    pub(super) card: Card,
    /// Where it was seen, which it cannot know itself. A false one only fails to connect.
    pub(super) host: String,
}

impl Holder {
    pub(super) fn link(&self, key: [u8; 16]) -> Option<Link> {
        let Card { port, certificate, .. } = self.card;
        Link { host: String::new(), port, certificate, key }.with_host(&self.host).ok()
    }
}

impl Seat {
    fn owner(&self) -> Option<Owner> {
        self.holder.as_ref().map(|holder| holder.card.owner).or(self.reserved_for)
    }
}

impl Roster {
    pub(super) fn new(players: usize, spectators: usize, host: Holder) -> Self {
        let mut seats = vec![Seat::default(); players + spectators];
        seats[0].holder = Some(host);
        Self { players: players as u8, seats }
    }

    pub(super) fn is_sound(&self) -> bool {
        (1..=self.len()).contains(&self.players()) && self.len() <= MAX_PLAYERS
    }

    pub(super) fn len(&self) -> usize {
        self.seats.len()
    }

    pub(super) fn players(&self) -> usize {
        self.players.into()
    }

    pub(super) fn holder(&self, index: usize) -> Option<&Holder> {
        self.seats.get(index)?.holder.as_ref()
    }

    pub(super) fn holder_mut(&mut self, index: usize) -> Option<&mut Holder> {
        self.seats.get_mut(index)?.holder.as_mut()
    }

    /// The seats to which nobody has come.
    pub(super) fn empty(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&index| self.holder(index).is_none())
    }

    pub(super) fn seat_of(&self, owner: Owner) -> Option<usize> {
        self.seats.iter().position(|seat| seat.owner() == Some(owner))
    }

    pub(super) fn open_seat(&self, role: Role) -> Option<usize> {
        let mut seats = if role == Role::Player { 0..self.players() } else { self.players()..self.len() };
        seats.find(|&index| self.seats[index].owner().is_none())
    }

    pub(super) fn reserve(&mut self, index: usize, owner: Owner) {
        self.seats[index].reserved_for = Some(owner);
    }

    pub(super) fn vacate(&mut self, index: usize) {
        self.seats[index].holder = None;
    }

    /// Seats a card, and says whether it is new.
    pub(super) fn put(&mut self, index: usize, holder: Holder) -> Result<bool, Refusal> {
        let (card, held) = (holder.card, self.holder(index).map(|held| held.card));
        let is_open = self.seats.get(index).is_some_and(|seat| seat.owner().is_none());
        if held == Some(card) {
            Ok(false)
        } else if !self.seat_of(card.owner).map_or(is_open, |own| own == index) {
            Err(Refusal::Full)
        } else if held.is_some_and(|held| held.generation >= card.generation) {
            Err(Refusal::Replaced)
        } else if !card.is_signed() {
            Err(Refusal::Key)
        } else {
            self.seats[index].holder = Some(holder);
            Ok(true)
        }
    }
}
