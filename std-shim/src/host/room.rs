//! One room: a server that runs a frame for each tick, its replay, and the reasons for which it ends.

use std::fs::{self, File};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use tokio::time::sleep_until;

use super::{HostSettings, HostedGame, RoomEnding, RoomError, RoomSettings, RoomState, RoomStatus, Rooms};
use crate::Simulation;
use crate::net::{Ending, Notice, Server, ServerSettings, Session, Stats};
use crate::replay::{ReplayWriter, Tracker};
use crate::transport::clients::admit_clients;
use crate::transport::gate::Callers;
use crate::transport::{Connections, lock, random_secret};

/// A game with slow ticks still answers its clients this often.
const LONGEST_FRAME: Duration = Duration::from_millis(10);
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

/// What a room's task shares with the matchmaker.
pub(super) struct Room<S: Simulation + 'static> {
    pub(super) key: [u8; 16],
    /// Locked before the status, if both are.
    server: Mutex<Box<Server<'static, S>>>,
    status: Mutex<RoomStatus>,
    /// The first reason for which it was told to end.
    closing: OnceLock<RoomEnding>,
}

impl<S: Simulation + 'static> Room<S> {
    pub(super) fn new<G: HostedGame<Simulation = S>>(
        game: &G,
        room: RoomSettings<G::Setup>,
        host: &HostSettings,
    ) -> Result<Self, RoomError> {
        let (simulation, start) = game.start(room.game).map_err(RoomError::Invalid)?;
        let (key, id, slots) = (random_secret()?, hex::encode(&random_secret()?[..8]), simulation.players(&start));
        let settings = game.settings(ServerSettings::new(key)).wait_for(room.wait_for).rematches(false).matches(0);
        let server = Server::with_simulation(simulation, start, settings, &mut []);
        let mut server = Box::new(server.map_err(|error| RoomError::Invalid(error.to_string()))?);
        server.own_history(host.history);
        let made =
            Self { key, server: server.into(), status: RoomStatus::new(id, slots).into(), closing: OnceLock::new() };
        room.reserve.into_iter().try_for_each(|slot| made.reserve(slot, true))?;
        Ok(made)
    }

    pub(super) fn status(&self) -> RoomStatus {
        lock(&self.status).clone()
    }

    pub(super) fn close(&self, why: RoomEnding) {
        self.closing.get_or_init(|| why);
    }

    pub(super) fn reserve(&self, slot: usize, is_reserved: bool) -> Result<(), RoomError> {
        let (mut server, mut status) = (lock(&self.server), lock(&self.status));
        let slots = status.seats.len();
        let seat = status.seats.get_mut(slot);
        let seat =
            seat.ok_or_else(|| RoomError::Invalid(format!("there is no slot {slot}: the {slots} slots count from 0")))?;
        if seat.ticket.is_some() != is_reserved {
            let ticket = is_reserved.then(random_secret).transpose()?;
            server.reserve(slot, ticket).map_err(|_| RoomError::NotNow("someone is playing in that slot"))?;
            seat.ticket = ticket.map(hex::encode);
        }
        Ok(())
    }
}

/// Runs the game's own code. If that panics, where panics unwind, it gives the message.
pub(super) fn contain<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        format!("the game panicked: {}", message.unwrap_or("it gave no message"))
    })
}

/// Fails now if replays could not be written, and not after each match.
pub(super) fn prepare_folder(folder: &Path) -> io::Result<()> {
    let trial = folder.join(hex::encode(random_secret()?));
    let prepared = fs::create_dir_all(folder)
        .and_then(|()| File::create_new(&trial).map(drop))
        .and_then(|()| fs::remove_file(trial));
    prepared.map_err(|cause| io::Error::new(cause.kind(), format!("cannot record in {}: {cause}", folder.display())))
}

/// A room's whole life, from its first frame to its result.
pub(super) async fn run<G: HostedGame>(rooms: Arc<Rooms<G>>, room: Arc<Room<G::Simulation>>, callers: Callers) {
    let path = rooms.settings.replays.as_ref().map(|folder| folder.join(room.status().id + ".lockball"));
    let (connections, now) = (Connections::crowded(), Instant::now());
    let mut running = Running {
        rooms: &rooms,
        room: &room,
        connections: &connections,
        recorder: None,
        opened: now,
        occupied_at: now,
        reported_at: now,
        reported: Stats::default(),
    };
    let mut failure = None;
    if let Some(path) = &path {
        let start = || {
            let server = lock(&room.server);
            let timeline = server.timeline();
            rooms.game.recorder(
                File::create_new(path)?,
                timeline.game(),
                timeline.confirmed_tick(),
                timeline.confirmed(),
            )
        };
        match contain(start) {
            Ok(started) => running.recorder = started.inspect_err(|cause| running.lose_replay(cause)).ok(),
            Err(panic) => failure = Some(panic),
        }
    }
    let admitting = tokio::spawn(admit_clients(callers, connections.clone()));
    while failure.is_none() {
        match contain(|| running.run_frame()) {
            Ok(Some(next)) => sleep_until(next.into()).await,
            Ok(None) => break,
            Err(panic) => failure = Some(panic),
        }
    }
    admitting.abort();
    // Each of these is tried even if the one before has panicked.
    let failure = failure.or(contain(|| running.say_goodbye()).err()).or(contain(|| running.finish_replay()).err());
    let failure = failure.or_else(|| contain(|| running.sum_up()).flatten().err());
    let mut status = room.status();
    if let Some(failure) = failure {
        rooms.warnings.push(format!("room {} has failed: {failure}", status.id));
        (status.ending, status.error) = (Some(RoomEnding::Failed), Some(failure));
    }
    match path {
        Some(path) if status.ticks == 0 => drop(fs::remove_file(path)),
        path => status.replay = path.filter(|path| path.is_file()),
    }
    connections.close().await;
    rooms.retire(status);
}

