//! A session's connections by address, between the game's frames and the sockets' thread.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use wtransport::quinn::{ConnectionStats, UdpStats};

use super::connection::{Connection, Path, STREAM_TIMEOUT, STREAMS, read_stream};
use super::lock;
use crate::net::{Channel, EventOf, MAX_MESSAGE, Notice, Session, SessionTypes};

/// Messages held for a session that is not reading. Each connection has its own, so a flood crowds out nobody else.
const INBOX: usize = 256;
/// Stream messages that wait for a machine that is not acknowledging. Sessions ask again for what does not come.
const OUTBOX: usize = 128;
/// These come the usual way even when it is crowded. The next is an input, which is repeated, and not a hello.
const FIRST_DATAGRAMS: u64 = 8;
/// Time for the other side to read our last stream before the connection goes.
const LINGER: Duration = Duration::from_millis(100);
/// How long closing waits for the last messages to be acknowledged.
pub(super) const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct ConnectionHandle {
    pub(super) connection: Connection,
    inbox: mpsc::Receiver<Vec<u8>>,
    outbox: mpsc::Sender<Vec<u8>>,
    /// Whether the session has not let it in, as far as is known.
    is_stranger: bool,
}

/// Its copies are the same connections.
#[derive(Clone, Default)]
pub struct Connections {
    handles: Arc<Mutex<BTreeMap<u32, ConnectionHandle>>>,
    dial_error: Arc<Mutex<Option<io::Error>>>,
    is_crowded: bool,
}

impl Connections {
    /// For a thread with hundreds. Frames take each connection's datagrams straight from QUIC, since passing them through
    /// wtransport's task and ours is a third of a host's work. wtransport keeps one, so that one is lost.
    pub fn crowded() -> Self {
        Self { is_crowded: true, ..Self::default() }
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, BTreeMap<u32, ConnectionHandle>> {
        lock(&self.handles)
    }

    pub(super) fn dial_error(&self) -> MutexGuard<'_, Option<io::Error>> {
        lock(&self.dial_error)
    }

    /// Puts a connection at `address`. The future carries its messages until it fails or its handle is dropped.
    pub(super) fn attach(&self, address: u32, connection: Connection) -> impl Future<Output = ()> + use<> {
        let ((arrived, inbox), (outbox, leaving)) = (mpsc::channel(INBOX), mpsc::channel(OUTBOX));
        self.lock().insert(
            address,
            ConnectionHandle { connection: connection.clone(), inbox, outbox, is_stranger: self.is_crowded },
        );
        let is_crowded = self.is_crowded;
        async move {
            tokio::select! {
                _ = async { tokio::join!(read_datagrams(&connection, &arrived, is_crowded), read_streams(&connection, &arrived)) } => {}
                () = write_streams(&connection, leaving) => {}
            }
            connection.close();
        }
    }

