//! Encrypted sockets for [`net`](crate::net): WebTransport over QUIC, which browsers speak too, and with the `relay`
//! feature iroh, for machines behind routers.
//!
//! A [`Transport`] keeps its sockets on a thread of its own, so a game needs no async code. Make and drop it outside
//! any async runtime.
//!
//! ```
//! use lockball::net::{Client, ClientSettings, Server, ServerSettings, Session};
//! use lockball::transport::{Transport, random_secret};
//! use lockball::{Game, Roster};
//!
//! let game = Game::standard();
//! let (mut listening, link) = Transport::listen("127.0.0.1:0".parse()?)?;
//! let start = game.kickoff(Roster::teams_of(1), 7);
//! let mut server = Server::new(game.clone(), start, ServerSettings::new(link.key()), &mut [])?;
//!
//! let mut connected = Transport::connect(&link)?;
//! let mut client = Client::new(game, ClientSettings::player(link.key(), random_secret()?));
//! while client.stats().agreed_ticks < 30 {
//!     listening.run_frame(&mut server, |_, _| {});
//!     connected.run_frame(&mut client, |_, notice| println!("{notice:?}"));
//!     assert_eq!(client.ending(), None);
//!     std::thread::sleep(std::time::Duration::from_millis(4));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod binding;
mod certificate;
pub(crate) mod clients;
mod connection;
mod connections;
mod dial;
pub(crate) mod gate;
mod link;
pub(crate) mod listener;
mod peers;
#[cfg_attr(not(feature = "relay"), path = "relay/absent.rs")]
mod relay;
pub(crate) mod warnings;
pub(crate) mod web_transport;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant, SystemTime};

use tokio::runtime::Runtime;
use tokio::task::JoinSet;

pub use self::binding::Binding;
pub use self::connection::Path;
pub use self::link::{Link, LinkError, random_secret};
use self::listener::Listener;
use self::peers::Mesh;
pub use self::peers::{Applicant, Lobby, Role, Seating};
use self::warnings::Warnings;
#[doc(hidden)] // For the load test, whose hundreds of clients share one thread.
pub use self::{connections::Connections, dial::Dialler};
use crate::net::{Channel, EventOf, Notice, Session, SessionTypes};

/// One machine's connections. Dropping it sends what its streams still hold, which can take a second.
pub struct Transport {
    connections: Connections,
    dialler: Dialler,
    listener: Option<Listener>,
    /// A server's.
    key: Option<[u8; 16]>,
    warnings: Warnings,
    /// A peer's.
    mesh: Weak<Mesh>,
    started: Instant,
    /// What makes new connections. It stops before the present ones are closed.
    connecting: JoinSet<()>,
    runtime: Runtime,
}

impl Transport {
    /// As [`listen_on`](Self::listen_on) a UDP port. Port 0 picks a free one.
    pub fn listen(address: SocketAddr) -> io::Result<(Self, Link)> {
        Self::listen_on(&Binding::port(address))
    }

    /// Listens for the clients of a [`Server`](crate::net::Server), under a new key. It does not wait for a relay.
    ///
    /// A certificate of its own is renewed every 12 days, and a link outlasts one renewal. So a server that runs for
    /// longer hands out the present [`link`](Self::link).
    pub fn listen_on(binding: &Binding) -> io::Result<(Self, Link)> {
        let (mut transport, key) = (Self::new()?, random_secret()?);
        let listener = transport.bind(binding, web_transport::IDLE_TIMEOUT)?;
        let listener = transport.runtime.block_on(listener.renewing(&transport.warnings));
        transport.spawn(clients::admit_clients(listener.gate.open(key), transport.connections.clone()));
        let link = listener.link(key);
        (transport.listener, transport.key) = (Some(listener), Some(key));
        Ok((transport, link))
    }

    /// Listens on the same port at another of this machine's addresses, under the same link. A browser tries only the
    /// first address of a name, so a server whose name has both IPv4 and IPv6 must listen on both.
    pub fn also_listen(&mut self, ip: IpAddr) -> io::Result<()> {
        let listener = self.listener.as_ref().ok_or_else(|| io::Error::other("this transport does not listen"))?;
        self.runtime.block_on(listener.add_socket(ip))
    }

