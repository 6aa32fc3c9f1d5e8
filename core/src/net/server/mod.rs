//! The authority: it runs on its own clock, never waits for an input and never rewinds.

mod buffer;
mod connection;
mod handshake;
mod settings;

use core::time::Duration;

use heapless::{Deque, HistoryBuf, Vec};

use self::buffer::InputBuffer;
use self::connection::Connection;
pub use self::settings::ServerSettings;
use super::base::{Base, shared_session_methods};
use super::clock::{Micros, micros};
use super::notice::{Ending, Notice, Refusal};
use super::session::{Session, SettingsError, Transmit, check_start};
use super::slots::SlotSet;
use super::stats::{DropReason, Stats};
use super::timeline::Timeline;
use super::types::SessionTypes;
use super::wire::{MAX_MESSAGE, MatchStatus, Payload, Report, WIRE_VERSION, WireError, input_fits, unpack_inputs};
use crate::DefaultGame;
use crate::math::Unit;
use crate::simulation::{BotPolicy, MAX_PLAYERS, Simulation};

/// The most spectators on a server at one time.
pub const MAX_SPECTATORS: usize = 24;

/// A match that [`Client`](super::Client)s join, leave and watch at any time. The bot plays slots that have no player.
pub struct Server<'a, G: SessionTypes = DefaultGame, S = <G as SessionTypes>::Simulation<'a>> {
    base: Base<'a, G, S>,
    settings: ServerSettings,
    status: MatchStatus,
    /// When the last tick was run, once the status is `Over`.
    over_since: Micros,
    connections: Vec<Connection, { MAX_PLAYERS + MAX_SPECTATORS }>,
    reservations: Vec<Reservation<G::Input>, MAX_PLAYERS>,
    /// Refusals to send. A client whose refusal does not fit asks again.
    refusals: Deque<(u32, Refusal), 16>,
    /// The addresses that said goodbye lately, and when.
    goodbyes: HistoryBuf<(u32, Micros), 32>,
}

/// Whose a slot is.
struct Reservation<Input> {
    ticket: Option<[u8; 16]>,
    /// Present while the player is.
    buffer: Option<InputBuffer<Input>>,
    vacated_at: Micros,
}

impl<'a, S: Simulation> Server<'a, S> {
    /// Makes a server that plays on from `start`.
    ///
    /// `history` is overwritten with the latest states. A client whose hash differs is sent the state of that very tick
    /// if it is there, and so can tell which fields differ; otherwise it is sent the present one.
    /// [`FULL_HISTORY`](super::FULL_HISTORY) always suffice.
    pub fn with_simulation(
        simulation: S,
        start: S::State,
        settings: ServerSettings,
        history: &'a mut [S::State],
    ) -> Result<Self, SettingsError> {
        check_start(&simulation, &start)?;
        Self::build(simulation, start, settings, history)
    }
}

impl<'a, G: SessionTypes> Server<'a, G> {
    pub(crate) fn build(
        simulation: G::Simulation<'a>,
        start: G::State,
        settings: ServerSettings,
        history: &'a mut [G::State],
    ) -> Result<Self, SettingsError> {
        let slots = simulation.players(&start);
        settings.check(slots)?;
        let reservations = (0..slots).map(|_| Reservation { ticket: None, buffer: None, vacated_at: 0 }).collect();
        let mut base = Base::new(Timeline::<G>::new(simulation, start, history));
        base.timeline.give_to_bots(SlotSet::ALL);
        let (connections, refusals, goodbyes) = (Vec::new(), Deque::new(), HistoryBuf::new());
        Ok(Self {
            base,
            settings,
            status: MatchStatus::Waiting,
            over_since: 0,
            connections,
            reservations,
            refusals,
            goodbyes,
        })
    }

    /// Replaces the simulation's own bot, at any time. It runs only here: clients get its inputs like any player's.
    pub fn set_bot(&mut self, bot: &'a dyn BotPolicy<G::State, G::Input>) {
        self.base.timeline.bots.policy = Some(bot);
    }

    /// One client's round trip, loss, buffer depth, inputs and starved inputs.
    pub fn client_stats(&self, address: u32) -> Option<Stats> {
        let mut stats = Stats::default();
        self.add_stats_of(&self.connections[self.find(address)?], &mut stats);
        Some(stats)
    }

    fn find(&self, address: u32) -> Option<usize> {
        self.connections.iter().position(|connection| connection.address == address)
    }