    /// As [`Transport::run_frame`](super::Transport::run_frame).
    pub fn run_frame<S: Session<G> + ?Sized, G: SessionTypes>(
        &self,
        now: Duration,
        session: &mut S,
        mut on_notice: impl FnMut(&mut S, Notice<EventOf<G>>),
    ) {
        let mut buffer = [0; MAX_MESSAGE];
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

    pub(super) fn receive(&self) -> Vec<(u32, Vec<u8>)> {
        let mut arrived = Vec::new();
        self.lock().retain(|&from, ConnectionHandle { connection, inbox, .. }| {
            if self.is_crowded {
                arrived.extend(std::iter::from_fn(|| Some((from, connection.take_datagram()?))).take(INBOX));
            }
            arrived.extend(std::iter::from_fn(|| Some((from, inbox.try_recv().ok()?))).take(INBOX));
            !(inbox.is_closed() && inbox.is_empty())
        });
        arrived
    }

    /// Neither channel reports failure: to a session, a broken connection is a silent one.
    pub(super) fn send(&self, to: u32, channel: Channel, bytes: &[u8]) {
        match (self.lock().get(&to), channel) {
            (Some(handle), Channel::Datagram) => handle.connection.send_datagram(bytes),
            (Some(handle), Channel::Stream) => drop(handle.outbox.try_send(bytes.to_vec())),
            (None, _) => {}
        }
    }

    /// What they have received and sent over IPv4, with its headers and UDP's.
    pub fn wire_bytes(&self) -> [u64; 2] {
        let stats: Vec<_> = self
            .lock()
            .values()
            .filter_map(|handle| Some(handle.connection.web_transport()?.quic_connection().stats()))
            .collect();
        let sum = |pick: fn(&ConnectionStats) -> UdpStats| {
            stats.iter().map(pick).map(|udp| udp.bytes + 28 * udp.datagrams).sum()
        };
        [sum(|stats| stats.udp_rx), sum(|stats| stats.udp_tx)]
    }

    /// Says whom the session has let in. A host's room does, and so the others count as strangers.
    #[cfg(feature = "host")]
    pub(crate) fn note_members(&self, is_member: impl Fn(u32) -> bool) {
        self.lock().iter_mut().for_each(|(&address, handle)| handle.is_stranger = !is_member(address));
    }

    /// Drops the oldest stranger, if there is one, so that those who only connect keep nobody out.
    pub(super) fn evict_stranger(&self) -> bool {
        self.lock().extract_if(.., |_, handle| handle.is_stranger).next().is_some()
    }

    pub(super) fn paths(&self) -> Vec<(u32, Path)> {
        self.lock().iter().filter_map(|(&address, handle)| Some((address, handle.connection.path()?))).collect()
    }

    /// Without its handle, a connection finishes its streams and closes. One that takes too long is cut off.
    pub(crate) async fn close(&self) {
        let closing: Vec<_> = std::mem::take(&mut *self.lock()).into_values().map(|handle| handle.connection).collect();
        let closed = async {
            for connection in &closing {
                connection.closed().await;
            }
        };
        timeout(CLOSE_TIMEOUT, closed).await.ok();
        closing.iter().for_each(|connection| connection.close());
    }
}

async fn read_datagrams(connection: &Connection, arrived: &mpsc::Sender<Vec<u8>>, is_crowded: bool) {
    for count in 0u64.. {
        if is_crowded && count == FIRST_DATAGRAMS {
            connection.closed().await;
        }
        let Ok(datagram) = connection.receive_datagram().await else { break };
        arrived.send(datagram).await.ok();
    }
}

/// Streams are read side by side, so that one which is being repeated holds up no other. QUIC limits their number.
async fn read_streams(connection: &Connection, arrived: &mpsc::Sender<Vec<u8>>) {
    let mut reading = JoinSet::new();
    while let Ok(stream) = connection.accept_stream().await {
        // Its place is taken before it is read, so a session that does not read holds the sender back.
        let Ok(place) = arrived.clone().reserve_owned().await else { break };
        // One that is cut short here is longer than any message, so the session drops and counts it.
        reading.spawn(async { read_stream(stream, MAX_MESSAGE + 1).await.map(|bytes| drop(place.send(bytes))) });
        while reading.try_join_next().is_some() {}
    }
    reading.join_all().await;
}

/// None waits for the one before it to be acknowledged, or a long snapshot would take a round trip for each piece.
async fn write_streams(connection: &Connection, mut leaving: mpsc::Receiver<Vec<u8>>) {
    let mut writing = JoinSet::new();
    while let Some(bytes) = leaving.recv().await {
        if writing.len() == STREAMS as usize {
            writing.join_next().await;
        }
        let connection = connection.clone();
        writing.spawn(async move { timeout(STREAM_TIMEOUT, connection.send_stream(&bytes)).await });
    }
    writing.join_all().await;
    sleep(LINGER).await;
}

/// How many it loses depends on the length of a queue in wtransport.
#[test]
fn a_crowded_connection_loses_one_datagram_at_most() {
    use super::{Transport, until};

    let (mut server, link) = Transport::listen(([127, 0, 0, 1], 0).into()).unwrap();
    let mut client = Transport::new().unwrap();
    client.connections = Connections::crowded();
    client.runtime.block_on(client.dialler.connect(&link, &client.connections)).unwrap();
    let (address, _) = until(|| server.paths().pop());
    (0..100).for_each(|number| server.send(address, Channel::Datagram, &[number]));
    let mut arrived = 0;
    until(|| {
        arrived += client.receive().len();
        (arrived >= 99).then_some(())
    });
}
