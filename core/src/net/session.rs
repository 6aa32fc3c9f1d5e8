//! What every network model offers to a game loop.

use core::time::Duration;

use super::loading::Loading;
use super::notice::{Ending, Notice};
use super::protocol::Transmit;
use super::request::RequestError;
use super::stats::Stats;
use super::timeline::Timeline;
use super::types::{EventOf, InputOf, SessionTypes, StateOf};
use crate::math::Unit;
use crate::simulation::Command;

/// One machine's part in a networked match of the game `G`.
///
/// In each frame, pass what has arrived to [`handle_message`](Self::handle_message), call [`poll`](Self::poll) until
/// it gives `None`, send what [`poll_transmit`](Self::poll_transmit) gives until that is `None` too, and draw
/// [`Timeline::world`]. An address names a machine: a peer's index, [`SERVER`](super::SERVER), or any number that the server's
/// transport gives a connection.
///
/// `now` is the time since any fixed moment.
pub trait Session<G: SessionTypes> {
    /// Takes in a message from either channel. A bad one is dropped, and counted in [`Stats::dropped`].
    fn handle_message(&mut self, now: Duration, from: u32, bytes: &[u8]);

    /// Simulates what is due, up to the next thing that the game may want to know.
    fn poll(&mut self, now: Duration) -> Option<Notice<EventOf<G>>>;

    /// The next message to send, written into `buffer`, for which [`MAX_MESSAGE`](super::MAX_MESSAGE) bytes suffice.
    fn poll_transmit<'b>(&mut self, now: Duration, buffer: &'b mut [u8]) -> Option<Transmit<'b>>;

    /// Sets the local player's controls, which hold until they are set again. A server has no use for them.
    ///
    /// Once the match has started, a press reaches a tick even if it is released before the next one.
    /// An [order](crate::Simulation::guess_input) is not held: each call with one gives it once.
    fn set_input(&mut self, input: InputOf<G>) {
        self.set_local_input(0, input);
    }

    /// Leaves the match, or on a server stops it. Keep running frames until [`Notice::Ended`], to tell the others.
    fn leave(&mut self) {
        self.leave_now();
    }

    /// Ends the session at once. All its goodbyes are ready to transmit, with no further poll, and a server does not
    /// wait for its clients to have the last tick.
    fn leave_now(&mut self);

    /// Drops the machine at `address`, and tells it so. Only a server or the peers' host may.
    fn kick(&mut self, address: u32) -> Result<(), RequestError>;

    /// Gives a command, which every machine applies before the same tick. One machine's commands keep their order.
    /// [`Timeline::confirmed_commands`] shows it when it has happened.
    fn command(&mut self, command: Command) -> Result<(), RequestError>;

    /// Whether a [`Command::Pause`] holds the match.
    fn is_paused(&self) -> bool;

    /// Sends the application's own bytes to every other machine, to arrive once and in order as a [`Notice::Chat`].
    fn chat(&mut self, bytes: &[u8]) -> Result<(), RequestError>;

    /// The bytes of the [`Notice::Chat`] that the last poll gave.
    fn chat_message(&self) -> &[u8];

    /// After [`Notice::MatchOver`], plays again from `start`, with the same machines in the same slots. A server calls
    /// it for its clients. Peers each call it, with the same state.
    fn rematch(&mut self, start: StateOf<G>) -> Result<(), RequestError>;

    /// The slot that [`set_input`](Self::set_input) plays, if there is one.
    fn slot(&self) -> Option<usize> {
        self.local_slot(0)
    }

    /// As [`set_input`](Self::set_input), which is for player 0, for one of several players at this machine.
    fn set_local_input(&mut self, player: usize, input: InputOf<G>);

    /// The slot of one of the players at this machine. They are numbered from 0, in the order of their slots.
    fn local_slot(&self, player: usize) -> Option<usize>;

    /// Why the session is over, once it is.
    fn ending(&self) -> Option<Ending>;

    /// How far a long snapshot has come that this machine is being sent, to join, to be repaired or as evidence.
    fn loading(&self) -> Option<Loading>;

    /// Keeps a history of this many states on the heap, in the place of one that was lent. Call it before the first frame.
    #[cfg(feature = "alloc")]
    fn own_history(&mut self, states: usize);

    /// The figures so far.
    fn stats(&self) -> Stats;

    /// The predicted and the confirmed state.
    fn timeline(&self) -> &Timeline<'_, G>;

    /// How far the clock has come towards the next tick, from 0 to 1, for interpolation.
    fn tick_fraction(&self) -> Unit;

    /// Stands in for a seed that the settings leave out, so that runs on the simulated network repeat.
    #[doc(hidden)]
    fn default_seed(&mut self, _seed: u64) {}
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
        fn poll(&mut self, now: Duration) -> Option<Notice<$crate::net::types::EventOf<G>>> {
            self.base.advance(now);
            if self.base.is_ready_for_work() {
                self.work();
            }
            self.base.next_notice()
        }

        #[inline(never)]
        fn poll_transmit<'b>(&mut self, now: Duration, buffer: &'b mut [u8]) -> Option<Transmit<'b>> {
            self.base.advance(now);
            let (to, channel, length) = self.next_message(buffer).or_else(|| self.base.next_of_transfers(buffer))?;
            Some(Transmit { to, channel, bytes: &buffer[..length] })
        }

        fn set_local_input(&mut self, player: usize, input: $crate::net::types::InputOf<G>) {
            self.base.set_input(player, input, self.local_slot(player).is_some());
        }

        fn loading(&self) -> Option<$crate::net::loading::Loading> {
            self.base.transfers.loading(self.base.now()).filter(|_| self.base.ending().is_none())
        }

        #[cfg(feature = "alloc")]
        fn own_history(&mut self, states: usize) {
            self.base.timeline.own_history(states);
        }

        fn chat_message(&self) -> &[u8] {
            self.base.reliable.open_message()
        }

        fn ending(&self) -> Option<Ending> {
            self.base.ending()
        }

        fn timeline(&self) -> &Timeline<'_, G> {
            &self.base.timeline
        }

        fn default_seed(&mut self, seed: u64) {
            self.base.seed.get_or_insert(seed);
        }

        fn tick_fraction(&self) -> Unit {
            self.base.clock.tick_fraction()
        }
    };
}
pub(super) use shared_session_methods;
