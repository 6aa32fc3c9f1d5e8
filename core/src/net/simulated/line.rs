//! A machine's link, which carries one message at a time in each direction.

use crate::net::clock::{Micros, SECOND};

/// When one direction is free again.
#[derive(Clone, Copy, Default)]
pub(super) struct Line(Micros);

impl Line {
    /// For how long a message that is ready at this time must queue.
    pub(super) fn wait(self, ready: Micros) -> Micros {
        self.0.saturating_sub(ready)
    }

    /// Queues a message, and says when all of it has passed. A bandwidth of 0 is no limit.
    pub(super) fn carry(&mut self, ready: Micros, bytes: usize, bits_per_second: u32) -> Micros {
        self.0 = self.0.max(ready) + (8 * bytes as u64 * SECOND).checked_div(bits_per_second.into()).unwrap_or(0);
        self.0
    }
}
