//! Accepting connections. The key is the path of the WebTransport request, and without it no byte reaches a session.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use subtle::ConstantTimeEq;
use tokio::sync::Semaphore;
use tokio::time::timeout;
use wtransport::config::Ipv6DualStackConfig;
use wtransport::endpoint::{IncomingSession, endpoint_side};
use wtransport::tls::self_signed::time::OffsetDateTime;
use wtransport::{Connection, Endpoint, Identity, ServerConfig};

use super::connection::{Connections, quic_config, write_stream};
use super::link::{Link, random_secret};
use crate::net::{MAX_MESSAGE, Message, Refusal};
use crate::simulation::MAX_PLAYERS;

/// Connections that have shown the key, and those that have yet to.
const MOST_CONNECTIONS: usize = 64;
const MOST_HANDSHAKES: usize = 64;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

/// Browsers accept a certificate by its hash only if it is valid for at most this long.
const VALIDITY_DAYS: u32 = 14;
/// The validity starts this long ago, for clients whose clocks are behind.
const BACKDATING: Duration = Duration::from_secs(24 * 3600);

pub(super) struct Listener {
    endpoint: Endpoint<endpoint_side::Server>,
    identity: Identity,
    pub(super) link: Link,
    admission: Mutex<Admission>,
}

pub(super) struct Admission {
    /// The address for the next connection with the link's key, or `None` once that key is no longer accepted.
    pub(super) next_address: Option<u32>,
    /// Peers' addresses, each with a key of its own, so that no peer can pose as another.
    pub(super) invited: Vec<(u32, [u8; 16])>,
    pub(super) refused: u64,
}

impl Listener {
    /// Binds a socket with a new certificate and key. Connections wait until [`Listener::open`] runs.
    pub(super) fn bind(address: SocketAddr) -> io::Result<Arc<Self>> {
        let identity = new_identity()?;
        let certificate = *identity.certificate_chain().as_slice()[0].hash().as_ref();
        let endpoint = bind_endpoint(address, &identity, Ipv6DualStackConfig::Allow)?;
        let link = Link::new(endpoint.local_addr()?, certificate, random_secret()?);
        // Lower addresses are left for peers.
        let admission = Admission { next_address: Some(MAX_PLAYERS as u32), invited: Vec::new(), refused: 0 };
        Ok(Arc::new(Self { endpoint, identity, link, admission: Mutex::new(admission) }))
    }

    pub(super) fn admission(&self) -> MutexGuard<'_, Admission> {
        self.admission.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) async fn open(self: Arc<Self>, connections: Connections) {
        self.accept_from(&self.endpoint, connections).await;
    }

    /// Binds another socket with the same certificate and key. The future accepts its connections.
    pub(super) fn add_socket(
        self: Arc<Self>,
        address: SocketAddr,
        connections: Connections,
    ) -> io::Result<impl Future<Output = ()>> {
        let endpoint = bind_endpoint(address, &self.identity, Ipv6DualStackConfig::Deny)?;
        Ok(async move { self.accept_from(&endpoint, connections).await })
    }

    async fn accept_from(self: &Arc<Self>, endpoint: &Endpoint<endpoint_side::Server>, connections: Connections) {
        let handshakes = Arc::new(Semaphore::new(MOST_HANDSHAKES));
        loop {
            let incoming = endpoint.accept().await;
            if !incoming.remote_address_validated() {
                // A forged sender never answers, and so never takes a place.
                incoming.retry();
            } else if let Ok(place) = Arc::clone(&handshakes).try_acquire_owned() {
                let (listener, connections) = (Arc::clone(self), connections.clone());
                tokio::spawn(async move {
                    let accepted = timeout(HANDSHAKE_TIMEOUT, listener.handshake(incoming, &connections)).await;
                    drop(place);
                    if let Ok(Some((address, connection))) = accepted {
                        connections.attach(address, connection).await;
                    }
                });
            } else {
                self.admission().refused += 1;
                incoming.refuse();
            }
        }
    }

    async fn handshake(&self, incoming: IncomingSession, connections: &Connections) -> Option<(u32, Connection)> {
        let request = incoming.await.ok()?;
        let address = self.address_for(request.path(), connections);
        // A browser cannot read the status of a rejected request, so a refusal travels as a message.
        let connection = request.accept().await.ok()?;
        match address {
            Ok(address) => Some((address, connection)),
            Err(refusal) => {
                self.admission().refused += 1;
                write_stream(&connection, Message::from(refusal).encode(&mut [0; MAX_MESSAGE])).await.ok()?;
                connection.closed().await;
                None
            }
        }
    }

    fn address_for(&self, path: &str, connections: &Connections) -> Result<u32, Refusal> {
        let shown: [u8; 16] = hex::FromHex::from_hex(path.trim_start_matches('/')).map_err(|_| Refusal::Key)?;
        let is_shown = |key: &[u8; 16]| bool::from(key.ct_eq(&shown));
        let has_room = connections.lock().len() < MOST_CONNECTIONS;
        let mut admission = self.admission();
        if let Some(&(address, _)) = admission.invited.iter().find(|(_, key)| is_shown(key)) {
            return Ok(address);
        }
        if !is_shown(&self.link.key) {
            return Err(Refusal::Key);
        }
        let address = admission.next_address.filter(|_| has_room).ok_or(Refusal::Full)?;
        admission.next_address = address.checked_add(1);
        Ok(address)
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
    dual_stack: Ipv6DualStackConfig,
) -> io::Result<Endpoint<endpoint_side::Server>> {
    let bound = match address {
        SocketAddr::V6(address) if address.ip().is_unspecified() => {
            ServerConfig::builder().with_bind_address_v6(address, dual_stack)
        }
        _ => ServerConfig::builder().with_bind_address(address),
    };
    let mut config = bound.with_identity(identity.clone_identity()).build();
    config.quic_config_mut().transport_config(quic_config()).max_incoming(MOST_HANDSHAKES);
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
