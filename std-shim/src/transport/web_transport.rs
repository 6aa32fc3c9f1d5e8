//! Connections to an address and a port, over WebTransport, which browsers speak too. The key is the request's path.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use quinn_proto::RandomConnectionIdGenerator;
use socket2::{Domain, Socket, Type};
use tokio::time::timeout;
use wtransport::config::QuicTransportConfig;
use wtransport::endpoint::{IncomingSession, endpoint_side};
use wtransport::proto::datagram::Datagram;
use wtransport::quinn::{AckFrequencyConfig, ConnectionError, congestion::BbrConfig};
use wtransport::tls::client::build_default_tls_config;
use wtransport::tls::rustls::RootCertStore;
use wtransport::{ClientConfig, ServerConfig};

use super::certificate::Certificates;
use super::connection::{self, Closure, Connection, Path, Pending, Quic, Stream, Traffic, at_once};
use super::gate::{Gate, MOST_HANDSHAKES};
use super::link::Link;
use crate::simulation::MAX_PLAYERS;

/// The silence that ends a connection, unless its listener asks for less.
pub(crate) const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
/// What waits at a listening socket while its thread is busy. A full host gets a tenth of this in 5 ms.
const SOCKET_BYTES: usize = 4 << 20;

pub(super) type Endpoint = wtransport::Endpoint<endpoint_side::Server>;

fn quic_config(idle_timeout: Duration, two_way_streams: usize) -> Arc<QuicTransportConfig> {
    // An acknowledgement is a packet of its own. This asks for one each 25 ms, and not for every second input.
    let (mut config, mut acknowledgements) = (QuicTransportConfig::default(), AckFrequencyConfig::default());
    acknowledgements.ack_eliciting_threshold(10u32.into());
    config
        .datagram_send_buffer_size(connection::DATAGRAM_SEND_BYTES)
        .datagram_receive_buffer_size(Some(connection::DATAGRAM_RECEIVE_BYTES))
        .receive_window(connection::RECEIVE_WINDOW_BYTES.into())
        .max_concurrent_uni_streams(connection::STREAMS.into())
        .max_concurrent_bidi_streams((two_way_streams as u32).into())
        // A controller that backs off on every loss would hold a lossy link below the few KB/s that a match needs.
        .congestion_controller_factory(Arc::new(BbrConfig::default()))
        .ack_frequency_config(Some(acknowledgements))
        .initial_rtt(connection::INITIAL_ROUND_TRIP)
        .max_idle_timeout(idle_timeout.try_into().ok())
        .keep_alive_interval(Some(Duration::from_secs(2)));
    Arc::new(config)
}

/// Tries each of the host's addresses for as long as `patience`.
pub(super) async fn dial(link: &Link, patience: Duration) -> io::Result<Connection> {
    let mut failure: Option<io::Error> = None;
    for address in tokio::net::lookup_host((link.host.as_str(), link.port)).await? {
        let silence = |_| Err(io::Error::new(io::ErrorKind::TimedOut, "no answer; is the match still on?"));
        match timeout(patience, dial_address(link, address)).await.unwrap_or_else(silence) {
            Ok(connection) => return Ok(connection),
            // An address that answered says more than one that did not.
            Err(error) if error.kind() != io::ErrorKind::Other && failure.is_some() => {}
            Err(error) => failure = Some(error),
        }
    }
    Err(failure.unwrap_or_else(|| io::Error::new(io::ErrorKind::NotFound, "the host has no address")))
}

/// Trusts only the certificates that the link names or, if it names none, the system's authorities.
async fn dial_address(link: &Link, address: SocketAddr) -> io::Result<Connection> {
    let builder = ClientConfig::builder().with_bind_address(facing(address.ip()));
    let builder = if link.certificates.is_empty() {
        let mut authorities = RootCertStore::empty();
        authorities.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        builder.with_custom_tls(build_default_tls_config(Arc::new(authorities), None))
    } else {
        builder.with_server_certificate_hashes(link.certificates.iter().map(|&hash| hash.into()))
    };
    let mut config = builder.dns_resolver(Resolved(address)).build();
    // A lobby asks its guest about each other guest on a two-way stream.
    config.quic_config_mut().transport_config(quic_config(IDLE_TIMEOUT, MAX_PLAYERS));
    let url = format!("https://{}/{}", link.authority(), hex::encode(link.key));
    Ok(Arc::new(wtransport::Endpoint::client(config)?.connect(url).await.map_err(io::Error::other)?))
}

/// The certificate is checked against the link's name, whichever of its addresses is dialled.
#[derive(Debug)]
struct Resolved(SocketAddr);

