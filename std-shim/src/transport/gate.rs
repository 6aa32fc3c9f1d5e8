//! Between a handshake and a session. A caller's key says which session it is for, and without one no byte reaches any.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ring::digest::{SHA256, digest};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use super::connection::Connection;
use super::lock;
use crate::net::{MAX_MESSAGE, Message, Refusal};

/// Connections that no session has yet.
pub(super) const MOST_HANDSHAKES: usize = 1024;
/// Of those, from one source, so that it cannot keep the others out.
const MOST_FROM_ONE_SOURCE: usize = 128;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// A handshake keeps its place at least this long, which limits the time that one source can make us spend on them.
const SHORTEST_HANDSHAKE: Duration = Duration::from_millis(500);
/// Opens nothing, and is not refused: it is shown only to see whether a listener can be reached.
pub(super) const PROBE_KEY: [u8; 16] = *b"lockball's probe";

/// An IPv4 address, an IPv6 network, or `None` for all who come through a relay.
pub(super) type Source = Option<IpAddr>;

pub(super) fn source_of(ip: Option<IpAddr>) -> Source {
    ip.map(|ip| match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    })
}

#[derive(Default)]
pub(crate) struct Gate {
    /// By the key's hash, so that the time of a search says nothing of any key.
    sessions: Mutex<HashMap<Vec<u8>, mpsc::UnboundedSender<Caller>>>,
    handshakes: Mutex<HashMap<Source, usize>>,
    refused: AtomicU64,
}

impl Gate {
    /// Lets in those who show `key`, for as long as the result is kept.
    pub(crate) fn open(self: &Arc<Self>, key: [u8; 16]) -> Callers {
        let ((callers, waiting), hash) = (mpsc::unbounded_channel(), hash(&key));
        lock(&self.sessions).insert(hash.clone(), callers);
        Callers { gate: Arc::clone(self), hash, waiting }
    }

    pub(crate) fn refused(&self) -> u64 {
        self.refused.load(Ordering::Relaxed)
    }

    /// `None` counts as a refusal.
    pub(super) fn place_for(self: &Arc<Self>, ip: Option<IpAddr>) -> Option<Place> {
        let (mut handshakes, source) = (lock(&self.handshakes), source_of(ip));
        if handshakes.get(&source) >= Some(&MOST_FROM_ONE_SOURCE)
            || handshakes.values().sum::<usize>() >= MOST_HANDSHAKES
        {
            self.refused.fetch_add(1, Ordering::Relaxed);
            return None;
        }
        *handshakes.entry(source).or_default() += 1;
        Some(Place { gate: Arc::clone(self), source })
    }
}

fn hash(key: &[u8]) -> Vec<u8> {
    digest(&SHA256, key).as_ref().to_vec()
}

/// One of the handshakes that are allowed at a time.
pub(super) struct Place {
    gate: Arc<Gate>,
    source: Source,
}

impl Place {
    /// Runs a handshake, which gives the connection and the key that was shown.
    pub(super) fn spawn(self, handshake: impl Future<Output = Option<(Connection, Vec<u8>)>> + Send + 'static) {
        let place = Arc::new(self);
        tokio::spawn(async move {
            let admit = async {
                let (connection, key) = handshake.await?;
                let session = lock(&place.gate.sessions).get(&hash(&key)).cloned();
                let caller = Caller { connection, place: Arc::clone(&place) };
                match session {
                    Some(session) => drop(session.send(caller)),
                    None if key == PROBE_KEY => caller.connection.closed().await,
                    None => caller.refuse(Refusal::Key).await,
                }
                Some(())
            };
            _ = tokio::join!(timeout(HANDSHAKE_TIMEOUT, admit), sleep(SHORTEST_HANDSHAKE));
        });
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut handshakes = lock(&self.gate.handshakes);
        if let Some(count @ 2..) = handshakes.remove(&self.source) {
            handshakes.insert(self.source, count - 1);
        }
    }
}

/// A connection that is not yet a session's. It counts as a handshake until this is dropped.
pub(super) struct Caller {
    pub(super) connection: Connection,
    place: Arc<Place>,
}

impl Caller {
    /// A browser cannot read the status of a rejected request, so a refusal travels as a message.
    pub(super) async fn refuse(self, refusal: Refusal) {
        self.place.gate.refused.fetch_add(1, Ordering::Relaxed);
        let told = async {
            self.connection.send_stream(Message::from(refusal).encode(&mut [0; MAX_MESSAGE])).await.ok();
            self.connection.closed().await
        };
        timeout(HANDSHAKE_TIMEOUT, told).await.ok();
    }
}

/// Those who have shown one session's key.
pub(crate) struct Callers {
    gate: Arc<Gate>,
    hash: Vec<u8>,
    waiting: mpsc::UnboundedReceiver<Caller>,
}

impl Callers {
    pub(super) async fn next(&mut self) -> Option<Caller> {
        self.waiting.recv().await
    }
}

impl Drop for Callers {
    fn drop(&mut self) {
        lock(&self.gate.sessions).remove(&self.hash);
    }
}

#[test]
fn one_source_cannot_take_every_place() {
    let gate = Arc::new(Gate::default());
    let take = |ip: &str| gate.place_for(ip.parse().ok());
    let taken: Vec<_> = (0..1000).map_while(|host| take(&format!("2001:db8::{host}"))).collect();
    assert_eq!((taken.len(), gate.refused()), (MOST_FROM_ONE_SOURCE, 1));
    let others: Vec<_> = (0..2000).map_while(|host| take(&format!("::ffff:192.0.2.{}", host % 256))).collect();
    assert_eq!(taken.len() + others.len(), MOST_HANDSHAKES);
    drop((taken, others));
    assert!(lock(&gate.handshakes).is_empty());
}
