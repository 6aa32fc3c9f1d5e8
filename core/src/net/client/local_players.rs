//! The inputs of a client's own players, and the timing that gets each to the server just before its tick.

use crate::net::capacity::Capacity;
use crate::net::clock::{Clock, Micros};
use crate::net::input_queue::is_button_change;
use crate::net::room::Room;
use crate::net::slots::SlotSet;
use crate::net::storage::{Many, Storage};
use crate::net::tick::{SUBTICKS, Tick};
use crate::net::timeline::Timeline;
use crate::net::types::{InputOf, SessionTypes};
use crate::net::wire::{Feedback, INPUTS_PER_REPORT, LocalInputs, Packed, Throttle, pack_inputs};
use crate::simulation::Simulation;

/// The most ticks that a client predicts: a second of car soccer.
const PREDICTION_WINDOW: i32 = 120;
pub(super) const MOST_INPUTS: usize = (PREDICTION_WINDOW as usize).next_power_of_two();
const _: () = assert!(MOST_INPUTS <= u128::BITS as usize, "`unacknowledged` has a bit for each input");
/// A clock that is off by more ticks than this, beyond the server's margin, is set rather than steered.
const STEERING_RANGE: i32 = 8;
/// Parts per million of dilation for each subtick of surplus: 0.8% for a tick, which settles in a second.
const STEERING_GAIN: i32 = 8_000 / SUBTICKS;
/// The most drift between the two clocks that is learnt, in parts per million.
const GREATEST_DRIFT: i32 = 30_000;

pub(super) struct LocalPlayers<G: SessionTypes> {
    /// A spectator has none.
    pub(super) slots: SlotSet,
    /// The most ticks that this client predicts.
    pub(super) window: i32,
    throttle: Throttle,
    /// The latest inputs by number, of which the last `count` up to `newest` are real.
    inputs: Many<G::Storage, LocalInputs<InputOf<G>>, MOST_INPUTS>,
    newest: Tick,
    count: usize,
    /// Bit `n` is set if the input `n` before the newest changes a button, and the server has not acknowledged it.
    unacknowledged: u128,
    /// An input is expected to be used on the tick that is its number plus this. Upstream, it stays 0.
    lag: i32,
    /// Downstream: the server is consuming our inputs by number, so they must not jump.
    numbers_in_use: bool,
    /// The clock has been set for the first time.
    clock_is_set: bool,
    drift: i32,
}

impl<G: SessionTypes> LocalPlayers<G> {
    pub(super) fn new(storage: &G::Storage, room: Room<LocalInputs<InputOf<G>>>, capacity: Capacity) -> Self {
        Self {
            slots: SlotSet::EMPTY,
            window: capacity.window.clamp(1, PREDICTION_WINDOW as u32) as i32,
            throttle: Throttle::default(),
            inputs: storage.many(room, |_| Default::default()),
            newest: Tick(0),
            count: 0,
            unacknowledged: 0,
            lag: 0,
            numbers_in_use: false,
            clock_is_set: false,
            drift: 0,
        }
    }

    /// Starts afresh after `tick`.
    pub(super) fn restart(&mut self, slots: SlotSet, throttle: Throttle, tick: Tick) {
        (self.slots, self.throttle, self.newest) = (slots, throttle, tick);
        (self.count, self.unacknowledged, self.lag, self.numbers_in_use, self.clock_is_set, self.drift) =
            Default::default();
    }

    pub(super) fn has_set_clock(&self) -> bool {
        self.clock_is_set
    }

    /// The tick of the newest input, up to which the client predicts.
    pub(super) fn head(&self) -> Tick {
        self.newest + self.lag
    }

    pub(super) fn newest(&self) -> Option<Tick> {
        (!self.slots.is_empty()).then_some(self.newest)
    }

    pub(super) fn push(&mut self, inputs: LocalInputs<InputOf<G>>, timeline: &mut Timeline<'_, G>) {
        let is_change =
            self.latest().into_iter().zip(inputs).any(|(old, new)| is_button_change(timeline.game(), old, new));
        self.append(inputs, is_change);
        self.schedule(1, timeline);
    }

    fn latest(&self) -> LocalInputs<InputOf<G>> {
        self.backwards().next().map(|(_, input)| input).unwrap_or_default()
    }

    fn append(&mut self, inputs: LocalInputs<InputOf<G>>, is_button_change: bool) {
        self.newest = self.newest + 1;
        self.set_newest(inputs);
        self.count = (self.count + 1).min(self.inputs.len());
        self.unacknowledged = self.unacknowledged << 1 | u128::from(is_button_change);
    }

