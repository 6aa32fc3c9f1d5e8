//! Sending and reading the messages that hold a state, whole or in a [transfer](super::transfer).

use super::base::{Base, Written};
use super::loading::Loaded;
use super::notice::Notice;
use super::protocol::{longest_message, may_need_pieces};
use super::read_back::snapshot_ending;
use super::stats::DropReason;
use super::tag::Tag;
use super::tick::Tick;
use super::types::{SessionTypes, StateOf};
use super::wire::{Payload, Piece, PieceAck, Snapshot};
use crate::simulation::Simulation;

impl<G: SessionTypes> Base<'_, G> {
    /// A game whose snapshots always fit a message has none of the code for transfers.
    const HAS_TRANSFERS: bool = may_need_pieces::<G::Simulation>();

    /// Whether a message with a snapshot can go to the machine with this address and nonce now.
    pub(super) fn prepare_snapshot(&mut self, to: (u32, Tag), tick: Tick) -> bool {
        !Self::HAS_TRANSFERS || self.transfers.prepare(to, tick, &self.timeline, &self.clock)
    }

    /// Encodes a message with the snapshot of the tick that it names, or sends both in a transfer. A state that can go
    /// neither way is sent as no bytes, which costs only the receiver its session.
    pub(super) fn transmit_snapshot(
        &mut self,
        to: (u32, Tag),
        tag: Tag,
        payload: &Payload,
        buffer: &mut [u8],
    ) -> Option<Written> {
        let (tick, length) = (payload.snapshot()?.tick, self.encode(tag, payload, buffer)?);
        let room = buffer.len().min(longest_message::<G::Simulation>()).checked_sub(length)?;
        let room = &mut buffer[length..][..room.min(G::Simulation::MAX_SNAPSHOT_BYTES)];
        let whole = self.timeline.game().write_snapshot(self.timeline.state_at(tick)?, room).map(<[u8]>::len);
        let (message, now) = ((tick, &buffer[..length]), self.now());
        if whole.is_none() && Self::HAS_TRANSFERS && self.transfers.close(to, message, &self.timeline, now) {
            return None;
        }
        self.transfers.cancel(|other| other == to.0);
        Some(self.count_sent(to.0, payload, length + whole.unwrap_or(0)))
    }

    /// The next piece or acknowledgement that is due.
    pub(super) fn next_of_transfers(&mut self, buffer: &mut [u8]) -> Option<Written> {
        let encode = |to, tag, payload: &Payload| {
            let length = payload.encode(tag, buffer)?;
            self.stats.bytes_sent += length as u64;
            Some((to, payload.channel(length), length))
        };
        Self::HAS_TRANSFERS.then(|| self.transfers.send_next(self.clock.now(), self.nonce, encode))?
    }

    /// Says whether the piece is new.
    pub(super) fn on_piece(&mut self, from: u32, piece: Piece) -> Result<bool, DropReason> {
        DropReason::Malformed.unless(Self::HAS_TRANSFERS)?;
        self.transfers.on_piece(self.now(), from, piece)
    }

    pub(super) fn on_piece_ack(&mut self, from: u32, tag: Tag, ack: PieceAck) -> Result<(), DropReason> {
        DropReason::OtherMatch.unless(Self::HAS_TRANSFERS && tag == self.nonce)?;
        self.transfers.on_ack(self.now(), from, ack)
    }

    /// Works through the pieces that have arrived, until a transfer ends.
    pub(super) fn load(&mut self) -> Option<(u32, Loaded<impl AsRef<[u8]> + use<G>>)> {
        let mut has_evidence = false;
        let loaded =
            Self::HAS_TRANSFERS.then(|| self.transfers.load(self.clock.now(), &mut self.timeline, &mut has_evidence));
        has_evidence.then(|| self.notify(Notice::Evidence));
        loaded?
    }

    /// Decodes a state of this match.
    pub(super) fn restore(&mut self, snapshot: Snapshot) -> Result<StateOf<G>, DropReason> {
        let (simulation, players) = (self.timeline.game(), self.timeline.players());
        let state = snapshot.read(simulation, self.transfers.take_state(snapshot.tick));
        state.filter(|state| simulation.players(state) == players).ok_or(DropReason::Malformed)
    }

    /// For a snapshot that this machine needs to go on, and could not take under `rules` or its own.
    #[cold]
    #[inline(never)]
    pub(super) fn reject_snapshot(&mut self, snapshot: Snapshot, rules: Option<&G::Simulation>) -> DropReason {
        if let Some(ending) = snapshot_ending(rules.unwrap_or(self.timeline.game()), snapshot.bytes) {
            self.end(ending);
        }
        DropReason::Malformed
    }
}
