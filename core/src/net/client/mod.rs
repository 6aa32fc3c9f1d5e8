//! A server's client: it predicts everything with no input delay, and checks the server's hash on every tick.

mod local_player;
mod messages;
mod settings;

use core::time::Duration;

use self::local_player::{LocalPlayer, PREDICTION_WINDOW};
pub use self::settings::ClientSettings;
use super::base::{Base, shared_session_methods};
use super::clock::{Timer, micros};
use super::notice::{Ending, Notice};
use super::path::Path;
use super::session::{SERVER, Session, Transmit};
use super::stats::Stats;
use super::tick::Tick;
use super::timeline::{SPECTATOR_BACKLOG, Timeline};
use super::wire::{Feedback, MAX_MESSAGE, MatchStatus};
use crate::game::Game;
use crate::input::Input;
use crate::math::Unit;
use crate::roster::Roster;

/// A prediction that is more ticks than this ahead of the newest local input is rolled back to it. One that is less
/// waits for the inputs to catch up.
const LONGEST_WAIT: i32 = 4;

/// A player or a spectator on a [`Server`](super::Server). Until [`Notice::Joined`], its world is an empty field.
pub struct Client<'a> {
    base: Base<'a>,
    settings: ClientSettings,
    path: Path,
    /// How the match stands on the server. `None` before the welcome.
    status: Option<MatchStatus>,
    feedback: Feedback,
    /// The server's latest tick, and the tick up to which all of them are here.
    newest: Tick,
    received: Tick,
    /// A spectator has none.
    local_player: Option<LocalPlayer>,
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
            status: None,
            feedback: Feedback::default(),
            newest: Tick(0),
            received: Tick(0),
            local_player: None,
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
        let over = self.status == Some(MatchStatus::Over);
        if backlog > 0 && (over || self.local_player.is_some() || self.is_spectator_tick_due(backlog)) {
            self.confirm();
        } else if over && confirmed == self.newest && !self.awaiting_repair {
            self.base.end_gracefully();
        } else if self.path.silence(self.base.now()) > micros(self.settings.timeout) {
            self.base.end(Ending::TimedOut);
        } else if self.base.timeline.is_mispredicted() {
            self.base.correct(self.base.timeline.predicted_tick());
        } else {
            self.predict(confirmed);
        }
    }

    /// A spectator plays ticks by its own clock, so the backlog grows to whatever the jitter needs.
    fn is_spectator_tick_due(&mut self, backlog: i32) -> bool {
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
        let (base, running) = (&mut self.base, self.status == Some(MatchStatus::Running));
        let Some(local_player) =
            self.local_player.as_mut().filter(|local_player| running && local_player.has_set_clock())
        else {
            return base.clock.stall();
        };
        local_player.skip_to(confirmed, &mut base.clock);
        loop {
            let head = local_player.head().max(confirmed).min(confirmed + PREDICTION_WINDOW);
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
            local_player.push(input, &mut base.timeline);
        }
    }
}

impl Session for Client<'_> {
    shared_session_methods!();

    fn leave(&mut self) {
        self.base.end_gracefully();
    }

    fn slot(&self) -> Option<usize> {
        self.local_player.as_ref().map(|local_player| local_player.slot)
    }

    fn stats(&self) -> Stats {
        let Feedback { depth, starved, .. } = self.feedback;
        let mut stats = Stats { buffer_depth: depth.into(), starved_inputs: starved.into(), ..self.base.stats };
        self.path.add_to(&mut stats);
        stats
    }
}
