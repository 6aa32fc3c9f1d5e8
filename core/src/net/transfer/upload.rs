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
        let longest_wait = RESEND_DELAY + 2 * self.window.round_trip();
        for (index, sent) in (1..).zip(&mut self.under_way) {
            if let Some(sent) = sent.as_mut().filter(|sent| now - sent.at.max(self.moved_at) > longest_wait) {
                (sent.at, sent.is_repeat) = (now, true);
                return Some((self.acknowledged + index, sent.bytes.clone()));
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