    fn buffer_of(&self, connection: &Connection) -> Option<&InputBuffer<G::Input>> {
        self.reservations[usize::from(connection.slot?)].buffer.as_ref()
    }

    fn add_stats_of(&self, connection: &Connection, stats: &mut Stats) {
        connection.path.add_to(stats);
        if let Some(buffer) = self.buffer_of(connection) {
            stats.buffer_depth = stats.buffer_depth.max(buffer.depth().into());
            buffer.add_counts_to(stats);
        }
    }

    fn receive(&mut self, address: u32, bytes: &[u8]) -> Result<(), DropReason> {
        let (now, known) = (self.base.now(), self.find(address));
        DropReason::Stranger.unless(self.base.ending().is_none())?;
        known.map_or(Ok(()), |index| self.connections[index].path.admit(now))?;
        match (self.base.decode(bytes), known) {
            (Ok(Payload::Hello(hello)), None) => self.accept(address, &hello)?,
            (Err(WireError::Version(_)), None) => {
                return Err(self.refuse(address, Refusal::WireVersion { theirs: WIRE_VERSION }));
            }
            (Ok(Payload::Greeting(_)), None) => return Err(self.refuse(address, Refusal::Mode)),
            (Ok(_), None) => return Err(DropReason::Stranger),
            (Ok(Payload::Hello(hello)), Some(index)) => self.on_repeated_hello(index, &hello)?,
            (Ok(Payload::Report(report)), Some(index)) => self.on_report(index, &report)?,
            (Ok(Payload::Goodbye), Some(index)) => {
                self.goodbyes.write((address, now));
                self.disconnect(index);
            }
            _ => return Err(DropReason::Malformed),
        }
        Ok(())
    }

    fn on_report(&mut self, index: usize, report: &Report) -> Result<(), DropReason> {
        let connection = &mut self.connections[index];
        let (inputs, _) = unpack_inputs(report.inputs).ok_or(DropReason::Malformed)?;
        DropReason::Malformed.unless(connection.slot.is_some() || report.inputs.is_empty())?;
        connection.on_acknowledgement(&mut self.base, report)?;
        let buffer = connection.slot.and_then(|slot| self.reservations[usize::from(slot)].buffer.as_mut());
        buffer.map_or(Ok(()), |buffer| buffer.insert(report.last, inputs))
    }

    fn work(&mut self) {
        let (now, timeout) = (self.base.now(), micros(self.settings.timeout));
        while let Some(index) = self.connections.iter().position(|connection| connection.path.silence(now) > timeout) {
            self.disconnect(index);
        }
        let players = self.reservations.iter().filter(|reservation| reservation.buffer.is_some()).count();
        match self.status {
            MatchStatus::Waiting if players < self.settings.wait_for => self.base.clock.hold(),
            MatchStatus::Waiting => self.status = MatchStatus::Running,
            MatchStatus::Running if self.base.is_finished() => self.leave(),
            MatchStatus::Running if self.base.clock.ticks_due() > 0 => self.run_tick(),
            // Clients leave when they have the last tick.
            MatchStatus::Over if self.connections.is_empty() || now - self.over_since > timeout => {
                self.base.end_gracefully()
            }
            MatchStatus::Running | MatchStatus::Over => {}
        }
    }

    fn run_tick(&mut self) {
        let tick = self.base.timeline.last_confirmed() + 1;
        for (slot, reservation) in self.reservations.iter_mut().enumerate() {
            if let Some(input) = reservation.buffer.as_mut().and_then(|buffer| buffer.take(self.base.timeline.game())) {
                self.base.timeline.add_input(tick, slot, input);
            }
        }
        self.base.clock.shift(-1);
        self.base.confirm();
        if !self.base.timeline.confirmed_inputs().iter().all(input_fits) {
            self.base.end(Ending::InputTooLong);
        }
    }
}

impl<'a, G: SessionTypes> Session<G> for Server<'a, G> {
    shared_session_methods!();

    fn leave(&mut self) {
        if self.status != MatchStatus::Over {
            (self.status, self.over_since) = (MatchStatus::Over, self.base.now());
        }
    }

    fn slot(&self) -> Option<usize> {
        None
    }

    fn stats(&self) -> Stats {
        // The round trips of those who have left count only once nobody else is there.
        let round_trip = if self.connections.is_empty() { self.base.stats.round_trip } else { Duration::ZERO };
        let mut stats = Stats { round_trip, ..self.base.stats };
        self.connections.iter().for_each(|connection| self.add_stats_of(connection, &mut stats));
        stats
    }
}
