//! Accepting connections. The key is the path of the WebTransport request, and without it no byte reaches a session.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use subtle::ConstantTimeEq;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::timeout;
use wtransport::config::Ipv6DualStackConfig;
use wtransport::endpoint::{IncomingSession, endpoint_side};
use wtransport::tls::self_signed::time::OffsetDateTime;
use wtransport::{Connection, Endpoint, Identity, ServerConfig};

use super::connection::{Connections, quic_config, write_stream};
use super::link::Link;
use crate::net::{MAX_MESSAGE, Message, Refusal};
use crate::simulation::MAX_PLAYERS;

/// A server's clients.
const MOST_CONNECTIONS: usize = 64;
/// Connections at one socket that no session has yet.
const MOST_HANDSHAKES: usize = 64;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

/// Browsers accept a certificate by its hash only if it is valid for at most this long.
const VALIDITY_DAYS: u32 = 14;
/// The validity starts this long ago, for clients whose clocks are behind.
const BACKDATING: Duration = Duration::from_secs(24 * 3600);

pub(super) struct Listener {
    identity: Identity,
    idle_timeout: Duration,
    pub(super) link: Link,
    callers: mpsc::UnboundedSender<Caller>,
    pub(super) refused: AtomicU64,
}

/// A connection that is not yet a session's. It counts as a handshake until this is dropped.
pub(super) struct Caller {
    pub(super) connection: Connection,
    listener: Arc<Listener>,
    _place: OwnedSemaphorePermit,
}

/// Those that have shown the key.
pub(super) type Callers = mpsc::UnboundedReceiver<Caller>;

impl Caller {
    /// A browser cannot read the status of a rejected request, so a refusal travels as a message.
    pub(super) async fn refuse(self, refusal: Refusal) {
        self.listener.refused.fetch_add(1, Ordering::Relaxed);
        let told = async {
            write_stream(&self.connection, Message::from(refusal).encode(&mut [0; MAX_MESSAGE])).await.ok();
            self.connection.closed().await
        };
        timeout(HANDSHAKE_TIMEOUT, told).await.ok();
    }
}

impl Listener {
    /// Listens with a new certificate. It must be called inside the runtime.
    pub(super) fn bind(address: SocketAddr, key: [u8; 16], idle_timeout: Duration) -> io::Result<(Arc<Self>, Callers)> {
        let identity = new_identity()?;
        let certificate = *identity.certificate_chain().as_slice()[0].hash().as_ref();
        let endpoint = bind_endpoint(address, &identity, idle_timeout, Ipv6DualStackConfig::Allow)?;
        let (link, (callers, waiting)) =
            (Link::new(endpoint.local_addr()?, certificate, key), mpsc::unbounded_channel());
        let listener = Arc::new(Self { identity, idle_timeout, link, callers, refused: AtomicU64::new(0) });
        tokio::spawn(Arc::clone(&listener).accept_from(endpoint));
        Ok((listener, waiting))
    }

    /// Listens on another socket too, with the same certificate and key.
    pub(super) fn add_socket(self: Arc<Self>, address: SocketAddr) -> io::Result<()> {
        let endpoint = bind_endpoint(address, &self.identity, self.idle_timeout, Ipv6DualStackConfig::Deny)?;
        tokio::spawn(self.accept_from(endpoint));
        Ok(())
    }

    async fn accept_from(self: Arc<Self>, endpoint: Endpoint<endpoint_side::Server>) {
        let handshakes = Arc::new(Semaphore::new(MOST_HANDSHAKES));
        loop {
            let incoming = endpoint.accept().await;
            if !incoming.remote_address_validated() {
                // A forged sender never answers, and so never takes a place.
                incoming.retry();
            } else if let Ok(place) = Arc::clone(&handshakes).try_acquire_owned() {
                tokio::spawn(timeout(HANDSHAKE_TIMEOUT, Arc::clone(&self).handshake(incoming, place)));
            } else {
                self.refused.fetch_add(1, Ordering::Relaxed);
                incoming.refuse();
            }
        }
    }

