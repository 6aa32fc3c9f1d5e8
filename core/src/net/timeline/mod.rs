//! A confirmed state, a predicted one ahead of it, and the inputs around them. Every network model is built on this.

mod desync;
mod step;
mod view;

use core::marker::PhantomData;

use super::bots::{Bots, SlotBot};
use super::capacity::{Capacity, RING};
use super::command_log::{COMMANDS_PER_SLOT, Entry, Schedule};
use super::cues::{CUES_PER_SLOT, Cue, Cues};
use super::evidence::Evidence;
use super::history::{History, States};
use super::impacts::RecentImpacts;
use super::notice::Notice;
use super::occupant::Occupant;
use super::receipt::Number;
use super::ring::{Ring, TickRecord};
use super::room::rooms;
use super::settings_error::check_constants;
use super::slots::SlotSet;
use super::storage::{Held, Inline, Many, One, Owned, Storage};
use super::tick::Tick;
use super::types::{EventOf, InputOf, SessionTypes, StateOf};
use crate::DefaultGame;
use crate::few::Few;
use crate::simulation::{DEFAULT_PLAYERS, MAX_EVENTS, MAX_PLAYERS, Simulation, TimedCommand};

/// A spectator with more confirmed ticks waiting than this plays them without waiting for its clock: 100 ms.
pub(super) const SPECTATOR_BACKLOG: i32 = 12;

/// The most commands in a schedule that grows: as many as a ring of ticks can have.
const MOST_SCHEDULED: usize = RING as usize * COMMANDS_PER_SLOT * MAX_PLAYERS;

/// A session's states. `G` is the game.
pub struct Timeline<'a, G: SessionTypes = DefaultGame<'a>> {
    simulation: Held<G::Storage>,
    pub(super) capacity: Capacity,
    players: usize,
    confirmed: One<G::Storage, Branch<StateOf<G>, InputOf<G>>>,
    /// [`UNHASHED`](super::evidence::UNHASHED) if the tick is not compared.
    confirmed_hash: u64,
    /// Of the confirmed state. A session asks a dozen times a tick, and the game may be in another language.
    is_over: bool,
    confirmed_events: One<G::Storage, heapless::Vec<EventOf<G>, MAX_EVENTS>>,
    impacts: One<G::Storage, RecentImpacts<EventOf<G>>>,
    predicted: One<G::Storage, Branch<StateOf<G>, InputOf<G>>>,
    /// An input has arrived that differs from its prediction, so a rollback is due.
    mispredicted: bool,
    ring: Ring<G::Storage, InputOf<G>>,
    pub(super) schedule: Schedule<G::Storage>,
    /// What the confirmed commands have left. A client goes by the server's word instead, as it may have skipped them.
    pub(super) is_paused: bool,
    pub(super) forfeit: Option<u8>,
    pub(super) occupants: Many<G::Storage, Occupant, DEFAULT_PLAYERS>,
    /// How many rematches there have been. It wraps.
    pub(super) rematches: u16,
    /// 0 unless the server has planned a series.
    pub(super) planned_matches: u16,
    pub(super) history: History<'a, StateOf<G>>,
    pub(super) bots: Bots<'a, G::Storage, StateOf<G>, InputOf<G>>,
    /// Ticks over which a guess fades to neutral. With none it is held.
    pub(super) decay: u8,
    pub(super) corruption: Option<Corruption<StateOf<G>>>,
    pub(super) cues: Cues<G::Storage, EventOf<G>>,
    /// Empty if there is no room for any.
    pub(super) evidence: Many<G::Storage, Option<Evidence<StateOf<G>>>, 1>,
}

rooms! {
    pub(super) struct TimelineRooms<G>(capacity) {
        confirmed: [Branch<StateOf<G>, InputOf<G>>; 1],
        predicted: [Branch<StateOf<G>, InputOf<G>>; 1],
        events: [heapless::Vec<EventOf<G>, MAX_EVENTS>; 1],
        impacts: [RecentImpacts<EventOf<G>>; 1],
        records: [TickRecord; capacity.ring()],
        inputs: [InputOf<G>; capacity.ring() * capacity.players],
        commands: [Option<Entry>; COMMANDS_PER_SLOT * capacity.players],
        issuers: [Number; capacity.players + 1],
        occupants: [Occupant; capacity.players],
        bots: [SlotBot; capacity.players],
        cues: [Option<Cue<EventOf<G>>>; CUES_PER_SLOT * capacity.players],
        evidence: [Option<Evidence<StateOf<G>>>; capacity.keeps_evidence as usize],
    }
}

/// What a session is made from.
pub(super) struct Parts<'a, 'p, G: SessionTypes> {
    pub(super) storage: &'p G::Storage,
    pub(super) capacity: Capacity,
    pub(super) simulation: Held<G::Storage>,
    pub(super) start: &'p StateOf<G>,
    pub(super) history: &'a mut [StateOf<G>],
}

