//! The bookkeeping that peers, clients and servers share.

use core::time::Duration;

use super::capacity::{Capacity, least};
use super::clock::{Clock, Micros};
use super::command_log::{COMMANDS_PER_SLOT, CommandLog, Entry, FIRST_ISSUER, UNTIMED};
use super::input_queue::Controller;
use super::name::Name;
use super::notice::{Ending, Notice};
use super::notices::{Notices, most_notices};
use super::occupant::Absence;
use super::protocol::{Channel, MAX_LOCAL_PLAYERS, longest_message};
use super::read_back::input_ending;
use super::receipt::Number;
use super::reliable::{KEPT_FREE, MOST_RELIABLE_MESSAGES, Recipients, ReliableMessage, ReliableQueue};
use super::request::{RequestError, is_within_limit};
use super::room::rooms;
use super::slots::SlotSet;
use super::stats::{DropReason, Stats};
use super::storage::{Many, One, Storage};
use super::tag::Tag;
use super::tick::Tick;
use super::timeline::{Parts, Timeline, TimelineRooms};
use super::transfer::Transfers;
use super::types::{EventOf, InputOf, SessionTypes, StateOf};
use super::wire::{Contents, LocalInputs, Payload, WireError};
use crate::math::Scalar;
use crate::simulation::{Command, Sender, Simulation, TimedCommand};

/// Commands without a tick: in all, or from each machine if the storage can grow.
const WAITING_COMMANDS: usize = 8;
const MOST_WAITING_COMMANDS: usize = 256;
/// Each machine can have this many commands a second given their ticks, or one on every tick.
const COMMAND_RATE: u32 = 30;

/// A message that has been written at the start of a buffer: its receiver, its channel and its length.
pub(super) type Written = (u32, Channel, usize);

rooms! {
    struct Rooms<G>(capacity) {
        stats: [Stats; 1],
        reliable: [Option<ReliableMessage>; least(capacity.machines() + KEPT_FREE, MOST_RELIABLE_MESSAGES)],
        commands: [Option<Entry>; least(capacity.players + 1, WAITING_COMMANDS)],
        issuers: [Number; capacity.players + 1],
        controllers: [Controller<InputOf<G>>; capacity.local_players()],
        notices: [Option<Notice<EventOf<G>>>; most_notices(capacity)],
    }
}

/// The bytes of storage that a session of any role takes.
pub(super) const fn shared_bytes<G: SessionTypes>(capacity: Capacity) -> usize {
    TimelineRooms::<G>::new(capacity).bytes() + Rooms::<G>::new(capacity).bytes()
}

pub(super) struct Base<'a, G: SessionTypes> {
    pub(super) timeline: Timeline<'a, G>,
    pub(super) clock: Clock,
    pub(super) stats: One<G::Storage, Stats>,
    /// Drawn when the session first learns the time.
    pub(super) nonce: Tag,
    pub(super) seed: Option<u64>,
    pub(super) reliable: ReliableQueue<G::Storage>,
    /// Those that have no tick yet: this machine's own, and on a server each client's, under its first slot plus 1.
    pub(super) commands: CommandLog<G::Storage, WAITING_COMMANDS>,
    pub(super) transfers: Transfers<G::Simulation>,
    controllers: Many<G::Storage, Controller<InputOf<G>>, MAX_LOCAL_PLAYERS>,
    input_requested: bool,
    /// Ticks are taking inputs. What is pressed before the start or in a pause is no part of the match.
    is_live: bool,
    notices: Notices<G::Storage, EventOf<G>>,
    match_ending: Outcome,
    ending: Outcome,
}

/// An ending, and whether the game has been told.
#[derive(Default)]
struct Outcome {
    ending: Option<Ending>,
    is_told: bool,
}

impl Outcome {
    fn tell(&mut self) -> Option<Ending> {
        self.ending.filter(|_| !core::mem::replace(&mut self.is_told, true))
    }
}

