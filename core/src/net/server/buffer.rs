//! One player's inputs on the server: put in order as they arrive, and taken as ticks fall due.

use crate::net::capacity::RING;
use crate::net::input_queue::InputQueue;
use crate::net::stats::{DropReason, Stats};
use crate::net::tick::{SUBTICKS, Tick};
use crate::net::wire::{Feedback, INPUTS_PER_REPORT, Throttle};
use crate::simulation::Simulation;

/// Inputs are accepted this far ahead, which is further than any client predicts.
const CAPACITY: usize = 128;
/// An order is still played this many ticks late: over an hour.
const LONGEST_DELAY: i32 = 1 << 20;
/// Ticks by which inputs should be early on a steady link, and at most on a wild one.
const LEAST_MARGIN: i32 = 2;
const GREATEST_MARGIN: i32 = 24;
/// The fixed-point one of the running means.
const ONE: i32 = 256;
/// A client first sets its clock by a single round trip, so the link is not yet taken to be steady.
const FIRST_DEVIATION: i32 = ONE;
/// Downstream throttle judges the buffer by its lowest level in this many ticks.
const REVIEW_TICKS: u32 = 60;

/// The players at one machine share a clock, so all their buffers keep the pace of the first.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    used: Tick,
    is_on_time: bool,
}

pub(super) struct InputBuffer<Input> {
    throttle: Throttle,
    inputs: [Option<(Tick, Input)>; CAPACITY],
    /// The numbers of the last input used and of the newest one here. Upstream, a number is the server's tick.
    used: Tick,
    newest: Tick,
    /// The number of the last input that went into `queue`. Those between it and `used` are late, or lost.
    pub(super) queued: Tick,
    /// No order and no press is missing up to this number, so nothing after it is used yet.
    whole: Tick,
    queue: InputQueue<Input, 16>,
    /// The input to guess from when the next is missing. There is none while the bot drives.
    previous: Option<Input>,
    dry_ticks: u32,
    /// The mean of how many ticks early the first copy of an input arrives, and its mean deviation.
    slack: i32,
    deviation: i32,
    /// Downstream: the lowest depth since the last review, and the ticks since then.
    lowest_depth: i32,
    ticks_since_review: u32,
    /// Downstream: inputs to work off by taking two at a time or, if negative, ticks on which to take none.
    excess: i32,
    driven_ticks: u64,
    starved_ticks: u64,
}

impl<Input: Copy + Default + PartialEq> InputBuffer<Input> {
    pub(super) fn new(throttle: Throttle, server_tick: Tick) -> Self {
        Self {
            throttle,
            inputs: [None; CAPACITY],
            used: server_tick,
            newest: server_tick - RING,
            queued: server_tick,
            whole: server_tick,
            queue: InputQueue::new(),
            previous: None,
            dry_ticks: 0,
            slack: LEAST_MARGIN * ONE + 3 * FIRST_DEVIATION,
            deviation: FIRST_DEVIATION,
            lowest_depth: i32::MAX,
            ticks_since_review: 0,
            excess: 0,
            driven_ticks: 0,
            starved_ticks: 0,
        }
    }

    /// For a client whose inputs were taken up to this number before it was dropped, and which may repeat them.
    pub(super) fn resume(&mut self, taken: Tick) {
        (self.newest, self.queued, self.whole) = (taken, taken, taken);
    }

    /// Stores a report's inputs, which are newest first and end at `last`. An input once sent cannot be changed.
    pub(super) fn insert(
        &mut self,
        last: Tick,
        left_out: Option<Tick>,
        inputs: impl Iterator<Item = Input>,
    ) -> Result<(), DropReason> {
        let mut inputs = inputs.take(CAPACITY).peekable();
        if inputs.peek().is_none() {
            return Ok(());
        }
        let is_renumbered = self.previous.is_none() && self.newest - last >= RING;
        let is_back = self.previous.is_none() && last > self.queued.min(self.newest);
        if self.throttle == Throttle::Downstream && (is_renumbered || is_back || last - self.used > CAPACITY as i32) {
            // With this throttle an input's number is only a counter, so start from the client's.
            (self.used, self.newest, self.excess) = (last - 1, last, -LEAST_MARGIN);
            if is_renumbered {
                self.inputs.fill(None);
                (self.queued, self.whole) = (last - CAPACITY as i32, last - CAPACITY as i32);
            }
            self.previous = Some(Input::default());
        }
        DropReason::unless_near(last - self.used, LONGEST_DELAY, CAPACITY as i32)?;
        if (1..=INPUTS_PER_REPORT as i32).contains(&(last - self.newest)) {
            self.measure(self.newest - self.used);
        }
        self.newest = self.newest.max(last);
        for (number, input) in last.backwards().zip(inputs).take_while(|&(number, _)| number > self.queued) {
            let place = &mut self.inputs[number.index(CAPACITY)];
            if place.is_none_or(|(stored, _)| stored < number) {
                *place = Some((number, input));
            }
        }
        if left_out.is_none_or(|left_out| left_out <= self.whole) {
            self.whole = self.whole.max(last);
        }
        while self.get(self.whole + 1).is_some() {
            self.whole = self.whole + 1;
        }
        Ok(())
    }

