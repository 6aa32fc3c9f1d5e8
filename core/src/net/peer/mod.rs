//! Lockstep and rollback between equals. Lockstep is rollback with a prediction window of no ticks.

mod admit;
mod build;
mod disconnect;
mod greet;
mod handover;
mod receive;
mod remote;
mod send;
mod settings;
mod split;

use core::time::Duration;

use self::remote::{Progress, Remote};
pub use self::settings::PeerSettings;
use super::base::{Base, Written};
use super::clock::{Micros, SECOND};
use super::loading::Loaded;
use super::notice::{Ending, Notice, Refusal};
use super::presence::{Exit, Presences};
use super::protocol::Transmit;
use super::request::{Permissions, RequestError};
use super::session::{Session, shared_session_methods};
use super::settings_error::SettingsError;
use super::slots::SlotSet;
use super::stats::{DropReason, Stats};
use super::storage::{Many, One};
use super::tick::{SUBTICKS, Tick};
use super::timeline::{SPECTATOR_BACKLOG, Timeline};
use super::types::{InputOf, SessionTypes, StateOf};
use super::wire::{Admission, Handover, LocalInputs, Received, Snapshot, Terms};
use crate::DefaultGame;
use crate::math::Unit;
use crate::simulation::{BotPolicy, Command, DEFAULT_PLAYERS};

/// Parts per million by which a clock slows for each subtick that it is ahead: 1% for a tick.
const SYNC_GAIN: i32 = 10_000 / SUBTICKS;
/// A session that has found a desync stays for this long, for the traces and the states to be exchanged.
const EVIDENCE_TIME: Micros = 2 * SECOND;

/// One of several machines that exchange inputs and hashes with no server. Its address is its index.
pub struct Peer<'a, G: SessionTypes = DefaultGame<'a>> {
    base: Base<'a, G>,
    settings: One<G::Storage, PeerSettings>,
    index: usize,
    terms: Terms,
    /// The tick and the hash of this match's first state.
    start: (Tick, u64),
    /// The bot's fingerprint.
    bot: u64,
    remotes: Many<G::Storage, Remote, { DEFAULT_PLAYERS - 1 }>,
    received: Received,
    /// The peers that are here are the *members*. The others are disconnected.
    presences: Presences,
    /// The disconnected peers whose last tick has been agreed.
    departed: SlotSet,
    /// Those that the game has been told of. Between matches that needs no agreement.
    told_gone: SlotSet,
    told_host: usize,
    /// Latecomers that were let in while players were lost. They do not show that this is the larger part of a split.
    uncounted: SlotSet,
    /// The number of the last match that this part finished in touch with the others, or 0.
    results: u32,
    /// The latest of this match, and the peer whose inputs it travels with.
    admission: Option<(usize, Admission)>,
    /// On the host, since when a peer has been ready to be let in.
    ready_since: Option<Micros>,
    stage: Stage,
    has_played: bool,
    last_starved: Tick,
    /// When the latest desync was found.
    desynced_at: Option<Micros>,
    /// Each is `None` without the capacity for it, which leaves its code and the decoder out of a small program.
    read_evidence: Option<ReadSnapshot<G>>,
    send_handover: Option<SendHandover<G>>,
    take_handover: Option<TakeHandover<G>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Waiting for everyone's first input.
    Starting,
    /// It has been let in, and waits to hear from every member.
    Entering,
    Playing,
    /// It has no match to play until it is let in.
    Outside,
}

