//! The link to one other machine: its round trip, its loss, its silence and its rate limit.

use core::time::Duration;

use super::clock::{MILLISECOND, Micros, SECOND};
use super::stats::{DropReason, Stats};
use super::wire::Stamp;

/// The unit of a stamp's time, which therefore wraps every 16 s.
const STAMP_UNIT: Micros = 250;
/// A longer round trip is taken for a wrapped or forged stamp.
const LONGEST_ROUND_TRIP: Micros = 4 * SECOND;
/// The sustained rate limit is one message in this time.
const MESSAGE_COST: Micros = 2 * MILLISECOND;
/// Messages that may come at once.
const BURST: u64 = 250;
/// A greater jump in sequence numbers is a sender that started again, not loss.
const LONGEST_SEQUENCE_GAP: u16 = 1024;

#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    next_sequence: u16,
    /// The newest stamp from the other side, and when it arrived.
    newest: Option<(Stamp, Micros)>,
    /// Bit `n` is set if the datagram `n` before the newest has arrived.
    arrived: u64,
    received: u64,
    lost: u64,
    round_trip: Option<Micros>,
    last_heard: Micros,
    /// The rate limiter's token bucket is full again at this time.
    bucket_full_at: Micros,
}

impl Path {
    pub(super) fn new(now: Micros) -> Self {
        Self { last_heard: now, ..Self::default() }
    }

    /// Takes one message's token from the bucket.
    pub(super) fn admit(&mut self, now: Micros) -> Result<(), DropReason> {
        DropReason::Flood.unless(self.bucket_full_at < now + BURST * MESSAGE_COST)?;
        self.bucket_full_at = self.bucket_full_at.max(now) + MESSAGE_COST;
        Ok(())
    }

    /// Gives the token back, for a message that brought something new of which a window limits the amount.
    pub(super) fn refund(&mut self, is_new: bool) {
        self.bucket_full_at = self.bucket_full_at.saturating_sub(MESSAGE_COST * Micros::from(is_new));
    }

    pub(super) fn heard(&mut self, now: Micros) {
        self.last_heard = now;
    }

    /// The other side may number its datagrams afresh.
    pub(super) fn expect_restart(&mut self) {
        self.newest = None;
    }

    pub(super) fn silence(&self, now: Micros) -> Micros {
        now - self.last_heard
    }

    pub(super) fn round_trip(&self) -> Option<Micros> {
        self.round_trip
    }

    /// The stamp for the next datagram. Its echo leaves out the time for which their stamp was held here.
    pub(super) fn stamp(&mut self, now: Micros) -> Stamp {
        let fresh = self.newest.filter(|(_, arrival)| now - arrival < LONGEST_ROUND_TRIP);
        let echo = fresh.map(|(stamp, arrival)| stamp.time.wrapping_add(stamp_time(now - arrival)));
        self.next_sequence = self.next_sequence.wrapping_add(1);
        Stamp { sequence: self.next_sequence, time: stamp_time(now), echo }
    }

    /// Learns from a datagram's stamp, and says whether it is the newest so far.
    pub(super) fn observe(&mut self, now: Micros, stamp: Stamp) -> bool {
        self.heard(now);
        let newest = self.count(stamp.sequence);
        if newest {
            self.newest = Some((stamp, now));
        }
        let sample = stamp.echo.map(|echo| Micros::from(stamp_time(now).wrapping_sub(echo)) * STAMP_UNIT);
        if let Some(sample) = sample.filter(|&sample| sample < LONGEST_ROUND_TRIP) {
            // QUIC's smoothed round trip.
            self.round_trip = Some(self.round_trip.map_or(sample, |mean| (7 * mean + sample) / 8));
        }
        newest
    }

    fn count(&mut self, sequence: u16) -> bool {
        let step = self.newest.map(|(newest, _)| sequence.wrapping_sub(newest.sequence).cast_signed());
        match step.filter(|step| step.unsigned_abs() <= LONGEST_SEQUENCE_GAP) {
            None => self.arrived = u64::MAX,
            Some(step @ 1..) => {
                self.arrived = self.arrived.unbounded_shl(step as u32) | 1;
                self.lost += step as u64 - 1;
            }
            Some(step) => {
                let bit = 1u64.unbounded_shl(step.unsigned_abs().into()) & !self.arrived;
                self.arrived |= bit;
                self.lost = self.lost.saturating_sub(u64::from(bit != 0));
                self.received += u64::from(bit != 0);
                return false;
            }
        }
        self.received += 1;
        true
    }

    pub(super) fn add_to(&self, stats: &mut Stats) {
        stats.messages_received += self.received;
        stats.messages_lost += self.lost;
        stats.round_trip = stats.round_trip.max(Duration::from_micros(self.round_trip.unwrap_or(0)));
    }
}

fn stamp_time(time: Micros) -> u16 {
    (time / STAMP_UNIT) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn round_trip_and_loss_hold_while_sequence_and_time_wrap() {
        let (mut here, mut there) = (Path::new(0), Path::new(0));
        for round in 0..70_001 {
            let now = round * 100 * MILLISECOND;
            there.observe(now + 20 * MILLISECOND, here.stamp(now));
            let answer = there.stamp(now + 50 * MILLISECOND);
            if round % 10 != 5 {
                here.observe(now + 70 * MILLISECOND, answer);
            }
        }
        let mut stats = Stats::default();
        here.add_to(&mut stats);
        assert_eq!((stats.round_trip, stats.messages_lost), (Duration::from_millis(40), 7_000));
    }

    #[test]
    fn late_and_repeated_datagrams_are_not_loss() {
        let mut path = Path::new(0);
        let newest = [1, 3, 2, 2, 3, 4].map(|sequence| path.observe(0, Stamp { sequence, time: 0, echo: None }));
        assert_eq!(newest, [true, true, false, false, false, true]);
        assert_eq!((path.received, path.lost), (4, 0));
    }
}
