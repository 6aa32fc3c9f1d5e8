//! The sending end of a transfer.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::record::{LONGEST_BACKLOG, MESSAGE_RECORD, PATIENCE, RECORD_HEADER, SNAPSHOT_RECORD, TICK_RECORD};
use super::window::{MOST_PIECES, PIECE_BYTES, Window};
use crate::net::clock::{Clock, MILLISECOND, Micros, SECOND};
use crate::net::receipt::Number;
use crate::net::stats::DropReason;
use crate::net::tag::Tag;
use crate::net::tick::Tick;
use crate::net::timeline::Timeline;
use crate::net::types::SessionTypes;
use crate::net::wire::PieceAck;

/// Ticks that do not fill a piece go out this often, since each piece that is lost holds up all later ones. With none it is
/// empty, so that the receiver does not give up.
const PIECE_INTERVAL: Micros = 250 * MILLISECOND;
/// A receiver has caught up when it is no further behind than this and a round trip. A few pieces that are late, as on
/// any lossy link, then hold nothing up.
const NEAR: Micros = SECOND;
/// A stream loses a piece only with its connection, so one is sent again only after this and two round trips.
const RESEND_DELAY: Micros = 1500 * MILLISECOND;
/// A piece that a later one has overtaken is in no queue, and holds up all that follow it. So it waits only this long and
/// two round trips, by when the stream has had its own second try.
const OVERTAKEN_DELAY: Micros = 200 * MILLISECOND;

pub(super) struct Upload {
    pub(super) to: u32,
    /// The receiver's.
    pub(super) nonce: Tag,
    pub(super) serial: u16,
    /// The tick that its records lead to.
    pub(super) tick: Tick,
    /// It has no message yet.
    pub(super) is_open: bool,
    /// The bytes of all its records so far.
    pub(super) total: u64,
    unsent: VecDeque<u8>,
    most_unsent: usize,
    /// The pieces after `acknowledged`. Those that have overtaken another are `None`.
    under_way: VecDeque<Option<Sent>>,
    acknowledged: Number,
    window: Window,
    /// The tick of the receiver's state.
    reached: Option<Tick>,
    was_near: bool,
    /// When the session last asked whether the receiver has caught up.
    pub(super) wanted_at: Micros,
    sent_at: Micros,
    /// When the oldest piece under way last changed. Those behind it can be waiting in a queue until then.
    moved_at: Micros,
}

struct Sent {
    bytes: Vec<u8>,
    at: Micros,
    is_repeat: bool,
}

impl Upload {
    pub(super) fn new(to: u32, nonce: Tag, serial: u16, tick: Tick, snapshot: [&[u8]; 2], now: Micros) -> Self {
        let mut upload = Self {
            to,
            nonce,
            serial,
            tick,
            is_open: true,
            total: 0,
            unsent: VecDeque::new(),
            most_unsent: snapshot[1].len().saturating_add(LONGEST_BACKLOG),
            under_way: VecDeque::new(),
            acknowledged: Number::default(),
            window: Window::new(now),
            reached: None,
            was_near: false,
            wanted_at: now,
            sent_at: now,
            moved_at: now,
        };
        upload.add(SNAPSHOT_RECORD, &snapshot);
        upload
    }

    /// Adds the next tick: an input for each slot, and the list of its commands.
    pub(super) fn add_tick(&mut self, timeline: &Timeline<'_, impl SessionTypes>) {
        self.tick = self.tick + 1;
        let mut inputs = timeline.inputs_at(self.tick).unwrap_or_default().iter();
        let bytes = inputs.try_fold(Vec::new(), |bytes, input| postcard::to_extend(input, bytes));
        let commands = Vec::from_iter(timeline.schedule.at(self.tick));
        self.add(TICK_RECORD, &[&bytes.and_then(|bytes| postcard::to_extend(&commands, bytes)).unwrap_or_default()]);
    }

    pub(super) fn close(&mut self, message: &[u8]) {
        self.add(MESSAGE_RECORD, &[message]);
        self.is_open = false;
    }

    fn add(&mut self, kind: u8, parts: &[&[u8]]) {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        self.unsent.push_back(kind);
        self.unsent.extend((length as u32).to_le_bytes());
        parts.iter().for_each(|part| self.unsent.extend(*part));
        self.total += (RECORD_HEADER + length) as u64;
    }

    /// Once it has, it may fall twice as far behind again, so that the answer does not flicker.
    pub(super) fn has_caught_up(&mut self, clock: &Clock) -> bool {
        let near = clock.ticks_in(self.window.round_trip() + NEAR) << u8::from(self.was_near);
        self.was_near = (self.was_near || self.unsent.len() < self.window.bytes)
            && self.reached.is_some_and(|reached| self.tick - reached <= near);
        self.was_near
    }

