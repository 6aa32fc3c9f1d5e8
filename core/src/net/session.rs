//! What every network model offers to a game loop.

use core::fmt;
use core::time::Duration;

use super::notice::{Ending, Notice};
use super::stats::Stats;
use super::timeline::Timeline;
use super::wire::MAX_MESSAGE;
use crate::input::Input;
use crate::math::Unit;

/// The address by which a [`Client`](super::Client) knows its server.
pub const SERVER: u32 = 0;

/// One machine's part in a networked match.
///
/// In each frame, pass what has arrived to [`handle_message`](Self::handle_message), call [`poll`](Self::poll) until
/// it gives `None`, send what [`poll_transmit`](Self::poll_transmit) gives until that is `None` too, and draw
/// [`Timeline::world`]. `now` is the time since any fixed moment. An address names a machine: a peer's index,
/// [`SERVER`], or any number that the server's transport gives a connection.
pub trait Session {
    /// Takes in a message from either channel. A bad one is dropped, and counted in [`Stats::dropped`].
    fn handle_message(&mut self, now: Duration, from: u32, bytes: &[u8]);

    /// Simulates what is due, up to the next thing that the game may want to know.
    fn poll(&mut self, now: Duration) -> Option<Notice>;

    /// The next message to send, written into `buffer`.
    fn poll_transmit<'b>(&mut self, now: Duration, buffer: &'b mut [u8; MAX_MESSAGE]) -> Option<Transmit<'b>>;

    /// Sets the local player's controls, which hold until they are set again. A server has no use for them.
    fn set_input(&mut self, input: Input);

    /// Leaves the match, or on a server stops it. Keep running frames until [`Notice::Ended`], to tell the others.
    fn leave(&mut self);

    /// The car that [`set_input`](Self::set_input) steers, if there is one.
    fn slot(&self) -> Option<usize>;

    /// Why the session is over, once it is.
    fn ending(&self) -> Option<Ending>;

    /// The figures so far.
    fn stats(&self) -> Stats;

    /// The predicted and the confirmed world.
    fn timeline(&self) -> &Timeline<'_>;

    /// How far the clock has come towards the next tick, from 0 to 1, for interpolation.
    fn tick_fraction(&self) -> Unit;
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
    /// At once or never. At most [`MAX_DATAGRAM`](super::MAX_DATAGRAM) bytes.
    Datagram,
    /// Reliably. These are rare, and at most [`MAX_MESSAGE`] bytes.
    Stream,
}

impl Channel {
    /// The most bytes in one of its messages.
    pub(super) fn limit(self) -> usize {
        match self {
            Self::Datagram => super::MAX_DATAGRAM,
            Self::Stream => MAX_MESSAGE,
        }
    }
}

/// A setting is outside its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SettingsError {
    name: &'static str,
    least: u64,
    most: u64,
}

impl SettingsError {
    pub(super) fn check(name: &'static str, value: u64, least: u64, most: u64) -> Result<(), Self> {
        if (least..=most).contains(&value) { Ok(()) } else { Err(Self { name, least, most }) }
    }
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} must be from {} to {}", self.name, self.least, self.most)
    }
}

impl core::error::Error for SettingsError {}