impl<'a, 'p, S: Simulation> Parts<'a, 'p, S> {
    pub(super) fn inline(simulation: S, start: &'p S::State, history: &'a mut [S::State]) -> Self {
        let capacity = Capacity::full(S::MAX_PLAYERS.max(DEFAULT_PLAYERS));
        Self { storage: &Inline(PhantomData), capacity, simulation: Owned(simulation), start, history }
    }
}

/// A desync to plant: the tick, and what to do to its confirmed state.
type Corruption<State> = (Tick, fn(&mut State));

/// A state, and what a rollback must put back with it.
pub(super) struct Branch<State, Input> {
    state: State,
    tick: Tick,
    /// Each slot's last known input or the guess that follows from it, and the ticks since one was known.
    latest: Few<(Input, u8), DEFAULT_PLAYERS>,
}

impl<State: Clone, Input: Copy> Branch<State, Input> {
    /// A derived `clone_from` would not use the state's own, which can keep its allocations.
    fn copy(&mut self, other: &Self) {
        self.state.clone_from(&other.state);
        self.tick = other.tick;
        self.latest.copy_from_slice(&other.latest);
    }
}

impl<'a, G: SessionTypes> Timeline<'a, G> {
    #[cfg_attr(not(debug_assertions), inline(always))] // Or each layer of a session leaves a copy on the stack.
    pub(super) fn new(parts: Parts<'a, '_, G>, bots: SlotSet) -> Self {
        const { check_constants::<G::Simulation>() };
        let Parts { storage, capacity, simulation, start, history } = parts;
        let tick = Tick(simulation.tick(start).unwrap_or(0));
        let rooms = TimelineRooms::<G>::new(capacity);
        let latest = || core::iter::repeat_n(Default::default(), capacity.players).collect();
        // With the state last, the stack holds no second copy of it.
        let branch = || Branch { latest: latest(), tick, state: start.clone() };
        Self {
            players: simulation.players(start).min(capacity.players),
            confirmed_hash: simulation.hash(start),
            is_over: simulation.is_over(start),
            simulation,
            capacity,
            confirmed: storage.one(rooms.confirmed, branch),
            confirmed_events: storage.one(rooms.events, heapless::Vec::new),
            impacts: storage.one(rooms.impacts, || RecentImpacts(heapless::Vec::new())),
            predicted: storage.one(rooms.predicted, branch),
            mispredicted: false,
            ring: Ring::new(storage, rooms.records, rooms.inputs),
            schedule: Schedule::new(storage, rooms.commands, rooms.issuers, MOST_SCHEDULED),
            is_paused: false,
            forfeit: None,
            occupants: storage.many(rooms.occupants, |_| Occupant::default()),
            rematches: 0,
            planned_matches: 0,
            history: History::new(States::Lent(history)),
            bots: Bots::new(storage, rooms.bots, bots),
            decay: 0,
            corruption: None,
            cues: Cues::new(storage, rooms.cues),
            evidence: storage.many(rooms.evidence, |_| None),
        }
    }

    pub(super) fn players(&self) -> usize {
        self.players
    }

    pub(super) fn last_confirmed(&self) -> Tick {
        self.confirmed.tick
    }

    pub(super) fn last_predicted(&self) -> Tick {
        self.predicted.tick
    }

    /// How many ticks the prediction is ahead.
    pub(super) fn lead(&self) -> i32 {
        self.predicted.tick - self.confirmed.tick
    }

    /// How many ticks of inputs and hashes are held.
    pub(super) fn ring_length(&self) -> i32 {
        self.ring.length()
    }

    /// How many ticks another machine may lag. The rest of the ring is for the messages still under way.
    pub(super) fn greatest_lag(&self) -> i32 {
        self.ring_length() - self.ring_length() / 16
    }

    pub(super) fn inputs_at(&self, tick: Tick) -> Option<&[InputOf<G>]> {
        self.ring.get(tick).map(|(_, inputs)| &inputs[..self.players])
    }

    pub(super) fn hash_at(&self, tick: Tick) -> Option<u64> {
        self.ring.get(tick)?.0.hash()
    }

    /// The confirmed state of `tick`, if it is still kept.
    pub(super) fn state_at(&self, tick: Tick) -> Option<&StateOf<G>> {
        match self.confirmed.tick - tick {
            0 => Some(self.confirmed()),
            ticks_ago => self.history.past(ticks_ago.try_into().ok()?),
        }
    }

    /// Takes a history of this many states on the heap.
    #[cfg(feature = "alloc")]
    pub(super) fn own_history(&mut self, states: usize) {
        self.history = History::new(States::Owned(alloc::vec![self.confirmed().clone(); states]));
    }

    /// Whether `tick` can be run without a guess.
    pub(super) fn is_complete(&self, tick: Tick) -> bool {
        (SlotSet::first(self.players) - self.known_at(tick) - self.bots.slots_at(tick)).is_empty()
    }

