//! The authority: it runs on its own clock, never waits for an input and never rewinds.

mod buffer;
mod door;
mod guest;
mod settings;

use core::time::Duration;

use heapless::{Deque, HistoryBuf, Vec};

use self::buffer::InputBuffer;
use self::guest::Guest;
pub use self::settings::{ServerSettings, Throttle};
use super::base::Base;
use super::clock::{Micros, micros};
use super::stats::Fault;
use super::timeline::Mask;
use super::wire::{Body, Report, Stage, unpack_inputs};
use super::{
    Ending, MAX_MESSAGE, Notice, Refusal, Session, SettingsError, Stats, Timeline, Transmit, WIRE_VERSION, WireError,
};
use crate::math::Unit;
use crate::{Game, Input, MAX_CARS, World};

/// A match that [`Client`](super::Client)s join, leave and watch at any time. The bot drives cars that have no player.
pub struct Server<'a> {
    base: Base<'a>,
    settings: ServerSettings,
    stage: Stage,
    /// When the last tick was run, once the stage is `Over`.
    over_since: Micros,
    guests: Vec<Guest, { MAX_CARS + Server::MAX_SPECTATORS }>,
    seats: Vec<Seat, MAX_CARS>,
    /// Refusals to send. A client whose refusal does not fit asks again.
    refusals: Deque<(u32, Refusal), 16>,
    /// Who has lately left, and when.
    goodbyes: HistoryBuf<(u32, Micros), 32>,
}

/// A car, and its player's claim to it.
#[derive(Default)]
struct Seat {
    ticket: Option<[u8; 16]>,
    /// Present while the player is.
    buffer: Option<InputBuffer>,
    vacated_at: Micros,
}

impl<'a> Server<'a> {
    /// The most spectators at one time.
    pub const MAX_SPECTATORS: usize = 24;

    /// Makes a server that plays on from `start`.
    ///
    /// `history` is overwritten with the latest worlds. A client whose hash differs is sent the world of that very tick
    /// if it is there, and so can tell which fields differ; otherwise it is sent the present one.
    /// [`FULL_HISTORY`](super::FULL_HISTORY) always suffice.
    pub fn new(
        game: Game<'a>,
        start: World,
        settings: ServerSettings,
        history: &'a mut [World],
    ) -> Result<Self, SettingsError> {
        settings.check(start.cars().len())?;
        let seats = start.cars().iter().map(|_| Seat::default()).collect();
        let mut base = Base::new(Timeline::new(game, start, history));
        base.timeline.give_to_bots(Mask::MAX);
        let (guests, refusals, goodbyes) = (Vec::new(), Deque::new(), HistoryBuf::new());
        Ok(Self { base, settings, stage: Stage::Waiting, over_since: 0, guests, seats, refusals, goodbyes })
    }

    /// One client's round trip, loss, buffer depth, inputs and starved inputs.
    pub fn client_stats(&self, address: u32) -> Option<Stats> {
        let mut stats = Stats::default();
        self.add_stats_of(&self.guests[self.find(address)?], &mut stats);
        Some(stats)
    }

    fn find(&self, address: u32) -> Option<usize> {
        self.guests.iter().position(|guest| guest.address == address)
    }

    fn buffer_of(&self, guest: &Guest) -> Option<&InputBuffer> {
        self.seats[usize::from(guest.slot?)].buffer.as_ref()
    }

    fn add_stats_of(&self, guest: &Guest, stats: &mut Stats) {
        guest.path.add_to(stats);
        if let Some(buffer) = self.buffer_of(guest) {
            stats.buffer_depth = stats.buffer_depth.max(buffer.depth().into());
            buffer.add_counts_to(stats);
        }
    }

    fn receive(&mut self, address: u32, bytes: &[u8]) -> Result<(), Fault> {
        let (now, known) = (self.base.now(), self.find(address));
        Fault::Stranger.unless(self.base.ending().is_none())?;
        known.map_or(Ok(()), |index| self.guests[index].path.admit(now))?;
        match (Body::decode(bytes), known) {
            (Ok(Body::Hello(hello)), None) => self.let_in(address, &hello)?,
            (Err(WireError::Version(_)), None) => {
                return Err(self.refuse(address, Refusal::WireVersion { theirs: WIRE_VERSION }));
            }
            (Ok(Body::Greeting(_)), None) => return Err(self.refuse(address, Refusal::Mode)),
            (Ok(_), None) => return Err(Fault::Stranger),
            (Ok(Body::Hello(_)), Some(index)) => self.guests[index].ask_for_welcome(now),
            (Ok(Body::Report(report)), Some(index)) => self.on_report(index, &report)?,
            (Ok(Body::Goodbye), Some(index)) => {
                self.goodbyes.write((address, now));
                self.see_out(index);
            }
            _ => return Err(Fault::Malformed),
        }
        Ok(())
    }

