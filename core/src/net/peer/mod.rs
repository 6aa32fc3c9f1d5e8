//! Lockstep and rollback between equals. Lockstep is rollback with a prediction window of no ticks.

mod disconnect;
mod receive;
mod send;
mod settings;

use core::time::Duration;

use heapless::Vec;

pub use self::settings::PeerSettings;
use super::base::{Base, shared_session_methods};
use super::clock::Timer;
use super::notice::{Ending, Notice, Refusal};
use super::path::Path;
use super::session::{Session, SettingsError, Transmit, check_start};
use super::slots::SlotSet;
use super::stats::Stats;
use super::tick::{SUBTICKS, Tick};
use super::timeline::{RING, SPECTATOR_BACKLOG, Timeline};
use super::types::SessionTypes;
use super::wire::{Build, Greeting, MAX_MESSAGE, game_fingerprint};
use crate::DefaultGame;
use crate::math::Unit;
use crate::simulation::{BotPolicy, MAX_PLAYERS, Simulation};

/// Parts per million by which a clock slows for each subtick that it is ahead: 1% for a tick.
const SYNC_GAIN: i32 = 10_000 / SUBTICKS;

/// One of up to 8 machines that exchange inputs and hashes with no server. Its address is its index.
pub struct Peer<'a, G: SessionTypes = DefaultGame, S = <G as SessionTypes>::Simulation<'a>> {
    base: Base<'a, G, S>,
    settings: PeerSettings,
    index: usize,
    greeting: Greeting,
    remotes: Vec<Remote, MAX_PLAYERS>,
    /// For each player, the tick up to which all its inputs are here.
    received: Vec<Tick, MAX_PLAYERS>,
    /// The peers that have timed out or left.
    disconnected: SlotSet,
    /// Those of them whose last tick has been agreed.
    settled: SlotSet,
    started: bool,
    last_starved: Tick,
}

/// What is known of another peer.
struct Remote {
    index: usize,
    path: Path,
    /// Its greeting has arrived, and matches.
    greeted: bool,
    /// It has sent inputs, so it has our greeting.
    playing: bool,
    /// Its own `received` and `disconnected`, as last reported.
    received: [Tick; MAX_PLAYERS],
    disconnected: SlotSet,
    /// The last of our hashes that it has compared, and the last of its hashes that we have.
    acknowledged: Tick,
    compared: Tick,
    /// The first tick on which its hash differed.
    desync: Option<Tick>,
    /// GGPO's frame advantage: how far each side seems to be ahead of the other, in subticks. Both include the
    /// one-way trip.
    our_advantage: i32,
    their_advantage: i32,
    outbox: Outbox,
}

/// What is due to be sent to a peer, and when.
#[derive(Default)]
struct Outbox {
    greeting: Timer,
    inputs: Timer,
    newest_input: Option<Tick>,
    relays: [Timer; MAX_PLAYERS],
    hashes: Timer,
    evidence: Option<Tick>,
    refusal: Option<Refusal>,
    said_goodbye: bool,
}

impl Remote {
    fn new(index: usize, start: Tick) -> Self {
        Self {
            index,
            path: Path::new(0),
            greeted: false,
            playing: false,
            received: [start; MAX_PLAYERS],
            disconnected: SlotSet::EMPTY,
            acknowledged: start,
            compared: start,
            desync: None,
            our_advantage: 0,
            their_advantage: 0,
            outbox: Outbox::default(),
        }
    }

    /// The tick up to which both sides have compared each other's hashes.
    fn verified_until(&self) -> Tick {
        self.acknowledged.min(self.compared)
    }
}

