//! A server's client: it predicts everything with no input delay, and checks the server's hashes.

mod build;
mod join;
mod local_players;
mod receive;
mod send;
mod settings;

use core::time::Duration;

use self::local_players::LocalPlayers;
pub use self::settings::ClientSettings;
use super::base::Base;
use super::clock::{Micros, SECOND, Timer, micros};
use super::command_feed::CommandFeed;
use super::evidence::UNHASHED;
use super::history::{History, States};
use super::loading::Loaded;
use super::notice::{Ending, Notice};
use super::path::Path;
use super::protocol::{SERVER, Transmit};
use super::receipt::Number;
use super::reliable::ReliableChannel;
use super::request::{Permissions, RequestError};
use super::session::{Session, shared_session_methods};
use super::slots::SlotSet;
use super::stats::Stats;
use super::tag::Tag;
use super::tick::Tick;
use super::timeline::{SPECTATOR_BACKLOG, Timeline};
use super::types::{SessionTypes, StateOf};
use super::wire::{Feedback, MatchStatus};
use crate::DefaultGame;
use crate::math::Unit;
use crate::simulation::{Command, Simulation};

/// A prediction that is more ticks than this ahead of the newest local input is rolled back to it. One that is less
/// waits for the inputs to catch up.
const LONGEST_WAIT: i32 = 4;
/// After this much silence the server may have dropped us: the game is told, and we send `Hello` again.
const REJOIN_SILENCE: Micros = 2 * SECOND;

/// A player or a spectator on a [`Server`](super::Server). It has the match from [`Notice::Joined`] on.
pub struct Client<'a, G: SessionTypes = DefaultGame<'a>> {
    base: Base<'a, G>,
    settings: ClientSettings,
    path: Path,
    /// `None` before the welcome.
    link: Option<Link>,
    channel: ReliableChannel,
    /// How the match stands on the server.
    status: MatchStatus,
    feedback: Feedback,
    /// The server's latest tick, and the tick up to which all of them are here.
    newest: Tick,
    received: Tick,
    /// How many commands the server has issued up to `newest`.
    issued: Number,
    /// Of this client's own.
    commands: CommandFeed,
    local_players: LocalPlayers<G>,
    /// The confirmed state is wrong, and a snapshot has been asked for.
    awaiting_repair: bool,
    trace: Trace,
    /// The match has moved on since this client came. Otherwise it has no result to give.
    has_seen_play: bool,
    hello_timer: Timer,
    report_timer: Timer,
    said_goodbye: bool,
}

/// Where a desync can have begun before the tick on which it was found, its evidence is asked for before its repair.
#[derive(Clone, Copy, PartialEq)]
enum Trace {
    None,
    Due,
    SentAt(Micros),
}

/// What the server's welcome said of this connection.
#[derive(Clone, Copy)]
struct Link {
    tag: Tag,
    server_nonce: Tag,
    serial: u16,
    permissions: Permissions,
}

impl<'a, G: SessionTypes> Client<'a, G> {
    /// Lends it room for its predicted states, so that it runs a tick again only from the first wrong guess on. It uses
    /// as many as it is ticks ahead of the server's word: a round trip, and a few.
    pub fn set_history(&mut self, history: &'a mut [StateOf<G>]) {
        self.base.timeline.history = History::new(States::Lent(history));
    }

    /// Plants a desync, to test its handling: runs `corrupt` on the confirmed state of `tick`.
    pub fn corrupt_with(&mut self, tick: u32, corrupt: fn(&mut StateOf<G>)) {
        self.base.timeline.corruption = Some((Tick(tick), corrupt));
    }

