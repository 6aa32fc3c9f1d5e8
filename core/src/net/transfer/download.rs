//! The receiving end of a transfer.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::record::{LONGEST_BACKLOG, MESSAGE_RECORD, PATIENCE, RECORD_HEADER, SNAPSHOT_RECORD, TICK_RECORD};
use super::window::MOST_PIECES;
use crate::net::clock::{MILLISECOND, Micros, SECOND, Timer};
use crate::net::loading::{Loaded, Loading};
use crate::net::notice::{Ending, Refusal};
use crate::net::read_back::snapshot_ending;
use crate::net::receipt::{Number, Receipt};
use crate::net::stats::DropReason;
use crate::net::tag::Tag;
use crate::net::tick::Tick;
use crate::net::wire::{Piece, PieceAck, game_fingerprint};
use crate::simulation::{ForEach, Simulation, TimedCommand};

/// Ticks are stepped this many times as fast as they were played, and at most a second of them in one frame.
const CATCH_UP_SPEED: Micros = 8;
/// An acknowledgement goes out in each frame that has brought a piece, and otherwise this often.
const HEARTBEAT: Micros = 50 * MILLISECOND;
/// The last acknowledgement is repeated for this long.
const LINGER: Micros = 300 * MILLISECOND;
/// After this much silence its sender has probably given it up, so the game is no longer shown it.
const LONGEST_PAUSE: Micros = 5 * SECOND;

pub(super) struct Download<S: Simulation> {
    pub(super) from: u32,
    /// The sender's.
    nonce: Tag,
    serial: u16,
    /// The pieces up to this one are in `records`. `early` has a place for each that follows.
    count: Number,
    early: VecDeque<Option<Vec<u8>>>,
    records: VecDeque<u8>,
    progress: Loading,
    /// The simulation under the sender's rules, if it has any.
    rules: Option<S>,
    state: Option<(Tick, S::State)>,
    /// It has given its message, or has failed. It stays a while, to acknowledge repeats.
    is_over: bool,
    next_step_at: Micros,
    pub(super) heard_at: Micros,
    owes_ack: bool,
    ack_timer: Timer,
}

/// What a record was.
pub(super) enum Step {
    Snapshot,
    Tick,
    Loaded(Loaded<Vec<u8>>),
}

impl<S: Simulation> Download<S> {
    pub(super) fn new(from: u32, piece: &Piece, now: Micros) -> Self {
        Self {
            from,
            nonce: piece.nonce,
            serial: piece.serial,
            count: Number::default(),
            early: VecDeque::new(),
            records: VecDeque::new(),
            progress: Loading { received: 0, total: 0 },
            rules: None,
            state: None,
            is_over: false,
            next_step_at: now,
            heard_at: now,
            owes_ack: false,
            ack_timer: Timer::default(),
        }
    }

    pub(super) fn is_replaced_by(&self, piece: &Piece) -> bool {
        piece.nonce != self.nonce || piece.serial.wrapping_sub(self.serial).cast_signed() > 0
    }

    pub(super) fn is_alive(&self, now: Micros) -> bool {
        now - self.heard_at < PATIENCE
    }

    pub(super) fn loading(&self, now: Micros) -> Option<Loading> {
        (!self.is_over && now - self.heard_at < LONGEST_PAUSE).then_some(self.progress)
    }

    pub(super) fn state(&self) -> Option<(Tick, &S::State)> {
        self.state.as_ref().map(|(tick, state)| (*tick, state))
    }

    pub(super) fn take_state(&mut self, tick: Tick) -> Option<S::State> {
        self.state.take_if(|(own, _)| self.is_over && *own == tick).map(|(_, state)| state)
    }

    /// Says whether the piece is new.
    pub(super) fn on_piece(&mut self, now: Micros, piece: Piece) -> Result<bool, DropReason> {
        DropReason::OtherMatch.unless(piece.serial == self.serial)?;
        DropReason::FarFuture.unless(piece.number - self.count <= MOST_PIECES as i32)?;
        DropReason::Flood.unless(self.records.len() < S::MAX_SNAPSHOT_BYTES.saturating_add(LONGEST_BACKLOG))?;
        (self.heard_at, self.owes_ack) = (now, true);
        let Ok(index) = usize::try_from(piece.number - (self.count + 1)) else { return Ok(false) };
        DropReason::Malformed.unless(index < MOST_PIECES && !self.is_over)?;
        self.early.resize_with(self.early.len().max(index + 1), || None); // Valgrind misreads `resize`.
        if self.early[index].replace(piece.bytes.to_vec()).is_some() {
            return Ok(false);
        }
        self.progress.received += piece.bytes.len() as u64;
        self.progress.total = self.progress.total.max(piece.total).max(self.progress.received);
        while let Some(bytes) = self.early.pop_front_if(|bytes| bytes.is_some()).flatten() {
            self.records.extend(bytes);
            self.count = self.count + 1;
        }
        Ok(true)
    }

