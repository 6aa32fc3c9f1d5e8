//! The ticks that an update carries, and their bytes.

use crate::net::repeater::Span;
use crate::net::tick::Tick;
use crate::net::timeline::Timeline;
use crate::net::types::SessionTypes;
use crate::net::wire::{RUN_BYTES, Run, pack_ticks};

/// The ticks of the span, and then those back to `floor` while they fit in `budget` bytes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ticks {
    pub(super) span: Span,
    pub(super) floor: Tick,
    pub(super) budget: usize,
}

/// The run that carries some ticks, as far as `last`.
pub(super) struct PackedTicks {
    pub(super) ticks: Ticks,
    pub(super) last: Tick,
    pub(super) run: Run,
}

impl Ticks {
    pub(super) fn pack(self, timeline: &Timeline<'_, impl SessionTypes>) -> PackedTicks {
        let Self { span, floor, budget } = self;
        let with_budget = |tick| {
            let budget = if tick > span.0 { RUN_BYTES } else { budget.min(RUN_BYTES) };
            Some((timeline.hash_at(tick)?, timeline.inputs_at(tick)?, budget))
        };
        let (last, run) =
            Run::of(span, |last| pack_ticks(floor.through(last).rev().map_while(with_budget), timeline.players()));
        PackedTicks { ticks: self, last, run }
    }
}
