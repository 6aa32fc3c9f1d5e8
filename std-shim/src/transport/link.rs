//! The one line of text that lets a player in.

use std::fmt::{self, Debug, Display, Formatter};
use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The longest name that DNS allows.
const MAX_HOST_BYTES: usize = 253;

/// 128 bits from the system's random generator, for a key or a ticket.
pub fn random_secret() -> io::Result<[u8; 16]> {
    let mut secret = [0; 16];
    getrandom::fill(&mut secret)?;
    Ok(secret)
}

/// Where a match is, the certificate that proves it, and the key to it: `lockball://HOST:PORT/CERTIFICATE/KEY`, or
/// through a relay `lockball+https://RELAY:PORT/PUBLIC-KEY/KEY`.
///
/// Whoever has the link can join, so pass it on as you would a password. `Debug` leaves the key out.
#[derive(Clone, PartialEq, Eq)]
pub struct Link {
    pub(super) scheme: Scheme,
    pub(super) host: String,
    pub(super) port: u16,
    /// The hashes of those that the machine may show, which are none if an authority vouches for it. Behind a relay it
    /// is the machine's public key.
    pub(super) certificates: Vec<[u8; 32]>,
    pub(super) key: [u8; 16],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scheme {
    Direct,
    HttpRelay,
    HttpsRelay,
}

impl Scheme {
    fn name(self) -> &'static str {
        match self {
            Self::Direct => "lockball",
            Self::HttpRelay => "lockball+http",
            Self::HttpsRelay => "lockball+https",
        }
    }

    fn named(name: &str) -> Option<Self> {
        [Self::Direct, Self::HttpRelay, Self::HttpsRelay].into_iter().find(|scheme| scheme.name() == name)
    }
}

impl Link {
    /// It has no certificate and no key yet.
    pub(super) fn direct(address: SocketAddr) -> Self {
        let host = address.ip().to_canonical().to_string();
        Self { scheme: Scheme::Direct, host, port: address.port(), certificates: Vec::new(), key: [0; 16] }
    }

    /// As [`direct`](Self::direct), through the relay at this URL.
    pub(super) fn through(url: &str) -> Result<Self, LinkError> {
        const SHAPE: LinkError = LinkError("a relay's URL looks like https://HOST or https://HOST:PORT");
        let url = url::Url::parse(url).map_err(|_| SHAPE)?;
        let scheme = Scheme::named(&format!("lockball+{}", url.scheme()));
        let is_bare = url.as_str().trim_end_matches('/') == url.origin().ascii_serialization();
        let (Some(scheme), Some(host), Some(port @ 1..), true) =
            (scheme, url.host_str(), url.port_or_known_default(), is_bare)
        else {
            return Err(SHAPE);
        };
        Ok(Self { scheme, host: checked_host(host)?, port, certificates: Vec::new(), key: [0; 16] })
    }

    /// The same link under the name or address by which others reach the machine, or its relay.
    pub fn with_host(self, host: &str) -> Result<Self, LinkError> {
        Ok(Self { host: checked_host(host)?, ..self })
    }

    /// The key, for [`ServerSettings`](crate::net::ServerSettings) and [`ClientSettings`](crate::net::ClientSettings).
    pub fn key(&self) -> [u8; 16] {
        self.key
    }

    /// `HOST:PORT`, of the machine or of its relay.
    pub fn authority(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }

    /// The URL of the relay that it leads through, if it does.
    pub fn relay(&self) -> Option<String> {
        Some(format!("{}://{}", self.scheme.name().split_once('+')?.1, self.authority()))
    }

    fn write_without_key(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}/", self.scheme.name(), self.authority())?;
        let hashes: Vec<_> = self.certificates.iter().map(hex::encode).collect();
        if hashes.is_empty() { Ok(()) } else { write!(f, "{}/", hashes.join("-")) }
    }
}

pub(super) fn checked_host(host: &str) -> Result<String, LinkError> {
    let bracketed = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
    let host = bracketed.filter(|host| host.parse::<Ipv6Addr>().is_ok()).unwrap_or(host);
    let is_name = (1..=MAX_HOST_BYTES).contains(&host.len())
        && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
    if is_name || host.parse::<IpAddr>().is_ok() {
        Ok(host.to_owned())
    } else {
        Err(LinkError("the host is neither a name nor an IP address"))
    }
}

