//! Keeping another machine supplied with one issuer's commands.

use super::clock::{MILLISECOND, Micros, SECOND};
use super::command_log::{CommandLog, Entry};
use super::protocol::MAX_DATAGRAM;
use super::receipt::{Number, Receipt};
use super::repeater::{Repeater, Span};
use super::storage::Storage;
use super::wire::{Packed, pack_commands};
use crate::fields::encoded_size;

/// What an acknowledgement may take beyond the round trip.
const ACK_DELAY: Micros = 60 * MILLISECOND;
/// A command that is too long for a datagram goes by stream, so it is repeated only when nothing has moved for this long.
const STREAM_PATIENCE: Micros = SECOND;
/// After that, this many of the oldest are repeated this often, which takes at most 33 KB a second.
const PROBED_COMMANDS: i32 = 2;
const PROBE_INTERVAL: Micros = 250 * MILLISECOND;

#[derive(Clone, Copy, Default)]
pub(super) struct CommandFeed {
    /// The receiver's latest.
    pub(super) receipt: Receipt,
    repeater: Repeater,
    awaited: Option<Awaited>,
    /// The long commands that may be sent once more.
    retries: Span,
}

/// The first command that the receiver lacks.
#[derive(Clone, Copy)]
struct Awaited {
    number: Number,
    retry_at: Micros,
    is_retried: bool,
}

impl CommandFeed {
    /// The commands of the `needed` span that are due to be sent, if any are.
    pub(super) fn due(&mut self, now: Micros, round_trip: Option<Micros>, (floor, newest): Span) -> Option<Span> {
        // Distances, since a receipt can hold any number.
        let lacking = (newest - floor).min(newest - self.receipt.count).min(i16::MAX.into());
        if lacking <= 0 {
            return None;
        }
        let acknowledged = newest - lacking;
        self.retry_if_stuck(now, (acknowledged, newest));
        let fresh = Some(self.repeater.fresh((acknowledged, newest))).filter(|(after, last)| after < last);
        // What a receipt shows to be missing is not on its way.
        let patience = if self.receipt.gaps == 0 { round_trip.unwrap_or(0) + ACK_DELAY } else { 0 };
        fresh.or_else(|| self.repeater.repeat(now, acknowledged, patience))
    }

    /// A stream drops nothing, so repeats would only lengthen the queue of a full link. Each command is retried once, and
    /// if that does not help, only the oldest.
    fn retry_if_stuck(&mut self, now: Micros, (acknowledged, newest): Span) {
        let number = acknowledged + 1;
        let new = Awaited { number, retry_at: now + STREAM_PATIENCE, is_retried: false };
        let awaited = self.awaited.insert(self.awaited.filter(|awaited| awaited.number == number).unwrap_or(new));
        if now > awaited.retry_at {
            self.retries = (acknowledged, if awaited.is_retried { acknowledged + PROBED_COMMANDS } else { newest });
            (awaited.retry_at, awaited.is_retried) = (now + PROBE_INTERVAL, true);
        }
    }

    /// One message's worth of a span that is due. It is `None` if the receiver has them all.
    pub(super) fn pack<const N: usize>(
        &mut self,
        log: &CommandLog<impl Storage, N>,
        issuer: usize,
        (after, last): Span,
    ) -> Option<Packed> {
        let is_repeat = self.repeater.has_sent(last);
        let may_retry = |number| number > self.retries.0 && number <= self.retries.1;
        let end = self.receipt.newest_early().filter(|_| is_repeat).map_or(last, |early| early.min(last));
        let is_due = |entry: &&Entry| {
            !self.receipt.has(entry.number)
                && (!is_repeat || may_retry(entry.number) || encoded_size(&entry.timed) < MAX_DATAGRAM)
        };
        let lacking = log.after(issuer, after).take_while(|entry| entry.number <= end).filter(is_due);
        let (packed, left_out) = pack_commands(lacking.map(|entry| (entry.number, &entry.timed)));
        let reached = left_out.map_or(last, |number: Number| number - 1);
        if is_repeat {
            self.retries.0 = self.retries.0.max(reached);
        }
        self.repeater.advance(reached, packed.len());
        (!packed.is_empty()).then_some(packed)
    }
}
