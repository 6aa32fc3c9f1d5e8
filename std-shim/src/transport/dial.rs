//! Making connections, and making them again when they break.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use tokio::time::{sleep, timeout};
use wtransport::{ClientConfig, Connection, Endpoint};

use super::connection::{Connections, IDLE_TIMEOUT, quic_config};
use super::link::Link;

pub(super) const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);
pub(super) const REDIAL_PAUSE: Duration = Duration::from_secs(1);

/// Tries each of the host's addresses for as long as `patience`, and trusts only the certificate that the link names.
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

async fn dial_address(link: &Link, address: SocketAddr) -> io::Result<Connection> {
    let builder = ClientConfig::builder().with_bind_address(facing(address.ip()));
    let mut config = builder.with_server_certificate_hashes([link.certificate.into()]).build();
    config.quic_config_mut().transport_config(quic_config(IDLE_TIMEOUT));
    let url = format!("https://{address}/{}", hex::encode(link.key));
    Endpoint::client(config)?.connect(url).await.map_err(io::Error::other)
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

/// Keeps a connection to `link` at `address` for as long as the transport lasts. It is the session that gives up.
pub(super) async fn keep_dialling(link: Link, address: u32, connections: Connections) {
    loop {
        match dial(&link, ANSWER_TIMEOUT).await {
            Ok(connection) => connections.attach(address, connection).await,
            Err(error) => *connections.dial_error() = Some(error),
        }
        sleep(REDIAL_PAUSE).await;
    }
}
