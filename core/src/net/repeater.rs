//! Sending numbered inputs or commands until they are acknowledged, when they do not all fit in one datagram.
//!
//! Each is sent as soon as it is there. A *sweep* then repeats those that were sent before the last sweep and are still
//! unacknowledged. Sweeps do not wait for a round trip while they are cheap, so a loss delays a match only briefly.

use super::clock::{MILLISECOND, Micros};
use super::receipt::Number;

const SHORTEST_PAUSE: Micros = 48 * MILLISECOND;
/// Microseconds of pause for each byte of a sweep, so that repeats take at most 125 KB a second.
const PAUSE_PER_BYTE: Micros = 8;
/// The same while a sweep may be repeating what is only on its way: 10 KB a second.
const EARLY_PAUSE_PER_BYTE: Micros = 100;
const LONGEST_SWEEP_BYTES: u32 = 32 * 1024;

/// The numbers after the first, up to and including the second.
pub(super) type Span = (Number, Number);

#[derive(Clone, Copy, Default)]
pub(super) struct Repeater {
    sent: Number,
    /// What is left of this sweep, and where the next will end.
    sweep: Span,
    next_end: Number,
    sweep_bytes: u32,
    swept_at: Micros,
}

impl Repeater {
    pub(super) fn new(start: Number) -> Self {
        Self { sent: start, sweep: (start, start), next_end: start, ..Self::default() }
    }

    /// What has never been sent of this span. It may be empty.
    pub(super) fn fresh(&mut self, (floor, newest): Span) -> Span {
        self.sent = self.sent.max(floor).min(newest);
        (self.sent, newest)
    }

    pub(super) fn has_sent(&self, number: Number) -> bool {
        number <= self.sent
    }

    /// What is due to be sent again. For as long as an acknowledgement takes, `patience`, it spends few bytes.
    pub(super) fn repeat(&mut self, now: Micros, acknowledged: Number, patience: Micros) -> Option<Span> {
        self.sweep = (self.sweep.0.max(acknowledged), self.sweep.1.min(self.sent));
        if self.sweep.0 >= self.sweep.1 || self.sweep_bytes >= LONGEST_SWEEP_BYTES {
            let bytes = Micros::from(self.sweep_bytes);
            let pause = SHORTEST_PAUSE.max(bytes * PAUSE_PER_BYTE).max(patience.min(bytes * EARLY_PAUSE_PER_BYTE));
            if now - self.swept_at < pause {
                return None;
            }
            self.sweep = (acknowledged, core::mem::replace(&mut self.next_end, self.sent).min(self.sent));
            (self.sweep_bytes, self.swept_at) = (0, now);
        }
        Some(self.sweep).filter(|(after, last)| after < last)
    }

    /// A message of this many bytes has carried a span as far as `last`.
    pub(super) fn advance(&mut self, last: Number, bytes: usize) {
        if last > self.sent {
            self.sent = last;
        } else if self.sweep.0 < self.sweep.1 {
            (self.sweep.0, self.sweep_bytes) = (last, self.sweep_bytes + bytes as u32);
        }
    }

    /// One message has carried all that is not `acknowledged`, so there is nothing to repeat.
    pub(super) fn cover(&mut self, acknowledged: Number) {
        (self.sweep.1, self.next_end) = (acknowledged, acknowledged);
    }
}