impl Display for Link {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_without_key(f).and_then(|()| f.write_str(&hex::encode(self.key)))
    }
}

impl Debug for Link {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_without_key(f).and_then(|()| f.write_str("..."))
    }
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        const SHAPE: LinkError = LinkError("a link looks like lockball://HOST:PORT/CERTIFICATE/KEY");
        let text = text.trim().to_ascii_lowercase();
        let (scheme, rest) = text.split_once("://").ok_or(SHAPE)?;
        let scheme = Scheme::named(scheme).ok_or(SHAPE)?;
        let (authority, hashes, key) = match (scheme, &rest.split_terminator('/').collect::<Vec<_>>()[..]) {
            (Scheme::Direct, &[authority, key]) if key.len() == 32 => (authority, Vec::new(), key),
            (Scheme::Direct, &[authority, hashes, key]) => (authority, hashes.splitn(2, '-').collect(), key),
            (_, &[authority, public_key, key]) => (authority, vec![public_key], key),
            _ => return Err(SHAPE),
        };
        let (host, port) = authority.rsplit_once(':').ok_or(SHAPE)?;
        let certificates: Result<_, _> = hashes.into_iter().map(hex::FromHex::from_hex).collect();
        Ok(Self {
            scheme,
            host: checked_host(host)?,
            port: port.parse().ok().filter(|&port| port > 0).ok_or(LinkError("the port must be from 1 to 65535"))?,
            certificates: certificates.map_err(|_| LinkError("a certificate's hash must be 64 hexadecimal digits"))?,
            key: hex::FromHex::from_hex(key).map_err(|_| LinkError("the key must be 32 hexadecimal digits"))?,
        })
    }
}

/// As its text.
impl Serialize for Link {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Link {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Why text is not a [`Link`], a host or a [`Binding`](super::Binding).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LinkError(pub(super) &'static str);

#[cfg(test)]
mod tests {
    use super::*;

    fn link(host: &str) -> Link {
        let link = Link::direct(([127, 0, 0, 1], 4433).into()).with_host(host).unwrap();
        Link { certificates: vec![[0xab; 32], [0xef; 32]], key: [0xcd; 16], ..link }
    }

    #[test]
    fn a_link_reads_back_however_it_was_pasted() {
        let vouched_for = Link { certificates: Vec::new(), ..link("game.example") };
        let relayed = Link { certificates: vec![[1; 32]], ..Link::through("https://relay.example").unwrap() };
        for link in ["127.0.0.1", "::1", "[::1]", "game.example"].map(link).into_iter().chain([vouched_for, relayed]) {
            for text in [link.to_string(), format!(" {link}/\r\n"), link.to_string().to_uppercase()] {
                assert_eq!(text.parse(), Ok(link.clone()));
            }
        }
    }

    #[test]
    fn a_damaged_link_says_which_part_is_wrong() {
        let text = link("game.example").to_string();
        for (sound, damaged, part) in [
            ("cdcd", "cd", "key"),
            ("abab", "zzab", "certificate"),
            ("4433", "65536", "port"),
            ("game.", "me@game.", "host"),
            ("lockball:", "https:", "looks like"),
        ] {
            assert!(text.replacen(sound, damaged, 1).parse::<Link>().unwrap_err().to_string().contains(part));
        }
    }

    #[test]
    fn a_relay_is_a_scheme_a_host_and_a_port() {
        let relay = |url| Link::through(url).ok()?.relay();
        assert_eq!(relay(" HTTPS://Relay.Example/\n").as_deref(), Some("https://relay.example:443"));
        assert_eq!(relay("http://[::1]:3340").as_deref(), Some("http://[::1]:3340"));
        for url in ["relay.example", "ftp://relay.example", "https://me@relay.example", "https://relay.example/path"] {
            assert_eq!(relay(url), None);
        }
    }

    #[test]
    fn debug_output_keeps_the_key_secret() {
        assert!(!format!("{:?}", link("::1")).contains("cdcd"));
    }
}