    /// Connects a [`Client`](crate::net::Client) to its server. A connection that breaks later is made again.
    pub fn connect(link: &Link) -> io::Result<Self> {
        let transport = Self::new()?;
        transport.runtime.block_on(transport.dialler.connect(link, &transport.connections))?;
        Ok(transport)
    }

    /// Runs one frame: delivers what has arrived, hands each notice to `on_notice`, and sends. It never blocks.
    pub fn run_frame<S: Session<G> + ?Sized, G: SessionTypes>(
        &mut self,
        session: &mut S,
        on_notice: impl FnMut(&mut S, Notice<EventOf<G>>),
    ) {
        self.connections.run_frame(self.started.elapsed(), session, on_notice);
    }

    /// Ends the session at once, sends its goodbyes and closes the connections, as a program does when it quits.
    pub fn leave<S: Session<G> + ?Sized, G: SessionTypes>(mut self, session: &mut S) {
        session.leave_now();
        self.run_frame(session, |_, _| {});
    }

    /// Takes the messages that have arrived, each with its sender's address.
    pub fn receive(&mut self) -> Vec<(u32, Vec<u8>)> {
        self.connections.receive()
    }

    /// Sends one message. If there is no connection to that address just now, it is lost.
    pub fn send(&mut self, to: u32, channel: Channel, bytes: &[u8]) {
        self.connections.send(to, channel, bytes);
    }

    /// For each address that is connected, whether its packets travel directly or through the relay just now.
    pub fn paths(&self) -> Vec<(u32, Path)> {
        self.connections.paths()
    }

    /// Whether its relay has answered, so that others can reach it. Without a relay that is always so.
    pub fn is_online(&self) -> bool {
        self.dialler.is_online()
    }

    /// A server's present link, which changes when it renews its own certificate.
    pub fn link(&self) -> Option<Link> {
        Some(self.listener.as_ref()?.link(self.key?))
    }

    /// When a server's present link stops working, unless its certificate's files are renewed. One through a relay
    /// never does.
    pub fn link_expiry(&self) -> Option<SystemTime> {
        self.key.and(self.listener.as_ref())?.link_expiry()
    }

    /// Between peers, the latest link to the one with this address, if it has come. While that peer runs, its link lets
    /// in latecomers and peers that have restarted. The one that opened the lobby has its own as [`Lobby::open`] gave it.
    pub fn link_to(&self, address: u32) -> Option<Link> {
        self.mesh.upgrade()?.link_to(address as usize)
    }

    /// Why the latest attempt to connect in the background failed, if one has. To a session that is only silence.
    pub fn take_dial_error(&mut self) -> Option<io::Error> {
        self.connections.dial_error().take()
    }

    /// The oldest unread sentence on what keeps machines apart: a relay that does not answer, two peers that cannot reach
    /// each other, or a certificate that cannot be read or will soon expire. Show it to the user or put it in the log.
    pub fn take_warning(&self) -> Option<String> {
        self.warnings.take()
    }

    /// Connections turned away for a wrong key, for a flood or for lack of room.
    pub fn refused_connections(&self) -> u64 {
        self.listener.as_ref().map_or(0, |listener| listener.gate.refused())
    }

    fn new() -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        Ok(Self {
            connections: Connections::default(),
            dialler: Dialler::default(),
            listener: None,
            key: None,
            warnings: Warnings::default(),
            mesh: Weak::new(),
            started: Instant::now(),
            connecting: JoinSet::new(),
            runtime,
        })
    }

    fn bind(&self, binding: &Binding, idle_timeout: Duration) -> io::Result<Listener> {
        self.runtime.block_on(Listener::bind(binding, idle_timeout, &self.dialler, &self.warnings))
    }

    fn spawn(&mut self, task: impl Future<Output = ()> + Send + 'static) {
        self.connecting.spawn_on(task, self.runtime.handle());
    }
}

impl Drop for Transport {
    fn drop(&mut self) {
        self.runtime.block_on(async {
            self.connecting.shutdown().await;
            self.connections.close().await;
            self.dialler.close().await;
        });
    }
}

/// What these locks guard is sound even after a panic, which must cost no more than its own session.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for what must happen. The limit only turns a hang into a failure.
#[cfg(test)]
pub(crate) fn until<T>(mut happened: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(outcome) = happened() {
            return outcome;
        }
        assert!(began.elapsed() < Duration::from_secs(60), "it does not happen");
        std::thread::sleep(Duration::from_millis(5));
    }
}
