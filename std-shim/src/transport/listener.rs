//! Accepting connections, at ports or at a relay, for any number of sessions.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::binding::{Binding, Place};
use super::certificate::{Certificates, Files};
use super::dial::Dialler;
use super::gate::Gate;
use super::link::Link;
use super::warnings::Warnings;
use super::web_transport;

/// It listens until its runtime ends.
pub(crate) struct Listener {
    pub(crate) gate: Arc<Gate>,
    /// Without a key, and without the hashes of certificates that are renewed.
    link: Link,
    /// `None` at a relay.
    port: Option<Port>,
}

struct Port {
    number: u16,
    certificates: Arc<Certificates>,
    idle_timeout: Duration,
}

impl Listener {
    pub(crate) async fn bind(
        binding: &Binding,
        idle_timeout: Duration,
        dialler: &Dialler,
        warnings: &Warnings,
    ) -> io::Result<Self> {
        let gate = Arc::<Gate>::default();
        let address = match &binding.place {
            Place::Port(address) => *address,
            Place::Relay(link) => {
                let endpoint = dialler.at_relay(link).await?;
                tokio::spawn(endpoint.clone().accept(Arc::clone(&gate), warnings.clone()));
                let link = Link { certificates: vec![endpoint.public_key()], ..link.clone() };
                return Ok(Self { gate, link, port: None });
            }
        };
        let host = binding.host.clone().unwrap_or(Link::direct(address).host);
        let certificates = Arc::new(match binding.certificate.clone() {
            Some((chain, key)) => Certificates::from_files(Files { chain, key, host: host.clone() })?,
            None => Certificates::own(SystemTime::now())?,
        });
        let endpoint = web_transport::bind(address, true, &certificates, idle_timeout)?;
        let address = endpoint.local_addr()?;
        let link = Link { host, port: binding.public_port.unwrap_or(address.port()), ..Link::direct(address) };
        tokio::spawn(web_transport::accept(endpoint, Arc::clone(&gate)));
        let listener = Self { gate, link, port: Some(Port { number: address.port(), certificates, idle_timeout }) };
        // A browser tries only the first address of a name, which need not resolve on this machine.
        if let Some(host) = &binding.host
            && let Ok(named) = tokio::net::lookup_host((host.as_str(), 0)).await
            && let Some(ip) = other_version(address.ip(), named.map(|address| address.ip()))
            && let Err(error) = listener.add_socket(ip).await
        {
            warnings.push(format!("cannot also listen on {ip}, so some browsers will not get in: {error}"));
        }
        Ok(listener)
    }

    /// For a server. A peer's certificate is on its card, and so stays.
    pub(crate) async fn renewing(self, warnings: &Warnings) -> Self {
        if let Some(port) = &self.port {
            tokio::spawn(Arc::clone(&port.certificates).keep_fresh(warnings.clone()));
        }
        self
    }

    /// Listens on the same port at another address, with the same certificate and keys.
    pub(crate) async fn add_socket(&self, ip: IpAddr) -> io::Result<()> {
        let port = self.port.as_ref().ok_or_else(|| io::Error::other("it listens at a relay, and not on a port"))?;
        let endpoint =
            web_transport::bind(SocketAddr::new(ip, port.number), false, &port.certificates, port.idle_timeout)?;
        tokio::spawn(web_transport::accept(endpoint, Arc::clone(&self.gate)));
        Ok(())
    }

    pub(crate) fn link(&self, key: [u8; 16]) -> Link {
        let renewed = self.port.as_ref().map(|port| port.certificates.hashes());
        Link { certificates: renewed.unwrap_or_else(|| self.link.certificates.clone()), key, ..self.link.clone() }
    }

    pub(crate) fn link_expiry(&self) -> Option<SystemTime> {
        Some(self.port.as_ref()?.certificates.link_expiry())
    }
}

/// Where else to listen, if the name has an address of the other IP version that `listening` does not cover.
fn other_version(listening: IpAddr, mut named: impl Iterator<Item = IpAddr>) -> Option<IpAddr> {
    let other = named.find(|ip| ip.is_ipv4() != listening.is_ipv4())?;
    match listening {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Some(Ipv6Addr::UNSPECIFIED.into()),
        // `[::]` takes both, and an address that was asked for by itself is not widened.
        _ => (listening.is_loopback() && other.is_loopback()).then_some(other),
    }
}

#[test]
fn a_name_with_both_ip_versions_is_listened_for_on_both() {
    let other = |listening: &str, named: &[&str]| {
        other_version(listening.parse().unwrap(), named.iter().map(|ip| ip.parse().unwrap())).map(|ip| ip.to_string())
    };
    assert_eq!(other("127.0.0.1", &["::1", "127.0.0.1"]).as_deref(), Some("::1"));
    assert_eq!(other("0.0.0.0", &["192.0.2.1", "2001:db8::1"]).as_deref(), Some("::"));
    assert_eq!(other("0.0.0.0", &["192.0.2.1"]), None);
    assert_eq!(other("127.0.0.1", &["2001:db8::1"]), None);
}

#[test]
fn one_link_reaches_a_server_on_either_of_its_sockets() {
    use super::Transport;

    let (mut transport, link) = Transport::listen("127.0.0.1:0".parse().unwrap()).unwrap();
    let has_ipv6 = std::net::UdpSocket::bind("[::1]:0").is_ok();
    let second = if has_ipv6 { "::1" } else { "127.0.0.2" };
    transport.also_listen(second.parse().unwrap()).unwrap();
    for host in ["127.0.0.1", second] {
        Transport::connect(&link.clone().with_host(host).unwrap()).unwrap();
    }
}
