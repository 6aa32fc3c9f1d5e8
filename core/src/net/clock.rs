//! A session's own time, and the ticks that it makes due.

use core::time::Duration;

use crate::math::Unit;

/// A moment or a span of a session's time, in microseconds.
pub(super) type Micros = u64;

pub(super) const MILLISECOND: Micros = 1_000;
pub(super) const SECOND: Micros = 1_000_000;

/// A longer gap between two calls counts as this long. A machine that was frozen then neither races to catch up nor
/// times everyone else out.
const LONGEST_GAP: Micros = 250 * MILLISECOND;
/// Parts per million: the unit of a clock's rate, and of its credit of ticks.
const MILLION: i64 = 1_000_000;
/// Ticks that a stalled session may make up for when it moves again: one frame's worth at 30 frames a second.
const STALL_CREDIT: i64 = 4;
/// In parts per million: 5% fast or slow, which players do not notice.
const GREATEST_DILATION: i32 = 50_000;

pub(super) fn micros(span: Duration) -> Micros {
    span.as_micros().try_into().unwrap_or(Micros::MAX)
}

pub(super) struct Clock {
    tick_rate: u32,
    callers_time: Option<Micros>,
    now: Micros,
    /// Ticks due and not yet run, in millionths.
    credit: i64,
    /// Time dilation: how much faster than real time ticks fall due, in parts per million.
    dilation: i32,
}

impl Clock {
    pub(super) fn new(tick_rate: u32) -> Self {
        Self { tick_rate, callers_time: None, now: 0, credit: 0, dilation: 0 }
    }

    /// Whole ticks in a span of at most a few seconds.
    pub(super) fn ticks_in(&self, span: Micros) -> i32 {
        (span * u64::from(self.tick_rate) / SECOND) as i32
    }

    pub(super) fn advance(&mut self, callers_time: Duration) {
        let time = micros(callers_time);
        let previous = self.callers_time.replace(time).unwrap_or(time);
        let gap = time.saturating_sub(previous).min(LONGEST_GAP);
        self.now += gap;
        self.credit += gap.cast_signed() * i64::from(self.tick_rate) * (MILLION + i64::from(self.dilation)) / MILLION;
    }

    pub(super) fn now(&self) -> Micros {
        self.now
    }

    pub(super) fn set_dilation(&mut self, parts_per_million: i32) {
        self.dilation = parts_per_million.clamp(-GREATEST_DILATION, GREATEST_DILATION);
    }

    pub(super) fn ticks_due(&self) -> i32 {
        self.credit.div_euclid(MILLION) as i32
    }

    pub(super) fn consume_tick(&mut self) {
        self.shift(-1);
    }

    /// Makes more ticks due, or fewer. Fewer than none is a pause.
    pub(super) fn shift(&mut self, ticks: i32) {
        self.credit += i64::from(ticks) * MILLION;
    }

    /// Forgets most of the time spent waiting for others.
    pub(super) fn stall(&mut self) {
        self.credit = self.credit.min(STALL_CREDIT * MILLION);
    }

    /// Forgets all the time spent waiting for the start, or in a pause.
    pub(super) fn hold(&mut self) {
        self.credit = 0;
    }

    pub(super) fn tick_fraction(&self) -> Unit {
        Unit::from_bits((self.credit.clamp(0, MILLION) * i64::from(Unit::ONE.to_bits()) / MILLION) as i32)
    }
}

/// Lets something happen at once, and then no more often than asked.
#[derive(Clone, Copy, Default)]
pub(super) struct Timer(Option<Micros>);

impl Timer {
    pub(super) fn fire(&mut self, now: Micros, interval: Micros) -> bool {
        let due = self.0.is_none_or(|last| now - last >= interval);
        if due {
            self.0 = Some(now);
        }
        due
    }

    /// Fires on its interval, and also whenever there is `news`.
    pub(super) fn fire_or(&mut self, news: bool, now: Micros, interval: Micros) -> bool {
        self.fire(now, if news { 0 } else { interval })
    }
}
