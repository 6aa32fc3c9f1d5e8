//! One QUIC connection, made by WebTransport or by iroh: a datagram is a message, and so is a whole one-way stream.

use std::fmt::{self, Display, Formatter};
use std::io;
use std::net::IpAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use serde::Serialize;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::time::timeout;

use crate::net::MAX_DATAGRAM;

/// When this is full the oldest datagram goes, so a congested link carries fresh inputs. It holds a frame's burst of
/// long inputs or commands.
pub(super) const DATAGRAM_SEND_BYTES: usize = 16 * MAX_DATAGRAM;
pub(super) const DATAGRAM_RECEIVE_BYTES: usize = 64 << 10;
pub(super) const RECEIVE_WINDOW_BYTES: u32 = 256 << 10;
/// One-way streams that may be under way at once, in each direction: more than a transfer has pieces.
pub(super) const STREAMS: u32 = 96;
/// The usual guess of 333 ms makes each lost handshake packet cost a second.
pub(super) const INITIAL_ROUND_TRIP: Duration = Duration::from_millis(100);
pub(super) const STREAM_TIMEOUT: Duration = Duration::from_secs(10);

/// How a connection's packets travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Path {
    /// Straight to the other machine.
    Direct,
    /// Through the relay, which cannot read them.
    Relayed,
}

impl Display for Path {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Direct { "direct" } else { "relayed" })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Closure {
    /// It fell silent, or the other side has forgotten it.
    Broken,
    Deliberate,
}

/// Totals since the connection was made.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traffic {
    pub(super) packets_received: u64,
    pub(super) packets_sent: u64,
    /// Datagrams, and pieces of streams.
    pub(super) frames_received: u64,
}

pub(super) type Pending<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;
pub(super) type Stream = Pin<Box<dyn AsyncRead + Send>>;
pub(super) type Connection = Arc<dyn Quic>;

pub(crate) trait Quic: Send + Sync {
    /// One that cannot be sent is lost, like any other.
    fn send_datagram(&self, bytes: &[u8]);
    fn receive_datagram(&self) -> Pending<'_, io::Result<Vec<u8>>>;
    /// One that has come, and that nothing is waiting for.
    fn take_datagram(&self) -> Option<Vec<u8>>;
    /// Returns once the other side has acknowledged all of it.
    fn send_stream<'a>(&'a self, bytes: &'a [u8]) -> Pending<'a, io::Result<()>>;
    fn accept_stream(&self) -> Pending<'_, io::Result<Stream>>;
    fn close(&self);
    fn closed(&self) -> Pending<'_, ()>;
    fn closure(&self) -> Option<Closure>;
    /// `None` while it has none, and once it is closed.
    fn path(&self) -> Option<Path>;
    fn traffic(&self) -> Traffic;
    /// `None` for one of iroh's.
    fn web_transport(&self) -> Option<&wtransport::Connection>;

    /// One of iroh's has none that lasts.
    fn remote_ip(&self) -> Option<IpAddr> {
        Some(self.web_transport()?.remote_address().ip().to_canonical())
    }
}

/// What a future gives without waiting.
pub(super) fn at_once<T>(future: impl Future<Output = T>) -> Option<T> {
    if let Poll::Ready(output) = pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Some(output)
    } else {
        None
    }
}

/// Reads no more than `limit` bytes of it.
pub(super) async fn read_stream(stream: impl AsyncRead + Unpin, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    timeout(STREAM_TIMEOUT, stream.take(limit as u64).read_to_end(&mut bytes)).await??;
    Ok(bytes)
}
