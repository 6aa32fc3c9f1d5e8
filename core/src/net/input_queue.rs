//! Inputs that come faster than ticks take them, merged as far as that loses no press and no order.

use crate::few::{Few, push};
use crate::simulation::Simulation;

/// The most inputs that wait at one controller, once orders have made its queue grow.
const MOST_ORDERS: usize = 1024;

/// Whether it holds something that must happen exactly once, which is what a game leaves out of its guess.
pub(super) fn is_order<S: Simulation>(simulation: &S, input: S::Input) -> bool {
    simulation.guess_input(input) != input
}

/// Whether `input` is an order, or begins or ends a press, so that the match would differ in more than degree without it.
pub(super) fn is_decisive<S: Simulation>(simulation: &S, previous: S::Input, input: S::Input) -> bool {
    let previous = simulation.guess_input(previous);
    is_order(simulation, input)
        || input != previous && simulation.merge_inputs(previous, input, previous) != Some(previous)
}

/// It holds `N / 2` presses. When it is full, the newest input replaces the one before it, unless that is an order.
pub(super) struct InputQueue<Input, const N: usize> {
    waiting: Few<Input, N>,
    /// The input before the last one that is waiting, and the last one taken.
    before_last: Input,
    taken: Input,
}

impl<Input: Copy + Default + PartialEq, const N: usize> InputQueue<Input, N> {
    pub(super) fn new() -> Self {
        Self { waiting: Few::new(), before_last: Input::default(), taken: Input::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Says whether there was room.
    #[must_use]
    pub(super) fn push(&mut self, simulation: &impl Simulation<Input = Input>, input: Input) -> bool {
        self.push_within(N, simulation, input)
    }

    fn push_within(&mut self, room: usize, simulation: &impl Simulation<Input = Input>, input: Input) -> bool {
        let is_full = self.waiting.len() >= room;
        if let Some(last) = self.waiting.last_mut().filter(|last| !is_order(simulation, **last)) {
            let before = simulation.guess_input(self.before_last);
            let merged = if *last == before { Some(input) } else { simulation.merge_inputs(before, *last, input) };
            let merged = merged.filter(|&merged| merged == input || !is_order(simulation, input));
            if let Some(merged) = merged.or(is_full.then_some(input)) {
                *last = merged;
                return true;
            }
        }
        if !is_full {
            self.before_last = self.waiting.last().copied().unwrap_or(self.taken);
            push(&mut self.waiting, input);
        }
        !is_full
    }

    /// The input for the next tick: the oldest that is waiting, or else `otherwise`.
    pub(super) fn take_or(&mut self, otherwise: Input) -> Input {
        self.taken = if self.is_empty() { otherwise } else { self.waiting.remove(0) };
        self.taken
    }
}

/// What a local player holds now, and what they did since the last tick took an input.
pub(super) struct Controller<Input> {
    /// It is no order.
    held: Input,
    queue: InputQueue<Input, 32>,
}

impl<Input: Copy + Default + PartialEq> Controller<Input> {
    pub(super) fn new() -> Self {
        Self { held: Input::default(), queue: InputQueue::new() }
    }

    /// Unless the match `is_live`, only orders and what is held count. It says whether an order had to be dropped.
    #[must_use]
    pub(super) fn set(
        &mut self,
        simulation: &impl Simulation<Input = Input>,
        input: Input,
        is_live: bool,
        can_grow: bool,
    ) -> bool {
        let is_order = |input: &Input| is_order(simulation, *input);
        if !is_live {
            self.queue.waiting.retain(|input| is_order(input));
        }
        if core::mem::replace(&mut self.held, simulation.guess_input(input)) == input && !is_order(&input) {
            return false;
        }
        let has_orders = is_order(&input) || self.queue.waiting.iter().any(is_order);
        let is_queued = match can_grow && has_orders {
            true => self.queue.push_within(MOST_ORDERS, simulation, input),
            false => self.queue.push(simulation, input),
        };
        !is_queued && is_order(&input)
    }

    pub(super) fn take(&mut self) -> Input {
        self.queue.take_or(self.held)
    }

    /// For another match.
    pub(super) fn forget(&mut self) {
        self.queue.waiting.clear();
    }
}
