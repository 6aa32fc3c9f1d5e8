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

mod dial;
mod door;
mod line;
mod link;
mod lobby;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::runtime::Runtime;

use self::door::Door;
use self::line::{INBOX, Lines};
pub use self::link::{Link, LinkError};
pub use self::lobby::{Lobby, Role, Seating};
use crate::net::{Channel, MAX_MESSAGE, Notice, SERVER, Session};

/// How long a dropped transport waits for its last messages to be acknowledged.
const FAREWELL: Duration = Duration::from_secs(1);
/// Time for the sockets' thread to tell the others that the connections are closed.
const LAST_WORD: Duration = Duration::from_millis(10);

/// 128 bits from the system's random generator, for a key or a ticket.
pub fn random_secret() -> io::Result<[u8; 16]> {
    let mut secret = [0; 16];
    getrandom::fill(&mut secret)?;
    Ok(secret)
}

/// One machine's connections. Dropping it sends what its streams still hold, which can take a second.
pub struct Transport {
    lines: Lines,
    door: Option<Arc<Door>>,
    started: Instant,
    runtime: Runtime,
}

impl Transport {
    /// Listens for the clients of a [`Server`](crate::net::Server), with a new certificate and key. Port 0 picks a
    /// free one. The certificate is good for 14 days, which is the most that browsers allow.
    pub fn listen(address: SocketAddr) -> io::Result<(Self, Link)> {
        let (transport, door) = Self::bind(address)?;
        transport.open(&door);
        Ok((transport, door.link.clone()))
    }

    /// Connects a [`Client`](crate::net::Client) to its server. A connection that breaks later is made again.
    pub fn connect(link: &Link) -> io::Result<Self> {
        let transport = Self::new()?;
        let first = transport.lines.attach(SERVER, transport.runtime.block_on(dial::dial(link))?);
        let later = dial::keep_dialling(link.clone(), SERVER, transport.lines.clone());
        transport.runtime.spawn(async {
            first.await;
            later.await;
        });
        Ok(transport)
    }

    /// Runs one frame: delivers what has arrived, hands each notice to `on_notice`, and sends. It never blocks.
    pub fn run_frame<S: Session + ?Sized>(&mut self, session: &mut S, mut on_notice: impl FnMut(&mut S, Notice)) {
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

    /// Takes the messages that have arrived, each with its sender's address.
    pub fn receive(&mut self) -> Vec<(u32, Vec<u8>)> {
        let (mut lines, mut arrived) = (self.lines.lock(), Vec::new());
        for (&from, line) in lines.iter_mut() {
            arrived.extend(std::iter::from_fn(|| Some((from, line.inbox.try_recv().ok()?))).take(INBOX));
        }
        lines.retain(|_, line| !line.is_spent());
        arrived
    }

    /// Sends one message. If there is no connection to that address just now, it is lost.
    pub fn send(&mut self, to: u32, channel: Channel, bytes: &[u8]) {
        if let Some(line) = self.lines.lock().get(&to) {
            line.send(channel, bytes);
        }
    }

    /// Connections turned away for a wrong key or for lack of room.
    pub fn refused_connections(&self) -> u64 {
        self.door.as_ref().map_or(0, |door| door.guests().refused)
    }

    fn new() -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        Ok(Self { lines: Lines::default(), door: None, started: Instant::now(), runtime })
    }

    fn bind(address: SocketAddr) -> io::Result<(Self, Arc<Door>)> {
        let mut transport = Self::new()?;
        let door = transport.runtime.block_on(async { Door::bind(address) })?;
        transport.door = Some(Arc::clone(&door));
        Ok((transport, door))
    }

    fn open(&self, door: &Arc<Door>) {
        self.runtime.spawn(Arc::clone(door).open(self.lines.clone()));
    }
}

impl Drop for Transport {
    fn drop(&mut self) {
        // Without its line, a connection finishes its streams and closes.
        let lines = std::mem::take(&mut *self.lines.lock());
        let connections: Vec<_> = lines.into_values().map(|line| line.connection).collect();
        self.runtime.block_on(async {
            let closed = async {
                for connection in &connections {
                    connection.closed().await;
                }
            };
            tokio::time::timeout(FAREWELL, closed).await.ok();
            tokio::time::sleep(LAST_WORD).await;
        });
    }
}
