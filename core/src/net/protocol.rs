//! The protocol's version, its limits and its two channels.

use crate::few::CAN_GROW;
use crate::simulation::{DEFAULT_PLAYERS, MAX_RULES_BYTES, Simulation};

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
/// The most bytes in any message. Without the `alloc` feature, that holds only while a game's rules and snapshot together
/// are at most 4,928 bytes.
pub const MAX_MESSAGE: usize = LONGEST_WHOLE_SNAPSHOT + WELCOME_HEADER;
pub(super) const LONGEST_WHOLE_SNAPSHOT: usize = 4928;
/// Room for what a welcome holds beside the rules and the snapshot.
const WELCOME_HEADER: usize = 48;

/// Whether a message with a snapshot can outgrow [`MAX_MESSAGE`]. A handover has more to say for more slots.
pub(crate) const fn may_need_pieces<S: Simulation>() -> bool {
    S::MAX_SNAPSHOT_BYTES > LONGEST_WHOLE_SNAPSHOT - MAX_RULES_BYTES || S::MAX_PLAYERS > DEFAULT_PLAYERS
}

pub(super) const fn longest_message<S: Simulation>() -> usize {
    if CAN_GROW || !may_need_pieces::<S>() { MAX_MESSAGE } else { MAX_MESSAGE.saturating_add(S::MAX_SNAPSHOT_BYTES) }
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
    /// Reliably, and without waiting for earlier ones to be acknowledged. At most [`MAX_MESSAGE`] bytes.
    Stream,
}