impl<'a, S: Simulation> Peer<'a, S> {
    /// Makes the peer with this `index`, which plays that slot. All peers need the same simulation and start.
    ///
    /// `history` is overwritten with the latest confirmed states, so that one is at hand when its hash proves to differ.
    /// [`FULL_HISTORY`](super::FULL_HISTORY) always suffice; with none, a desync is still reported but has no states.
    pub fn with_simulation(
        simulation: S,
        start: S::State,
        index: usize,
        settings: PeerSettings,
        history: &'a mut [S::State],
    ) -> Result<Self, SettingsError> {
        check_start(&simulation, &start)?;
        Self::build(simulation, start, index, settings, history)
    }
}

impl<'a, G: SessionTypes> Peer<'a, G> {
    pub(crate) fn build(
        simulation: G::Simulation<'a>,
        start: G::State,
        index: usize,
        settings: PeerSettings,
        history: &'a mut [G::State],
    ) -> Result<Self, SettingsError> {
        let slots = simulation.players(&start);
        settings.check(index, slots)?;
        let mut base = Base::new(Timeline::<G>::new(simulation, start, history));
        base.timeline.give_to_bots(SlotSet::first(slots) - SlotSet::first(settings.players));
        let (simulation, tick) = (base.timeline.game(), base.timeline.last_confirmed());
        // If one of only two peers goes, the other is alone with its bot.
        let shares_bot = settings.players < slots || settings.peers() > 2;
        let greeting = Greeting {
            build: Build::of(simulation),
            game: game_fingerprint(simulation),
            start: base.timeline.confirmed_hash(),
            bot: shares_bot.then(|| simulation.bot_fingerprint()),
            players: settings.players as u8,
            spectators: settings.spectators as u8,
            index: index as u8,
        };
        let remotes = (0..settings.peers()).filter(|&other| other != index).map(|other| Remote::new(other, tick));
        Ok(Self {
            base,
            settings,
            index,
            greeting,
            remotes: remotes.collect(),
            received: core::iter::repeat_n(tick, settings.players).collect(),
            disconnected: SlotSet::EMPTY,
            settled: SlotSet::EMPTY,
            started: false,
            last_starved: tick,
        })
    }

    /// Changes the input delay during the match. Every tick still gets exactly one input.
    pub fn set_input_delay(&mut self, ticks: u32) -> Result<(), SettingsError> {
        let settings = self.settings.input_delay(ticks);
        settings.check(self.index, self.base.timeline.players())?;
        self.settings = settings;
        Ok(())
    }

    /// Replaces the simulation's own bot. Call it before the first frame: peers that may share a bot, because a slot has
    /// no player or there are more than two of them, refuse each other unless theirs have the same fingerprint.
    pub fn set_bot(&mut self, bot: &'a dyn BotPolicy<G::State, G::Input>) {
        self.base.timeline.bots.policy = Some(bot);
        self.greeting.bot = self.greeting.bot.map(|_| bot.fingerprint());
    }

    /// Plants a desync, to test its handling: runs `corrupt` on the confirmed state of `tick`.
    pub fn corrupt_with(&mut self, tick: u32, corrupt: fn(&mut G::State)) {
        self.base.timeline.corruption = Some((Tick(tick), corrupt));
    }

    fn live(&self) -> impl Iterator<Item = &Remote> {
        self.remotes.iter().filter(|remote| !self.disconnected.contains(remote.index))
    }

    fn slot_of(&self, index: usize) -> Option<u8> {
        (index < self.settings.players).then_some(index as u8)
    }

    /// The last tick that has room in the ring. A record is kept until every peer has compared its hash.
    fn horizon(&self) -> Tick {
        self.live().map(Remote::verified_until).fold(self.base.timeline.last_confirmed(), Tick::min) + (RING - 1)
    }

    /// Does the next piece of work, which leaves a notice, or nothing if none is due.
    fn work(&mut self) {
        self.disconnect_silent_peers();
        self.agree_on_disconnects();
        let next = self.base.timeline.last_confirmed() + 1;
        if self.base.is_finished() {
            self.finish();
        } else if self.live().any(|remote| !remote.greeted) {
            self.base.clock.hold();
        } else if !self.started {
            self.start();
        } else if self.base.timeline.lead() > 0 && self.base.timeline.is_complete(next) {
            self.base.confirm();
        } else if self.base.timeline.is_mispredicted() {
            self.base.correct(self.base.timeline.last_predicted());
        } else if self.slot().is_none() {
            self.spectate(next);
        } else if self.base.clock.ticks_due() > 0 && self.take_inputs() {
            self.advance();
        }
    }

