//! One machine's connections.

use core::ffi::c_char;
use std::boxed::Box;
use std::time::Instant;
use std::vec::{self, Vec};

use lockball_core::net::Channel;
use lockball_std::transport::{Path, Transport};

use super::link::LockballLink;
use super::stage::Stage;
use super::{background, binding, failure, take_warning};
use crate::memory::{Out, array, deref, deref_mut, write_out};
use crate::session::{LockballEnvelope, message_buffer};
use crate::status::{LockballStatus, status};
use crate::text::{LockballText, Why};

/// One machine's encrypted connections. No call on it waits for the network, unless you ask closing to.
///
/// The library allocates it and gives it threads, so end it with `lockball_transport_close`.
pub struct LockballTransport {
    pub(super) stage: Stage,
    made: Instant,
    /// The rest of this frame's messages. Later ones wait for the next, so that a flood cannot hold a frame up.
    arrived: Option<vec::IntoIter<(u32, Vec<u8>)>>,
}

impl LockballTransport {
    pub(super) fn allocate(stage: Stage) -> *mut Self {
        Box::into_raw(Box::new(Self { stage, made: Instant::now(), arrived: None }))
    }
}

/// Listens for a server's clients at `address`, such as "0.0.0.0:4433". Port 0 picks a free one. In a library that
/// was built with the relay, the address can be a relay's URL, and the link then works from behind any router.
///
/// The link has a new key. One to a port works for 24 days, and `lockball_transport_link` gives a newer one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_listen(
    address: *const c_char,
    transport: *mut *mut LockballTransport,
    link: *mut LockballLink,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let (transport, link) = (Out::new(transport)?, Out::new(link)?);
        let (listening, own) = Transport::listen_on(&binding(address, why)?).map_err(failure(why))?;
        transport.put(LockballTransport::allocate(Stage::Open(listening)));
        link.put(own.into());
        Ok(())
    })
}

/// Starts to connect a client to its server. A connection that breaks later is made again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_connect(
    link: *const LockballLink,
    transport: *mut *mut LockballTransport,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let (transport, link) = (Out::new(transport)?, deref(link)?.checked(why)?);
        let stage = Stage::dial(move || Transport::connect(&link).map(Stage::Open)).map_err(failure(why))?;
        transport.put(LockballTransport::allocate(stage));
        Ok(())
    })
}

/// Says whether it is ready to carry messages. It is empty while it connects or waits in a lobby. If that has failed,
/// it gives LOCKBALL_STATUS_IO and the cause from then on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_poll(
    transport: *mut LockballTransport,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| match unsafe { deref_mut(transport) }?.stage.advance() {
        Stage::Dialling(_) | Stage::InLobby(_) => Err(LockballStatus::Empty),
        Stage::Open(_) | Stage::Seated(_) => Ok(()),
        Stage::Failed(cause) => Err(why.because(LockballStatus::Io)(cause)),
    })
}

/// The time for this frame: microseconds since the transport was made, on a clock that never goes back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_now(
    transport: *const LockballTransport,
    now_us: *mut u64,
) -> LockballStatus {
    status(|| unsafe { write_out(now_us, deref(transport)?.made.elapsed().as_micros() as u64) })
}

/// Writes the next message that has arrived into `buffer`. Call it in each frame until it is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_receive(
    transport: *mut LockballTransport,
    buffer: *mut u8,
    capacity: usize,
    envelope: *mut LockballEnvelope,
) -> LockballStatus {
    status(|| unsafe {
        let LockballTransport { stage, arrived, .. } = deref_mut(transport)?;
        let (buffer, out) = (message_buffer(buffer, capacity)?, Out::new(envelope)?);
        let transport = stage.transport().ok_or(LockballStatus::Empty)?;
        let mut messages = arrived.take().unwrap_or_else(|| transport.receive().into_iter());
        // No session sends one that does not fit.
        let (address, bytes) = messages.find(|(_, bytes)| bytes.len() <= buffer.len()).ok_or(LockballStatus::Empty)?;
        *arrived = Some(messages);
        buffer[..bytes.len()].copy_from_slice(&bytes);
        out.put(LockballEnvelope { length: bytes.len(), address, reliable: 0 });
        Ok(())
    })
}

/// Sends a message. If there is no connection to its address just now, it is lost, which is no error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_send(
    transport: *mut LockballTransport,
    bytes: *const u8,
    envelope: *const LockballEnvelope,
) -> LockballStatus {
    status(|| unsafe {
        let envelope = deref(envelope)?;
        let bytes = array(bytes, envelope.length)?;
        let channel = if envelope.reliable == 0 { Channel::Datagram } else { Channel::Stream };
        if let Some(transport) = deref_mut(transport)?.stage.transport() {
            transport.send(envelope.address, channel, bytes);
        }
        Ok(())
    })
}

/// Takes the cause of the latest failure to connect again, or to connect to another peer. It is empty if there has been
/// none since the last call. The transport keeps trying, and to a session that is only silence.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_take_dial_error(
    transport: *mut LockballTransport,
    text: *mut LockballText,
) -> LockballStatus {
    status(|| unsafe {
        let text = Out::new(text)?;
        let error = deref_mut(transport)?.stage.transport().and_then(Transport::take_dial_error);
        text.put(LockballText::of(error.ok_or(LockballStatus::Empty)?));
        Ok(())
    })
}

/// Takes the oldest unread sentence on what keeps machines apart, such as a relay that does not answer or two peers that
/// cannot reach each other. Show it to the player. It is empty if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_take_warning(
    transport: *mut LockballTransport,
    text: *mut LockballText,
) -> LockballStatus {
    status(|| unsafe { take_warning(deref_mut(transport)?.stage.transport().as_deref(), text) })
}

/// Whether the packets for `address` travel through the relay just now, and not directly. It is empty if there is no
/// connection to that address.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_is_relayed(
    transport: *mut LockballTransport,
    address: u32,
    is_relayed: *mut bool,
) -> LockballStatus {
    status(|| unsafe {
        let paths = deref_mut(transport)?.stage.transport().map(|transport| transport.paths()).unwrap_or_default();
        let (_, path) = paths.into_iter().find(|&(to, _)| to == address).ok_or(LockballStatus::Empty)?;
        write_out(is_relayed, path == Path::Relayed)
    })
}

/// A server's present link, which changes every 12 days as it renews its certificate. The one before works for 12 days
/// more. It is empty for a client or a peer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_link(
    transport: *mut LockballTransport,
    link: *mut LockballLink,
) -> LockballStatus {
    status(|| unsafe {
        let found = deref_mut(transport)?.stage.transport().and_then(|transport| transport.link());
        write_out(link, found.ok_or(LockballStatus::Empty)?.into())
    })
}

/// Frees the transport. Another thread sends its last messages and closes its connections, which can take a second.
///
/// It waits up to `wait_ms` for that thread. Give 0 in a frame, and about 2,000 if the program is about to quit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_transport_close(transport: *mut LockballTransport, wait_ms: u32) -> LockballStatus {
    status(|| unsafe { background::close(transport, wait_ms, |transport| transport.stage.finish()) })
}
