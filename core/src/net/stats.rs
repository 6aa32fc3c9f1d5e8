//! The figures that a session keeps.

use core::time::Duration;

use crate::math::Scalar;

/// How a session has gone so far. Counts are totals; where there are several links, the rest are of the worst one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The smoothed round trip, which includes the wait for a frame at each end.
    pub round_trip: Duration,
    /// Numbered datagrams that arrived.
    pub messages_received: u64,
    /// Numbered datagrams that have not arrived, though a later one has.
    pub messages_lost: u64,
    /// Inputs waiting for their tick: in the server's buffer, or from the slowest peer.
    pub buffer_depth: u32,
    /// Inputs taken from the local player. On a server, ticks on which a slot was a client's to play.
    pub inputs: u64,
    /// Ticks for which a client's input reached the server too late, or for which a peer had to wait or guess.
    pub starved_inputs: u64,
    /// Times that the predicted world was rewound.
    pub rollbacks: u64,
    /// Ticks simulated again in those rollbacks.
    pub resimulated_ticks: u64,
    /// Rollbacks that moved things by at least 1 unit of length.
    pub corrections: u64,
    /// The sum of their distances, in whole units.
    pub total_correction: u64,
    /// The largest of their distances.
    pub largest_correction: Scalar,
    /// The last tick whose hash was found equal to the server's, or to that of every remaining peer.
    pub agreed_tick: u32,
    /// How many ticks were found equal.
    pub agreed_ticks: u64,
    /// [`Notice::Desync`](super::Notice::Desync)s given.
    pub desyncs: u64,
    /// Worlds that a server or a host sent, or a client or a peer took, to join, catch up or repair.
    pub snapshots: u64,
    /// Bytes of messages handed to the transport.
    pub bytes_sent: u64,
    /// Bytes of messages taken from the transport.
    pub bytes_received: u64,
    /// Confirmed events that got no cue, because their tick had more than [`MAX_EVENTS`](crate::simulation::MAX_EVENTS).
    pub dropped_cues: u64,
    /// Other notices that were lost, because machines joined and left again and again between two polls.
    pub dropped_notices: u64,
    /// Inputs with an order that were lost, because too many were already waiting for a tick.
    pub dropped_orders: u64,
    /// Messages that were not used.
    pub dropped: Dropped,
}

impl Stats {
    /// The share of incoming datagrams that were lost, in thousandths.
    pub fn loss_permille(&self) -> u32 {
        (self.messages_lost * 1000).checked_div(self.messages_received + self.messages_lost).unwrap_or(0) as u32
    }
}

/// Counts of dropped messages, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    /// Not a message, or not one that its sender may send.
    pub malformed: u64,
    /// About ticks that are long past.
    pub ancient: u64,
    /// About ticks that are too far ahead.
    pub far_future: u64,
    /// Beyond the sender's allowance of 500 messages a second, or a message for which there was no room yet.
    pub flood: u64,
    /// From a machine that is not in the match, or not yet, or no longer.
    pub stranger: u64,
    /// Of an earlier or a later match, or of another session at the same address.
    pub other_match: u64,
}

/// Why a message is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DropReason {
    Malformed,
    Ancient,
    FarFuture,
    Flood,
    Stranger,
    OtherMatch,
}

impl DropReason {
    /// Drops the message unless it is `valid`.
    pub(super) fn unless(self, valid: bool) -> Result<(), Self> {
        if valid { Ok(()) } else { Err(self) }
    }

    /// Drops a message that is about a tick more than `behind` ticks in the past or `ahead` in the future.
    pub(super) fn unless_near(ticks_from_now: i32, behind: i32, ahead: i32) -> Result<(), Self> {
        Self::Ancient.unless(ticks_from_now >= -behind)?;
        Self::FarFuture.unless(ticks_from_now <= ahead)
    }
}

impl Dropped {
    /// All of them.
    pub fn total(&self) -> u64 {
        self.malformed + self.ancient + self.far_future + self.flood + self.stranger + self.other_match
    }

    pub(super) fn count(&mut self, reason: DropReason) {
        *match reason {
            DropReason::Malformed => &mut self.malformed,
            DropReason::Ancient => &mut self.ancient,
            DropReason::FarFuture => &mut self.far_future,
            DropReason::Flood => &mut self.flood,
            DropReason::Stranger => &mut self.stranger,
            DropReason::OtherMatch => &mut self.other_match,
        } += 1;
    }
}
