//! Connections to a public key, over iroh. They start through a relay, and go direct if holes can be punched. The key
//! to the match is the first two-way stream.

mod congestion;

use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use iroh::dns::DnsResolver;
use iroh::endpoint::{
    ConnectionError, Incoming, NetReportConfig, PortmapperConfig, QuicTransportConfig, RelayStatus, presets,
};
use iroh::tls::CaTlsConfig;
use iroh::{EndpointAddr, EndpointId, RelayConfig, RelayMode, RelayUrl, Watcher};
use tokio::time::{sleep, timeout};

use super::connection::{self, Closure, Connection, Path, Pending, Quic, Stream, Traffic, at_once, read_stream};
use super::dial::ANSWER_TIMEOUT;
use super::gate::Gate;
use super::link::Link;
use super::warnings::Warnings;
use super::web_transport::facing;

const ALPN: &[u8] = b"lockball";
const IDLE_TIMEOUT: Duration = Duration::from_secs(5);
/// A direct path that is silent this long gives way to the relay, well before a session gives its peer up.
const PATH_IDLE_TIMEOUT: Duration = Duration::from_millis(1500);
const KEEP_ALIVE: Duration = Duration::from_millis(500);
const RELAY_CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// One machine's place at a relay. It both dials and listens, since a router's hole is for one socket.
#[derive(Clone)]
pub(super) struct Endpoint {
    iroh: iroh::Endpoint,
    url: RelayUrl,
}

impl Endpoint {
    /// Contacts only the link's relay: there is no address lookup, port mapping, portal check or public name server.
    pub(super) async fn bind(link: &Link) -> io::Result<Self> {
        let url = relay_url(link)?;
        let mut net_report = NetReportConfig::default();
        net_report.captive_portal_check = false;
        // Only a relay with TLS can tell a machine its public address.
        let relay = if url.scheme() == "https" { url.clone().into() } else { RelayConfig::new(url.clone(), None) };
        let mut builder = iroh::Endpoint::builder(presets::Minimal)
            .relay_mode(RelayMode::Custom(relay.into()))
            .portmapper_config(PortmapperConfig::Disabled)
            .net_report_config(net_report)
            .dns_resolver(DnsResolver::builder().with_system_defaults().disable_fallback().build())
            .ca_tls_config(CaTlsConfig::embedded().with_extra_roots(rustls_native_certs::load_native_certs().certs))
            .transport_config(quic_config())
            .alpns(vec![ALPN.to_vec()]);
        let ip = if link.host == "localhost" { Some(Ipv4Addr::LOCALHOST.into()) } else { link.host.parse().ok() };
        if let Some(loopback) = ip.filter(IpAddr::is_loopback) {
            builder = builder.clear_ip_transports().bind_addr(facing(loopback)).map_err(io::Error::other)?;
        }
        Ok(Self { iroh: builder.bind().await.map_err(io::Error::other)?, url })
    }

    pub(super) fn public_key(&self) -> [u8; 32] {
        *self.iroh.id().as_bytes()
    }

    pub(super) fn is_online(&self) -> bool {
        self.iroh.home_relay_status().get().iter().any(RelayStatus::is_connected)
    }

    pub(super) async fn dial(&self, link: &Link, patience: Duration) -> io::Result<Connection> {
        let id = EndpointId::try_from(link.certificates.as_flattened()).map_err(io::Error::other)?;
        let address = EndpointAddr::new(id).with_relay_url(relay_url(link)?);
        let connecting = async {
            let connection = self.iroh.connect(address, ALPN).await.map_err(|error| error.to_string());
            let connection = connection.map_err(io::Error::other)?;
            connection.open_bi().await?.0.write_all(&link.key).await?;
            Ok(Arc::new(connection) as Connection)
        };
        // Just before the handshake would time out by itself, with a message that says less.
        let patience = patience.min(IDLE_TIMEOUT - KEEP_ALIVE);
        let silence = "no answer from the machine behind this relay; is the match still on?";
        let outcome = timeout(patience, connecting).await;
        let outcome = outcome.unwrap_or_else(|_| Err(io::Error::new(io::ErrorKind::TimedOut, silence)));
        outcome.map_err(|error| if self.is_online() { error } else { io::Error::new(error.kind(), self.trouble()) })
    }

    pub(super) async fn accept(self, gate: Arc<Gate>, warnings: Warnings) {
        let accepting = async {
            while let Some(incoming) = self.iroh.accept().await {
                match gate.place_for(None) {
                    Some(place) => place.spawn(handshake(incoming)),
                    None => incoming.refuse(),
                }
            }
        };
        tokio::join!(accepting, self.watch_relay(warnings));
    }

