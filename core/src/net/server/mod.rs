//! The authority: it runs on its own clock, never waits for an input and never rewinds.

mod buffer;
mod build;
mod connection;
mod handshake;
mod lacking;
mod occupants;
mod packed_ticks;
mod receive;
mod reservations;
mod send;
mod settings;

use core::time::Duration;

use heapless::{Deque, HistoryBuf};

use self::buffer::InputBuffer;
use self::connection::Connection;
use self::lacking::Lacking;
use self::packed_ticks::PackedTicks;
use self::reservations::{Kicked, Reservation};
pub use self::settings::ServerSettings;
use super::base::Base;
use super::clock::{Micros, micros};
use super::command_log::FIRST_ISSUER;
use super::list::List;
use super::notice::{Ending, Notice, Refusal};
use super::protocol::{MAX_SPECTATORS, Transmit};
use super::read_back::input_ending;
use super::reliable::Recipients;
use super::request::RequestError;
use super::session::{Session, shared_session_methods};
use super::stats::Stats;
use super::storage::{Many, One, Storage};
use super::tag::Tag;
use super::tick::Tick;
use super::timeline::Timeline;
use super::types::{InputOf, SessionTypes, StateOf};
use super::wire::MatchStatus;
use crate::DefaultGame;
use crate::math::Unit;
use crate::simulation::{BotPolicy, Command, DEFAULT_PLAYERS, MAX_PLAYERS, Sender};

const _: () = assert!(MAX_PLAYERS + MAX_SPECTATORS <= Recipients::BITS as usize);

/// Refusals to send, with their receivers' nonces. A client whose refusal does not fit asks again.
type Refusals = Deque<(u32, Tag, Refusal), 16>;
/// The addresses that said goodbye lately, and when.
type Goodbyes = HistoryBuf<(u32, Micros), 32>;
type KickedLately = HistoryBuf<Kicked, 32>;

/// A match that [`Client`](super::Client)s join, leave and watch at any time. The bot plays slots that have no player.
pub struct Server<'a, G: SessionTypes = DefaultGame<'a>> {
    base: Base<'a, G>,
    settings: ServerSettings,
    /// A pause shows in the timeline, and not here.
    status: MatchStatus,
    status_since: Micros,
    connections: List<G::Storage, Connection, { DEFAULT_PLAYERS + MAX_SPECTATORS }>,
    /// The place among them of the one that was sent a message last.
    last_served: usize,
    /// Most clients are due the same ticks as the one before. Storage that cannot grow has no place for it.
    latest_run: Many<G::Storage, Option<PackedTicks>, 1>,
    /// Of the latest connection.
    serial: u16,
    /// By slot.
    reservations: Many<G::Storage, Reservation<InputOf<G>>, DEFAULT_PLAYERS>,
    /// The clients that are owed a message with the players' names.
    lacking_names: Lacking,
    lacking_absences: Lacking,
    /// A client has left with this match's last tick.
    has_shared_result: bool,
    refusals: One<G::Storage, Refusals>,
    goodbyes: One<G::Storage, Goodbyes>,
    kicked: One<G::Storage, KickedLately>,
}

impl<'a, G: SessionTypes> Server<'a, G> {
    /// Replaces the simulation's own bot, at any time. It runs only here: clients get its inputs like any player's.
    pub fn set_bot(&mut self, bot: &'a dyn BotPolicy<StateOf<G>, InputOf<G>>) {
        self.base.timeline.bots.policy = Some(bot);
    }

    /// Who is there: each client's address with each of its slots, or with `None` for a spectator.
    pub fn clients(&self) -> impl Iterator<Item = (u32, Option<u8>)> {
        self.connections.iter().flat_map(|client| client.slots.or_none().map(|slot| (client.address, slot)))
    }

    /// One client's round trip, loss, buffer depth, inputs and starved inputs.
    pub fn client_stats(&self, address: u32) -> Option<Stats> {
        let mut stats = Stats::default();
        self.add_stats_of(&self.connections[self.find(address)?], &mut stats);
        Some(stats)
    }

