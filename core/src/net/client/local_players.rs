//! The inputs of a client's own players, and the timing that gets each to the server just before its tick.

use crate::net::capacity::Capacity;
use crate::net::clock::{Clock, Micros, Timer};
use crate::net::input_queue::{is_decisive, is_order};
use crate::net::repeater::{Repeater, Span};
use crate::net::room::Room;
use crate::net::slots::SlotSet;
use crate::net::storage::{Many, Storage};
use crate::net::tick::{SUBTICKS, Tick};
use crate::net::timeline::Timeline;
use crate::net::types::{InputOf, SessionTypes};
use crate::net::wire::{Feedback, INPUTS_PER_REPORT, LocalInputs, Packed, RUN_BYTES, Run, Throttle, pack_inputs};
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
    /// Bit `n` is set if the input `n` before the newest is decisive, and the server has not taken it.
    unacknowledged: u128,
    repeater: Repeater,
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
            repeater: Repeater::default(),
            lag: 0,
            numbers_in_use: false,
            clock_is_set: false,
            drift: 0,
        }
    }

    /// Starts afresh after `tick`.
    pub(super) fn restart(&mut self, slots: SlotSet, throttle: Throttle, tick: Tick) {
        (self.slots, self.throttle, self.newest, self.repeater) = (slots, throttle, tick, Repeater::new(tick));
        (self.count, self.unacknowledged, self.lag) = Default::default();
        self.reset_clock();
    }

    /// For a client that is back after an absence. Its orders are still to be delivered.
    pub(super) fn reset_clock(&mut self) {
        (self.numbers_in_use, self.clock_is_set, self.drift) = Default::default();
    }

    pub(super) fn has_set_clock(&self) -> bool {
        self.clock_is_set
    }

    /// The tick of the newest input, up to which the client predicts.
    pub(super) fn head(&self) -> Tick {
        self.newest + self.lag
    }

    /// Whether another input would take the place of an order that the server may lack.
    pub(super) fn is_full(&self, simulation: &G::Simulation) -> bool {
        self.has_order_from(self.inputs.len() - 1, simulation)
    }

    /// Whether the server may lack an order that is at least this many inputs before the newest.
    fn has_order_from(&self, age: usize, simulation: &G::Simulation) -> bool {
        let is_open = |&age: &usize| self.unacknowledged >> age & 1 == 1;
        let at = |age: usize| self.inputs[(self.newest - age as i32).index(self.inputs.len())];
        (age..self.count).filter(is_open).flat_map(at).any(|input| is_order(simulation, input))
    }

    pub(super) fn push(&mut self, inputs: LocalInputs<InputOf<G>>, timeline: &mut Timeline<'_, G>) {
        let is_change = self.latest().into_iter().zip(inputs).any(|(old, new)| is_decisive(timeline.game(), old, new));
        self.append(inputs, is_change);
        self.schedule(1, timeline);
    }

    fn latest(&self) -> LocalInputs<InputOf<G>> {
        self.backwards().next().map(|(_, &inputs)| inputs).unwrap_or_default()
    }

    fn append(&mut self, inputs: LocalInputs<InputOf<G>>, is_decisive: bool) {
        self.newest = self.newest + 1;
        self.set_newest(inputs);
        self.count = (self.count + 1).min(self.inputs.len());
        let held = !u128::MAX.unbounded_shl(self.count as u32);
        self.unacknowledged = (self.unacknowledged << 1 | u128::from(is_decisive)) & held;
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
            if self.unacknowledged != 0 && skipped < self.inputs.len() as i32 || self.has_order_from(0, simulation) {
                // A press or an order is still on its way, so the run of inputs must stay unbroken.
                while self.head() < confirmed && !self.is_full(simulation) {
                    self.append(guess(self.latest()), false);
                }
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

    /// The number after which the server may lack a decisive input.
    fn acknowledged(&self) -> Tick {
        self.newest - (u128::BITS - self.unacknowledged.leading_zeros()) as i32
    }

    /// The inputs for the next report, if one is due: those that are new, or decisive ones that the last left out.
    pub(super) fn due(&mut self, now: Micros, timer: &mut Timer, heartbeat: Micros) -> Option<Span> {
        let fresh = self.repeater.fresh((self.newest - self.count as i32, self.newest));
        if timer.fire_or(fresh.0 < fresh.1, now, heartbeat) {
            return Some(fresh);
        }
        self.repeater.repeat(now, self.acknowledged(), 0)
    }

    /// The last number and the run for a report, and the newest decisive input before it that the server may lack.
    pub(super) fn pack(&mut self, span: Span) -> (Tick, Packed, Option<Tick>) {
        let floor = self.acknowledged().min(span.0).min(span.1 - INPUTS_PER_REPORT as i32);
        let (last, run) = Run::of(span, |last| {
            let held = self.backwards().skip((self.newest - last) as usize).take((last - floor) as usize);
            pack_inputs(held.map(|(_, inputs)| inputs), self.slots.len(), RUN_BYTES)
        });
        let before = last - run.ticks;
        let older = self.unacknowledged.unbounded_shr((self.newest - before).cast_unsigned());
        let left_out = (older != 0).then(|| before - older.trailing_zeros() as i32);
        self.repeater.advance(last, run.bytes.len());
        if left_out.is_none() && last == self.newest {
            self.repeater.cover(self.acknowledged());
        }
        (last, run.bytes, left_out)
    }

    /// Applies the server's feedback on the input buffer, which it gave at `server_tick`.
    pub(super) fn apply_feedback(&mut self, feedback: Feedback, server_tick: Tick, timeline: &mut Timeline<'_, G>) {
        if let Ok(not_taken) = u32::try_from(self.newest - feedback.taken) {
            self.unacknowledged &= !u128::MAX.unbounded_shl(not_taken);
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

    fn backwards(&self) -> impl Iterator<Item = (Tick, &LocalInputs<InputOf<G>>)> {
        self.newest.backwards().take(self.count).map(|number| (number, &self.inputs[number.index(self.inputs.len())]))
    }

    /// Puts the latest `count` inputs on the ticks on which the server should use them, except ticks that it has sent.
    fn schedule(&self, count: usize, timeline: &mut Timeline<'_, G>) {
        for (number, &inputs) in self.backwards().take(count) {
            let tick = number + self.lag;
            let predictable = (1..=self.window).contains(&(tick - timeline.last_confirmed()));
            if predictable && timeline.hash_at(tick).is_none() {
                self.slots.iter().zip(inputs).for_each(|(slot, input)| timeline.add_input(tick, slot, input));
            }
        }
    }
}
