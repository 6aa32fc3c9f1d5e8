//! How many bytes of a transfer may be on their way.
//!
//! It follows TCP Vegas: the window grows while the round trip stays near its least, and shrinks when it rises. So a
//! transfer fills a link without building a queue in which the players' datagrams would wait.

use crate::net::clock::{MILLISECOND, Micros};

/// A piece holds a link of 1 Mbit/s for 16 ms.
pub(super) const PIECE_BYTES: usize = 2048;
/// That is 128 KiB, or 640 KB a second at a round trip of 200 ms.
pub(super) const MOST_PIECES: usize = 64;
/// The round trip may rise by this much, which allows for a frame at each end, or by a quarter if that is more.
const QUEUE_DELAY: Micros = 40 * MILLISECOND;
/// Only a queue makes this many pieces in a row slow. Jitter and loss leave some of them quick.
const SLOW_PIECES: u32 = 12;

pub(super) struct Window {
    pub(super) bytes: usize,
    /// The least so far.
    round_trip: Option<Micros>,
    /// Only pieces that were sent since the window last changed say anything about it.
    changed_at: Micros,
    slow_pieces: u32,
}

impl Window {
    pub(super) fn new(now: Micros) -> Self {
        Self { bytes: 8 * PIECE_BYTES, round_trip: None, changed_at: now, slow_pieces: 0 }
    }

    pub(super) fn round_trip(&self) -> Micros {
        self.round_trip.unwrap_or(0)
    }

    pub(super) fn on_ack(&mut self, now: Micros, sent_at: Micros) {
        let sample = now - sent_at;
        let least = *self.round_trip.insert(self.round_trip.map_or(sample, |least| least.min(sample)));
        let is_slow = sample > least + QUEUE_DELAY.max(least / 4);
        if sent_at < self.changed_at {
            return;
        } else if is_slow && self.slow_pieces < SLOW_PIECES {
            self.slow_pieces += 1;
            return;
        }
        let bytes = if is_slow { self.bytes * 2 / 3 } else { self.bytes * 5 / 4 };
        (self.bytes, self.changed_at, self.slow_pieces) =
            (bytes.clamp(2 * PIECE_BYTES, MOST_PIECES * PIECE_BYTES), now, 0);
    }
}
