//! A server's client: it predicts everything with no input delay, and checks the server's hash on every tick.

mod pilot;
mod settings;
mod talk;

use core::time::Duration;

use self::pilot::{PREDICTION_WINDOW, Pilot};
pub use self::settings::ClientSettings;
use super::base::Base;
use super::clock::{Timer, micros};
use super::path::Path;
use super::tick::Tick;
use super::wire::{Feedback, Stage};
use super::{Ending, MAX_MESSAGE, Notice, SERVER, Session, Stats, Timeline, Transmit};
use crate::math::Unit;
use crate::{Game, Input, Roster};

/// A spectator with more ticks in hand than this plays them without waiting for its clock.
const SPECTATOR_BACKLOG: i32 = 12;
/// A prediction that is further past the newest input than this is cut back, rather than left to wait for it.
const LONGEST_WAIT: i32 = 4;

/// A player or a spectator on a [`Server`](super::Server). Until [`Notice::Joined`], its world is an empty field.
pub struct Client<'a> {
    base: Base<'a>,
    settings: ClientSettings,
    path: Path,
    /// How the match stands on the server. There is no stage before the welcome.
    stage: Option<Stage>,
    feedback: Feedback,
    /// The server's latest tick, and the tick up to which all of them are here.
    newest: Tick,
    received: Tick,
    /// A spectator has none.
    pilot: Option<Pilot>,
    /// The confirmed world is wrong, and a snapshot has been asked for.
    awaiting_repair: bool,
    hello_timer: Timer,
    report_timer: Timer,
    reported_input: Option<Tick>,
    said_goodbye: bool,
}

impl<'a> Client<'a> {
    /// Makes a client, which asks to join at once. The game's arena must be the server's; its rules are replaced.
    pub fn new(game: Game<'a>, settings: ClientSettings) -> Self {
        let empty = game.free_play(Roster::new());
        Self {
            base: Base::new(Timeline::new(game, empty, &mut [])),
            settings,
            path: Path::new(0),
            stage: None,
            feedback: Feedback::default(),
            newest: Tick(0),
            received: Tick(0),
            pilot: None,
            awaiting_repair: false,
            hello_timer: Timer::default(),
            report_timer: Timer::default(),
            reported_input: None,
            said_goodbye: false,
        }
    }

    /// Plants a desync, to test its handling: moves the ball by 1 uu in the confirmed world of `tick`.
    pub fn corrupt_at(&mut self, tick: u32) {
        self.base.timeline.corrupt_at = Some(Tick(tick));
    }

    /// Does the next piece of work, which leaves a notice, or nothing if none is due.
    fn work(&mut self) {
        let confirmed = self.base.timeline.confirmed_tick();
        let backlog = if self.awaiting_repair { 0 } else { self.received - confirmed };
        let over = self.stage == Some(Stage::Over);
        if backlog > 0 && (over || self.pilot.is_some() || self.is_due_to_watch(backlog)) {
            self.confirm();
        } else if over && confirmed == self.newest && !self.awaiting_repair {
            self.base.end_in_good_order();
        } else if self.path.silence(self.base.now()) > micros(self.settings.timeout) {
            self.base.end(Ending::TimedOut);
        } else if self.base.timeline.is_mistaken() {
            self.base.correct(self.base.timeline.predicted_tick());
        } else {
            self.predict(confirmed);
        }
    }

    /// A spectator plays ticks by its own clock, so the backlog grows to whatever the jitter needs.
    fn is_due_to_watch(&mut self, backlog: i32) -> bool {
        let due = self.base.clock.ticks_due() > 0;
        self.base.clock.shift(-i32::from(due));
        due || backlog > SPECTATOR_BACKLOG
    }

    fn confirm(&mut self) {
        let tick = self.base.timeline.confirmed_tick() + 1;
        let theirs = self.base.timeline.hash_at(tick);
        self.base.confirm();
        let (ours, timeline) = (self.base.timeline.confirmed_hash(), &mut self.base.timeline);
        if let Some(theirs) = theirs.filter(|&theirs| theirs != ours) {
            timeline.keep_evidence(tick);
            self.base.report_desync(tick, SERVER, ours, theirs);
            self.awaiting_repair = true;
        } else {
            self.base.stats.agreed_tick = tick.0;
            self.base.stats.agreed_ticks += 1;
        }
    }

    fn predict(&mut self, confirmed: Tick) {
        let (base, running) = (&mut self.base, self.stage == Some(Stage::Running));
        let Some(pilot) = self.pilot.as_mut().filter(|pilot| running && pilot.is_placed()) else {
            return base.clock.stall();
        };
        pilot.skip_to(confirmed, &mut base.clock);
        loop {
            let head = pilot.head().max(confirmed).min(confirmed + PREDICTION_WINDOW);
            let unpredicted = head - base.timeline.predicted_tick();
            if unpredicted > 0 {
                return base.predict();
            } else if unpredicted < -LONGEST_WAIT {
                return base.correct(head);
            } else if head - confirmed == PREDICTION_WINDOW {
                return base.clock.stall();
            } else if base.clock.ticks_due() <= 0 {
                return;
            }
            let Some(input) = base.take_input() else { return };
            base.clock.shift(-1);
            pilot.push(input, &mut base.timeline);
        }
    }
}

impl Session for Client<'_> {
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
        self.next_message(buffer)
    }

    fn set_input(&mut self, input: Input) {
        self.base.input = input;
    }

    fn leave(&mut self) {
        self.base.end_in_good_order();
    }

    fn slot(&self) -> Option<usize> {
        self.pilot.as_ref().map(|pilot| pilot.slot)
    }

    fn ending(&self) -> Option<Ending> {
        self.base.ending()
    }

    fn stats(&self) -> Stats {
        let Feedback { depth, starved, .. } = self.feedback;
        let mut stats = Stats { buffer_depth: depth.into(), starved_inputs: starved.into(), ..self.base.stats };
        self.path.add_to(&mut stats);
        stats
    }

    fn timeline(&self) -> &Timeline<'_> {
        &self.base.timeline
    }

    fn tick_fraction(&self) -> Unit {
        self.base.clock.tick_fraction()
    }
}
