//! One connection: a datagram is a message, and so is a whole one-way stream.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use wtransport::config::QuicTransportConfig;
use wtransport::quinn::{VarInt, congestion::BbrConfig};
use wtransport::{Connection, RecvStream};

use crate::net::{Channel, MAX_DATAGRAM, MAX_MESSAGE};

/// Messages held for a session that is not reading. Each connection has its own, so a flood crowds out nobody else.
pub(super) const INBOX: usize = 256;
/// Stream messages that wait for a machine that is not acknowledging. Sessions ask again for what does not come.
const OUTBOX: usize = 128;
/// Streams that may be under way at once, in each direction: more than a transfer has pieces.
const STREAMS: usize = 96;
/// The silence that ends a connection, unless its listener asks for less.
pub(super) const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
const STREAM_TIMEOUT: Duration = Duration::from_secs(10);
/// Time for the other side to read our last stream before the connection goes.
const LINGER: Duration = Duration::from_millis(100);

pub(super) fn quic_config(idle_timeout: Duration) -> Arc<QuicTransportConfig> {
    let mut config = QuicTransportConfig::default();
    config
        // When this is full the oldest datagram goes, so a congested link carries fresh inputs. It holds a frame's
        // burst of long inputs or commands.
        .datagram_send_buffer_size(16 * MAX_DATAGRAM)
        .datagram_receive_buffer_size(Some(64 * 1024))
        .receive_window(VarInt::from_u32(256 * 1024))
        .max_concurrent_uni_streams(VarInt::from_u32(STREAMS as u32))
        .max_concurrent_bidi_streams(VarInt::from_u32(2))
        // A controller that backs off on every loss would hold a lossy link below the few KB/s that a match needs.
        .congestion_controller_factory(Arc::new(BbrConfig::default()))
        // The usual guess of 333 ms makes each lost handshake packet cost a second.
        .initial_rtt(Duration::from_millis(100))
        .max_idle_timeout(idle_timeout.try_into().ok())
        .keep_alive_interval(Some(Duration::from_secs(2)));
    Arc::new(config)
}

pub(super) struct ConnectionHandle {
    pub(super) connection: Connection,
    pub(super) inbox: mpsc::Receiver<Vec<u8>>,
    outbox: mpsc::Sender<Vec<u8>>,
}

impl ConnectionHandle {
    /// Neither channel reports failure: to a session, a broken connection is a silent one.
    pub(super) fn send(&self, channel: Channel, bytes: &[u8]) {
        match channel {
            Channel::Datagram => drop(self.connection.send_datagram(bytes)),
            Channel::Stream => drop(self.outbox.try_send(bytes.to_vec())),
        }
    }

    /// Whether the connection is gone, and all that it brought has been read.
    pub(super) fn is_drained(&self) -> bool {
        self.inbox.is_closed() && self.inbox.is_empty()
    }
}

/// The connections by address, shared between the game's thread and the sockets' thread.
#[derive(Clone, Default)]
pub(super) struct Connections {
    handles: Arc<Mutex<BTreeMap<u32, ConnectionHandle>>>,
    dial_error: Arc<Mutex<Option<io::Error>>>,
}

impl Connections {
    pub(super) fn lock(&self) -> MutexGuard<'_, BTreeMap<u32, ConnectionHandle>> {
        self.handles.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn dial_error(&self) -> MutexGuard<'_, Option<io::Error>> {
        self.dial_error.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts a connection at `address`. The future carries its messages until it fails or its handle is dropped.
    pub(super) fn attach(&self, address: u32, connection: Connection) -> impl Future<Output = ()> + use<> {
        let ((arrived, inbox), (outbox, leaving)) = (mpsc::channel(INBOX), mpsc::channel(OUTBOX));
        self.lock().insert(address, ConnectionHandle { connection: connection.clone(), inbox, outbox });
        async move {
            tokio::select! {
                _ = async { tokio::join!(read_datagrams(&connection, &arrived), read_streams(&connection, &arrived)) } => {}
                () = write_streams(&connection, leaving) => {}
            }
            connection.close(0u32.into(), b"");
        }
    }
}

async fn read_datagrams(connection: &Connection, arrived: &mpsc::Sender<Vec<u8>>) {
    while let Ok(datagram) = connection.receive_datagram().await {
        arrived.send(datagram.to_vec()).await.ok();
    }
}

/// Streams are read side by side, so that one which is being repeated holds up no other. QUIC limits their number.
async fn read_streams(connection: &Connection, arrived: &mpsc::Sender<Vec<u8>>) {
    let mut reading = JoinSet::new();
    while let Ok(stream) = connection.accept_uni().await {
        // Its place is taken before it is read, so a session that does not read holds the sender back.
        let Ok(place) = arrived.clone().reserve_owned().await else { break };
        // One that is cut short here is longer than any message, so the session drops and counts it.
        reading.spawn(async { read_stream(stream, MAX_MESSAGE + 1).await.map(|bytes| drop(place.send(bytes))) });
        while reading.try_join_next().is_some() {}
    }
    reading.join_all().await;
}

/// Reads no more than `limit` bytes of it.
pub(super) async fn read_stream(stream: RecvStream, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    timeout(STREAM_TIMEOUT, stream.take(limit as u64).read_to_end(&mut bytes)).await??;
    Ok(bytes)
}

/// None waits for the one before it to be acknowledged, or a long snapshot would take a round trip for each piece.
async fn write_streams(connection: &Connection, mut leaving: mpsc::Receiver<Vec<u8>>) {
    let mut writing = JoinSet::new();
    while let Some(bytes) = leaving.recv().await {
        if writing.len() == STREAMS {
            writing.join_next().await;
        }
        let connection = connection.clone();
        writing.spawn(async move { timeout(STREAM_TIMEOUT, write_stream(&connection, &bytes)).await });
    }
    writing.join_all().await;
    sleep(LINGER).await;
}

/// Returns once the other side has acknowledged all of it.
pub(super) async fn write_stream(connection: &Connection, bytes: &[u8]) -> io::Result<()> {
    let opening = connection.open_uni().await.map_err(io::Error::other)?;
    let mut stream = opening.await.map_err(io::Error::other)?;
    stream.write_all(bytes).await.map_err(io::Error::other)?;
    stream.finish().await.map_err(io::Error::other)
}
