//! The protocol's version, its limits and its two channels.

use crate::simulation::{MAX_RULES_BYTES, Simulation};

/// The version of the protocol. Machines with different versions refuse each other.
pub const WIRE_VERSION: u8 = 3;
/// The address by which a [`Client`](super::Client) knows its server.
pub const SERVER: u32 = 0;
/// The most players at one machine.
pub const MAX_LOCAL_PLAYERS: usize = 4;
/// The most spectators on a server at one time.
pub const MAX_SPECTATORS: usize = 24;
/// The most bytes that one call of [`Session::chat`](super::Session::chat) takes.
pub const MAX_CHAT_BYTES: usize = 256;
/// The most bytes in a message for [`Channel::Datagram`]. This fits one QUIC packet on any path.
pub const MAX_DATAGRAM: usize = 1100;
/// The most bytes in any message of car soccer, or of a game whose rules and snapshot together are at most 4,864 bytes.
pub const MAX_MESSAGE: usize = 4864 + WELCOME_HEADER;
/// Room for what a welcome holds beside the rules and the snapshot.
const WELCOME_HEADER: usize = 32;

pub(crate) const fn longest_message<S: Simulation>() -> usize {
    let welcome = WELCOME_HEADER + MAX_RULES_BYTES + S::MAX_SNAPSHOT_BYTES;
    if welcome > MAX_MESSAGE { welcome } else { MAX_MESSAGE }
}

/// A message to send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transmit<'b> {
    /// The receiver's address.
    pub to: u32,
    /// How it should travel.
    pub channel: Channel,
    /// The whole message. It must arrive whole and unchanged, or not at all.
    pub bytes: &'b [u8],
}

/// How a message should travel. Neither channel needs to keep order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// At once or never. At most [`MAX_DATAGRAM`] bytes.
    Datagram,
    /// Reliably. These are rare, and at most [`Session::max_message`](super::Session::max_message) bytes.
    Stream,
}

impl Channel {
    /// The most bytes in one of its messages.
    pub(super) fn limit(self, max_message: usize) -> usize {
        match self {
            Self::Datagram => MAX_DATAGRAM,
            Self::Stream => max_message,
        }
    }
}
