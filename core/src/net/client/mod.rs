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
use super::types::SessionTypes;
use super::wire::{Feedback, MAX_MESSAGE, MatchStatus};
use crate::DefaultGame;
use crate::math::Unit;
use crate::simulation::Simulation;

/// A prediction that is more ticks than this ahead of the newest local input is rolled back to it. One that is less
/// waits for the inputs to catch up.
const LONGEST_WAIT: i32 = 4;

/// A player or a spectator on a [`Server`](super::Server). It has the match from [`Notice::Joined`] on.
pub struct Client<'a, G: SessionTypes = DefaultGame, S = <G as SessionTypes>::Simulation<'a>> {
    base: Base<'a, G, S>,
    settings: ClientSettings,
    path: Path,
    /// How the match stands on the server. `None` before the welcome.
    status: Option<MatchStatus>,
    feedback: Feedback,
    /// The server's latest tick, and the tick up to which all of them are here.
    newest: Tick,
    received: Tick,
    /// A spectator has none.
    local_player: Option<LocalPlayer<G>>,
    /// The confirmed state is wrong, and a snapshot has been asked for.
    awaiting_repair: bool,
    hello_timer: Timer,
    report_timer: Timer,
    reported_input: Option<Tick>,
    said_goodbye: bool,
}

impl<'a, S: Simulation> Client<'a, S> {
    /// Makes a client, which asks to join at once. Its timeline shows `placeholder` until it has joined.
    pub fn with_simulation(simulation: S, placeholder: S::State, settings: ClientSettings) -> Self {
        Self::build(simulation, placeholder, settings)
    }
}

impl<'a, G: SessionTypes> Client<'a, G> {
    pub(crate) fn build(simulation: G::Simulation<'a>, placeholder: G::State, settings: ClientSettings) -> Self {
        Self {
            base: Base::new(Timeline::<G>::new(simulation, placeholder, &mut [])),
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

    /// Plants a desync, to test its handling: runs `corrupt` on the confirmed state of `tick`.
    pub fn corrupt_with(&mut self, tick: u32, corrupt: fn(&mut G::State)) {
        self.base.timeline.corruption = Some((Tick(tick), corrupt));
    }

    /// Does the next piece of work, which leaves a notice, or nothing if none is due.
    fn work(&mut self) {
        let confirmed = self.base.timeline.last_confirmed();
        let backlog = if self.awaiting_repair { 0 } else { self.received - confirmed };
        let over = self.status == Some(MatchStatus::Over);
        if backlog > 0 && (over || self.local_player.is_some() || self.is_spectator_tick_due(backlog)) {
            self.confirm();
        } else if over && confirmed == self.newest && !self.awaiting_repair {
            self.base.end_gracefully();
        } else if self.path.silence(self.base.now()) > micros(self.settings.timeout) {
            self.base.end(Ending::TimedOut);
        } else if self.base.timeline.is_mispredicted() {
            self.base.correct(self.base.timeline.last_predicted());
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
        let tick = self.base.timeline.last_confirmed() + 1;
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
        local_player.skip_to(confirmed, &mut base.clock, base.timeline.game());
        loop {
            let head = local_player.head().max(confirmed).min(confirmed + PREDICTION_WINDOW);
            let unpredicted = head - base.timeline.last_predicted();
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

impl<'a, G: SessionTypes> Session<G> for Client<'a, G> {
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
