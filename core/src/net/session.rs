//! What every network model offers to a game loop.

use core::fmt::{self, Write};
use core::time::Duration;

use super::notice::{Ending, Notice};
use super::request::RequestError;
use super::stats::Stats;
use super::timeline::Timeline;
use super::types::SessionTypes;
use super::wire::MAX_MESSAGE;
use crate::DefaultGame;
use crate::fields::{Field, encoded_size, first_float};
use crate::math::Unit;
use crate::simulation::{Command, MAX_PLAYERS, Simulation};

/// The address by which a [`Client`](super::Client) knows its server.
pub const SERVER: u32 = 0;
/// The most players at one machine.
pub const MAX_LOCAL_PLAYERS: usize = 4;
/// The most spectators on a server at one time.
pub const MAX_SPECTATORS: usize = 24;

/// One machine's part in a networked match.
///
/// In each frame, pass what has arrived to [`handle_message`](Self::handle_message), call [`poll`](Self::poll) until
/// it gives `None`, send what [`poll_transmit`](Self::poll_transmit) gives until that is `None` too, and draw
/// [`Timeline::world`]. An address names a machine: a peer's index, [`SERVER`], or any number that the server's
/// transport gives a connection.
///
/// `now` is the time since any fixed moment. Its first value goes into the match's identity, so a clock that starts from
/// zero for each session needs a random offset.
#[expect(unused_variables, reason = "the defaults ignore arguments whose names belong in the docs")]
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

    /// Ends the session at once. All its goodbyes are ready to transmit, with no further poll, and a server does not
    /// wait for its clients to have the last tick.
    fn leave_now(&mut self) {
        self.leave();
    }

    /// Drops the machine at `address`, and tells it so. Only a server or peer 0 may.
    fn kick(&mut self, address: u32) -> Result<(), RequestError> {
        Err(RequestError::NotAllowed)
    }

    /// Gives a command, which every machine applies before the same tick. One machine's commands keep their order.
    /// [`Timeline::confirmed_commands`] shows it when it has happened.
    fn command(&mut self, command: Command) -> Result<(), RequestError> {
        Err(RequestError::NotAllowed)
    }

    /// Whether a [`Command::Pause`] holds the match.
    fn is_paused(&self) -> bool {
        false
    }

    /// Sends the application's own bytes to every other machine, to arrive once and in order as a [`Notice::Chat`].
    fn chat(&mut self, bytes: &[u8]) -> Result<(), RequestError> {
        Err(RequestError::NotAllowed)
    }

    /// The bytes of the [`Notice::Chat`] that the last poll gave.
    fn chat_message(&self) -> &[u8] {
        &[]
    }

    /// After [`Notice::MatchOver`], plays again from `start`, with the same machines in the same slots. A server calls
    /// it for its clients. Peers each call it, with the same state.
    fn rematch(&mut self, start: G::State) -> Result<(), RequestError> {
        Err(RequestError::NotAllowed)
    }

    /// The slot that [`set_input`](Self::set_input) plays, if there is one.
    fn slot(&self) -> Option<usize>;

    /// As [`set_input`](Self::set_input), which is for player 0, for one of several players at this machine.
    fn set_local_input(&mut self, player: usize, input: G::Input) {
        if player == 0 {
            self.set_input(input);
        }
    }

    /// The slot of one of the players at this machine. They are numbered from 0, in the order of their slots.
    fn local_slot(&self, player: usize) -> Option<usize> {
        self.slot().filter(|_| player == 0)
    }

    /// Why the session is over, once it is.
    fn ending(&self) -> Option<Ending>;

    /// The figures so far.
    fn stats(&self) -> Stats;

    /// The predicted and the confirmed state.
    fn timeline(&self) -> &Timeline<'_, G>;

    /// How far the clock has come towards the next tick, from 0 to 1, for interpolation.
    fn tick_fraction(&self) -> Unit;
}

/// The methods of [`Session`] that are the same for a peer, a client and a server. Each has a
/// `base`, and its own `receive`, `work` and `next_message`.
macro_rules! shared_session_methods {
    () => {
        #[inline(never)] // Inlined, the three steps of a frame add up on a small machine's stack.
        fn handle_message(&mut self, now: Duration, from: u32, bytes: &[u8]) {
            self.base.advance(now);
            let outcome = self.receive(from, bytes);
            self.base.count_received(bytes, outcome);
        }

        #[inline(never)]
        fn poll(&mut self, now: Duration) -> Option<Notice<G::Event>> {
            self.base.advance(now);
            if self.base.is_ready_for_work() {
                self.work();
            }
            self.base.next_notice()
        }

        fn poll_transmit<'b>(&mut self, now: Duration, buffer: &'b mut [u8; MAX_MESSAGE]) -> Option<Transmit<'b>> {
            self.poll_transmit_into(now, buffer)
        }

        #[inline(never)]
        fn poll_transmit_into<'b>(&mut self, now: Duration, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
            self.base.advance(now);
            self.next_message(buffer)
        }

        fn max_message(&self) -> usize {
            $crate::net::wire::longest_message::<G::Simulation<'a>>()
        }

        fn set_input(&mut self, input: G::Input) {
            self.base.set_input(0, input);
        }

        fn set_local_input(&mut self, player: usize, input: G::Input) {
            self.base.set_input(player, input);
        }

        fn slot(&self) -> Option<usize> {
            self.local_slot(0)
        }

        fn leave_now(&mut self) {
            self.base.end_gracefully();
        }

        fn chat_message(&self) -> &[u8] {
            self.base.mailbox.open_message()
        }

        fn ending(&self) -> Option<Ending> {
            self.base.ending()
        }

        fn timeline(&self) -> &Timeline<'_, G> {
            G::shorten(&self.base.timeline)
        }

        fn tick_fraction(&self) -> Unit {
            self.base.clock.tick_fraction()
        }
    };
}
pub(super) use shared_session_methods;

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
    Storage {
        needed: usize,
    },
}

impl SettingsError {
    pub(super) fn check(name: &'static str, value: u64, least: u64, most: u64) -> Result<(), Self> {
        if (least..=most).contains(&value) { Ok(()) } else { Err(Self(Cause::Range { name, least, most })) }
    }

    pub(super) fn check_storage(bytes: usize, needed: usize) -> Result<(), Self> {
        if bytes >= needed { Ok(()) } else { Err(Self(Cause::Storage { needed })) }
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
            Cause::Storage { needed } => write!(f, "the storage must be at least {needed} bytes"),
            Cause::Float(path) => {
                let path = str::from_utf8(path).unwrap_or_default().trim_end_matches('\0');
                write!(f, "the state's {path} is a float, which is not deterministic")
            }
        }
    }
}

impl core::error::Error for SettingsError {}
