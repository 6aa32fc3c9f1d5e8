//! The commands that have a tick.
//!
//! An *issuer* is a machine that gives commands their ticks: each peer for itself, or a server for everybody. The last few
//! commands of each issuer are kept, and it adds one only when all the others are done with its oldest. So whoever needs
//! a command can still be sent it, and has room for it.

use heapless::Vec;

use super::capacity::RING;
use super::list::List;
use super::room::Room;
use super::storage::Storage;
use super::tick::Tick;
use crate::simulation::{MAX_PLAYERS, TimedCommand};

pub(super) const COMMANDS_PER_ISSUER: usize = 4;
/// The server is the only issuer of its match.
pub(super) const ONLY_ISSUER: usize = 0;

/// Some of one issuer's commands, oldest first.
pub(super) type Commands = Vec<TimedCommand, COMMANDS_PER_ISSUER, u8>;

/// In order of tick and then of issuer, which is the order in which they are applied.
pub(super) struct Schedule<M: Storage>(List<M, (u8, TimedCommand), { COMMANDS_PER_ISSUER * MAX_PLAYERS }>);

impl<M: Storage> Schedule<M> {
    pub(super) fn new(storage: &M, room: Room<Option<(u8, TimedCommand)>>) -> Self {
        Self(List::new(storage, room))
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn at(&self, tick: Tick) -> impl Iterator<Item = &TimedCommand> {
        self.0.iter().map(|(_, timed)| timed).filter(move |timed| timed.tick == tick.0)
    }

    pub(super) fn has_any_after(&self, tick: Tick) -> bool {
        self.0.iter().next_back().is_some_and(|(_, timed)| Tick(timed.tick) > tick)
    }

    /// An issuer's commands for the ticks after `after`, up to and including `last`.
    pub(super) fn between(&self, issuer: usize, after: Tick, last: Tick) -> Commands {
        self.issued_by(issuer).filter(|timed| Tick(timed.tick) > after && Tick(timed.tick) <= last).cloned().collect()
    }

    /// Whether an issuer can add a command without losing one of a tick after `done`.
    pub(super) fn has_room(&self, issuer: usize, done: Tick) -> bool {
        self.issued_by(issuer).filter(|timed| Tick(timed.tick) > done).count() < COMMANDS_PER_ISSUER
    }

    /// Adds a command in the place of its issuer's oldest, unless that has not been `confirmed`. Says whether it is there.
    pub(super) fn insert(&mut self, issuer: usize, new: &TimedCommand, confirmed: Tick) -> bool {
        if self.issued_by(issuer).any(|timed| timed.tick == new.tick) {
            return true;
        } else if !self.has_room(issuer, confirmed) {
            return false;
        }
        let oldest = self.0.iter().position(|&(own, _)| usize::from(own) == issuer);
        if let Some(oldest) = oldest.filter(|_| self.issued_by(issuer).count() == COMMANDS_PER_ISSUER) {
            self.0.remove(oldest);
        }
        let is_earlier =
            |(own, timed): &&(u8, TimedCommand)| (Tick(timed.tick), usize::from(*own)) < (Tick(new.tick), issuer);
        self.0.insert(self.0.iter().take_while(is_earlier).count(), (issuer as u8, new.clone()))
    }

    /// Forgets what has left the ring, long before its tick could wrap round to the future.
    pub(super) fn expire(&mut self, confirmed: Tick) {
        self.0.retain(|(_, timed)| confirmed - Tick(timed.tick) < RING);
    }

    fn issued_by(&self, issuer: usize) -> impl Iterator<Item = &TimedCommand> {
        self.0.iter().filter(move |&&(own, _)| usize::from(own) == issuer).map(|(_, timed)| timed)
    }
}
