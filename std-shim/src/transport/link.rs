//! The one line of text that lets a player in.

use std::fmt::{self, Debug, Display, Formatter};
use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const SCHEME: &str = "lockball://";

/// 128 bits from the system's random generator, for a key or a ticket.
pub fn random_secret() -> io::Result<[u8; 16]> {
    let mut secret = [0; 16];
    getrandom::fill(&mut secret)?;
    Ok(secret)
}

/// Where a match is, the certificate that proves it, and the key to it: `lockball://HOST:PORT/CERTIFICATE/KEY`.
///
/// Whoever has the link can join, so pass it on as you would a password. `Debug` leaves the key out.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub(super) host: String,
    pub(super) port: u16,
    pub(super) certificate: [u8; 32],
    pub(super) key: [u8; 16],
}

impl Link {
    pub(super) fn new(address: SocketAddr, certificate: [u8; 32], key: [u8; 16]) -> Self {
        Self { host: address.ip().to_canonical().to_string(), port: address.port(), certificate, key }
    }

    /// The same link under the name or address by which others reach the machine.
    pub fn with_host(self, host: &str) -> Result<Self, LinkError> {
        let bracketed = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
        let host = bracketed.filter(|host| host.parse::<Ipv6Addr>().is_ok()).unwrap_or(host);
        let is_name = (1..=253).contains(&host.len())
            && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
        if is_name || host.parse::<IpAddr>().is_ok() {
            Ok(Self { host: host.to_owned(), ..self })
        } else {
            Err(LinkError("the host is neither a name nor an IP address"))
        }
    }

    /// The key, for [`ServerSettings`](crate::net::ServerSettings) and [`ClientSettings`](crate::net::ClientSettings).
    pub fn key(&self) -> [u8; 16] {
        self.key
    }

    /// `HOST:PORT`.
    pub fn authority(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }
}

impl Display for Link {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{SCHEME}{}/{}/{}", self.authority(), hex::encode(self.certificate), hex::encode(self.key))
    }
}

impl Debug for Link {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{SCHEME}{}/{}/...", self.authority(), hex::encode(self.certificate))
    }
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        const SHAPE: LinkError = LinkError("a link looks like lockball://HOST:PORT/CERTIFICATE/KEY");
        let text = text.trim().to_ascii_lowercase();
        let parts: Vec<_> = text.strip_prefix(SCHEME).ok_or(SHAPE)?.split_terminator('/').collect();
        let [authority, certificate, key] = parts[..] else { return Err(SHAPE) };
        let (host, port) = authority.rsplit_once(':').ok_or(SHAPE)?;
        let link = Self {
            host: String::new(),
            port: port.parse().ok().filter(|&port| port > 0).ok_or(LinkError("the port must be from 1 to 65535"))?,
            certificate: hex::FromHex::from_hex(certificate)
                .map_err(|_| LinkError("the certificate's hash must be 64 hexadecimal digits"))?,
            key: hex::FromHex::from_hex(key).map_err(|_| LinkError("the key must be 32 hexadecimal digits"))?,
        };
        link.with_host(host)
    }
}

/// Why text is not a [`Link`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LinkError(&'static str);

#[cfg(test)]
mod tests {
    use super::*;

    fn link(host: &str) -> Link {
        Link::new(([127, 0, 0, 1], 4433).into(), [0xab; 32], [0xcd; 16]).with_host(host).unwrap()
    }

    #[test]
    fn a_link_reads_back_however_it_was_pasted() {
        for link in ["127.0.0.1", "::1", "[::1]", "game.example"].map(link) {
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
    fn debug_output_keeps_the_key_secret() {
        assert!(!format!("{:?}", link("::1")).contains("cdcd"));
    }
}
