//! The commands that have a tick.
//!
//! Each machine that gives commands their ticks has a *lane*: a peer its own, and a server one for everybody. A lane
//! holds its last few commands, and its owner adds one only when all others are done with the oldest. So whoever needs
//! a command can still be sent it, and has room for it.

use heapless::Vec;

use super::capacity::{Capacity, RING};
use super::list::List;
use super::storage::Storage;
use super::tick::Tick;
use crate::simulation::{MAX_PLAYERS, TimedCommand};

const LANE_LENGTH: usize = 4;
/// The server's.
pub(super) const ONLY_LANE: usize = 0;

/// Some of one lane's commands, oldest first.
pub(super) type Commands = Vec<TimedCommand, LANE_LENGTH, u8>;

type Entries<M> = List<M, (u8, TimedCommand), { LANE_LENGTH * MAX_PLAYERS }>;

/// In order of tick and then of lane, which is the order in which they are applied.
pub(super) struct Schedule<M: Storage>(Entries<M>);

impl<M: Storage> Schedule<M> {
    pub(super) const fn bytes(capacity: Capacity) -> usize {
        Entries::<M>::bytes(LANE_LENGTH * capacity.players)
    }

    pub(super) fn new(storage: &M, capacity: Capacity) -> Self {
        Self(List::new(storage, LANE_LENGTH * capacity.players))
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

    /// A lane's commands for the ticks after `after`, up to and including `last`.
    pub(super) fn between(&self, lane: usize, after: Tick, last: Tick) -> Commands {
        self.lane(lane).filter(|timed| Tick(timed.tick) > after && Tick(timed.tick) <= last).cloned().collect()
    }

    /// Whether a lane can take a command without losing one of a tick after `done`.
    pub(super) fn has_room(&self, lane: usize, done: Tick) -> bool {
        self.lane(lane).filter(|timed| Tick(timed.tick) > done).count() < LANE_LENGTH
    }

    /// Adds a command in the place of its lane's oldest, unless that has not been `confirmed`. Says whether it is there.
    pub(super) fn insert(&mut self, lane: usize, new: &TimedCommand, confirmed: Tick) -> bool {
        if self.lane(lane).any(|timed| timed.tick == new.tick) {
            return true;
        } else if !self.has_room(lane, confirmed) {
            return false;
        }
        let oldest = self.0.iter().position(|&(own, _)| usize::from(own) == lane);
        if let Some(oldest) = oldest.filter(|_| self.lane(lane).count() == LANE_LENGTH) {
            self.0.remove(oldest);
        }
        let is_earlier =
            |(own, timed): &&(u8, TimedCommand)| (Tick(timed.tick), usize::from(*own)) < (Tick(new.tick), lane);
        self.0.insert(self.0.iter().take_while(is_earlier).count(), (lane as u8, new.clone()))
    }

    /// Forgets what has left the ring, long before its tick could wrap round to the future.
    pub(super) fn expire(&mut self, confirmed: Tick) {
        self.0.retain(|(_, timed)| confirmed - Tick(timed.tick) < RING);
    }

    fn lane(&self, lane: usize) -> impl Iterator<Item = &TimedCommand> {
        self.0.iter().filter(move |&&(own, _)| usize::from(own) == lane).map(|(_, timed)| timed)
    }
}
