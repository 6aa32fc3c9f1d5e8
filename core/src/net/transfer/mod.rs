//! Snapshots that are too long for one message.
//!
//! A *transfer* is a stream of records, sent once in numbered pieces: a snapshot, each tick that is confirmed while it
//! travels, and last the message that would have held the state. The receiver steps a state of its own through those
//! ticks, so the message finds it up to date however long all that took. Until then it is no part of the match, and
//! nobody waits for it.

mod download;
mod record;
mod upload;
mod window;

use alloc::vec::Vec;

use self::download::{Download, Step};
use self::upload::Upload;
use super::clock::{Clock, Micros};
use super::loading::{Loaded, Loading};
use super::protocol::LONGEST_WHOLE_SNAPSHOT;
use super::stats::DropReason;
use super::tag::Tag;
use super::tick::Tick;
use super::timeline::Timeline;
use super::types::SessionTypes;
use super::wire::{Payload, Piece, PieceAck, game_fingerprint};
use crate::simulation::{Simulation, snapshot};

/// At most one to each machine, and one from each.
pub(super) struct Transfers<S: Simulation> {
    uploads: Vec<Upload>,
    downloads: Vec<Download<S>>,
    /// Of the latest upload.
    serial: u16,
}

impl<S: Simulation> Transfers<S> {
    pub(super) fn new() -> Self {
        Self { uploads: Vec::new(), downloads: Vec::new(), serial: 0 }
    }

    pub(super) fn is_uploading(&self, to: u32) -> bool {
        self.uploads.iter().any(|upload| upload.to == to)
    }

    /// Whether that machine is being sent the ticks in a transfer.
    pub(super) fn is_following(&self, to: u32) -> bool {
        self.uploads.iter().any(|upload| upload.to == to && upload.is_open)
    }

    pub(super) fn cancel(&mut self, is_meant: impl Fn(u32) -> bool) {
        self.uploads.retain(|upload| !is_meant(upload.to));
    }

    /// Of the download that was heard of last, since its sender may have taken over from another.
    pub(super) fn loading(&self, now: Micros) -> Option<Loading> {
        self.downloads.iter().max_by_key(|download| download.heard_at)?.loading(now)
    }

    /// The state that a transfer has brought for its message.
    pub(super) fn take_state(&mut self, tick: Tick) -> Option<S::State> {
        self.downloads.iter_mut().find_map(|download| download.take_state(tick))
    }

    /// Adds the tick that was just confirmed to the uploads that are open.
    pub(super) fn follow(&mut self, timeline: &Timeline<'_, impl SessionTypes<Simulation = S>>) {
        self.uploads.iter_mut().filter(|upload| upload.is_open).for_each(|upload| upload.add_tick(timeline));
    }

    /// Whether a message with a snapshot can go to the machine with this address and nonce now. A long one is first sent
    /// ahead, from `tick` if that and the ticks since are still kept, until the machine has caught up.
    pub(super) fn prepare(
        &mut self,
        (to, nonce): (u32, Tag),
        tick: Tick,
        timeline: &Timeline<'_, impl SessionTypes<Simulation = S>>,
        clock: &Clock,
    ) -> bool {
        if let Some(upload) = self.uploads.iter_mut().find(|upload| upload.to == to && upload.nonce == nonce) {
            upload.wanted_at = clock.now();
            return upload.is_open && upload.has_caught_up(clock);
        }
        let (state, confirmed) = (timeline.state_at(tick), timeline.last_confirmed());
        let room = &mut [0; LONGEST_WHOLE_SNAPSHOT];
        if timeline.game().write_snapshot(state.unwrap_or(timeline.confirmed()), room).is_some() {
            return true;
        }
        let is_kept =
            state.is_some() && timeline.schedule.has_all_after(tick) && confirmed - tick < timeline.greatest_lag();
        let first = if is_kept { tick } else { confirmed };
        let Some(mut upload) = self.begin((to, nonce), first, timeline, clock.now()) else { return true };
        first.through(confirmed).for_each(|_| upload.add_tick(timeline));
        self.uploads.push(upload);
        false
    }

