//! Commands that are numbered, so that each is taken once and in order however they arrive.
//!
//! An *issuer* numbers its commands from 1. In a timeline's schedule it is the machine that gives them their ticks: each
//! peer for itself, or a server for everybody. Among the commands that wait for a tick it is the machine that gave them.

use super::capacity::RING;
use super::list::List;
use super::receipt::{Number, Receipt};
use super::room::Room;
use super::storage::{Many, Storage};
use super::tick::Tick;
use crate::simulation::{DEFAULT_PLAYERS, TimedCommand};

/// A schedule has room for this many for each slot, and then grows if it can. No tick has more.
pub(super) const COMMANDS_PER_SLOT: usize = 4;
/// The server in its schedule, and each machine among its own waiting commands.
pub(super) const FIRST_ISSUER: usize = 0;
/// The tick of a command that has none yet.
pub(super) const UNTIMED: Tick = Tick(0);

/// The commands that have a tick.
pub(super) type Schedule<M> = CommandLog<M, { COMMANDS_PER_SLOT * DEFAULT_PLAYERS }>;

pub(super) struct CommandLog<M: Storage, const N: usize> {
    /// In order of tick, issuer and number, which is the order in which they are applied.
    entries: List<M, Entry, N>,
    /// By issuer, the number up to which all have been here.
    counts: Many<M, Number, { DEFAULT_PLAYERS + 1 }>,
    /// The most that one issuer may have here.
    quota: usize,
    /// The latest tick of which a command was dropped to make room.
    dropped_until: Option<Tick>,
}

pub(super) struct Entry {
    issuer: u8,
    pub(super) number: Number,
    pub(super) timed: TimedCommand,
}

impl Entry {
    fn tick(&self) -> Tick {
        Tick(self.timed.tick)
    }

    fn is_by(&self, issuer: usize) -> bool {
        usize::from(self.issuer) == issuer
    }
}

impl<M: Storage, const N: usize> CommandLog<M, N> {
    /// `quota` counts only if the storage can grow.
    pub(super) fn new(storage: &M, entries: Room<Option<Entry>>, counts: Room<Number>, quota: usize) -> Self {
        Self {
            quota: if M::CAN_GROW { quota } else { entries.count },
            entries: List::new(storage, entries),
            counts: storage.many(counts, |_| Number::default()),
            dropped_until: None,
        }
    }