    pub(super) fn is_alive(&self, now: Micros) -> bool {
        let is_done = !self.is_open && self.unsent.is_empty() && self.under_way.is_empty();
        let is_wanted = !self.is_open || now - self.wanted_at < PATIENCE;
        !is_done && is_wanted && now - self.moved_at < PATIENCE && self.unsent.len() <= self.most_unsent
    }

    /// The piece to send now, with its number.
    pub(super) fn due(&mut self, now: Micros) -> Option<(Number, Vec<u8>)> {
        let round_trips = 2 * self.window.round_trip();
        let overtaken = self.under_way.iter().rposition(Option::is_none).unwrap_or(0);
        for (index, sent) in self.under_way.iter_mut().enumerate() {
            let (queued_until, delay) =
                if index < overtaken { (0, OVERTAKEN_DELAY) } else { (self.moved_at, RESEND_DELAY) };
            if let Some(sent) = sent.as_mut().filter(|sent| now - sent.at.max(queued_until) > delay + round_trips) {
                (sent.at, sent.is_repeat) = (now, true);
                return Some((self.acknowledged + 1 + index as i32, sent.bytes.clone()));
            }
        }
        let bytes_under_way: usize = self.under_way.iter().flatten().map(|sent| sent.bytes.len()).sum();
        let has_room = self.under_way.len() < MOST_PIECES && bytes_under_way < self.window.bytes;
        let is_due = match self.is_open {
            true => self.unsent.len() >= PIECE_BYTES || now - self.sent_at >= PIECE_INTERVAL,
            false => !self.unsent.is_empty(),
        };
        if !has_room || !is_due {
            return None;
        }
        let bytes: Vec<u8> = self.unsent.drain(..self.unsent.len().min(PIECE_BYTES)).collect();
        self.under_way.push_back(Some(Sent { bytes: bytes.clone(), at: now, is_repeat: false }));
        self.sent_at = now;
        Some((self.acknowledged + self.under_way.len() as i32, bytes))
    }

    pub(super) fn on_ack(
        &mut self,
        now: Micros,
        PieceAck { receipt, reached, .. }: PieceAck,
    ) -> Result<(), DropReason> {
        DropReason::FarFuture.unless(receipt.count - self.acknowledged <= self.under_way.len() as i32)?;
        for (index, place) in (1..).zip(&mut self.under_way) {
            if let Some(sent) = place.take_if(|_| receipt.has(self.acknowledged + index)) {
                // Karn's rule: the answer to a repeat could be the answer to the first.
                (!sent.is_repeat).then(|| self.window.on_ack(now, sent.at));
            }
        }
        while self.under_way.pop_front_if(|sent| sent.is_none()).is_some() {
            (self.acknowledged, self.moved_at) = (self.acknowledged + 1, now);
        }
        self.reached = reached.map(|new| self.reached.map_or(new, |old| old.max(new))).or(self.reached);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::receipt::Receipt;

    /// Its first eight pieces have been sent at time 0.
    fn started() -> Upload {
        let mut upload = Upload::new(1, Tag::ANYONE, 1, Tick(0), [&[], &[0; 8 * PIECE_BYTES - RECORD_HEADER]], 0);
        upload.is_open = false;
        assert_eq!(sent(&mut upload, 0), [1, 2, 3, 4, 5, 6, 7, 8]);
        upload
    }

    fn sent(upload: &mut Upload, now: Micros) -> Vec<i32> {
        core::iter::from_fn(|| upload.due(now)).map(|(number, _)| number - Number::default()).collect()
    }

    fn acknowledge(upload: &mut Upload, now: Micros, count: i32, early: &[i32]) {
        let receipt = Receipt::new(Number::default() + count, early.iter().map(|&number| Number::default() + number));
        upload.on_ack(now, PieceAck { serial: 1, receipt, reached: None }).unwrap();
    }

    #[test]
    fn overtaken_pieces_are_sent_again_soon_and_together() {
        let mut upload = started();
        acknowledge(&mut upload, 100 * MILLISECOND, 0, &[2, 4, 6]);
        assert_eq!(sent(&mut upload, 390 * MILLISECOND), [0; 0]);
        // That the first has arrived after all says nothing of the others.
        acknowledge(&mut upload, 400 * MILLISECOND, 2, &[4, 6]);
        assert_eq!(sent(&mut upload, 410 * MILLISECOND), [3, 5]);
    }

    #[test]
    fn pieces_in_a_slow_queue_are_sent_again_only_once_it_stands_still() {
        let mut upload = started();
        acknowledge(&mut upload, 100 * MILLISECOND, 1, &[]);
        for count in 2..=6 {
            assert_eq!(sent(&mut upload, (count - 1) * SECOND), [0; 0]);
            acknowledge(&mut upload, (count - 1) * SECOND, count as i32, &[]);
        }
        assert_eq!(sent(&mut upload, 7 * SECOND), [7, 8]);
    }
}