    pub(super) async fn close(&self) {
        self.iroh.close().await;
    }

    /// Warns once each time that the relay stays out of reach. iroh keeps trying.
    async fn watch_relay(&self, warnings: Warnings) {
        loop {
            if timeout(ANSWER_TIMEOUT, self.iroh.online()).await.is_err() {
                warnings.push(self.trouble());
                self.iroh.online().await;
            }
            sleep(RELAY_CHECK_INTERVAL).await;
        }
    }

    fn trouble(&self) -> String {
        let cause = self.iroh.home_relay_status().get().iter().find_map(|relay| Some(relay.last_error()?.to_string()));
        let cause = cause.as_deref().unwrap_or("it does not answer, or its certificate is not trusted");
        format!("cannot reach the relay {}: {cause}", self.url)
    }
}

fn relay_url(link: &Link) -> io::Result<RelayUrl> {
    link.relay().unwrap_or_default().parse().map_err(io::Error::other)
}

fn quic_config() -> QuicTransportConfig {
    QuicTransportConfig::builder()
        .datagram_send_buffer_size(connection::DATAGRAM_SEND_BYTES)
        .datagram_receive_buffer_size(Some(connection::DATAGRAM_RECEIVE_BYTES))
        .receive_window(connection::RECEIVE_WINDOW_BYTES.into())
        .max_concurrent_uni_streams(connection::STREAMS.into())
        .max_concurrent_bidi_streams(1u32.into())
        .congestion_controller_factory(Arc::new(congestion::Factory))
        .initial_rtt(connection::INITIAL_ROUND_TRIP)
        .max_idle_timeout(IDLE_TIMEOUT.try_into().ok())
        .default_path_max_idle_timeout(PATH_IDLE_TIMEOUT)
        .default_path_keep_alive_interval(KEEP_ALIVE)
        .keep_alive_interval(KEEP_ALIVE)
        .build()
}

async fn handshake(incoming: Incoming) -> Option<(Connection, Vec<u8>)> {
    let connection = incoming.await.ok()?;
    let key = read_stream(connection.accept_bi().await.ok()?.1, size_of::<[u8; 16]>()).await.ok()?;
    Some((Arc::new(connection), key))
}

impl Quic for iroh::endpoint::Connection {
    fn send_datagram(&self, bytes: &[u8]) {
        self.send_datagram(bytes.to_vec().into()).ok();
    }

    fn receive_datagram(&self) -> Pending<'_, io::Result<Vec<u8>>> {
        Box::pin(async { Ok(self.read_datagram().await?.to_vec()) })
    }

    fn take_datagram(&self) -> Option<Vec<u8>> {
        Some(at_once(self.read_datagram())?.ok()?.to_vec())
    }

    fn send_stream<'a>(&'a self, bytes: &'a [u8]) -> Pending<'a, io::Result<()>> {
        Box::pin(async {
            let mut stream = self.open_uni().await?;
            stream.write_all(bytes).await?;
            stream.finish()?;
            Ok(stream.stopped().await.map(drop)?)
        })
    }

    fn accept_stream(&self) -> Pending<'_, io::Result<Stream>> {
        Box::pin(async { Ok(Box::pin(self.accept_uni().await?) as Stream) })
    }

    fn close(&self) {
        self.close(0u32.into(), b"");
    }

    fn closed(&self) -> Pending<'_, ()> {
        Box::pin(async { drop(self.closed().await) })
    }

    fn closure(&self) -> Option<Closure> {
        self.close_reason().map(|reason| match reason {
            ConnectionError::TimedOut | ConnectionError::Reset => Closure::Broken,
            _ => Closure::Deliberate,
        })
    }

    fn path(&self) -> Option<Path> {
        let is_relayed = self.paths().iter().find(|path| path.is_selected())?.is_relay();
        self.closure().is_none().then_some(if is_relayed { Path::Relayed } else { Path::Direct })
    }

    fn traffic(&self) -> Traffic {
        let stats = self.stats();
        let frames_received = stats.frame_rx.datagram + stats.frame_rx.stream;
        Traffic { packets_received: stats.udp_rx.datagrams, packets_sent: stats.udp_tx.datagrams, frames_received }
    }

    fn web_transport(&self) -> Option<&wtransport::Connection> {
        None
    }
}