    fn set_newest(&mut self, inputs: LocalInputs<InputOf<G>>) {
        let place = self.newest.index(self.inputs.len());
        self.inputs[place] = inputs;
    }

    /// Skips ticks that the server has already run.
    pub(super) fn skip_to(&mut self, confirmed: Tick, clock: &mut Clock, simulation: &G::Simulation) {
        let guess = |latest: LocalInputs<InputOf<G>>| latest.map(|input| simulation.guess_input(input));
        let skipped = confirmed - self.head();
        if skipped > 0 && !self.numbers_in_use {
            if self.unacknowledged != 0 && skipped < self.inputs.len() as i32 {
                // A press is still on its way, so the run of inputs must stay unbroken.
                (0..skipped).for_each(|_| self.append(guess(self.latest()), false));
            } else {
                let latest = self.latest();
                (self.newest, self.unacknowledged) = (self.newest + skipped, 0);
                // The next input is still compared with the latest, to see whether it changes a button.
                self.set_newest(guess(latest));
                self.count = self.count.min(1);
            }
            clock.shift(-skipped.min(clock.ticks_due().max(0)));
        }
    }

    /// The run for a report, which reaches back to the oldest button change that the server may lack.
    pub(super) fn latest_inputs(&self) -> Packed {
        let mut length = INPUTS_PER_REPORT.max((u128::BITS - self.unacknowledged.leading_zeros()) as usize);
        loop {
            match pack_inputs(self.backwards().take(length).map(|(_, inputs)| inputs), self.slots.len()) {
                Some(run) => return run,
                None => length = length * 3 / 4,
            }
        }
    }

    /// Applies the server's feedback on the input buffer, which it gave at `server_tick`.
    pub(super) fn apply_feedback(&mut self, feedback: Feedback, server_tick: Tick, timeline: &mut Timeline<'_, G>) {
        // The report that brought the server its newest input also had every earlier button change.
        if let Ok(not_arrived) = u32::try_from(self.newest - feedback.newest_input) {
            self.unacknowledged &= !u128::MAX.unbounded_shl(not_arrived);
        }
        // The server cannot have used an input that has not been made.
        let lag = feedback.lag.filter(|&lag| (0..=2 * MOST_INPUTS as i32).contains(&(self.newest + lag - server_tick)));
        self.numbers_in_use = self.throttle == Throttle::Downstream && self.clock_is_set && lag.is_some();
        if let Some(lag) = lag.filter(|&lag| self.numbers_in_use && lag != self.lag) {
            self.lag = lag;
            self.schedule(MOST_INPUTS, timeline);
        }
    }

    /// Keeps the clock a round trip and the server's margin ahead of the newest tick that the server has sent.
    pub(super) fn steer(&mut self, feedback: Feedback, server_tick: Tick, round_trip: Micros, clock: &mut Clock) {
        let margin = i32::from(feedback.margin);
        let behind = (server_tick + clock.ticks_in(round_trip) + margin) - (self.head() + clock.ticks_due());
        if !self.numbers_in_use && (!self.clock_is_set || behind.saturating_abs() > STEERING_RANGE + margin) {
            clock.shift(behind.clamp(-4 * PREDICTION_WINDOW, 4 * PREDICTION_WINDOW));
            self.clock_is_set = true;
        }
        if self.throttle == Throttle::Upstream {
            let surplus = i32::from(feedback.surplus);
            // A PI controller: `drift` is the integral term.
            self.drift =
                (self.drift + surplus.clamp(-2 * SUBTICKS, 2 * SUBTICKS)).clamp(-GREATEST_DRIFT, GREATEST_DRIFT);
            clock.set_dilation(-surplus * STEERING_GAIN - self.drift);
        }
    }

    fn backwards(&self) -> impl Iterator<Item = (Tick, LocalInputs<InputOf<G>>)> {
        self.newest.backwards().take(self.count).map(|number| (number, self.inputs[number.index(self.inputs.len())]))
    }

    /// Puts the latest `count` inputs on the ticks on which the server should use them, except ticks that it has sent.
    fn schedule(&self, count: usize, timeline: &mut Timeline<'_, G>) {
        for (number, inputs) in self.backwards().take(count) {
            let tick = number + self.lag;
            let predictable = (1..=self.window).contains(&(tick - timeline.last_confirmed()));
            if predictable && timeline.hash_at(tick).is_none() {
                self.slots.iter().zip(inputs).for_each(|(slot, input)| timeline.add_input(tick, slot, input));
            }
        }
    }
}