    fn find(&self, address: u32) -> Option<usize> {
        self.connections.position(|connection| connection.address == address)
    }

    /// Without those that cannot read a reliable message yet.
    fn everyone(&self) -> Recipients {
        self.connections
            .iter()
            .filter(|connection| !connection.is_loading)
            .map(|connection| connection.channel.bit)
            .sum()
    }

    /// These clients are owed no reliable message any more.
    fn forget(&mut self, clients: Recipients) {
        self.base.reliable.forget(clients);
        self.lacking_names.forget(clients);
        self.lacking_absences.forget(clients);
    }

    fn buffers_of(&self, connection: &Connection) -> impl Iterator<Item = &InputBuffer<InputOf<G>>> {
        connection.slots.iter().filter_map(|slot| self.reservations[slot].buffer.as_ref())
    }

    fn add_stats_of(&self, connection: &Connection, stats: &mut Stats) {
        connection.path.add_to(stats);
        for buffer in self.buffers_of(connection) {
            stats.buffer_depth = stats.buffer_depth.max(buffer.depth().into());
            buffer.add_counts_to(stats);
        }
    }

    fn work(&mut self) {
        let (now, timeout) = (self.base.now(), micros(self.settings.timeout));
        let (last, has_waited) = (self.base.timeline.last_confirmed(), now - self.status_since > timeout);
        let is_result_due = has_waited && self.status.is_over() && self.base.is_finished();
        // One that acknowledges no reliable message would stop everyone else's, as a player without the last tick would
        // everyone's result.
        let is_lost = |connection: &Connection| {
            let is_busy = self.base.transfers.is_uploading(connection.address);
            connection.path.silence(now) > timeout
                || connection.channel.overdue(now) > timeout && !is_busy
                || is_result_due && connection.is_player_behind(last)
        };
        let lost: Recipients = self.connections.iter().filter(|own| is_lost(own)).map(|own| own.channel.bit).sum();
        while let Some(index) = self.connections.position(|connection| connection.channel.bit & lost != 0) {
            self.lose(index);
        }
        self.share_occupants();
        let is_overdue = now - self.status_since > timeout;
        match self.status {
            MatchStatus::Waiting if !self.can_start(is_overdue) => self.base.clock.hold(),
            MatchStatus::Waiting => self.set_status(MatchStatus::Running),
            MatchStatus::Over { stays_open: true, .. } if is_overdue || self.all_have_result() => self.base.end_match(),
            // Clients leave when they have the last tick.
            MatchStatus::Over { .. } if self.connections.is_empty() || is_overdue => self.base.end_gracefully(),
            MatchStatus::Over { .. } => {}
            _ if self.base.is_finished() => self.stop(self.has_rematch()),
            _ if self.base.timeline.is_paused && !self.base.can_schedule(FIRST_ISSUER, self.delivered()) => {
                self.base.idle()
            }
            _ if self.base.clock.ticks_due() > 0 => self.run_tick(),
            _ => {}
        }
    }

    fn is_running(&self) -> bool {
        self.status == MatchStatus::Running && !self.base.is_finished()
    }

    fn has_rematch(&self) -> bool {
        if self.settings.matches == 0 { self.settings.rematches } else { self.base.timeline.has_matches_to_come() }
    }

    /// Players count once they have the first state. A rematch also waits a while for them to have heard of it.
    fn can_start(&self, is_overdue: bool) -> bool {
        let has_state =
            |connection: &&Connection| connection.is_welcomed && !self.base.transfers.is_uploading(connection.address);
        let players = self.connections.iter().filter(has_state).map(|connection| connection.slots.len()).sum::<usize>();
        let is_ready = |connection: &Connection| connection.is_in_match || connection.slots.is_empty();
        players >= self.settings.wait_for && (is_overdue || self.connections.iter().all(is_ready))
    }

    fn all_have_result(&self) -> bool {
        let last = self.base.timeline.last_confirmed();
        self.connections.iter().all(|connection| connection.is_loading || connection.has_result(last))
    }

    fn set_status(&mut self, status: MatchStatus) {
        (self.status, self.status_since) = (status, self.base.now());
    }

