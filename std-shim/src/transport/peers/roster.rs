//! Who has each seat. Once the match has started, a seat's owner never changes, and its card only gets newer.

use std::net::IpAddr;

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
    /// Where it was seen, which it cannot know itself. A false one only fails to connect. In a message it is empty
    /// for "wherever you reach me".
    pub(super) host: String,
}

impl Holder {
    /// `other` is any link to the match. No peer can send the others to a relay that it does not name.
    pub(super) fn link(&self, other: &Link) -> Option<Link> {
        let link = Link { certificates: vec![self.card.certificate], ..other.clone() };
        if link.relay().is_some() {
            Some(link)
        } else {
            Link { port: self.card.port, ..link }.with_host(&self.host).ok()
        }
    }

    /// What is told to a peer at `ip`. An address on this machine or on its network means another to a peer outside,
    /// who can reach it, if at all, where it reaches this machine.
    pub(super) fn told_to(mut self, ip: Option<IpAddr>) -> Self {
        let own =
            if self.host == "localhost" { Scope::Machine } else { self.host.parse().map_or(Scope::World, Scope::of) };
        if ip.is_none_or(|ip| own < Scope::of(ip)) {
            self.host.clear();
        }
        self
    }

    /// The reverse, for the peer that is told at this door.
    pub(super) fn heard_at(mut self, door: &Link) -> Self {
        if self.host.is_empty() {
            self.host.clone_from(&door.host);
        }
        self
    }
}

/// Where an address has its meaning.
#[derive(PartialEq, PartialOrd)]
enum Scope {
    Machine,
    Network,
    World,
}

impl Scope {
    fn of(ip: IpAddr) -> Self {
        match ip {
            _ if ip.is_loopback() => Self::Machine,
            IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() => Self::Network,
            IpAddr::V6(ip) if ip.is_unique_local() || ip.is_unicast_link_local() => Self::Network,
            _ => Self::World,
        }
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

    pub(super) fn map_holders(mut self, change: impl Fn(Holder) -> Holder) -> Self {
        self.seats.iter_mut().for_each(|seat| seat.holder = seat.holder.take().map(&change));
        self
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
