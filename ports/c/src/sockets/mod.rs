//! Encrypted sockets and the lobby. They carry any session's messages, and know nothing of sessions.

mod background;
pub mod link;
pub mod lobby;
mod stage;
pub mod transport;

use core::ffi::c_char;
use std::io;
use std::net::SocketAddr;

use lockball_std::transport::{Binding, Transport};

use crate::memory::{Out, string};
use crate::status::{LockballStatus, Outcome};
use crate::text::{LockballText, Why};

/// It takes no name, since looking one up would block.
unsafe fn socket_address(text: *const c_char, why: &mut Why) -> Outcome<SocketAddr> {
    let address = unsafe { string(text) }?.parse();
    let address = address.map_err(|_| "an address to listen on is IP:PORT, such as 0.0.0.0:4433 or [::]:4433");
    address.map_err(why.because(LockballStatus::Argument))
}

unsafe fn binding(text: *const c_char, why: &mut Why) -> Outcome<Binding> {
    unsafe { string(text) }?.parse().map_err(why.because(LockballStatus::Argument))
}

unsafe fn take_warning(transport: Option<&Transport>, text: *mut LockballText) -> Outcome {
    let text = unsafe { Out::new(text) }?;
    text.put(LockballText::of(transport.and_then(Transport::take_warning).ok_or(LockballStatus::Empty)?));
    Ok(())
}

/// For `map_err`: tells the caller's mistakes from the network's faults.
fn failure(why: &mut Why) -> impl FnOnce(io::Error) -> LockballStatus {
    |error| {
        let is_mistake = error.kind() == io::ErrorKind::InvalidInput;
        why.because(if is_mistake { LockballStatus::Argument } else { LockballStatus::Io })(error)
    }
}