    /// Decides how far to get for the server's next tick.
    pub(super) fn advance(&mut self, simulation: &impl Simulation<Input = Input>) -> Pace {
        let is_on_time = match self.throttle {
            Throttle::Upstream => self.advance_on_time(),
            Throttle::Downstream => self.advance_throttled(simulation),
        };
        Pace { used: self.used, is_on_time }
    }

    /// The input for that tick, or `None` if the bot should play: after a second with no inputs.
    pub(super) fn take<S: Simulation<Input = Input>>(&mut self, simulation: &S, pace: Pace) -> Option<Input> {
        let Pace { used, is_on_time } = pace;
        self.used = used;
        if self.throttle == Throttle::Upstream {
            self.newest = self.newest.max(used - RING);
        }
        // Inputs that missed their tick go in before this one's, so that a press or an order in them is late and not lost.
        let mut latest = None;
        self.queued = self.queued.max(self.used - LONGEST_DELAY);
        self.whole = self.whole.max(self.queued);
        while let Some((number, input)) = self.next_after(self.queued, self.used)
            && self.queue.push(simulation, input)
        {
            (self.queued, latest) = (number, Some(input));
        }
        let has_news = !self.queue.is_empty();
        let guess = self.previous.or(has_news.then(Input::default)).map(|previous| simulation.guess_input(previous));
        let held = latest.or(guess)?;
        self.dry_ticks = if has_news || is_on_time { 0 } else { self.dry_ticks + 1 };
        self.previous = (self.dry_ticks < simulation.tick_rate()).then_some(held);
        self.driven_ticks += 1;
        self.starved_ticks += u64::from(!is_on_time);
        Some(self.queue.take_or(held))
    }

    pub(super) fn depth(&self) -> u8 {
        (self.newest - self.used).clamp(0, CAPACITY as i32) as u8
    }

    pub(super) fn add_counts_to(&self, stats: &mut Stats) {
        stats.inputs += self.driven_ticks;
        stats.starved_inputs += self.starved_ticks;
    }

    pub(super) fn feedback(&self, server_tick: Tick) -> Feedback {
        let margin = (LEAST_MARGIN * ONE + 3 * self.deviation).min(GREATEST_MARGIN * ONE);
        let downstream = self.throttle == Throttle::Downstream && self.previous.is_some();
        Feedback {
            taken: self.queued,
            depth: self.depth(),
            starved: self.starved_ticks as u32,
            margin: (margin / ONE) as u8,
            surplus: ((self.slack - margin) * SUBTICKS / ONE) as i16,
            lag: downstream.then(|| server_tick - self.used),
        }
    }

    /// Smooths the mean and the mean deviation as TCP does for its round trip, but the deviation more slowly.
    fn measure(&mut self, ticks_early: i32) {
        let error = ticks_early.clamp(-GREATEST_MARGIN, 2 * GREATEST_MARGIN) * ONE - self.slack;
        self.slack += error / 8;
        self.deviation += (error.abs() - self.deviation) / 32;
    }

    fn get(&self, number: Tick) -> Option<Input> {
        self.inputs[number.index(CAPACITY)].filter(|&(stored, _)| stored == number).map(|(_, input)| input)
    }

    /// The first input after this number that can be used, up to `last`.
    fn next_after(&self, number: Tick, last: Tick) -> Option<(Tick, Input)> {
        let last = Some(last.min(self.whole)).filter(|&last| last > number)?;
        self.get(number + 1).map(|input| (number + 1, input)).or_else(|| {
            let later = self.inputs.iter().flatten().filter(|&&(stored, _)| stored > number && stored <= last);
            later.min_by_key(|&&(stored, _)| stored - number).copied()
        })
    }