    /// The clock starts once every player's first input is here, so that no peer begins ahead of the others.
    fn start(&mut self) {
        self.base.clock.hold();
        let ready = self.slot().is_none() || self.take_inputs();
        let has_begun = |remote: &Remote| self.received[remote.index] > self.base.timeline.last_confirmed();
        self.started = ready && self.other_players().all(has_begun);
    }

    /// Stays until the last hash has been compared at both ends of every link.
    fn finish(&mut self) {
        let last = self.base.timeline.last_confirmed();
        if self.live().all(|remote| remote.verified_until() == last) {
            self.base.end(Ending::Finished);
        }
    }

    /// Takes local inputs until they reach the input delay, and says whether they do. After a change of delay that
    /// takes several, or none.
    fn take_inputs(&mut self) -> bool {
        let wanted = self.base.timeline.last_predicted() + 1 + self.settings.input_delay.cast_signed();
        while self.received[self.index] < wanted.min(self.horizon()) {
            let Some(input) = self.base.take_input() else { return false };
            self.received[self.index] = self.received[self.index] + 1;
            self.base.timeline.add_input(self.received[self.index], self.index, input);
        }
        true
    }

    fn advance(&mut self) {
        let (tick, lead) = (self.base.timeline.last_predicted() + 1, self.base.timeline.lead());
        let complete = self.base.timeline.is_complete(tick);
        if !complete && self.last_starved != tick {
            self.last_starved = tick;
            self.base.stats.starved_inputs += 1;
        }
        if complete && lead == 0 {
            self.base.confirm();
        } else if lead < self.settings.prediction_window.cast_signed() && tick <= self.received[self.index] {
            self.base.predict();
        } else {
            return self.base.clock.stall();
        }
        self.base.clock.shift(-1);
    }

    fn spectate(&mut self, next: Tick) {
        if !self.base.timeline.is_complete(next) || next > self.horizon() {
            self.base.clock.stall();
        } else if self.base.clock.ticks_due() > 0 {
            self.base.clock.shift(-1);
            self.base.confirm();
        } else if self.buffer_depth() > SPECTATOR_BACKLOG {
            self.base.confirm();
        }
    }

    fn other_players(&self) -> impl Iterator<Item = &Remote> {
        self.live().filter(|remote| remote.index < self.settings.players)
    }

    fn buffer_depth(&self) -> i32 {
        let predicted = self.base.timeline.last_predicted();
        self.other_players().map(|remote| self.received[remote.index] - predicted).min().unwrap_or(0)
    }

    /// Steers the clock towards the mean of the players' clocks. The one-way trip cancels out of the difference.
    fn synchronise(&mut self) {
        let ahead: i32 = self.other_players().map(|remote| (remote.our_advantage - remote.their_advantage) / 2).sum();
        let others = self.other_players().count().max(1) as i32;
        self.base.clock.set_dilation(if self.slot().is_some() { -ahead / others * SYNC_GAIN } else { 0 });
    }
}

impl<'a, G: SessionTypes> Session<G> for Peer<'a, G> {
    shared_session_methods!();

    fn leave(&mut self) {
        self.base.end_gracefully();
    }

    fn slot(&self) -> Option<usize> {
        self.slot_of(self.index).map(usize::from)
    }

    fn stats(&self) -> Stats {
        let mut stats = Stats { buffer_depth: self.buffer_depth().max(0).cast_unsigned(), ..self.base.stats };
        self.remotes.iter().for_each(|remote| remote.path.add_to(&mut stats));
        stats
    }
}
