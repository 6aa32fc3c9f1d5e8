//! Announces each game event once, however often its tick is simulated, and later confirms or withdraws it.

use heapless::Vec;

use super::notice::{CueStatus, Notice};
use super::tick::Tick;
use crate::event::Event;

/// A re-simulation often finds the same hit a tick or two earlier or later. Within this many it is the same event.
const TOLERANCE: i32 = 12;
/// Beyond this many open cues a prediction announces nothing, which keeps room for a tick's confirmed events.
const MOST_PREDICTED: usize = 64;
const CAPACITY: usize = 192;

#[derive(Default)]
pub(super) struct Cues {
    open: Vec<Cue, CAPACITY>,
    next_id: u32,
}

struct Cue {
    id: u32,
    event: Event,
    /// The tick on which the current prediction has it.
    predicted_at: Option<u32>,
    announced: bool,
    outcome: Option<CueStatus>,
}

impl Cue {
    fn has_pending_notice(&self) -> bool {
        !self.announced || self.outcome.is_some()
    }
}

impl Cues {
    /// Before a rollback: frees every cue to be matched with an event of the re-simulation.
    pub(super) fn rewind(&mut self) {
        self.open.iter_mut().for_each(|cue| cue.predicted_at = None);
    }

    pub(super) fn predict(&mut self, event: Event) {
        if let Some(cue) = self.nearest(event, |cue| cue.predicted_at.is_none()) {
            cue.predicted_at = Some(event.tick);
        } else if self.open.len() < MOST_PREDICTED {
            self.add(event, None);
        }
    }

    pub(super) fn confirm(&mut self, event: Event) {
        match self.nearest(event, |_| true) {
            Some(cue) => (cue.event, cue.outcome) = (event, Some(CueStatus::Confirmed)),
            None => self.add(event, Some(CueStatus::Confirmed)),
        }
    }

    /// Withdraws what can no longer come true, now that `confirmed` is certain.
    pub(super) fn expire(&mut self, confirmed: Tick) {
        self.withdraw(|event| confirmed - Tick(event.tick) >= TOLERANCE);
    }

    pub(super) fn withdraw(&mut self, wrong: impl Fn(Event) -> bool) {
        for cue in self.open.iter_mut().filter(|cue| wrong(cue.event)) {
            cue.outcome.get_or_insert(CueStatus::Withdrawn);
        }
    }

    pub(super) fn has_pending_notice(&self) -> bool {
        self.open.iter().any(Cue::has_pending_notice)
    }

    pub(super) fn poll(&mut self) -> Option<Notice> {
        let index = self.open.iter().position(Cue::has_pending_notice)?;
        let Cue { id, event, announced, .. } = self.open[index];
        self.open[index].announced = true;
        let status = if announced { self.open.remove(index).outcome? } else { CueStatus::Announced };
        Some(Notice::Cue { id, status, event })
    }

    fn nearest(&mut self, event: Event, free: impl Fn(&Cue) -> bool) -> Option<&mut Cue> {
        let distance = |cue: &Cue| (Tick(cue.event.tick) - Tick(event.tick)).saturating_abs();
        let undecided = self.open.iter_mut().filter(|cue| cue.outcome.is_none() && free(cue));
        undecided
            .filter(|cue| cue.event.kind == event.kind && distance(cue) <= TOLERANCE)
            .min_by_key(|cue| (cue.predicted_at != Some(event.tick), distance(cue)))
    }

    fn add(&mut self, event: Event, outcome: Option<CueStatus>) {
        let added =
            self.open.push(Cue { id: self.next_id, event, predicted_at: Some(event.tick), announced: false, outcome });
        debug_assert!(added.is_ok(), "a session drains its cues before it confirms another tick");
        self.next_id = self.next_id.wrapping_add(1);
    }
}

#[cfg(test)]
mod tests {
    use super::CueStatus::{Announced, Confirmed, Withdrawn};
    use super::*;
    use crate::{EventKind, Team};

    fn hit(tick: u32) -> Event {
        Event { tick, kind: EventKind::BallHit { car: 0 } }
    }

    fn drain(cues: &mut Cues) -> Vec<(u32, CueStatus, u32), 8> {
        let told = core::iter::from_fn(|| match cues.poll()? {
            Notice::Cue { id, status, event } => Some((id, status, event.tick)),
            _ => None,
        });
        told.collect()
    }

    #[test]
    fn a_hit_that_moves_or_flickers_between_predictions_sounds_once() {
        let mut cues = Cues::default();
        for prediction in [Some(100), Some(102), None, Some(99)] {
            cues.rewind();
            prediction.into_iter().for_each(|tick| cues.predict(hit(tick)));
        }
        assert_eq!(drain(&mut cues), [(0, Announced, 100)]);
        cues.confirm(hit(101));
        assert_eq!(drain(&mut cues), [(0, Confirmed, 101)]);
    }

    #[test]
    fn two_hits_in_one_prediction_are_two_cues() {
        let mut cues = Cues::default();
        cues.predict(hit(100));
        cues.predict(hit(103));
        assert_eq!(drain(&mut cues), [(0, Announced, 100), (1, Announced, 103)]);
    }

    #[test]
    fn a_mispredicted_goal_is_withdrawn_and_an_unforeseen_hit_is_announced_first() {
        let mut cues = Cues::default();
        cues.predict(Event { tick: 100, kind: EventKind::Goal { team: Team::Blue, scorer: None } });
        cues.confirm(hit(98));
        cues.expire(Tick(111));
        assert_eq!(drain(&mut cues), [(0, Announced, 100), (1, Announced, 98), (1, Confirmed, 98)]);
        cues.expire(Tick(112));
        assert_eq!(drain(&mut cues), [(0, Withdrawn, 100)]);
    }
}