    async fn handshake(self: Arc<Self>, incoming: IncomingSession, place: OwnedSemaphorePermit) -> Option<()> {
        let request = incoming.await.ok()?;
        let shown: Option<[u8; 16]> = hex::FromHex::from_hex(request.path().trim_start_matches('/')).ok();
        let caller = Caller { connection: request.accept().await.ok()?, listener: Arc::clone(&self), _place: place };
        if shown.is_some_and(|shown| shown.ct_eq(&self.link.key).into()) {
            return self.callers.send(caller).ok();
        }
        caller.refuse(Refusal::Key).await;
        None
    }
}

/// Gives each of a server's callers the next address.
pub(super) async fn admit_clients(mut callers: Callers, connections: Connections) {
    let mut addresses = MAX_PLAYERS as u32..u32::MAX;
    while let Some(caller) = callers.recv().await {
        let has_room = connections.lock().len() < MOST_CONNECTIONS;
        match has_room.then(|| addresses.next()).flatten() {
            Some(address) => tokio::spawn(connections.attach(address, caller.connection)),
            None => tokio::spawn(caller.refuse(Refusal::Full)),
        };
    }
}

fn new_identity() -> io::Result<Identity> {
    // The hash in the link is all that clients check, so the name does not matter.
    let named = Identity::self_signed_builder().subject_alt_names(["lockball"]);
    named
        .not_before(OffsetDateTime::now_utc() - BACKDATING)
        .validity_days(VALIDITY_DAYS)
        .build()
        .map_err(io::Error::other)
}

/// `dual_stack` says whether a socket on `[::]` takes IPv4 too.
fn bind_endpoint(
    address: SocketAddr,
    identity: &Identity,
    idle_timeout: Duration,
    dual_stack: Ipv6DualStackConfig,
) -> io::Result<Endpoint<endpoint_side::Server>> {
    let bound = match address {
        SocketAddr::V6(address) if address.ip().is_unspecified() => {
            ServerConfig::builder().with_bind_address_v6(address, dual_stack)
        }
        _ => ServerConfig::builder().with_bind_address(address),
    };
    let mut config = bound.with_identity(identity.clone_identity()).build();
    config.quic_config_mut().transport_config(quic_config(idle_timeout)).max_incoming(MOST_HANDSHAKES);
    Endpoint::server(config)
}

#[cfg(test)]
mod tests {
    use wtransport::tls::client::ServerHashVerification;
    use wtransport::tls::rustls::client::danger::ServerCertVerifier;
    use wtransport::tls::rustls::pki_types::UnixTime;

    use super::*;
    use crate::transport::Transport;

    #[test]
    fn a_client_whose_clock_is_behind_accepts_the_certificate() {
        let identity = new_identity().unwrap();
        let certificate = &identity.certificate_chain().as_slice()[0];
        let accepts = |hours: i64| {
            let now = UnixTime::since_unix_epoch(Duration::from_secs(
                UnixTime::now().as_secs().strict_add_signed(3600 * hours),
            ));
            let (verifier, name) = (ServerHashVerification::new([certificate.hash()]), "lockball".try_into().unwrap());
            verifier.verify_server_cert(&certificate.der().into(), &[], &name, &[], now).is_ok()
        };
        assert_eq!([-25, -23, 0, 13 * 24 - 1, 13 * 24 + 1].map(accepts), [false, true, true, true, false]);
    }

    #[test]
    fn one_link_reaches_a_server_on_either_of_its_sockets() {
        let (mut transport, link) = Transport::listen("127.0.0.1:0".parse().unwrap()).unwrap();
        let has_ipv6 = std::net::UdpSocket::bind("[::1]:0").is_ok();
        let second = if has_ipv6 { "::1" } else { "127.0.0.2" };
        transport.also_listen(second.parse().unwrap()).unwrap();
        for host in ["127.0.0.1", second] {
            Transport::connect(&link.clone().with_host(host).unwrap()).unwrap();
        }
    }
}
