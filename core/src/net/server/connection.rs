//! Keeping one client supplied with the server's ticks.
//!
//! Each update repeats as many earlier ticks as its budget allows, which hides most loss. A client asks again for what
//! still goes missing, and one that has fallen behind the ring gets a snapshot. Nothing is queued for a client, so one
//! that stops acknowledging costs no more than any other.

use super::Server;
use crate::net::base::Base;
use crate::net::clock::{MILLISECOND, Micros, SECOND, Timer};
use crate::net::path::Path;
use crate::net::session::Transmit;
use crate::net::stats::DropReason;
use crate::net::tick::Tick;
use crate::net::timeline::{RING, RING_MARGIN};
use crate::net::types::SessionTypes;
use crate::net::wire::{Payload, Report, Snapshot, Update, Welcome, game_fingerprint, pack_ticks};
use crate::simulation::Simulation;

/// An update goes out for every second tick, and this often when there are none.
const TICKS_PER_UPDATE: i32 = 2;
const HEARTBEAT: Micros = 40 * MILLISECOND;
/// Earlier ticks that an update repeats, as far as `BYTES_PER_TICK` for each new one allows: 12 KB a second
/// at 120 ticks a second.
const REPEATED_TICKS: i32 = 6;
const BYTES_PER_TICK: usize = 100;
/// Missing ticks are sent again in at most this many runs of this length, at most this often.
const RESEND_RUNS: u8 = 8;
const RESEND_RUN_TICKS: u32 = 16;
const RESEND_INTERVAL: Micros = 50 * MILLISECOND;
/// A client that is further behind than this gets a snapshot.
const RECOVERABLE_TICKS: i32 = RING - RING_MARGIN;
/// The least time between two snapshots to one client.
const SNAPSHOT_INTERVAL: Micros = SECOND;

pub(super) struct Connection {
    pub(super) address: u32,
    pub(super) slot: Option<u8>,
    pub(super) path: Path,
    /// The client has every tick up to `received`, and has been sent every tick up to `sent`.
    received: Tick,
    sent: Tick,
    /// Bit `n` is the tick `received + 1 + n`, which is to be sent again.
    missing: u128,
    resend_runs: u8,
    /// A welcome or a snapshot that is waiting to be sent.
    pending: Option<Due>,
    reported_desync: Option<Tick>,
    update_timer: Timer,
    resend_timer: Timer,
    welcome_timer: Timer,
    snapshot_timer: Timer,
}

#[derive(Clone, Copy)]
enum Due {
    Welcome,
    State(Tick),
    /// The ticks from `last` back to the one after `after`, and then back to `floor` while they fit in `budget` bytes.
    Ticks {
        last: Tick,
        after: Tick,
        floor: Tick,
        budget: usize,
    },
}

impl Connection {
    pub(super) fn new(address: u32, slot: Option<u8>, tick: Tick, now: Micros) -> Self {
        let mut connection = Self {
            address,
            slot,
            path: Path::new(now),
            received: tick,
            sent: tick,
            missing: 0,
            resend_runs: 0,
            pending: None,
            reported_desync: None,
            update_timer: Timer::default(),
            resend_timer: Timer::default(),
            welcome_timer: Timer::default(),
            snapshot_timer: Timer::default(),
        };
        connection.queue_welcome(now);
        connection
    }

    pub(super) fn queue_welcome(&mut self, now: Micros) {
        self.path.heard(now);
        if self.welcome_timer.fire(now, SNAPSHOT_INTERVAL) {
            self.path.expect_restart();
            self.pending = Some(Due::Welcome);
        }
    }

    pub(super) fn on_acknowledgement(
        &mut self,
        base: &mut Base<'_, impl SessionTypes>,
        report: &Report,
    ) -> Result<(), DropReason> {
        let (now, newest) = (base.now(), base.timeline.last_confirmed());
        DropReason::FarFuture.unless(newest - report.received >= 0)?;
        if !self.path.observe(now, report.stamp) {
            return Ok(());
        }
        let behind = newest - report.received > RECOVERABLE_TICKS;
        self.received = report.received.max(newest - RECOVERABLE_TICKS);
        let existing = !u128::MAX.unbounded_shl((newest - self.received).cast_unsigned());
        self.missing = if behind { 0 } else { report.missing & existing };
        let resend_interval = RESEND_INTERVAL.max(self.path.round_trip().unwrap_or(0) / 3);
        if self.missing != 0 && self.resend_timer.fire(now, resend_interval) {
            self.resend_runs = RESEND_RUNS;
        }
        if (behind || report.desync.is_some())
            && self.pending.is_none()
            && self.snapshot_timer.fire(now, SNAPSHOT_INTERVAL)
        {
            self.pending = Some(Due::State(report.desync.filter(|_| !behind).map_or(newest, |(tick, _)| tick)));
            report.desync.inspect(|&(tick, theirs)| self.report_desync(base, tick, theirs));
        }
        Ok(())
    }

