//! Links and tickets.

use core::ffi::{CStr, c_char};
use std::string::ToString;

use lockball_std::transport::{Link, random_secret};

use crate::memory::{deref, string, write_out};
use crate::status::{LockballStatus, Outcome, status};
use crate::text::{LockballText, Why};

/// Bytes that hold the text of any link, whose host name can have 253.
pub const LOCKBALL_LINK_SIZE: usize = 448;
/// Bytes in a key or a ticket.
pub const LOCKBALL_SECRET_SIZE: usize = 16;

/// Where a match is, the certificate that proves it, and the key to it. Whoever has the link can join.
///
/// The calls for links, transports and lobbies are only in a library that was built with sockets.
#[repr(C)]
pub struct LockballLink {
    /// `lockball://HOST:PORT/CERTIFICATE/KEY`, ended by a zero byte.
    pub text: [c_char; LOCKBALL_LINK_SIZE],
    /// A copy of its key, for a server's or a client's settings.
    pub key: [u8; LOCKBALL_SECRET_SIZE],
}

impl From<Link> for LockballLink {
    fn from(link: Link) -> Self {
        let mut text = [0; LOCKBALL_LINK_SIZE];
        for (place, byte) in text[..LOCKBALL_LINK_SIZE - 1].iter_mut().zip(link.to_string().bytes()) {
            *place = byte as c_char;
        }
        Self { text, key: link.key() }
    }
}

impl LockballLink {
    pub(super) fn checked(&self, why: &mut Why) -> Outcome<Link> {
        let bytes = self.text.map(|letter| letter as u8);
        let text = CStr::from_bytes_until_nul(&bytes).ok().and_then(|text| text.to_str().ok());
        parse(text.unwrap_or_default(), why)
    }
}

fn parse(text: &str, why: &mut Why) -> Outcome<Link> {
    text.parse().map_err(why.because(LockballStatus::Argument))
}

/// Reads a link as a player pasted it. Spaces and line ends around it are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_link_parse(
    text: *const c_char,
    link: *mut LockballLink,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe { write_out(link, parse(string(text)?, why)?.into()) })
}

/// Puts in a link the name or IP address by which others reach the machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_link_set_host(
    link: *mut LockballLink,
    host: *const c_char,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let renamed = deref(link)?.checked(why)?.with_host(string(host)?);
        write_out(link, renamed.map_err(why.because(LockballStatus::Argument))?.into())
    })
}

/// Writes LOCKBALL_SECRET_SIZE bytes from the system's random generator, for a ticket.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_random_secret(secret: *mut u8) -> LockballStatus {
    status(|| unsafe { write_out(secret.cast(), random_secret().map_err(|_| LockballStatus::Io)?) })
}

pub(super) unsafe fn read_secret(secret: *const u8) -> Outcome<[u8; LOCKBALL_SECRET_SIZE]> {
    unsafe { deref(secret.cast()) }.copied()
}