struct Running<'a, G: HostedGame, T> {
    rooms: &'a Rooms<G>,
    room: &'a Room<G::Simulation>,
    connections: &'a Connections,
    recorder: Option<ReplayWriter<G::Simulation, File, T>>,
    opened: Instant,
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
                self.lose_replay(&cause);
            }
        });
        self.count_ticks(ticks);
        if has_news || now - self.reported_at >= REPORT_INTERVAL {
            self.report(&server, now);
        }
        self.check_use(server.clients().next().is_some(), now);
        let tick = Duration::from_secs(1) / server.timeline().game().tick_rate();
        // The clock is a whole tick ahead only when the match is over.
        let until_tick = Some(tick.mul_f64(1.0 - server.tick_fraction().to_f64())).filter(|span| !span.is_zero());
        server.ending().is_none().then_some(now + until_tick.unwrap_or(tick).min(LONGEST_FRAME))
    }

    /// Of the ticks of one frame, all but the last were due more than a tick's time before it.
    fn count_ticks(&self, ticks: u64) {
        if let Some(late) = ticks.checked_sub(1) {
            let mut status = lock(&self.room.status);
            (status.state, status.ticks, status.late_ticks) =
                (RoomState::Playing, status.ticks + ticks, status.late_ticks + late);
            self.rooms.metrics.count_ticks(ticks, late);
        }
    }

    fn report(&mut self, server: &Server<'_, G::Simulation>, now: Instant) {
        let (stats, mut status) = (server.stats(), lock(&self.room.status));
        for (slot, seat) in status.seats.iter_mut().enumerate() {
            seat.connected = server.clients().any(|(_, own)| own == Some(slot as u8));
            seat.absence = server.timeline().absence(slot);
            server.timeline().name(slot).clone_into(&mut seat.name);
        }
        status.spectators = server.clients().filter(|(_, slot)| slot.is_none()).count();
        status.desyncs = stats.desyncs;
        self.rooms.metrics.count_session(&std::mem::replace(&mut self.reported, stats), &stats);
        if now - self.reported_at >= REPORT_INTERVAL {
            self.reported_at = now;
            let clients = server.clients().filter_map(|(address, _)| server.client_stats(address));
            clients.for_each(|client| self.rooms.metrics.observe_round_trip(client.round_trip));
        }
    }

    fn check_use(&mut self, is_occupied: bool, now: Instant) {
        let patience = self.rooms.settings.empty_timeout;
        if is_occupied {
            self.occupied_at = now;
        } else if now - self.occupied_at >= patience {
            self.room.close(RoomEnding::Empty);
        }
        let is_waiting = || lock(&self.room.status).state == RoomState::Waiting;
        if self.rooms.is_draining() && is_waiting() && (!is_occupied || now - self.opened >= patience) {
            self.room.close(RoomEnding::Closed);
        }
    }

    /// A full disk ends the recording, but not the match.
    fn lose_replay(&self, cause: &io::Error) {
        let mut status = lock(&self.room.status);
        self.rooms.warnings.push(format!("room {} is not recorded in full: {cause}", status.id));
        status.error = Some(format!("it is not recorded in full: {cause}"));
    }

    /// After a panic this tells the clients, without another tick.
    fn say_goodbye(&self) {
        let mut server = lock(&self.room.server);
        server.leave_now();
        self.connections.run_frame(self.opened.elapsed(), &mut **server, |_, _| {});
    }

    fn finish_replay(&mut self) {
        if let Some(Err(cause)) = self.recorder.take().map(ReplayWriter::finish) {
            self.lose_replay(&cause);
        }
    }

    fn sum_up(&self) -> Result<(), String> {
        let server = lock(&self.room.server);
        let result = serde_json::value::to_raw_value(&self.rooms.game.result(server.timeline().confirmed()));
        let mut status = lock(&self.room.status);
        status.result = Some(result.map_err(|cause| format!("its result is not JSON: {cause}"))?);
        status.hash = Some(format!("{:016x}", server.timeline().confirmed_hash()));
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
