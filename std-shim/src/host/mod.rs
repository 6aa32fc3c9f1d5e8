//! Many matches on one UDP port, for any [`Simulation`], with an HTTP interface for a matchmaker.
//!
//! Each *room* is one match on a [`Server`](crate::net::Server), with its own key, link, rules and replay. A [`Host`]
//! runs them on threads of its own, so make and drop it outside any async runtime.
//!
//! ```
//! use lockball::host::{Host, HostSettings, HostedGame, RoomSettings};
//! use lockball::transport::Binding;
//! use lockball::{Game, Roster, World};
//!
//! struct Duels;
//!
//! impl HostedGame for Duels {
//!     type Simulation = Game<'static>;
//!     type Setup = u64;
//!
//!     fn start(&self, seed: u64) -> Result<(Game<'static>, World), String> {
//!         Ok((Game::standard(), Game::standard().kickoff(Roster::teams_of(1), seed)))
//!     }
//!
//!     fn result(&self, world: &World) -> impl serde::Serialize {
//!         world.score()
//!     }
//! }
//!
//! let host = Host::listen(Duels, &Binding::port("127.0.0.1:0".parse()?), HostSettings::new())?;
//! let room = host.rooms().open(RoomSettings::new(7).wait_for(2))?;
//! println!("both players join {}", room.link.unwrap());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agones;
mod frames;
mod game;
mod http;
mod metrics;
mod room;
mod rooms;
mod settings;
mod spool;
mod status;
#[cfg(test)]
mod tests;

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::sleep;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use tokio::runtime::{Builder, Runtime};

pub use self::agones::Agones;
pub use self::game::HostedGame;
pub use self::rooms::{RoomError, Rooms};
pub use self::settings::{HostSettings, RoomSettings};
pub use self::status::{RoomEnding, RoomState, RoomStatus, Seat};
#[cfg(doc)]
use crate::Simulation;
use crate::transport::Binding;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Events that wait for a listener that is stuck, as on a full pipe. Later ones are lost.
const EVENT_BACKLOG: usize = 4096;
const LAST_EVENTS_TIMEOUT: Duration = Duration::from_secs(5);
/// What a main thread has, since a game's state passes through it.
const STACK_BYTES: usize = 8 << 20;

/// The sockets and threads of many rooms. Dropping it stops their matches, and finishes their replays.
pub struct Host<G: HostedGame> {
    rooms: Arc<Rooms<G>>,
    /// Requests have a thread of their own, so that none makes a tick late.
    interface: Option<Runtime>,
    runtime: Runtime,
}

/// What [`Host::run`] has to tell.
#[derive(Debug)]
#[non_exhaustive]
pub enum HostEvent {
    /// From now on a signal ends the host in good order.
    Ready,
    /// A room's match is over, and its replay is closed.
    Ended(Box<RoomStatus>),
    /// It takes no new room.
    Draining,
    /// It has renewed its own certificate. Links that were made before the last renewal no longer work.
    Renewed,
    /// A sentence for the log.
    Warning(String),
}

impl<G: HostedGame> Host<G> {
    /// Listens for the clients of every room. At a relay, it waits until that answers.
    pub fn listen(game: G, binding: &Binding, settings: HostSettings) -> io::Result<Self> {
        let threads = settings.threads.map_or_else(std::thread::available_parallelism, Ok)?.get();
        let runtime = runtime("rooms", threads)?;
        let rooms = runtime.block_on(Rooms::listen(game, binding, settings))?;
        Ok(Self { rooms, interface: None, runtime })
    }

    /// Opens, lists and closes rooms, from any thread.
    pub fn rooms(&self) -> &Arc<Rooms<G>> {
        &self.rooms
    }

    /// Lets a matchmaker do the same over HTTP, and gives the address. Each request must bear `token`, which has at
    /// least 16 characters. There is no TLS, so keep the address on loopback or a private network.
    pub fn serve_http(&mut self, address: SocketAddr, token: &str) -> io::Result<SocketAddr> {
        let runtime = runtime("http", 1)?;
        let address = runtime.block_on(http::listen(Arc::clone(&self.rooms), address, token))?;
        self.interface = Some(runtime);
        Ok(address)
    }

    /// Blocks until the host has [drained](Rooms::drain). SIGTERM or Ctrl-C starts that, and a second one stops the
    /// matches too. With `agones` it also reports to the fleet. `on_event` has a thread of its own, and so may block.
    pub fn run(self, agones: Option<Agones>, on_event: impl FnMut(HostEvent) + Send + 'static) -> io::Result<()> {
        let (signalled, (events, waiting), (done, all_told)) =
            (catch_signals()?, mpsc::sync_channel(EVENT_BACKLOG), mpsc::channel());
        std::thread::Builder::new().name("events".into()).spawn(move || {
            waiting.into_iter().for_each(on_event);
            done.send(())
        })?;
        self.watch(&signalled, agones, move |event| drop(events.try_send(event)));
        all_told.recv_timeout(LAST_EVENTS_TIMEOUT).ok();
        Ok(())
    }

    fn watch(&self, signalled: &AtomicBool, mut agones: Option<Agones>, on_event: impl Fn(HostEvent)) {
        let (rooms, mut signals, mut reported) = (&self.rooms, 0, 0);
        let (mut link, mut was_draining) = (rooms.keyless_link(), false);
        on_event(HostEvent::Ready);
        loop {
            signals += u32::from(signalled.swap(false, Ordering::Relaxed));
            match signals {
                0 => {}
                1 => rooms.drain(),
                _ => rooms.close_all(),
            }
            agones.iter_mut().for_each(|agones| agones.report(rooms));
            let is_draining = rooms.is_draining();
            let is_drained = is_draining && rooms.count() == 0;
            if is_draining && !std::mem::replace(&mut was_draining, true) {
                on_event(HostEvent::Draining);
            }
            if std::mem::replace(&mut link, rooms.keyless_link()) != link {
                on_event(HostEvent::Renewed);
            }
            rooms.ended_since(&mut reported).into_iter().for_each(|room| on_event(HostEvent::Ended(room.into())));
            std::iter::from_fn(|| rooms.take_warning()).for_each(|warning| on_event(HostEvent::Warning(warning)));
            let is_awaited = self.interface.is_some() && signals < 2 && rooms.is_awaited();
            if is_drained && !is_awaited {
                if let Some(Err(warning)) = agones.map(Agones::shut_down) {
                    on_event(HostEvent::Warning(warning));
                }
                return;
            }
            sleep(POLL_INTERVAL);
        }
    }
}

impl<G: HostedGame> Drop for Host<G> {
    fn drop(&mut self) {
        self.rooms.close_all();
        self.runtime.block_on(self.rooms.closed());
    }
}

fn runtime(name: &str, threads: usize) -> io::Result<Runtime> {
    let mut builder = Builder::new_multi_thread();
    builder.worker_threads(threads).thread_name(name).thread_stack_size(STACK_BYTES).enable_all().build()
}

fn catch_signals() -> io::Result<Arc<AtomicBool>> {
    let signalled = Arc::<AtomicBool>::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&signalled))?;
    }
    // Neither a terminal that closes nor a limit on a replay's size is a reason to drop every match.
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGXFSZ] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    Ok(signalled)
}
