//! The rooms that are open, and the latest that have ended.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use tokio::runtime::Handle;
use tokio::time::sleep;

use super::metrics::Metrics;
use super::room::{self, Room};
use super::spool::prepare_folder;
use super::{HostSettings, HostedGame, RoomEnding, RoomSettings, RoomState, RoomStatus};
use crate::transport::listener::Listener;
use crate::transport::warnings::Warnings;
use crate::transport::web_transport::IDLE_TIMEOUT;
use crate::transport::{Binding, Dialler, Link, lock};

const HEARTBEAT: Duration = Duration::from_millis(250);
/// The rooms' threads have been stuck for so long that their clients are giving up.
const STALL: Duration = Duration::from_secs(5);
/// How long a host that drains stays for a result that nobody has read, and then for its replay to be fetched.
const UNREAD_PATIENCE: Duration = Duration::from_secs(30);
const READ_PATIENCE: Duration = Duration::from_secs(5);

/// The rooms of a [`Host`](super::Host).
pub struct Rooms<G: HostedGame> {
    pub(super) game: G,
    pub(super) settings: HostSettings,
    pub(super) metrics: Metrics,
    pub(super) warnings: Warnings,
    listener: Listener,
    dialler: Dialler,
    runtime: Handle,
    is_draining: AtomicBool,
    heartbeat: Arc<Mutex<Instant>>,
    list: Mutex<List<G>>,
}

struct List<G: HostedGame> {
    open: BTreeMap<String, Arc<Room<G::Simulation>>>,
    /// The oldest first.
    ended: VecDeque<RoomStatus>,
    /// With those that are no longer kept.
    ever_ended: u64,
    /// By id, until when a host that drains stays for a result to be fetched.
    awaited: BTreeMap<String, Instant>,
}