    fn on_report(&mut self, index: usize, report: &Report) -> Result<(), Fault> {
        let guest = &mut self.guests[index];
        let inputs = unpack_inputs(report.inputs).ok_or(Fault::Malformed)?;
        Fault::Malformed.unless(guest.slot.is_some() || report.inputs.is_empty())?;
        guest.take_acknowledgement(&mut self.base, report)?;
        let buffer = guest.slot.and_then(|slot| self.seats[usize::from(slot)].buffer.as_mut());
        buffer.map_or(Ok(()), |buffer| buffer.insert(report.last, inputs))
    }

    fn work(&mut self) {
        let (now, timeout) = (self.base.now(), micros(self.settings.timeout));
        while let Some(index) = self.guests.iter().position(|guest| guest.path.silence(now) > timeout) {
            self.see_out(index);
        }
        let players = self.seats.iter().filter(|seat| seat.buffer.is_some()).count();
        match self.stage {
            Stage::Waiting if players < self.settings.wait_for => self.base.clock.hold(),
            Stage::Waiting => self.stage = Stage::Running,
            Stage::Running if self.base.is_finished() => self.leave(),
            Stage::Running if self.base.clock.ticks_due() > 0 => self.run_tick(),
            // Clients leave when they have the last tick.
            Stage::Over if self.guests.is_empty() || now - self.over_since > timeout => self.base.end_in_good_order(),
            Stage::Running | Stage::Over => {}
        }
    }

    fn run_tick(&mut self) {
        let tick = self.base.timeline.confirmed_tick() + 1;
        for (slot, seat) in self.seats.iter_mut().enumerate() {
            if let Some(input) = seat.buffer.as_mut().and_then(InputBuffer::take) {
                self.base.timeline.learn(tick, slot, input);
            }
        }
        self.base.clock.shift(-1);
        self.base.confirm();
    }
}

impl Session for Server<'_> {
    fn handle_message(&mut self, now: Duration, from: u32, bytes: &[u8]) {
        self.base.clock.advance(now);
        let outcome = self.receive(from, bytes);
        self.base.count_received(bytes, outcome);
    }

    fn poll(&mut self, now: Duration) -> Option<Notice> {
        self.base.clock.advance(now);
        if self.base.is_ready_for_work() {
            self.work();
        }
        self.base.next_notice()
    }

    fn poll_transmit<'b>(&mut self, now: Duration, buffer: &'b mut [u8; MAX_MESSAGE]) -> Option<Transmit<'b>> {
        self.base.clock.advance(now);
        match self.refusals.pop_front() {
            Some((to, refusal)) => Some(self.base.transmit(to, &Body::Refused(refusal), buffer)),
            None => self.next_message(buffer),
        }
    }

    /// A server has no car of its own, so this does nothing.
    fn set_input(&mut self, _: Input) {}

    fn leave(&mut self) {
        if self.stage != Stage::Over {
            (self.stage, self.over_since) = (Stage::Over, self.base.now());
        }
    }

    fn slot(&self) -> Option<usize> {
        None
    }

    fn ending(&self) -> Option<Ending> {
        self.base.ending()
    }

    fn stats(&self) -> Stats {
        // The round trips of those who have left count only once nobody else is there.
        let round_trip = if self.guests.is_empty() { self.base.stats.round_trip } else { Duration::ZERO };
        let mut stats = Stats { round_trip, ..self.base.stats };
        self.guests.iter().for_each(|guest| self.add_stats_of(guest, &mut stats));
        stats
    }

    fn timeline(&self) -> &Timeline<'_> {
        &self.base.timeline
    }

    fn tick_fraction(&self) -> Unit {
        self.base.clock.tick_fraction()
    }
}