    /// Moves `used` on to this tick's input, and says whether that is here.
    fn advance_on_time(&mut self) -> bool {
        self.used = self.used + 1;
        self.used <= self.whole && self.get(self.used).is_some()
    }

    /// Moves `used` on by 0, 1 or 2 inputs, and says whether the buffer had any.
    fn advance_throttled(&mut self, simulation: &impl Simulation<Input = Input>) -> bool {
        let Some(previous) = self.previous else { return false };
        self.review();
        if self.excess < 0 && self.newest > self.used {
            self.excess += 1;
            return true;
        }
        let Some((number, first)) = self.next_after(self.used, self.newest) else { return false };
        self.used = number;
        let second = self.get(number + 1).filter(|_| self.excess > 0);
        if second.is_some_and(|second| simulation.merge_inputs(previous, first, second).is_some()) {
            (self.used, self.excess) = (number + 1, self.excess - 1);
        }
        true
    }

    fn review(&mut self) {
        self.lowest_depth = self.lowest_depth.min(self.newest - self.used);
        self.ticks_since_review += 1;
        if self.ticks_since_review == REVIEW_TICKS {
            // A depth of 1 is the input for this tick and none to spare. The dead band keeps the throttle from hunting.
            let spare = core::mem::replace(&mut self.lowest_depth, i32::MAX) - 1;
            let wanted = LEAST_MARGIN + self.deviation / ONE;
            self.excess = if spare < wanted - 1 { -1 } else { (spare - wanted - 1).max(0) };
            self.ticks_since_review = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;
    use crate::math::Random;
    use crate::{Game, Input, TICK_RATE};

    fn take(buffer: &mut InputBuffer<Input>, game: &Game<'_>) -> Option<Input> {
        let pace = buffer.advance(game);
        buffer.take(game, pace)
    }

    fn steering(steer: i8) -> Input {
        Input { steer, ..Input::NEUTRAL }
    }

    fn presses(inputs: &[Input]) -> Vec<i8> {
        inputs.windows(2).filter(|pair| pair[1].jump && !pair[0].jump).map(|pair| pair[1].pitch).collect()
    }

    #[test]
    fn reordered_inputs_are_used_in_order_and_a_dry_buffer_repeats_the_last() {
        let (game, mut buffer) = (Game::standard(), InputBuffer::new(Throttle::Upstream, Tick(0)));
        for number in [3, 1, 2, 5] {
            buffer.insert(Tick(number), None, [steering(number as i8)].into_iter()).unwrap();
        }
        buffer.insert(Tick(2), None, [steering(99)].into_iter()).unwrap();
        let used: Vec<_> = (0..6).map(|_| take(&mut buffer, &game).unwrap().steer).collect();
        assert_eq!((used, buffer.starved_ticks), ([1, 2, 3, 3, 5, 5].into(), 2));
    }

    #[test]
    fn the_bot_takes_over_after_a_dry_second() {
        let game = Game::standard();
        for (throttle, filled_ticks) in [(Throttle::Upstream, 1), (Throttle::Downstream, 3)] {
            let mut buffer = InputBuffer::new(throttle, Tick(0));
            // A stalled client keeps repeating its last input, which does not count as driving.
            let driven = (0..1000).filter_map(|_| {
                buffer.insert(Tick(1), None, [steering(1)].into_iter()).ok();
                take(&mut buffer, &game)
            });
            assert_eq!(driven.count(), filled_ticks + TICK_RATE as usize);
        }
    }

    #[test]
    fn downstream_throttle_keeps_every_press_with_its_direction() {
        let game = Game::standard();
        for inputs_per_100_ticks in [90, 110] {
            let (mut random, mut buffer) = (Random::new(7), InputBuffer::new(Throttle::Downstream, Tick(0)));
            let (mut sent, mut used) = (Vec::from([Input::NEUTRAL]), Vec::new());
            for tick in 0..6_100 {
                while sent.len() <= tick.min(6_000) * inputs_per_100_ticks / 100 {
                    sent.push(Input { jump: random.below(3) == 0, pitch: random.below(127) as i8, ..Input::NEUTRAL });
                }
                buffer.insert(Tick(sent.len() as u32), None, sent.iter().rev().copied()).unwrap();
                assert!(buffer.depth() < 24);
                used.extend(take(&mut buffer, &game));
            }
            assert_eq!(presses(&used), presses(&sent));
        }
    }
}
