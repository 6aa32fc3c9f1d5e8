//! Encrypted sockets for [`net`](crate::net): WebTransport over QUIC, which browsers speak too.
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

mod connection;
mod dial;
mod link;
mod listener;
mod peers;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use tokio::runtime::Runtime;
use tokio::task::JoinSet;

use self::connection::{Connections, IDLE_TIMEOUT, INBOX};
pub use self::link::{Link, LinkError, random_secret};
use self::listener::{Callers, Listener};
use self::peers::Mesh;
pub use self::peers::{Applicant, Lobby, Role, Seating};
use crate::net::{Channel, EventOf, MAX_MESSAGE, Notice, SERVER, Session, SessionTypes};

/// How long a dropped transport waits for its last messages to be acknowledged.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// Time for the sockets' thread to tell the others that the connections are closed.
const CLOSE_GRACE: Duration = Duration::from_millis(10);

/// One machine's connections. Dropping it sends what its streams still hold, which can take a second.
pub struct Transport {
    connections: Connections,
    listener: Option<Arc<Listener>>,
    /// A peer's.
    mesh: Weak<Mesh>,
    started: Instant,
    /// What makes new connections. It stops before the present ones are closed.
    connecting: JoinSet<()>,
    runtime: Runtime,
}

impl Transport {
    /// Listens for the clients of a [`Server`](crate::net::Server), with a new certificate and key. Port 0 picks a
    /// free one. The certificate is good from a day ago until 13 days from now, which is as long as browsers allow.
    pub fn listen(address: SocketAddr) -> io::Result<(Self, Link)> {
        let mut transport = Self::new()?;
        let (link, callers) = transport.bind(address, random_secret()?, IDLE_TIMEOUT)?;
        transport.spawn(listener::admit_clients(callers, transport.connections.clone()));
        Ok((transport, link))
    }

    /// Listens on the same port at another of this machine's addresses, under the same link. A browser tries only the
    /// first address of a name, so a server whose name has both IPv4 and IPv6 must listen on both.
    pub fn also_listen(&mut self, ip: IpAddr) -> io::Result<()> {
        let listener = self.listener.clone().ok_or_else(|| io::Error::other("this transport does not listen"))?;
        let (address, _inside) = ((ip, listener.link.port).into(), self.runtime.enter());
        listener.add_socket(address)
    }

    /// Connects a [`Client`](crate::net::Client) to its server. A connection that breaks later is made again.
    pub fn connect(link: &Link) -> io::Result<Self> {
        let transport = Self::new()?;
        let connection = transport.runtime.block_on(dial::dial(link, dial::ANSWER_TIMEOUT))?;
        let first = transport.connections.attach(SERVER, connection);
        let later = dial::keep_dialling(link.clone(), SERVER, transport.connections.clone());
        transport.runtime.spawn(async {
            first.await;
            later.await;
        });
        Ok(transport)
    }

    /// Runs one frame: delivers what has arrived, hands each notice to `on_notice`, and sends. It never blocks.
    pub fn run_frame<S: Session<G> + ?Sized, G: SessionTypes>(
        &mut self,
        session: &mut S,
        mut on_notice: impl FnMut(&mut S, Notice<EventOf<G>>),
    ) {
        let (now, mut buffer) = (self.started.elapsed(), [0; MAX_MESSAGE]);
        for (from, bytes) in self.receive() {
            session.handle_message(now, from, &bytes);
        }
        while let Some(notice) = session.poll(now) {
            on_notice(session, notice);
        }
        while let Some(message) = session.poll_transmit(now, &mut buffer) {
            self.send(message.to, message.channel, message.bytes);
        }
    }

    /// Ends the session at once, sends its goodbyes and closes the connections, as a program does when it quits.
    pub fn leave<S: Session<G> + ?Sized, G: SessionTypes>(mut self, session: &mut S) {
        session.leave_now();
        self.run_frame(session, |_, _| {});
    }

    /// Takes the messages that have arrived, each with its sender's address.
    pub fn receive(&mut self) -> Vec<(u32, Vec<u8>)> {
        let (mut connections, mut arrived) = (self.connections.lock(), Vec::new());
        for (&from, handle) in connections.iter_mut() {
            arrived.extend(std::iter::from_fn(|| Some((from, handle.inbox.try_recv().ok()?))).take(INBOX));
        }
        connections.retain(|_, handle| !handle.is_drained());
        arrived
    }

    /// Sends one message. If there is no connection to that address just now, it is lost.
    pub fn send(&mut self, to: u32, channel: Channel, bytes: &[u8]) {
        if let Some(handle) = self.connections.lock().get(&to) {
            handle.send(channel, bytes);
        }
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

    /// Connections turned away for a wrong key or for lack of room.
    pub fn refused_connections(&self) -> u64 {
        self.listener.as_ref().map_or(0, |listener| listener.refused.load(Ordering::Relaxed))
    }

    fn new() -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        Ok(Self {
            connections: Connections::default(),
            listener: None,
            mesh: Weak::new(),
            started: Instant::now(),
            connecting: JoinSet::new(),
            runtime,
        })
    }

    fn bind(&mut self, address: SocketAddr, key: [u8; 16], idle_timeout: Duration) -> io::Result<(Link, Callers)> {
        let (listener, callers) = self.runtime.block_on(async { Listener::bind(address, key, idle_timeout) })?;
        Ok((self.listener.insert(listener).link.clone(), callers))
    }

    fn spawn(&mut self, task: impl Future<Output = ()> + Send + 'static) {
        self.connecting.spawn_on(task, self.runtime.handle());
    }
}

impl Drop for Transport {
    fn drop(&mut self) {
        self.runtime.block_on(self.connecting.shutdown());
        // Without its handle, a connection finishes its streams and closes.
        let connections = std::mem::take(&mut *self.connections.lock());
        let closing: Vec<_> = connections.into_values().map(|handle| handle.connection).collect();
        self.runtime.block_on(async {
            let closed = async {
                for connection in &closing {
                    connection.closed().await;
                }
            };
            tokio::time::timeout(CLOSE_TIMEOUT, closed).await.ok();
            tokio::time::sleep(CLOSE_GRACE).await;
        });
    }
}