    pub(super) fn due(&mut self, now: Micros) -> Option<(u32, Tag, PieceAck)> {
        let news = core::mem::take(&mut self.owes_ack);
        ((!self.is_over || now - self.heard_at < LINGER) && self.ack_timer.fire_or(news, now, HEARTBEAT)).then(|| {
            let early = (1..).zip(&self.early).filter(|(_, bytes)| bytes.is_some());
            let receipt = Receipt::new(self.count, early.map(|(index, _)| self.count + index));
            let reached = self.state.as_ref().map(|&(tick, _)| tick);
            (self.from, self.nonce, PieceAck { serial: self.serial, receipt, reached })
        })
    }

    /// Reads the next record, if all of it is here and it is not too soon.
    pub(super) fn step(&mut self, now: Micros, own: &S) -> Option<Step> {
        if self.is_over {
            self.state = None;
            return None;
        }
        let header: [u8; RECORD_HEADER] = core::array::from_fn(|index| self.records.get(index).copied().unwrap_or(0));
        let [kind, length @ ..] = header;
        let end = (u32::from_le_bytes(length) as usize).saturating_add(RECORD_HEADER);
        if self.records.len() < end || kind == TICK_RECORD && now < self.next_step_at {
            return None;
        }
        let record: Vec<u8> = self.records.drain(..end).skip(RECORD_HEADER).collect();
        let step = match (kind, self.state.is_some()) {
            (SNAPSHOT_RECORD, false) => self.read_snapshot(&record, own),
            (TICK_RECORD, true) => self.run_tick(now, &record, own),
            (MESSAGE_RECORD, true) => Some(Step::Loaded(Loaded::Message(record))),
            _ => None,
        };
        if matches!(step, None | Some(Step::Loaded(_))) {
            (self.is_over, self.records) = (true, VecDeque::new());
        }
        step
    }

    fn read_snapshot(&mut self, record: &[u8], own: &S) -> Option<Step> {
        let ((tick, game, rules), bytes): ((Tick, u64, &[u8]), _) = postcard::take_from_bytes(record).ok()?;
        self.rules = own.with_rules(rules);
        let simulation = self.rules.as_ref().unwrap_or(own);
        if game_fingerprint(simulation) != game {
            return Some(Step::Loaded(Loaded::Failed(Ending::Refused(Refusal::Setup))));
        }
        let Some(state) = simulation.read_snapshot(bytes) else {
            return Some(Step::Loaded(Loaded::Failed(snapshot_ending(simulation, bytes)?)));
        };
        self.state = (simulation.players(&state) <= S::MAX_PLAYERS).then_some((tick, state));
        self.state.is_some().then_some(Step::Snapshot)
    }

    fn run_tick(&mut self, now: Micros, mut record: &[u8], own: &S) -> Option<Step> {
        let (simulation, (tick, state)) = (self.rules.as_ref().unwrap_or(own), self.state.as_mut()?);
        let take_input = |_| {
            let input;
            (input, record) = postcard::take_from_bytes(record).ok()?;
            Some(input)
        };
        let inputs: Vec<S::Input> = (0..simulation.players(state)).map(take_input).collect::<Option<_>>()?;
        for TimedCommand { sender, command, .. } in postcard::from_bytes::<Vec<_>>(record).ok()? {
            simulation.apply_command(state, sender, &command);
        }
        simulation.step(state, &inputs, &mut ForEach(drop));
        *tick = *tick + 1;
        let earliest = now.saturating_sub(SECOND / CATCH_UP_SPEED);
        let interval = SECOND / (CATCH_UP_SPEED * Micros::from(simulation.tick_rate()));
        self.next_step_at = self.next_step_at.max(earliest) + interval;
        Some(Step::Tick)
    }
}