    /// The slots whose real inputs for `tick` are here.
    pub(super) fn known_at(&self, tick: Tick) -> SlotSet {
        self.ring.get(tick).map_or(SlotSet::EMPTY, |(record, _)| record.known)
    }

    /// Stores an input for a tick after the confirmed one.
    pub(super) fn add_input(&mut self, tick: Tick, slot: usize, input: InputOf<G>) {
        let (record, inputs) = self.ring.entry(tick);
        record.known |= SlotSet::only(slot);
        if core::mem::replace(&mut inputs[slot], input) != input {
            self.revise(tick);
        }
    }

    /// Whatever was predicted from `tick` on is wrong.
    fn revise(&mut self, tick: Tick) {
        self.mispredicted |= tick <= self.predicted.tick;
        self.history.truncate((tick - self.confirmed.tick).try_into().unwrap_or(0));
    }

    /// Stores a command for a tick after the confirmed one, and says whether it is new and found room. Those up to the
    /// tick `done` can make way.
    pub(super) fn add_command(&mut self, issuer: usize, number: Number, timed: TimedCommand, done: Tick) -> bool {
        let tick = Tick(timed.tick);
        let is_added = self.schedule.insert(issuer, number, timed, done);
        if is_added {
            self.revise(tick);
        }
        is_added
    }

    /// Forgets what has arrived of an issuer's inputs and commands for the ticks after `last`.
    pub(super) fn forget_after(&mut self, last: Tick, issuer: usize, slots: SlotSet) {
        for tick in last.max(self.confirmed.tick).through(self.confirmed.tick + self.ring_length()) {
            if !(self.known_at(tick) & slots).is_empty() {
                self.ring.entry(tick).0.known = self.known_at(tick) - slots;
            }
        }
        self.schedule.retain(issuer, |entry| Tick(entry.timed.tick) <= last);
        self.revise(last + 1);
    }

    /// Whether the match is paused, with no command waiting for a later tick.
    pub(super) fn is_held(&self) -> bool {
        self.is_paused && !self.schedule.has_any_after(self.confirmed.tick)
    }

    pub(super) fn expect_hash(&mut self, tick: Tick, hash: u64) {
        self.ring.entry(tick).0.set_hash(hash);
    }

    pub(super) fn give_to_bots(&mut self, slots: SlotSet) {
        self.bots.play(slots, None);
        self.mispredicted |= self.lead() > 0;
    }

    /// The players of these slots take over after `tick`.
    pub(super) fn take_from_bots(&mut self, slots: SlotSet, tick: Tick) {
        self.bots.play(slots, Some(tick));
        self.revise(tick + 1);
    }

    pub(super) fn is_finished(&self) -> bool {
        self.forfeit.is_some() || self.is_over
    }

    pub(super) fn poll_cue(&mut self) -> Option<Notice<EventOf<G>>> {
        self.cues.poll(&self.confirmed_events)
    }

    /// Whether more matches were planned after this one.
    pub(super) fn has_matches_to_come(&self) -> bool {
        self.planned_matches().is_some_and(|planned| self.match_number() < planned)
    }

    /// Puts the server's state in the place of a client's confirmed one.
    pub(super) fn replace(&mut self, tick: Tick, state: StateOf<G>) {
        (self.confirmed_hash, self.is_over) = (self.simulation.hash(&state), self.simulation.is_over(&state));
        if (tick - self.confirmed.tick).unsigned_abs() > u32::from(u16::MAX) {
            // The ring could take an old lap for this one.
            self.ring.clear();
        }
        self.confirmed.tick = tick;
        self.confirmed.state = state;
        self.history.clear();
        if !(0..self.ring_length()).contains(&self.lead()) {
            self.predicted.copy(&self.confirmed);
        }
        self.cues.expire(tick);
        self.mispredicted = true;
    }

    /// Begins another match, under other rules if a client was sent any.
    pub(super) fn restart(&mut self, simulation: Option<G::Simulation>, tick: Tick, state: StateOf<G>) {
        if let Some(simulation) = simulation {
            G::Storage::replace(&mut self.simulation, simulation);
        }
        self.players = self.simulation.players(&state);
        self.ring.clear();
        self.schedule.clear();
        self.evidence.fill_with(|| None);
        self.bots.forget();
        self.cues.withdraw(|_| true);
        if !self.cues.has_unforeseen() {
            self.confirmed_events.clear();
        }
        self.occupants.iter_mut().for_each(|occupant| occupant.absence = None);
        (self.is_paused, self.forfeit) = Default::default();
        self.confirmed.latest.fill(Default::default());
        self.replace(tick, state);
        self.resimulate_to(tick);
    }

    pub(super) fn is_mispredicted(&self) -> bool {
        self.mispredicted
    }
}