impl wtransport::config::DnsResolver for Resolved {
    fn resolve(&self, _: &str) -> std::pin::Pin<Box<dyn wtransport::config::DnsLookupFuture>> {
        Box::pin(std::future::ready(Ok(Some(self.0))))
    }
}

/// A free local port that can reach `remote`. It is on loopback if `remote` is.
pub(super) fn facing(remote: IpAddr) -> SocketAddr {
    let local: IpAddr = match (remote.is_ipv4(), remote.is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    (local, 0).into()
}

/// `is_dual_stack` says whether a socket on `[::]` takes IPv4 too. It must be called inside the runtime.
pub(super) fn bind(
    address: SocketAddr,
    is_dual_stack: bool,
    certificates: &Arc<Certificates>,
    idle_timeout: Duration,
) -> io::Result<Endpoint> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.ip() == Ipv6Addr::UNSPECIFIED {
        socket.set_only_v6(!is_dual_stack)?;
    }
    // A system that allows less keeps its own size, or gives its greatest.
    socket.set_recv_buffer_size(SOCKET_BYTES).and_then(|()| socket.set_send_buffer_size(SOCKET_BYTES)).ok();
    socket.bind(&address.into())?;
    let builder = ServerConfig::builder().with_bind_socket(socket.into());
    let mut config = builder.with_custom_tls(certificates.tls_config()?).build();
    config.quic_config_mut().transport_config(quic_config(idle_timeout, 2)).max_incoming(MOST_HANDSHAKES);
    // quinn's usual ids have 24 random bits. With hundreds of clients, the one that a retry draws was now and then in use,
    // and its client got no answer.
    config.quic_endpoint_config_mut().cid_generator(|| Box::new(RandomConnectionIdGenerator::new(8)));
    Endpoint::server(config)
}

pub(super) async fn accept(endpoint: Endpoint, gate: Arc<Gate>) {
    loop {
        let incoming = endpoint.accept().await;
        if !incoming.remote_address_validated() {
            // A forged sender never answers, and so never takes a place.
            incoming.retry();
        } else if let Some(place) = gate.place_for(Some(incoming.remote_address().ip())) {
            place.spawn(handshake(incoming));
        } else {
            incoming.refuse();
        }
    }
}

async fn handshake(incoming: IncomingSession) -> Option<(Connection, Vec<u8>)> {
    let request = incoming.await.ok()?;
    let key = hex::decode(request.path().trim_start_matches('/')).unwrap_or_default();
    Some((Arc::new(request.accept().await.ok()?), key))
}

impl Quic for wtransport::Connection {
    fn send_datagram(&self, bytes: &[u8]) {
        self.send_datagram(bytes).ok();
    }

    fn receive_datagram(&self) -> Pending<'_, io::Result<Vec<u8>>> {
        Box::pin(async { Ok(self.receive_datagram().await.map_err(io::Error::other)?.to_vec()) })
    }

    fn take_datagram(&self) -> Option<Vec<u8>> {
        let bytes = at_once(self.quic_connection().read_datagram())?.ok()?;
        Some(Datagram::read(&bytes).map(|datagram| datagram.payload().to_vec()).unwrap_or_default())
    }

    fn send_stream<'a>(&'a self, bytes: &'a [u8]) -> Pending<'a, io::Result<()>> {
        Box::pin(async {
            let mut stream = self.open_uni().await.map_err(io::Error::other)?.await.map_err(io::Error::other)?;
            stream.write_all(bytes).await.map_err(io::Error::other)?;
            stream.finish().await.map_err(io::Error::other)
        })
    }

    fn accept_stream(&self) -> Pending<'_, io::Result<Stream>> {
        Box::pin(async { Ok(Box::pin(self.accept_uni().await.map_err(io::Error::other)?) as Stream) })
    }

    fn close(&self) {
        self.close(0u32.into(), b"");
    }

    fn closed(&self) -> Pending<'_, ()> {
        Box::pin(async { drop(self.closed().await) })
    }

    fn closure(&self) -> Option<Closure> {
        self.quic_connection().close_reason().map(|reason| match reason {
            ConnectionError::TimedOut | ConnectionError::Reset => Closure::Broken,
            _ => Closure::Deliberate,
        })
    }

    fn path(&self) -> Option<Path> {
        self.closure().is_none().then_some(Path::Direct)
    }

    fn traffic(&self) -> Traffic {
        let stats = self.quic_connection().stats();
        let frames_received = stats.frame_rx.datagram + stats.frame_rx.stream;
        Traffic { packets_received: stats.udp_rx.datagrams, packets_sent: stats.udp_tx.datagrams, frames_received }
    }

    fn web_transport(&self) -> Option<&wtransport::Connection> {
        Some(self)
    }
}
