//! Inputs that come faster than ticks take them, merged as far as that loses no press.

use heapless::Deque;

use crate::simulation::Simulation;

/// It holds `N / 2` presses. When it is full, the newest input replaces the one before it.
pub(super) struct InputQueue<Input, const N: usize> {
    waiting: Deque<Input, N>,
    /// The input before the last one that is waiting, and the last one taken.
    before_last: Input,
    taken: Input,
}

impl<Input: Copy + Default + PartialEq, const N: usize> InputQueue<Input, N> {
    pub(super) fn new() -> Self {
        Self { waiting: Deque::new(), before_last: Input::default(), taken: Input::default() }
    }

    pub(super) fn push(&mut self, simulation: &impl Simulation<Input = Input>, input: Input) {
        let is_full = self.waiting.is_full();
        if let Some(last) = self.waiting.back_mut() {
            let merged = if *last == self.before_last {
                Some(input)
            } else {
                simulation.merge_inputs(self.before_last, *last, input)
            };
            if let Some(merged) = merged.or(is_full.then_some(input)) {
                *last = merged;
                return;
            }
        }
        self.before_last = self.waiting.back().copied().unwrap_or(self.taken);
        self.waiting.push_back(input).ok();
    }

    /// The input for the next tick: the oldest that is waiting, or else `otherwise`.
    pub(super) fn take_or(&mut self, otherwise: Input) -> Input {
        self.taken = self.waiting.pop_front().unwrap_or(otherwise);
        self.taken
    }
}

/// Whether `input` begins or ends a press, so that the match would differ in more than degree without it.
pub(super) fn is_button_change<S: Simulation>(simulation: &S, previous: S::Input, input: S::Input) -> bool {
    input != previous && simulation.merge_inputs(previous, input, previous) != Some(previous)
}

/// What a local player holds now, and what they did since the last tick took an input.
pub(super) struct Controller<Input> {
    held: Input,
    queue: InputQueue<Input, 32>,
}

impl<Input: Copy + Default + PartialEq> Controller<Input> {
    pub(super) fn new() -> Self {
        Self { held: Input::default(), queue: InputQueue::new() }
    }

    /// Unless the match `is_live`, only what is held counts.
    pub(super) fn set(&mut self, simulation: &impl Simulation<Input = Input>, input: Input, is_live: bool) {
        if !is_live {
            self.queue.waiting.clear();
        }
        if core::mem::replace(&mut self.held, input) != input {
            self.queue.push(simulation, input);
        }
    }

    pub(super) fn take(&mut self) -> Input {
        self.queue.take_or(self.held)
    }
}