    /// Keeps any one of these issuers from taking the room that another needs.
    pub(super) fn share_among(&mut self, issuers: usize) {
        self.quota /= issuers;
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.counts.fill(Number::default());
        self.dropped_until = None;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(super) fn at(&self, tick: Tick) -> impl Iterator<Item = &TimedCommand> {
        let later = self.entries.tail_while(move |entry| entry.tick() >= tick);
        later.take_while(move |entry| entry.tick() == tick).map(|entry| &entry.timed)
    }

    pub(super) fn has_any_after(&self, tick: Tick) -> bool {
        self.entries.iter().next_back().is_some_and(|entry| entry.tick() > tick)
    }

    /// Whether it still has every command of the ticks after this one.
    #[cfg(feature = "alloc")]
    pub(super) fn has_all_after(&self, tick: Tick) -> bool {
        self.dropped_until.is_none_or(|dropped| dropped <= tick)
    }

    pub(super) fn count(&self, issuer: usize) -> Number {
        self.counts[issuer]
    }

    /// How many commands an issuer has up to and including `tick`, all of which must have arrived.
    pub(super) fn count_at(&self, issuer: usize, tick: Tick) -> Number {
        let first_later = self.entries.tail_while(|entry| entry.tick() > tick).find(|entry| entry.is_by(issuer));
        first_later.map_or(self.count(issuer), |entry| self.count(issuer).min(entry.number - 1))
    }

    /// An issuer's commands after this number, in order.
    pub(super) fn after(&self, issuer: usize, number: Number) -> impl Iterator<Item = &Entry> {
        let later = self.entries.tail_while(move |entry| !entry.is_by(issuer) || entry.number > number);
        later.filter(move |entry| entry.is_by(issuer))
    }

    pub(super) fn receipt(&self, issuer: usize) -> Receipt {
        let count = self.count(issuer);
        Receipt::new(count, self.after(issuer, count).map(|entry| entry.number))
    }

    /// The tick up to which all of an issuer's commands are here, given that it has `issued` that many up to `last`.
    pub(super) fn complete_until(&self, issuer: usize, issued: Number, last: Tick) -> Option<Tick> {
        let count = self.count(issuer);
        if count >= issued {
            return Some(last);
        }
        let latest = self.after(issuer, count - 1).next().filter(|entry| entry.number == count)?;
        Some(last.min(latest.tick() - 1))
    }

    /// Whether an issuer can add a command, if those up to the tick `done` make way.
    pub(super) fn has_room(&self, issuer: usize, done: Tick) -> bool {
        self.has_room_within(self.quota, issuer, done)
    }

    fn has_room_within(&self, quota: usize, issuer: usize, done: Tick) -> bool {
        let needed = || self.entries.tail_while(|entry| entry.tick() > done);
        (M::CAN_GROW || needed().count() < self.entries.room())
            && (self.entries.len() < quota || needed().filter(|entry| entry.is_by(issuer)).count() < quota)
    }

    /// Adds an issuer's next command, and says whether it had room.
    #[must_use]
    pub(super) fn push(&mut self, issuer: usize, timed: TimedCommand, done: Tick) -> bool {
        self.insert(issuer, self.count(issuer) + 1, timed, done)
    }

    /// Says whether the command is new, and has found room. One that has not is sent again.
    pub(super) fn insert(&mut self, issuer: usize, number: Number, timed: TimedCommand, done: Tick) -> bool {
        // Those that overtake another must leave room for it.
        let quota = match number - self.count(issuer) {
            1 => self.quota,
            2.. if M::CAN_GROW && self.after(issuer, number - 1).next().is_none_or(|next| next.number != number) => {
                self.quota / 2
            }
            _ => return false,
        };
        if !self.has_room_within(quota, issuer, done) {
            return false;
        }
        if self.entries.len() == self.entries.room() {
            self.drop_until(done);
            self.entries.grow_if_full();
        }
        let new = Entry { issuer: issuer as u8, number, timed };
        let place = |entry: &Entry| (entry.tick(), entry.issuer, entry.number);
        let later = self.entries.tail_while(|entry| place(entry) > place(&new)).count();
        let is_added = self.entries.insert(self.entries.len() - later, new);
        self.skip_to(issuer, self.count(issuer));
        is_added
    }

    /// An issuer's commands up to this number are no longer awaited.
    pub(super) fn skip_to(&mut self, issuer: usize, number: Number) {
        let start = self.count(issuer).max(number);
        let follows = |count: Number, entry: &Entry| count + i32::from(entry.number == count + 1);
        self.counts[issuer] = self.after(issuer, start).fold(start, follows);
    }

    /// Whether an issuer's oldest command has overtaken none.
    pub(super) fn has_next(&self, issuer: usize) -> bool {
        self.entries.iter().any(|entry| entry.is_by(issuer) && entry.number <= self.count(issuer))
    }

    pub(super) fn take_next(&mut self, issuer: usize) -> Option<TimedCommand> {
        let index = self.entries.position(|entry| entry.is_by(issuer) && entry.number <= self.count(issuer))?;
        self.entries.remove(index).map(|entry| entry.timed)
    }

    pub(super) fn retain(&mut self, issuer: usize, keep: impl Fn(&Entry) -> bool) {
        self.entries.retain(|entry| !entry.is_by(issuer) || keep(entry));
    }

    /// Forgets an issuer's commands. Its next has the number after `count`.
    pub(super) fn restart(&mut self, issuer: usize, count: Number) {
        self.retain(issuer, |_| false);
        self.counts[issuer] = count;
    }

    /// Forgets what has left the ring, long before its tick could wrap round to the future.
    pub(super) fn expire(&mut self, confirmed: Tick) {
        self.drop_until(confirmed - RING);
        self.dropped_until = self.dropped_until.filter(|&dropped| confirmed - dropped < RING);
    }

    fn drop_until(&mut self, done: Tick) {
        if let Some(last) = self.entries.iter().map(Entry::tick).take_while(|&tick| tick <= done).last() {
            self.dropped_until = Some(last);
            self.entries.retain(|entry| entry.tick() > done);
        }
    }
}