    fn stop(&mut self, stays_open: bool) {
        let over = MatchStatus::Over { forfeit: self.base.timeline.forfeit, stays_open };
        if self.status != over {
            self.set_status(over);
        }
    }

    /// The tick up to which no client needs anything sent again. With room to spare, that includes the ticks since any
    /// state in the history, with which a repair can begin.
    fn delivered(&self) -> Tick {
        let timeline = &self.base.timeline;
        let fed = self.connections.iter().filter(|connection| !self.base.transfers.is_following(connection.address));
        let depth = if G::Storage::CAN_GROW { timeline.history.depth().min(timeline.greatest_lag()) } else { 0 };
        fed.map(|connection| connection.received(timeline)).fold(timeline.last_confirmed() - depth, Tick::min)
    }

    fn run_tick(&mut self) {
        let tick = self.base.timeline.last_confirmed() + 1;
        for connection in self.connections.iter() {
            let mut pace = None;
            for slot in connection.slots.iter() {
                let (Some(buffer), simulation) = (&mut self.reservations[slot].buffer, self.base.timeline.game())
                else {
                    continue;
                };
                let pace = *pace.get_or_insert_with(|| buffer.advance(simulation));
                if let Some(input) = buffer.take(simulation, pace) {
                    self.base.timeline.add_input(tick, slot, input);
                }
            }
        }
        self.base.schedule(FIRST_ISSUER, self.delivered(), tick);
        self.base.clock.consume_tick();
        self.base.confirm();
        if let Some(ending) = input_ending::<G::Simulation>(self.base.timeline.confirmed_inputs()) {
            self.base.end(ending);
        }
    }
}

impl<G: SessionTypes> Session<G> for Server<'_, G> {
    shared_session_methods!();

    fn leave(&mut self) {
        self.stop(false);
    }

    fn leave_now(&mut self) {
        self.base.end_gracefully();
    }

    fn kick(&mut self, address: u32) -> Result<(), RequestError> {
        self.find(address).map(|index| self.kick_connection(index)).ok_or(RequestError::Invalid)
    }

    fn command(&mut self, command: Command) -> Result<(), RequestError> {
        let names_no_slot =
            matches!(command, Command::Forfeit { slot } if usize::from(slot) >= self.reservations.len());
        RequestError::Invalid.unless(!names_no_slot)?;
        RequestError::NotNow.unless(!self.status.is_over())?;
        self.base.queue_command(Sender::Server, command)
    }

    fn is_paused(&self) -> bool {
        self.base.timeline.is_paused && !self.status.is_over()
    }

    fn chat(&mut self, bytes: &[u8]) -> Result<(), RequestError> {
        self.base.chat(Sender::Server, bytes, self.everyone())
    }

    fn rematch(&mut self, start: StateOf<G>) -> Result<(), RequestError> {
        RequestError::NotNow.unless(matches!(self.status, MatchStatus::Over { stays_open: true, .. }))?;
        let tick = self.base.rematch(start)?;
        self.set_status(MatchStatus::Waiting);
        self.base.set_out(false);
        self.has_shared_result = false;
        self.latest_run.fill_with(|| None);
        self.connections.iter_mut().for_each(|connection| connection.begin_rematch(tick, self.base.now()));
        self.reservations.iter_mut().for_each(|held| held.left_by = None);
        for buffer in self.reservations.iter_mut().filter_map(|held| held.buffer.as_mut()) {
            buffer.add_counts_to(&mut self.base.stats);
            *buffer = InputBuffer::new(self.settings.throttle, tick);
        }
        Ok(())
    }

    fn local_slot(&self, _: usize) -> Option<usize> {
        None
    }

    fn stats(&self) -> Stats {
        // The round trips of those who have left count only once nobody else is there.
        let round_trip = if self.connections.is_empty() { self.base.stats.round_trip } else { Duration::ZERO };
        let mut stats = Stats { round_trip, ..*self.base.stats };
        self.connections.iter().for_each(|connection| self.add_stats_of(connection, &mut stats));
        stats
    }
}
