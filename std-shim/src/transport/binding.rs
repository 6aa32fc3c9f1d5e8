//! Where a machine listens, and what its links say of that.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::str::FromStr;

use super::link::{Link, LinkError, checked_host};

/// Where to listen: on a UDP port of this machine, or at a relay.
///
/// As text it is `IP:PORT` or the relay's URL.
#[derive(Clone, Debug)]
#[must_use]
pub struct Binding {
    pub(super) place: Place,
    pub(super) host: Option<String>,
    pub(super) public_port: Option<u16>,
    /// The chain's file and the key's.
    pub(super) certificate: Option<(PathBuf, PathBuf)>,
}

#[derive(Clone, Debug)]
pub(super) enum Place {
    Port(SocketAddr),
    /// Any link through it.
    Relay(Link),
}

impl Binding {
    /// A UDP port, which others must be able to reach. Port 0 picks a free one.
    pub fn port(address: SocketAddr) -> Self {
        Self::at(Place::Port(address))
    }

    /// An `iroh-relay`, such as `https://relay.example`, so that the link works from behind any router. It needs the
    /// `relay` feature on every machine, and browsers cannot join. The settings below are only for a port.
    pub fn relay(url: &str) -> Result<Self, LinkError> {
        Link::through(url).map(|link| Self::at(Place::Relay(link)))
    }

    /// Puts in links the name or address by which others reach the machine. If a name has addresses of both IP
    /// versions, a port on `0.0.0.0` or on loopback is opened for both.
    pub fn host(self, host: &str) -> Result<Self, LinkError> {
        Ok(Self { host: Some(checked_host(host)?), ..self })
    }

    /// Puts in links the port that a router or a container forwards to the one that is listened on.
    pub fn public_port(self, port: u16) -> Self {
        Self { public_port: Some(port), ..self }
    }

    /// Shows the certificate that an authority has signed for the [`host`](Self::host), in place of one of the server's
    /// own. Both files are PEM, and are read again each second, so links outlast any number of renewals.
    pub fn certificate(self, chain: impl Into<PathBuf>, key: impl Into<PathBuf>) -> Self {
        Self { certificate: Some((chain.into(), key.into())), ..self }
    }

    pub(super) fn at(place: Place) -> Self {
        Self { place, host: None, public_port: None, certificate: None }
    }
}

impl FromStr for Binding {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        const SHAPE: LinkError =
            LinkError("an address to listen on is IP:PORT, such as 0.0.0.0:4433 or [::]:4433, or a relay's URL");
        if text.contains("://") { Self::relay(text) } else { text.trim().parse().map(Self::port).map_err(|_| SHAPE) }
    }
}