type SendHandover<G> = fn(&mut Peer<'_, G>, usize, &mut [u8]) -> Option<Written>;
type TakeHandover<G> = fn(&mut Peer<'_, G>, usize, &Handover) -> Result<(), DropReason>;
type ReadSnapshot<G> = fn(&mut Base<'_, G>, Snapshot<'_>) -> Result<StateOf<G>, DropReason>;

impl<'a, G: SessionTypes> Peer<'a, G> {
    /// Changes the input delay during the match. Every tick still gets exactly one input.
    pub fn set_input_delay(&mut self, ticks: u32) -> Result<(), SettingsError> {
        let settings = self.settings.input_delay(ticks);
        settings.check(self.index, self.base.timeline.players(), self.base.timeline.capacity)?;
        *self.settings = settings;
        Ok(())
    }

    /// Replaces the simulation's own bot. Call it before the first frame: peers that may share a bot, because a slot has
    /// no player or there are more than two of them, refuse each other unless theirs have the same fingerprint.
    pub fn set_bot(&mut self, bot: &'a dyn BotPolicy<StateOf<G>, InputOf<G>>) {
        self.base.timeline.bots.policy = Some(bot);
        self.bot = bot.fingerprint();
    }

    /// The peer that lets others in and may kick them: of those that play and are in the match, the one with the lowest
    /// index.
    pub fn host(&self) -> Option<usize> {
        (self.players() - self.disconnected()).iter().next().filter(|_| self.stage != Stage::Outside)
    }

    /// Plants a desync, to test its handling: runs `corrupt` on the confirmed state of `tick`.
    pub fn corrupt_with(&mut self, tick: u32, corrupt: fn(&mut StateOf<G>)) {
        self.base.timeline.corruption = Some((Tick(tick), corrupt));
    }

    fn live(&self) -> impl Iterator<Item = &Remote> {
        self.remotes.iter().filter(|remote| self.is_live(remote))
    }

    fn is_live(&self, remote: &Remote) -> bool {
        self.presences[remote.index].is_here()
    }

    /// The peers that play.
    fn players(&self) -> SlotSet {
        SlotSet::first(self.settings.players)
    }

    fn own_slots(&self) -> SlotSet {
        self.terms.slots[self.index]
    }

    /// The tick up to which every peer has confirmed, and compared its hashes with ours.
    fn verified_until(&self) -> Tick {
        self.live().map(Remote::verified_until).fold(self.base.timeline.last_confirmed(), Tick::min)
    }

    /// The last tick that has room in the ring. A record is kept until every peer has compared its hash.
    fn horizon(&self) -> Tick {
        self.verified_until() + (self.base.timeline.ring_length() - 1)
    }

    /// Whether `tick` can be run without a guess. Inputs can be here before the commands of their tick.
    fn is_complete(&self, tick: Tick) -> bool {
        self.base.timeline.is_complete(tick)
            && (self.players() - self.departed).iter().all(|peer| self.received[peer] >= tick)
    }

    /// Does the next piece of work, which leaves a notice, or nothing if none is due.
    fn work(&mut self) {
        match self.base.load() {
            Some((from, Loaded::Message(bytes))) => _ = self.receive(from, bytes.as_ref()),
            Some((from, Loaded::Failed(ending))) if self.higher_part().contains(from as usize) => self.base.end(ending),
            _ => {}
        }
        if !self.base.is_ready_for_work() {
            return;
        }
        self.disconnect_silent_peers();
        if self.waits_for_entry() {
            self.base.set_out(self.base.ending() != Some(Ending::Stopped));
            return self.base.idle();
        }
        self.agree_on_disconnects();
        self.tell_standing();
        let timeline = &self.base.timeline;
        let (next, is_held) = (timeline.last_confirmed() + 1, timeline.is_held() && !self.has_pending_admission());
        if self.live().any(|remote| remote.progress.outbox.handover) {
            // The confirmed state stays until this frame has sent it.
        } else if self.base.is_finished() {
            self.finish();
        } else if self.stage != Stage::Playing {
            self.start();
        } else if timeline.lead() > 0 && self.is_complete(next) && !is_held {
            self.confirm();
        } else if timeline.is_mispredicted() {
            self.base.roll_back(timeline.last_predicted());
        } else if is_held {
            self.wait_in_pause();
        } else if self.slot().is_none() {
            self.spectate(next);
        } else if self.is_tick_due() && self.fill_input_delay() {
            self.advance();
        }
    }

    /// The clock starts once every player's first input is here, so that no peer begins ahead of the others.
    fn start(&mut self) {
        self.base.clock.hold();
        let is_ready = if self.stage == Stage::Entering {
            self.live().all(|remote| remote.progress.playing)
        } else {
            self.live().all(|remote| remote.progress.greeted)
                && (self.slot().is_none() || self.fill_input_delay())
                && self.other_players().all(|remote| self.received[remote.index] > self.base.timeline.last_confirmed())
        };
        if is_ready {
            (self.stage, self.has_played) = (Stage::Playing, true);
        }
    }

    /// While the bot still plays for it, a peer that has been let in catches up with the others' inputs.
    fn is_tick_due(&mut self) -> bool {
        let next = self.base.timeline.last_predicted() + 1;
        let is_behind = || !(self.base.timeline.bots.slots_at(next) & self.own_slots()).is_empty();
        if self.base.clock.ticks_due() <= 0 && is_behind() && self.is_complete(next) {
            self.base.clock.shift(1);
        }
        self.base.clock.ticks_due() > 0
    }

    /// A command or an admission travels with a tick's inputs, so in a pause it takes one more of them.
    fn wait_in_pause(&mut self) {
        self.base.idle();
        let has_command = self.slot().is_some() && self.base.can_schedule(self.index, self.verified_until());
        if has_command || !self.applicants().is_empty() {
            self.take_inputs_until(self.received[self.index] + 1);
        }
    }

    /// Stays until the last hash has been compared at both ends of every link, and any evidence has gone out.
    fn finish(&mut self) {
        let is_sending = self.desynced_at.is_some_and(|then| self.base.now() - then < EVIDENCE_TIME)
            || self.live().any(|remote| self.base.transfers.is_uploading(remote.index as u32));
        if self.verified_until() != self.base.timeline.last_confirmed() || is_sending {
            return;
        } else if !self.base.is_out() {
            self.results = self.base.timeline.match_number();
        }
        if self.settings.rematches { self.base.end_match() } else { self.base.end_gracefully() }
    }

    /// Takes local inputs until they reach the input delay, and says whether they do. After a change of delay that
    /// takes several, or none.
    fn fill_input_delay(&mut self) -> bool {
        self.take_inputs_until(self.last_input_due())
    }

    fn last_input_due(&self) -> Tick {
        self.base.timeline.last_predicted() + 1 + self.settings.input_delay.cast_signed()
    }

    fn take_inputs_until(&mut self, last: Tick) -> bool {
        while self.received[self.index] < last.min(self.horizon()) {
            let Some(inputs) = self.base.take_inputs() else { return false };
            let tick = self.received[self.index] + 1;
            self.received[self.index] = tick;
            self.add_inputs(tick, self.index, inputs);
            self.base.schedule(self.index, self.verified_until(), tick);
            self.propose_admission(tick);
        }
        true
    }

    fn add_inputs(&mut self, tick: Tick, owner: usize, inputs: LocalInputs<InputOf<G>>) {
        for (slot, input) in self.terms.slots[owner].iter().zip(inputs) {
            self.base.timeline.add_input(tick, slot, input);
        }
    }

    fn advance(&mut self) {
        let (tick, lead) = (self.base.timeline.last_predicted() + 1, self.base.timeline.lead());
        let complete = self.is_complete(tick);
        if !complete && self.last_starved != tick {
            self.last_starved = tick;
            self.base.stats.starved_inputs += 1;
        }
        if tick > self.received[self.index].min(self.horizon()) {
            return self.base.clock.stall();
        } else if complete && lead == 0 {
            self.confirm();
        } else if lead < self.settings.prediction_window.cast_signed() {
            self.base.predict();
        } else {
            return self.base.clock.stall();
        }
        self.base.clock.consume_tick();
    }

    fn spectate(&mut self, next: Tick) {
        if !self.is_complete(next) || next > self.horizon() {
            self.base.clock.stall();
        } else if self.base.clock.ticks_due() > 0 {
            self.base.clock.consume_tick();
            self.confirm();
        } else if self.buffer_depth() > SPECTATOR_BACKLOG {
            self.confirm();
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
        let ahead: i32 = self
            .other_players()
            .map(|remote| (remote.progress.our_advantage - remote.progress.their_advantage) / 2)
            .sum();
        let others = self.other_players().count().max(1) as i32;
        self.base.clock.set_dilation(if self.slot().is_some() { -ahead / others * SYNC_GAIN } else { 0 });
    }
}

impl<G: SessionTypes> Session<G> for Peer<'_, G> {
    shared_session_methods!();

    fn leave_now(&mut self) {
        // Until the others have vouched for the last tick, they may yet play another ending.
        let is_compared = self.live().all(|remote| remote.progress.compared == self.base.timeline.last_confirmed());
        if is_compared { self.base.end_gracefully() } else { self.base.end(Ending::Stopped) }
    }

    fn kick(&mut self, address: u32) -> Result<(), RequestError> {
        RequestError::NotAllowed.unless(self.host() == Some(self.index))?;
        let remote = self.remotes.iter_mut().find(|remote| remote.index as u32 == address);
        let remote = remote.filter(|remote| !self.presences[remote.index].is(Exit::Kicked));
        remote.ok_or(RequestError::Invalid)?.refusal = Some(Refusal::Kicked);
        self.disconnect(SlotSet::only(address as usize), Exit::Kicked);
        Ok(())
    }

    fn command(&mut self, command: Command) -> Result<(), RequestError> {
        RequestError::NotAllowed.unless(Permissions::ALL.allow(self.own_slots(), &command))?;
        RequestError::NotNow.unless(self.stage != Stage::Outside)?;
        self.base.queue_command(self.own_slots().sender(), command)
    }

    fn is_paused(&self) -> bool {
        self.base.timeline.is_paused && !self.base.is_finished()
    }

    fn chat(&mut self, bytes: &[u8]) -> Result<(), RequestError> {
        RequestError::NotNow.unless(self.stage != Stage::Outside)?;
        self.base.chat(self.own_slots().sender(), bytes, self.live().map(|remote| remote.channel.bit).sum())
    }

    fn rematch(&mut self, start: StateOf<G>) -> Result<(), RequestError> {
        RequestError::NotNow.unless(self.stage != Stage::Outside)?;
        let tick = self.base.rematch(start)?;
        (self.start, self.admission) = ((tick, self.base.timeline.confirmed_hash()), None);
        self.received.fill(tick);
        self.base.tell_again_if_out();
        self.remotes.iter_mut().filter_map(|remote| remote.contact.as_mut()).for_each(|contact| contact.common = None);
        (self.stage, self.last_starved) = (Stage::Starting, tick);
        self.remotes
            .iter_mut()
            .for_each(|remote| remote.progress = Progress::new(tick, &self.received, &self.presences));
        self.departed.iter().for_each(|peer| self.base.begin_absence(self.terms.slots[peer], tick));
        Ok(())
    }

    fn local_slot(&self, player: usize) -> Option<usize> {
        self.own_slots().iter().nth(player)
    }

    fn stats(&self) -> Stats {
        let mut stats = Stats { buffer_depth: self.buffer_depth().max(0).cast_unsigned(), ..*self.base.stats };
        self.remotes.iter().for_each(|remote| remote.path.add_to(&mut stats));
        stats
    }
}
