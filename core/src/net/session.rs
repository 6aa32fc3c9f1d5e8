//! What every network model offers to a game loop.

use core::fmt::{self, Write};
use core::time::Duration;

use super::notice::{Ending, Notice};
use super::stats::Stats;
use super::timeline::Timeline;
use super::types::SessionTypes;
use super::wire::MAX_MESSAGE;
use crate::DefaultGame;
use crate::fields::{Field, encoded_size, first_float};
use crate::math::Unit;
use crate::simulation::{MAX_PLAYERS, Simulation};

/// The address by which a [`Client`](super::Client) knows its server.
pub const SERVER: u32 = 0;

/// One machine's part in a networked match.
///
/// In each frame, pass what has arrived to [`handle_message`](Self::handle_message), call [`poll`](Self::poll) until
/// it gives `None`, send what [`poll_transmit`](Self::poll_transmit) gives until that is `None` too, and draw
/// [`Timeline::world`]. `now` is the time since any fixed moment. An address names a machine: a peer's index,
/// [`SERVER`], or any number that the server's transport gives a connection.
pub trait Session<G: SessionTypes = DefaultGame> {
    /// Takes in a message from either channel. A bad one is dropped, and counted in [`Stats::dropped`].
    fn handle_message(&mut self, now: Duration, from: u32, bytes: &[u8]);

    /// Simulates what is due, up to the next thing that the game may want to know.
    fn poll(&mut self, now: Duration) -> Option<Notice<G::Event>>;

    /// The next message to send, written into `buffer`.
    fn poll_transmit<'b>(&mut self, now: Duration, buffer: &'b mut [u8; MAX_MESSAGE]) -> Option<Transmit<'b>>;

    /// As [`poll_transmit`](Self::poll_transmit), for a game whose rules and state can outgrow [`MAX_MESSAGE`]. A buffer
    /// of [`max_message`](Self::max_message) bytes always suffices. A message that does not fit ends the session.
    fn poll_transmit_into<'b>(&mut self, now: Duration, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
        self.poll_transmit(now, buffer.first_chunk_mut()?)
    }

    /// The most bytes in any of this session's messages. For car soccer it is [`MAX_MESSAGE`].
    fn max_message(&self) -> usize {
        MAX_MESSAGE
    }

    /// Sets the local player's controls, which hold until they are set again. A server has no use for them.
    ///
    /// Once the match has started, a press reaches a tick even if it is released before the next one.
    fn set_input(&mut self, input: G::Input);

    /// Leaves the match, or on a server stops it. Keep running frames until [`Notice::Ended`], to tell the others.
    fn leave(&mut self);

    /// The slot that [`set_input`](Self::set_input) plays, if there is one.
    fn slot(&self) -> Option<usize>;

    /// Why the session is over, once it is.
    fn ending(&self) -> Option<Ending>;

    /// The figures so far.
    fn stats(&self) -> Stats;

    /// The predicted and the confirmed state.
    fn timeline(&self) -> &Timeline<'_, G>;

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
    /// Reliably. These are rare, and at most [`Session::max_message`] bytes.
    Stream,
}

impl Channel {
    /// The most bytes in one of its messages.
    pub(super) fn limit(self, max_message: usize) -> usize {
        match self {
            Self::Datagram => super::MAX_DATAGRAM,
            Self::Stream => max_message,
        }
    }
}

/// A setting is outside its range, or the first state is not one that a session can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SettingsError(Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Range {
        name: &'static str,
        least: u64,
        most: u64,
    },
    /// The start of the field's path, padded with zeros. A `Field` is not `Copy`, as this error must be.
    Float([u8; 96]),
}

impl SettingsError {
    pub(super) fn check(name: &'static str, value: u64, least: u64, most: u64) -> Result<(), Self> {
        if (least..=most).contains(&value) { Ok(()) } else { Err(Self(Cause::Range { name, least, most })) }
    }

    fn float(field: &Field) -> Self {
        let mut path = heapless::String::<96>::new();
        let _ = write!(path, "{}", field.name());
        Self(Cause::Float(core::array::from_fn(|index| path.as_bytes().get(index).copied().unwrap_or(0))))
    }
}

/// What a peer and a server ask of any game's first state.
pub(super) fn check_start<S: Simulation>(simulation: &S, start: &S::State) -> Result<(), SettingsError> {
    SettingsError::check("the number of slots", simulation.players(start) as u64, 0, MAX_PLAYERS as u64)?;
    first_float(start).map_or(Ok(()), |field| Err(SettingsError::float(&field)))?;
    // A state that postcard cannot write has no size.
    let (name, size) = ("the bytes of a snapshot (see MAX_SNAPSHOT_BYTES)", encoded_size(start));
    SettingsError::check(name, size as u64, 1, S::MAX_SNAPSHOT_BYTES as u64)
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Range { name, least, most } => write!(f, "{name} must be from {least} to {most}"),
            Cause::Float(path) => {
                let path = str::from_utf8(path).unwrap_or_default().trim_end_matches('\0');
                write!(f, "the state's {path} is a float, which is not deterministic")
            }
        }
    }
}

impl core::error::Error for SettingsError {}