/// Why a request about a room is refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RoomError {
    /// The settings or the slot make no sense.
    #[error("{0}")]
    Invalid(String),
    /// There is no such room, or it ended too long ago.
    #[error("there is no such room")]
    Unknown,
    /// The room's present state does not allow it.
    #[error("{0}")]
    NotNow(&'static str),
    /// As many rooms are open as may be.
    #[error("this host is full, with {0} rooms")]
    Full(usize),
    /// The host is about to stop.
    #[error("this host is draining, and takes no new room")]
    Draining,
    /// The system or the game failed.
    #[error(transparent)]
    Failed(#[from] io::Error),
}

impl<G: HostedGame> Rooms<G> {
    pub(super) async fn listen(game: G, binding: &Binding, settings: HostSettings) -> io::Result<Arc<Self>> {
        if let Some(folder) = &settings.replays {
            prepare_folder(folder).await?;
        }
        let (dialler, warnings, heartbeat) =
            (Dialler::default(), Warnings::default(), Arc::new(Mutex::new(Instant::now())));
        let listener = Listener::bind(binding, IDLE_TIMEOUT, &dialler, &warnings).await?.renewing(&warnings).await;
        while !dialler.is_online() {
            warnings.take().map_or(Ok(()), |warning| Err(io::Error::other(warning)))?;
            sleep(super::POLL_INTERVAL).await;
        }
        let beating = Arc::clone(&heartbeat);
        tokio::spawn(async move {
            loop {
                sleep(HEARTBEAT).await;
                *lock(&beating) = Instant::now();
            }
        });
        let list =
            Mutex::new(List { open: BTreeMap::new(), ended: VecDeque::new(), ever_ended: 0, awaited: BTreeMap::new() });
        let (metrics, runtime, is_draining) = (Metrics::new(), Handle::current(), AtomicBool::new(false));
        Ok(Arc::new(Self {
            game,
            settings,
            metrics,
            warnings,
            listener,
            dialler,
            runtime,
            is_draining,
            heartbeat,
            list,
        }))
    }

    /// Makes a room, whose link works at once.
    pub fn open(self: &Arc<Self>, settings: RoomSettings<G::Setup>) -> Result<RoomStatus, RoomError> {
        self.check_space(&lock(&self.list))?;
        let room =
            Arc::new(room::contain(|| Room::new(&self.game, settings, &self.settings)).map_err(io::Error::other)??);
        let (status, mut list) = (self.status_of(&room), lock(&self.list));
        self.check_space(&list)?;
        list.open.insert(status.id.clone(), Arc::clone(&room));
        let callers = self.listener.gate.open(room.key);
        self.runtime.spawn(room::run(Arc::clone(self), room, callers));
        Ok(status)
    }

    /// Those that are open, and then the latest that have ended, the oldest first.
    pub fn list(&self) -> Vec<RoomStatus> {
        let mut list = lock(&self.list);
        list.awaited.values_mut().for_each(note_read);
        list.open.values().map(|room| self.status_of(room)).chain(list.ended.iter().cloned()).collect()
    }

    /// One of the [`list`](Self::list).
    pub fn get(&self, id: &str) -> Result<RoomStatus, RoomError> {
        let mut list = lock(&self.list);
        list.awaited.get_mut(id).into_iter().for_each(note_read);
        let ended = || list.ended.iter().rfind(|room| room.id == id).cloned();
        list.open.get(id).map(|room| self.status_of(room)).or_else(ended).ok_or(RoomError::Unknown)
    }

    /// Stops a room's match. It has ended once its clients have the last tick, which takes up to 5 s.
    pub fn close(&self, id: &str) -> Result<RoomStatus, RoomError> {
        lock(&self.list).open.get(id).into_iter().for_each(|room| room.close(RoomEnding::Closed));
        self.get(id)
    }

    /// Keeps a slot for a ticket that it draws, or with `false` makes it anyone's again. The ticket is in the status.
    pub fn reserve(&self, id: &str, slot: usize, is_reserved: bool) -> Result<RoomStatus, RoomError> {
        let room = lock(&self.list).open.get(id).cloned();
        let Some(room) = room else { return self.get(id).and(Err(RoomError::NotNow("the room has ended"))) };
        room.reserve(slot, is_reserved)?;
        Ok(self.status_of(&room))
    }

    /// Takes no new room, and lets the matches that have started end. A room that still waits for players is closed if
    /// it is empty, and otherwise once it has waited as long as an empty one may.
    pub fn drain(&self) {
        // A room that is being opened is then either refused, or counted before the host finds itself drained.
        let _list = lock(&self.list);
        self.is_draining.store(true, Ordering::Relaxed);
    }

    /// Whether it has been told to [`drain`](Self::drain).
    pub fn is_draining(&self) -> bool {
        self.is_draining.load(Ordering::Relaxed)
    }

    /// Whether the rooms' threads have run within the last 5 s.
    pub fn is_healthy(&self) -> bool {
        lock(&self.heartbeat).elapsed() < STALL
    }

    /// How many rooms are open.
    pub fn count(&self) -> usize {
        lock(&self.list).open.len()
    }

    /// The metrics, as the text that Prometheus reads.
    pub fn metrics(&self) -> String {
        let open: Vec<_> = lock(&self.list).open.values().map(|room| room.status()).collect();
        self.metrics.encode(&open, self.listener.gate.refused(), self.link_expiry())
    }

    /// The oldest unread sentence for the log, for a program that does not call [`Host::run`](super::Host::run).
    pub fn take_warning(&self) -> Option<String> {
        self.warnings.take()
    }

    fn check_space(&self, list: &List<G>) -> Result<(), RoomError> {
        match list.open.len() {
            _ if self.is_draining() => Err(RoomError::Draining),
            open if open >= self.settings.max_rooms => Err(RoomError::Full(open)),
            _ => Ok(()),
        }
    }

    fn status_of(&self, room: &Room<G::Simulation>) -> RoomStatus {
        RoomStatus { link: Some(self.listener.link(room.key)), link_expiry: self.link_expiry(), ..room.status() }
    }

    fn link_expiry(&self) -> Option<u64> {
        Some(self.listener.link_expiry()?.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs())
    }

    /// It changes when the host renews its own certificate.
    pub(super) fn keyless_link(&self) -> Link {
        self.listener.link([0; 16])
    }

    pub(super) fn retire(&self, mut status: RoomStatus) {
        (status.state, status.spectators) = (RoomState::Ended, 0);
        status.seats.iter_mut().for_each(|seat| (seat.connected, seat.ticket) = (false, None));
        status.ending.into_iter().for_each(|ending| self.metrics.count_endings(ending, 1));
        let mut list = lock(&self.list);
        list.open.remove(&status.id);
        if list.ended.len() >= self.settings.results.max(self.settings.max_rooms) {
            list.ended.pop_front();
        }
        list.awaited.retain(|_, until| *until > Instant::now());
        list.awaited.extend((status.ticks > 0).then(|| (status.id.clone(), Instant::now() + UNREAD_PATIENCE)));
        list.ended.push_back(status);
        list.ever_ended += 1;
    }

    /// Those that have ended since `seen` had, which it brings up to date.
    pub(super) fn ended_since(&self, seen: &mut u64) -> Vec<RoomStatus> {
        let list = lock(&self.list);
        let new = list.ever_ended - std::mem::replace(seen, list.ever_ended);
        list.ended.iter().skip(list.ended.len().saturating_sub(new as usize)).cloned().collect()
    }

    pub(super) fn is_awaited(&self) -> bool {
        lock(&self.list).awaited.values().any(|&until| until > Instant::now())
    }

    pub(super) fn close_all(&self) {
        self.drain();
        lock(&self.list).open.values().for_each(|room| room.close(RoomEnding::Closed));
    }

    pub(super) async fn closed(&self) {
        while self.count() > 0 {
            sleep(super::POLL_INTERVAL).await;
        }
        self.dialler.close().await;
    }
}

fn note_read(until: &mut Instant) {
    *until = (*until).min(Instant::now() + READ_PATIENCE);
}