impl<'a, G: SessionTypes> Base<'a, G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(parts: Parts<'a, '_, G>, bots: SlotSet, seed: Option<u64>) -> Self {
        let (storage, rooms) = (parts.storage, Rooms::<G>::new(parts.capacity));
        let timeline = Timeline::<G>::new(parts, bots);
        Self {
            stats: storage.one(rooms.stats, || Stats { agreed_tick: timeline.confirmed_tick(), ..Stats::default() }),
            clock: Clock::new(timeline.game().tick_rate()),
            timeline,
            nonce: Tag::ANYONE,
            seed,
            reliable: ReliableQueue::new(storage, rooms.reliable),
            commands: CommandLog::new(storage, rooms.commands, rooms.issuers, MOST_WAITING_COMMANDS),
            transfers: Transfers::new(),
            controllers: storage.many(rooms.controllers, |_| Controller::new()),
            input_requested: false,
            is_live: false,
            notices: Notices::new(storage, rooms.notices),
            match_ending: Outcome::default(),
            ending: Outcome::default(),
        }
    }

    pub(super) fn advance(&mut self, now: Duration) {
        self.clock.advance(now);
        if self.nonce == Tag::ANYONE {
            self.nonce = Tag::nonce(self.seed, now, self.timeline.confirmed_hash());
        }
    }

    pub(super) fn now(&self) -> Micros {
        self.clock.now()
    }

    pub(super) fn notify(&mut self, notice: Notice<EventOf<G>>) {
        if !self.notices.push(notice) {
            self.stats.dropped_notices += 1;
            self.notices.has_dropped = true;
        }
    }

    /// Whether this machine has lost touch with the match. The game is told of each change.
    pub(super) fn set_out(&mut self, is_out: bool) {
        self.notices.is_out = is_out;
    }

    pub(super) fn is_out(&self) -> bool {
        self.notices.is_out
    }

    /// For the next match's recording.
    pub(super) fn tell_again_if_out(&mut self) {
        self.notices.told_out &= !self.notices.is_out;
    }

    /// A session simulates only when no notice is waiting, so that the timeline still shows the tick that a notice is about.
    pub(super) fn is_ready_for_work(&self) -> bool {
        self.ending().is_none() && self.notices.is_empty() && !self.timeline.cues.has_pending_notice()
    }

    pub(super) fn next_notice(&mut self) -> Option<Notice<EventOf<G>>> {
        self.reliable.close();
        (self.notices.pop())
            .or_else(|| self.timeline.poll_cue())
            .or_else(|| self.reliable.open_next().map(|(address, sender)| Notice::Chat { address, sender }))
            .or_else(|| self.match_ending.tell().map(Notice::MatchOver))
            .or_else(|| self.ending.tell().map(Notice::Ended))
    }

    /// Without a slot there is no match for an order to wait for.
    pub(super) fn set_input(&mut self, player: usize, input: InputOf<G>, has_slot: bool) {
        let simulation = self.timeline.game();
        let input = if has_slot { input } else { simulation.guess_input(input) };
        let controller = self.controllers.get_mut(player);
        if controller.is_some_and(|controller| controller.set(simulation, input, self.is_live, G::Storage::CAN_GROW)) {
            self.stats.dropped_orders += 1;
            self.notices.has_dropped = true;
        }
    }

    /// Alternates between asking for the local players' inputs and taking them.
    pub(super) fn take_inputs(&mut self) -> Option<LocalInputs<InputOf<G>>> {
        self.input_requested = !self.input_requested;
        if self.input_requested {
            self.notify(Notice::NeedInput);
            return None;
        }
        let inputs: LocalInputs<_> =
            core::array::from_fn(|player| self.controllers.get_mut(player).map(Controller::take).unwrap_or_default());
        if let Some(ending) = input_ending::<G::Simulation>(&inputs) {
            self.end(ending);
            return None;
        }
        self.is_live = true;
        self.stats.inputs += 1;
        Some(inputs)
    }

    /// For each moment of a pause.
    pub(super) fn idle(&mut self) {
        self.clock.hold();
        self.is_live = false;
    }

    pub(super) fn queue_command(&mut self, sender: Sender, command: Command) -> Result<(), RequestError> {
        RequestError::TooLong.unless(is_within_limit::<G::Simulation>(&command))?;
        RequestError::NotNow.unless(self.ending().is_none() && !self.is_finished())?;
        let untimed = TimedCommand { tick: UNTIMED.0, sender, command };
        RequestError::Busy.unless(self.commands.push(FIRST_ISSUER, untimed, UNTIMED - 1))
    }

    /// Whether a command is waiting, and `issuer` has room for it now that all others are `done` up to that tick.
    pub(super) fn can_schedule(&self, issuer: usize, done: Tick) -> bool {
        !self.commands.is_empty()
            && (0..=self.timeline.players()).any(|from| self.commands.has_next(from))
            && self.timeline.schedule.has_room(issuer, done)
    }

    /// Gives `tick` to the oldest waiting commands of each machine. They take turns, so that none crowds out another.
    pub(super) fn schedule(&mut self, issuer: usize, done: Tick, tick: Tick) {
        if self.commands.is_empty() {
            return;
        }
        let (machines, rounds) = (self.timeline.players() + 1, COMMAND_RATE.div_ceil(self.timeline.game().tick_rate()));
        // A receiver needs room for one more, which shows that the tick has no further ones.
        let mut left = (COMMANDS_PER_SLOT - 1) * self.timeline.players().max(1);
        for from in (0..machines).cycle().skip(tick.index(machines)).take(rounds as usize * machines) {
            let has_room = left > 0 && self.timeline.schedule.has_room(issuer, done);
            if let Some(untimed) = has_room.then(|| self.commands.take_next(from)).flatten() {
                let number = self.timeline.schedule.count(issuer) + 1;
                self.timeline.add_command(issuer, number, TimedCommand { tick: tick.0, ..untimed }, done);
                left -= 1;
            }
        }
    }

    pub(super) fn chat(&mut self, sender: Sender, bytes: &[u8], recipients: Recipients) -> Result<(), RequestError> {
        let bytes = bytes.try_into().map_err(|_| RequestError::TooLong)?;
        RequestError::NotNow.unless(self.ending().is_none())?;
        self.reliable.send(Contents::Message { sender, bytes }, recipients)
    }

    pub(super) fn set_name(&mut self, slot: usize, name: Name) {
        if self
            .timeline
            .occupants
            .get_mut(slot)
            .is_some_and(|occupant| core::mem::replace(&mut occupant.name, name) != name)
        {
            self.notices.named |= SlotSet::only(slot);
        }
    }

    pub(super) fn set_absence(&mut self, slot: usize, absence: Absence) {
        if self
            .timeline
            .occupants
            .get_mut(slot)
            .is_some_and(|occupant| occupant.absence.replace(absence) != Some(absence))
        {
            self.notices.absent |= SlotSet::only(slot);
        }
    }

    /// The inputs of these slots' players end with `last_tick`.
    pub(super) fn begin_absence(&mut self, slots: SlotSet, last_tick: Tick) {
        slots.iter().for_each(|slot| self.set_absence(slot, Absence { last_tick: last_tick.0, back_at: None }));
    }

    /// If these slots' players were away, their inputs count again after `tick`.
    pub(super) fn end_absence(&mut self, slots: SlotSet, tick: Tick) {
        for slot in slots.iter() {
            if let Some(absence @ Absence { back_at: None, .. }) = self.timeline.absence(slot) {
                self.set_absence(slot, Absence { back_at: Some(tick.0), ..absence });
            }
        }
    }

    pub(super) fn predict(&mut self) {
        self.timeline.predict();
        self.notify(Notice::Stepped);
    }

    pub(super) fn confirm(&mut self) {
        let stepped = self.timeline.lead() <= 0;
        let dropped = self.timeline.confirm();
        self.transfers.follow(&self.timeline);
        self.stats.dropped_cues += dropped;
        self.notices.has_dropped |= dropped > 0;
        self.notify(Notice::Confirmed { tick: self.timeline.confirmed_tick() });
        if stepped {
            self.notify(Notice::Stepped);
        }
    }

    /// Rolls back, and predicts again up to `head`.
    pub(super) fn roll_back(&mut self, head: Tick) {
        let distance = self.timeline.resimulate_to(head);
        let ticks = self.timeline.lead().unsigned_abs();
        self.stats.rollbacks += 1;
        self.stats.resimulated_ticks += u64::from(ticks);
        if distance >= Scalar::ONE {
            self.stats.corrections += 1;
            self.stats.total_correction += (distance.to_bits() / Scalar::ONE.to_bits()) as u64;
            self.stats.largest_correction = self.stats.largest_correction.max(distance);
        }
        self.notify(Notice::Corrected { ticks, distance });
    }

    pub(super) fn report_desync(&mut self, tick: Tick, address: u32, ours: u64, theirs: u64) {
        self.stats.desyncs += 1;
        self.notify(Notice::Desync { tick: tick.0, address, ours, theirs });
    }

    /// Completes the evidence, if `theirs` is the state that it lacks.
    pub(super) fn offer_evidence(&mut self, tick: Tick, theirs: &StateOf<G>) {
        if self.timeline.offer_evidence(tick, theirs) {
            self.notify(Notice::Evidence);
        }
    }

    pub(super) fn decode<'b, const SERVED: bool>(&self, bytes: &'b [u8]) -> Result<(Tag, Payload<'b>), WireError> {
        Payload::decode::<SERVED>(bytes, longest_message::<G::Simulation>())
    }

    pub(super) fn is_finished(&self) -> bool {
        self.timeline.is_finished()
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        self.ending.ending
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.ending.ending.get_or_insert(ending);
        self.transfers.cancel(|_| true);
        self.drop_prediction();
    }

    pub(super) fn end_gracefully(&mut self) {
        self.end(if self.timeline.has_matches_to_come() { Ending::Stopped } else { self.result() });
    }

    /// Ends the match, and leaves the session open.
    pub(super) fn end_match(&mut self) {
        if self.match_ending.ending.replace(self.result()).is_none() {
            self.drop_prediction();
        }
        self.idle();
    }

    pub(super) fn is_between_matches(&self) -> bool {
        self.match_ending.is_told && self.ending().is_none()
    }

    fn result(&self) -> Ending {
        match self.timeline.forfeit {
            _ if !self.is_finished() => Ending::Stopped,
            _ if self.is_out() => Ending::Alone,
            Some(slot) => Ending::Forfeited { slot },
            None => Ending::Finished,
        }
    }

    /// Goes back to the confirmed state, and withdraws every open cue.
    fn drop_prediction(&mut self) {
        self.timeline.resimulate_to(self.timeline.last_confirmed());
        self.timeline.cues.withdraw(|_| true);
    }

    /// Begins the next match of a peer or a server, and gives its first tick.
    pub(super) fn rematch(&mut self, start: StateOf<G>) -> Result<Tick, RequestError> {
        let simulation = self.timeline.game();
        RequestError::NotNow.unless(self.is_between_matches())?;
        RequestError::Invalid
            .unless(simulation.players(&start) == self.timeline.players() && simulation.is_valid(&start))?;
        let tick = Tick(simulation.tick(&start).unwrap_or(0));
        self.timeline.restart(None, tick, start);
        self.announce_rematch(self.timeline.rematches.wrapping_add(1));
        Ok(tick)
    }

    /// For a timeline that has just been restarted. The names are told again, for the next recording.
    pub(super) fn announce_rematch(&mut self, rematches: u16) {
        self.timeline.rematches = rematches;
        self.begin_afresh();
        self.controllers.iter_mut().for_each(Controller::forget);
        self.notify(Notice::Rematch);
        self.notices.named =
            (0..self.timeline.players()).filter(|&slot| !self.timeline.name(slot).is_empty()).collect();
    }

    /// Forgets what was under way before the timeline was restarted.
    pub(super) fn begin_afresh(&mut self) {
        (self.stats.agreed_tick, self.input_requested) = (self.timeline.confirmed_tick(), false);
        (self.match_ending, self.notices.absent) = Default::default();
        self.commands.clear();
        self.transfers.cancel(|_| true);
        self.clock.set_dilation(0);
        self.idle();
    }

    pub(super) fn count_received(&mut self, bytes: &[u8], outcome: Result<(), DropReason>) {
        self.stats.bytes_received += bytes.len() as u64;
        if let Err(reason) = outcome {
            self.stats.dropped.count(reason);
        }
    }

    /// Encodes a message. It ends the session if the buffer is too short.
    ///
    /// `tag` is the link's, or for a handshake the nonce that it carries.
    pub(super) fn transmit(&mut self, to: u32, tag: Tag, payload: &Payload, buffer: &mut [u8]) -> Option<Written> {
        let Some(length) = self.encode(tag, payload, buffer) else {
            self.end(Ending::MessageTooLong);
            return None;
        };
        Some(self.count_sent(to, payload, length))
    }

    pub(super) fn encode(&self, tag: Tag, payload: &Payload, buffer: &mut [u8]) -> Option<usize> {
        payload.encode(payload.tag_on(tag, self.timeline.rematches).unwrap_or(tag), buffer)
    }

    pub(super) fn count_sent(&mut self, to: u32, payload: &Payload, length: usize) -> Written {
        self.stats.bytes_sent += length as u64;
        (to, payload.channel(length), length)
    }
}
