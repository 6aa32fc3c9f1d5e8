//! A room's match: a frame for each tick, what is counted of it, and the reasons for which it ends.

use std::time::{Duration, Instant};

use tokio::time::sleep_until;

use super::room::{Room, contain, has_player};
use super::spool::Spool;
use super::{HostedGame, RoomEnding, RoomState, Rooms};
use crate::Simulation;
use crate::net::{Ending, Notice, Server, Session, Stats};
use crate::replay::{ReplayWriter, Tracker};
use crate::transport::{Connections, lock};

/// A game with slow ticks still answers its clients this often.
const LONGEST_FRAME: Duration = Duration::from_millis(10);
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

/// Plays until the session has ended, or says why the game failed.
pub(super) async fn play<G: HostedGame>(
    rooms: &Rooms<G>,
    room: &Room<G::Simulation>,
    connections: &Connections,
    file: Option<Spool>,
) -> Result<(), String> {
    let start_recording = || {
        let server = lock(&room.server);
        let timeline = server.timeline();
        let started = rooms.game.recorder(file?, timeline.game(), timeline.confirmed_tick(), timeline.confirmed());
        started.inspect_err(|cause| room.lose_replay(&rooms.warnings, cause)).ok()
    };
    let (recorder, now, reported) = (contain(start_recording)?, Instant::now(), Stats::default());
    let mut running = Running {
        rooms,
        room,
        connections,
        recorder,
        opened: now,
        framed_at: now,
        occupied_at: now,
        reported_at: now,
        reported,
    };
    let played = loop {
        match contain(|| running.run_frame()) {
            Ok(Some(next)) => sleep_until(next.into()).await,
            ended => break ended.map(drop),
        }
    };
    // Each of these is tried even if the one before has panicked.
    played.and(contain(|| running.say_goodbye())).and(contain(|| running.finish_replay()))?;
    contain(|| running.sum_up())?
}

struct Running<'a, G: HostedGame, T> {
    rooms: &'a Rooms<G>,
    room: &'a Room<G::Simulation>,
    connections: &'a Connections,
    recorder: Option<ReplayWriter<G::Simulation, Spool, T>>,
    opened: Instant,
    framed_at: Instant,
    /// When someone was last in it.
    occupied_at: Instant,
    reported_at: Instant,
    /// What the metrics have counted of it.
    reported: Stats,
}

impl<G: HostedGame, T: Tracker<G::Simulation>> Running<'_, G, T> {
    /// Gives the time of the next frame, or `None` once the session has ended.
    fn run_frame(&mut self) -> Option<Instant> {
        let (now, mut server) = (Instant::now(), lock(&self.room.server));
        if self.room.closing.get().is_some() {
            server.leave();
        }
        let (mut ticks, mut has_news) = (0, false);
        self.connections.run_frame(now - self.opened, &mut **server, |server, notice| {
            ticks += u64::from(matches!(notice, Notice::Confirmed { .. }));
            has_news |= matches!(notice, Notice::Joined { .. } | Notice::Left { .. } | Notice::Ended(_));
            if let Some(Err(cause)) = self.recorder.as_mut().map(|file| file.handle_notice(server.timeline(), notice)) {
                self.recorder = None;
                self.room.lose_replay(&self.rooms.warnings, &cause);
            }
        });
        let tick = Duration::from_secs(1) / server.timeline().game().tick_rate();
        let gap = now - std::mem::replace(&mut self.framed_at, now);
        self.count_ticks(ticks, gap.div_duration_f64(tick) as u64);
        if has_news || now - self.reported_at >= REPORT_INTERVAL {
            self.report(&server, now);
        }
        self.check_use(&server, now);
        // The clock is a whole tick ahead only when the match is over.
        let until_tick = Some(tick.mul_f64(1.0 - server.tick_fraction().to_f64())).filter(|span| !span.is_zero());
        server.ending().is_none().then_some(now + until_tick.unwrap_or(tick).min(LONGEST_FRAME))
    }

    /// Of the ticks of one frame, all but the last were due more than a tick's time before it. After a long
    /// stall the session skips some of those that were `due`, and they count as late too.
    fn count_ticks(&self, ticks: u64, due: u64) {
        if ticks > 0 {
            let late = if ticks > 1 { ticks.max(due) - 1 } else { 0 };
            let mut status = lock(&self.room.status);
            (status.state, status.ticks, status.late_ticks) =
                (RoomState::Playing, status.ticks + ticks, status.late_ticks + late);
            self.rooms.metrics.count_ticks(ticks, late);
        }
    }

    fn report(&mut self, server: &Server<'_, G::Simulation>, now: Instant) {
        let (stats, mut status) = (server.stats(), lock(&self.room.status));
        for (slot, seat) in status.seats.iter_mut().enumerate() {
            seat.connected = has_player(server, slot);
            seat.absence = server.timeline().absence(slot);
            server.timeline().name(slot).clone_into(&mut seat.name);
        }
        status.spectators = server.clients().filter(|(_, slot)| slot.is_none()).count();
        self.connections.note_members(|address| server.clients().any(|(own, _)| own == address));
        status.desyncs = stats.desyncs;
        self.rooms.metrics.count_session(&std::mem::replace(&mut self.reported, stats), &stats);
        if now - self.reported_at >= REPORT_INTERVAL {
            self.reported_at = now;
            let clients = server.clients().filter_map(|(address, _)| server.client_stats(address));
            clients.for_each(|client| self.rooms.metrics.observe_round_trip(client.round_trip));
        }
    }

    fn check_use(&mut self, server: &Server<'_, G::Simulation>, now: Instant) {
        let is_waiting = lock(&self.room.status).state == RoomState::Waiting;
        // A spectator would wait for ever for a match that nobody comes to play.
        let is_occupied = server.clients().any(|(_, slot)| slot.is_some() || !is_waiting);
        let patience = self.rooms.settings.empty_timeout;
        if is_occupied {
            self.occupied_at = now;
        } else if now - self.occupied_at >= patience {
            self.room.close(RoomEnding::Empty);
        }
        if self.rooms.is_draining() && is_waiting && (!is_occupied || now - self.opened >= patience) {
            self.room.close(RoomEnding::Closed);
        }
    }

    /// After a panic this tells the clients, without another tick.
    fn say_goodbye(&self) {
        let mut server = lock(&self.room.server);
        server.leave_now();
        self.connections.run_frame(self.opened.elapsed(), &mut **server, |_, _| {});
    }

    fn finish_replay(&mut self) {
        if let Some(Err(cause)) = self.recorder.take().map(ReplayWriter::finish) {
            self.room.lose_replay(&self.rooms.warnings, &cause);
        }
    }

    fn sum_up(&self) -> Result<(), String> {
        let server = lock(&self.room.server);
        let result = serde_json::value::to_raw_value(&self.rooms.game.result(server.timeline().confirmed()));
        let mut status = lock(&self.room.status);
        if status.ticks > 0 {
            status.result = Some(result.map_err(|cause| format!("its result is not JSON: {cause}"))?);
            status.hash = Some(format!("{:016x}", server.timeline().confirmed_hash()));
        }
        (status.ending, status.forfeit) = match server.ending() {
            Some(Ending::Finished | Ending::Alone) => (Some(RoomEnding::Finished), None),
            Some(Ending::Forfeited { slot }) => (Some(RoomEnding::Forfeited), Some(slot)),
            Some(Ending::Stopped) | None => {
                (Some(self.room.closing.get().copied().unwrap_or(RoomEnding::Closed)), None)
            }
            Some(other) => return Err(other.to_string()),
        };
        Ok(())
    }
}