    /// Does the next piece of work, which leaves a notice, or nothing if none is due.
    fn work(&mut self) {
        match self.base.load() {
            Some((_, Loaded::Message(bytes))) => _ = self.receive(SERVER, bytes.as_ref()),
            Some((_, Loaded::Failed(ending))) => self.base.end(ending),
            None => {}
        }
        if !self.base.is_ready_for_work() {
            return;
        }
        let confirmed = self.base.timeline.last_confirmed();
        let backlog = if self.awaiting_repair { 0 } else { self.received - confirmed };
        let over = self.status.is_over();
        let is_complete = over && confirmed == self.newest && !self.awaiting_repair;
        if let MatchStatus::Over { forfeit, .. } = self.status {
            self.base.timeline.forfeit = forfeit;
        }
        let is_silent = self.link.is_some() && self.path.silence(self.base.now()) > REJOIN_SILENCE;
        self.base.set_out(is_silent && !self.base.is_finished());
        if backlog > 0
            && (self.status != MatchStatus::Running || !self.slots().is_empty() || self.is_spectator_tick_due(backlog))
        {
            self.confirm();
        } else if is_complete && matches!(self.status, MatchStatus::Over { stays_open: false, .. }) {
            self.leave_now();
        } else if self.path.silence(self.base.now()) > micros(self.settings.timeout) {
            self.base.end(Ending::TimedOut);
        } else if is_complete && self.has_seen_play {
            self.base.end_match();
        } else if self.base.timeline.is_mispredicted() {
            self.base.roll_back(self.base.timeline.last_predicted());
        } else if self.is_paused() {
            self.base.idle();
        } else {
            self.predict(confirmed);
        }
    }

    fn slots(&self) -> SlotSet {
        self.local_players.slots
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
        self.has_seen_play = true;
        let (ours, timeline) = (self.base.timeline.hash_at(tick).unwrap_or(UNHASHED), &mut self.base.timeline);
        if let Some(theirs) = theirs.filter(|&theirs| theirs != ours) {
            timeline.keep_evidence(tick);
            if Timeline::<G>::SKIPS_HASHES && timeline.history.depth() > 0 {
                (self.trace, timeline.history.keeps_past) = (Trace::Due, true);
            }
            self.base.report_desync(tick, SERVER, ours, theirs);
            self.awaiting_repair = true;
        } else if !Timeline::<G>::SKIPS_HASHES || ours != UNHASHED {
            let last = core::mem::replace(&mut self.base.stats.agreed_tick, tick.0);
            self.base.stats.agreed_ticks += u64::from(tick.0.wrapping_sub(last).min(G::Simulation::HASH_INTERVAL));
        }
    }

    fn predict(&mut self, confirmed: Tick) {
        let (base, local_players) = (&mut self.base, &mut self.local_players);
        if self.status != MatchStatus::Running || !local_players.has_set_clock() {
            return base.clock.stall();
        }
        local_players.skip_to(confirmed, &mut base.clock, base.timeline.game());
        loop {
            let head = local_players.head().max(confirmed).min(confirmed + local_players.window);
            let unpredicted = head - base.timeline.last_predicted();
            if unpredicted > 0 {
                return base.predict();
            } else if unpredicted < -LONGEST_WAIT {
                return base.roll_back(head);
            } else if head - confirmed == local_players.window || local_players.is_full(base.timeline.game()) {
                return base.clock.stall();
            } else if base.clock.ticks_due() <= 0 {
                return;
            }
            let Some(inputs) = base.take_inputs() else { return };
            base.clock.consume_tick();
            local_players.push(inputs, &mut base.timeline);
        }
    }
}

impl<G: SessionTypes> Session<G> for Client<'_, G> {
    shared_session_methods!();

    fn leave_now(&mut self) {
        if self.base.is_finished() {
            self.base.set_out(false);
        }
        if self.has_seen_play { self.base.end_gracefully() } else { self.base.end(Ending::Stopped) }
    }

    fn kick(&mut self, _: u32) -> Result<(), RequestError> {
        Err(RequestError::NotAllowed)
    }

    fn rematch(&mut self, _: StateOf<G>) -> Result<(), RequestError> {
        Err(RequestError::NotAllowed)
    }

    fn command(&mut self, command: Command) -> Result<(), RequestError> {
        let link =
            self.link.filter(|_| !self.status.is_over() && self.ending().is_none()).ok_or(RequestError::NotNow)?;
        RequestError::NotAllowed.unless(link.permissions.allow(self.slots(), &command))?;
        self.base.queue_command(self.slots().sender(), command)
    }

    fn is_paused(&self) -> bool {
        self.status == MatchStatus::Paused
    }

    fn chat(&mut self, bytes: &[u8]) -> Result<(), RequestError> {
        self.base.chat(self.slots().sender(), bytes, self.channel.bit)
    }

    fn local_slot(&self, player: usize) -> Option<usize> {
        self.slots().iter().nth(player)
    }

    fn stats(&self) -> Stats {
        let Feedback { depth, starved, .. } = self.feedback;
        let mut stats = Stats { buffer_depth: depth.into(), starved_inputs: starved.into(), ..*self.base.stats };
        self.path.add_to(&mut stats);
        stats
    }
}