    /// Sends a message that is about the state of `tick` as the end of a transfer, unless no snapshot can be written.
    pub(super) fn close(
        &mut self,
        (to, nonce): (u32, Tag),
        (tick, message): (Tick, &[u8]),
        timeline: &Timeline<'_, impl SessionTypes<Simulation = S>>,
        now: Micros,
    ) -> bool {
        let is_ahead =
            |upload: &mut Upload| (upload.to, upload.nonce, upload.tick) == (to, nonce, tick) && upload.is_open;
        let ahead = self.uploads.extract_if(.., is_ahead).next();
        let Some(mut upload) = ahead.or_else(|| self.begin((to, nonce), tick, timeline, now)) else { return false };
        upload.close(message);
        self.uploads.push(upload);
        true
    }

    fn begin(
        &mut self,
        (to, nonce): (u32, Tag),
        tick: Tick,
        timeline: &Timeline<'_, impl SessionTypes<Simulation = S>>,
        now: Micros,
    ) -> Option<Upload> {
        self.cancel(|other| other == to);
        let (simulation, rules) = (timeline.game(), &mut [0; _]);
        let snapshot = snapshot(simulation, timeline.state_at(tick)?)?;
        let terms = postcard::to_allocvec(&(tick, game_fingerprint(simulation), simulation.write_rules(rules))).ok()?;
        self.serial = self.serial.wrapping_add(1);
        Some(Upload::new(to, nonce, self.serial, tick, [&terms, &snapshot], now))
    }

    /// Hands `send` the next acknowledgement or piece that is due, with its receiver's address and nonce.
    pub(super) fn send_next<T>(
        &mut self,
        now: Micros,
        nonce: Tag,
        send: impl FnOnce(u32, Tag, &Payload) -> Option<T>,
    ) -> Option<T> {
        self.uploads.retain(|upload| upload.is_alive(now));
        self.downloads.retain(|download| download.is_alive(now));
        if let Some((to, tag, ack)) = self.downloads.iter_mut().find_map(|download| download.due(now)) {
            return send(to, tag, &Payload::PieceAck(ack));
        }
        let ((number, bytes), upload) = self.uploads.iter_mut().find_map(|upload| Some((upload.due(now)?, upload)))?;
        let piece = Piece { nonce, serial: upload.serial, number, total: upload.total, bytes: &bytes };
        send(upload.to, upload.nonce, &Payload::Piece(piece))
    }

    /// The last one can come again when its upload has gone.
    pub(super) fn on_ack(&mut self, now: Micros, from: u32, ack: PieceAck) -> Result<(), DropReason> {
        let upload = self.uploads.iter_mut().find(|upload| (upload.to, upload.serial) == (from, ack.serial));
        upload.map_or(Ok(()), |upload| upload.on_ack(now, ack))
    }

    /// Says whether the piece is new.
    pub(super) fn on_piece(&mut self, now: Micros, from: u32, piece: Piece) -> Result<bool, DropReason> {
        self.downloads.retain(|download| download.from != from || !download.is_replaced_by(&piece));
        let index = self.downloads.iter().position(|download| download.from == from).unwrap_or_else(|| {
            self.downloads.push(Download::new(from, &piece, now));
            self.downloads.len() - 1
        });
        self.downloads[index].on_piece(now, piece)
    }

    /// Works through what has arrived, until a transfer ends. One that repairs a client begins with the state of
    /// its desync, which sets `has_evidence`.
    pub(super) fn load(
        &mut self,
        now: Micros,
        timeline: &mut Timeline<'_, impl SessionTypes<Simulation = S>>,
        has_evidence: &mut bool,
    ) -> Option<(u32, Loaded<Vec<u8>>)> {
        for download in &mut self.downloads {
            while let Some(step) = download.step(now, timeline.game()) {
                match (step, download.state()) {
                    (Step::Loaded(loaded), _) => return Some((download.from, loaded)),
                    (Step::Snapshot, Some((tick, state))) => *has_evidence |= timeline.offer_evidence(tick, state),
                    _ => {}
                }
            }
        }
        None
    }
}