    fn report_desync(&mut self, base: &mut Base<'_, impl SessionTypes>, tick: Tick, theirs: u64) {
        let ours = base.timeline.hash_at(tick).filter(|&ours| ours != theirs);
        if let Some(ours) = ours.filter(|_| self.reported_desync.replace(tick) != Some(tick)) {
            base.timeline.keep_evidence(tick);
            base.report_desync(tick, self.address, ours, theirs);
        }
    }

    fn due(&mut self, now: Micros, newest: Tick) -> Option<Due> {
        self.pending.take().or_else(|| self.due_update(now, newest)).or_else(|| self.due_resend())
    }

    fn due_update(&mut self, now: Micros, newest: Tick) -> Option<Due> {
        let new_ticks = newest - self.sent;
        self.update_timer.fire_or(new_ticks >= TICKS_PER_UPDATE, now, HEARTBEAT).then(|| {
            let after = core::mem::replace(&mut self.sent, newest);
            let budget = BYTES_PER_TICK * new_ticks.clamp(TICKS_PER_UPDATE, RING) as usize;
            Due::Ticks { last: newest, after, floor: self.received.max(after - REPEATED_TICKS), budget }
        })
    }

    fn due_resend(&mut self) -> Option<Due> {
        if self.resend_runs == 0 || self.missing == 0 {
            self.resend_runs = 0;
            return None;
        }
        self.resend_runs -= 1;
        let skipped = self.missing.trailing_zeros();
        let length = (self.missing >> skipped).trailing_ones().min(RESEND_RUN_TICKS);
        self.missing &= u128::MAX.unbounded_shl(skipped + length);
        let after = self.received + skipped.cast_signed();
        Some(Due::Ticks { last: after + length.cast_signed(), after, floor: after, budget: 0 })
    }
}

impl<G: SessionTypes> Server<'_, G> {
    pub(super) fn next_message<'b>(&mut self, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        if let Some((to, refusal)) = self.refusals.pop_front() {
            return self.base.transmit(to, &Payload::Refused(refusal), buffer);
        }
        let (now, newest) = (self.base.now(), self.base.timeline.last_confirmed());
        let mut connections = self.connections.iter_mut().enumerate().filter(|_| self.base.ending().is_none());
        let (index, due) = connections.find_map(|(index, connection)| Some((index, connection.due(now, newest)?)))?;
        let timeline = &self.base.timeline;
        match due {
            Due::Welcome => self.send_welcome(index, buffer),
            Due::State(tick) => {
                let snapshot = Snapshot::at(if timeline.state_at(tick).is_some() { tick } else { newest });
                self.base.stats.snapshots += 1;
                self.base.transmit(self.connections[index].address, &Payload::State(snapshot), buffer)
            }
            Due::Ticks { last, after, floor, budget } => {
                let ticks = pack_ticks(floor.through(last).rev().map_while(|tick| {
                    let record = timeline.record(tick)?;
                    Some((
                        record.hash?,
                        &record.inputs[..timeline.players()],
                        if tick > after { usize::MAX } else { budget },
                    ))
                }));
                self.send_update(index, last, &ticks, buffer)
            }
        }
    }

    fn send_welcome<'b>(&mut self, index: usize, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        let (simulation, rules) = (self.base.timeline.game(), &mut [0; _]);
        let welcome = Welcome {
            slot: self.connections[index].slot,
            throttle: self.settings.throttle,
            decay: self.settings.input_decay,
            game: game_fingerprint(simulation),
            rules: simulation.write_rules(rules),
            snapshot: Snapshot::at(self.base.timeline.last_confirmed()),
        };
        self.base.stats.snapshots += 1;
        self.base.transmit(self.connections[index].address, &Payload::Welcome(welcome), buffer)
    }

    fn send_update<'b>(
        &mut self,
        index: usize,
        last: Tick,
        ticks: &[u8],
        buffer: &'b mut [u8],
    ) -> Option<Transmit<'b>> {
        let newest = self.base.timeline.last_confirmed();
        let feedback =
            self.buffer_of(&self.connections[index]).map(|buffer| buffer.feedback(newest)).unwrap_or_default();
        let (status, connection) = (self.status, &mut self.connections[index]);
        let update = Update { stamp: connection.path.stamp(self.base.now()), status, newest, feedback, last, ticks };
        self.base.transmit(connection.address, &Payload::Update(update), buffer)
    }
}
