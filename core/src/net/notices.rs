//! The notices that wait for the game.
//!
//! What can be told from a session's present state takes no room here, so it cannot be lost.

use super::capacity::Capacity;
use super::list::List;
use super::notice::Notice;
use super::room::Room;
use super::slots::SlotSet;
use super::storage::Storage;

/// Enough for everyone to join, differ and leave between two polls, beside a tick's own.
pub(super) const fn most_notices(capacity: Capacity) -> usize {
    3 * capacity.machines() + 8
}

pub(super) struct Notices<M: Storage, E: 'static> {
    queue: List<M, Notice<E>, { most_notices(Capacity::FULL) }>,
    /// The slots with a new name, and those with a new absence.
    pub(super) named: SlotSet,
    pub(super) absent: SlotSet,
    pub(super) has_dropped: bool,
    pub(super) is_out: bool,
    pub(super) told_out: bool,
}

impl<M: Storage, E> Notices<M, E> {
    pub(super) fn new(storage: &M, room: Room<Option<Notice<E>>>) -> Self {
        let (queue, none) = (List::new(storage, room), SlotSet::EMPTY);
        Self { queue, named: none, absent: none, has_dropped: false, is_out: false, told_out: false }
    }

    /// Says whether there was room.
    #[must_use]
    pub(super) fn push(&mut self, notice: Notice<E>) -> bool {
        self.queue.push(notice)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queue.is_empty() && (self.named | self.absent).is_empty() && self.is_out == self.told_out
    }

    pub(super) fn pop(&mut self) -> Option<Notice<E>> {
        let touch = if self.is_out { Notice::Out } else { Notice::Back };
        (self.queue.remove(0))
            .or_else(|| self.named.pop().map(|slot| Notice::Named { slot }))
            .or_else(|| self.absent.pop().map(|slot| Notice::Absence { slot }))
            .or_else(|| (core::mem::replace(&mut self.told_out, self.is_out) != self.is_out).then_some(touch))
            .or_else(|| core::mem::take(&mut self.has_dropped).then_some(Notice::Dropped))
    }
}
