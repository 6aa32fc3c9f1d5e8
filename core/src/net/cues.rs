//! Announces each game event once, however often its tick is simulated, and later confirms or withdraws it.

use super::list::List;
use super::notice::{CueStatus, Notice};
use super::room::Room;
use super::storage::Storage;
use super::tick::Tick;
use crate::simulation::{DEFAULT_PLAYERS, MAX_EVENTS};

/// A re-simulation often finds the same hit a tick or two earlier or later. Within this many it is the same event.
const TOLERANCE: i32 = 12;
/// Beyond this many open cues for each slot a prediction announces nothing, and its events wait to be confirmed.
pub(super) const CUES_PER_SLOT: usize = 8;
const _: () = assert!(MAX_EVENTS <= u128::BITS as usize, "`unforeseen` has a bit for each event");

pub(super) struct Cues<M: Storage, E: 'static> {
    /// The predicted ones.
    open: List<M, Cue<E>, { CUES_PER_SLOT * DEFAULT_PLAYERS }>,
    /// Bit `n` is set if the confirmed tick's event `n` was not predicted, and has yet to be told. It needs no room in
    /// `open`, since a session tells them all before it confirms another tick. As bytes it needs no alignment.
    unforeseen: [u8; 16],
    /// The first of those has been announced.
    is_half_told: bool,
    next_id: u32,
}

pub(super) struct Cue<E> {
    id: u32,
    event: E,
    /// The tick on which it was announced.
    tick: Tick,
    /// How many ticks after that the current prediction has it.
    predicted_after: Option<i8>,
    announced: bool,
    outcome: Option<CueStatus>,
}

impl<E> Cue<E> {
    fn has_pending_notice(&self) -> bool {
        !self.announced || self.outcome.is_some()
    }
}

impl<M: Storage, E: Copy> Cues<M, E> {
    pub(super) fn new(storage: &M, room: Room<Option<Cue<E>>>) -> Self {
        Self { open: List::new(storage, room), unforeseen: [0; _], is_half_told: false, next_id: 0 }
    }

    /// Before a rollback: frees every cue to be matched with an event of the re-simulation.
    pub(super) fn rewind(&mut self) {
        self.open.iter_mut().for_each(|cue| cue.predicted_after = None);
    }

    pub(super) fn predict(&mut self, tick: Tick, event: E, is_same: impl Fn(E) -> bool) {
        if let Some(cue) = self.nearest(tick, |cue| cue.predicted_after.is_none() && is_same(cue.event)) {
            cue.predicted_after = Some((tick - cue.tick) as i8);
        } else {
            let cue = Cue { id: self.next_id, event, tick, predicted_after: Some(0), announced: false, outcome: None };
            self.next_id = self.next_id.wrapping_add(self.open.push(cue).into());
        }
    }

    /// `events` must stay as they are until they have been told.
    pub(super) fn confirm(&mut self, tick: Tick, events: &[E], is_same: impl Fn(E, E) -> bool) {
        let mut unforeseen = 0u128;
        for (index, &event) in events.iter().enumerate() {
            match self.nearest(tick, |cue| is_same(cue.event, event)) {
                Some(cue) => (cue.event, cue.outcome) = (event, Some(CueStatus::Confirmed)),
                None => unforeseen |= 1 << index,
            }
        }
        self.unforeseen = unforeseen.to_le_bytes();
    }

    /// Withdraws what can no longer come true, now that `confirmed` is certain.
    pub(super) fn expire(&mut self, confirmed: Tick) {
        self.withdraw(|tick| confirmed - tick >= TOLERANCE);
    }

    pub(super) fn withdraw(&mut self, is_wrong: impl Fn(Tick) -> bool) {
        for cue in self.open.iter_mut().filter(|cue| is_wrong(cue.tick)) {
            cue.outcome.get_or_insert(CueStatus::Withdrawn);
        }
    }

    pub(super) fn has_pending_notice(&self) -> bool {
        self.has_unforeseen() || self.open.iter().any(Cue::has_pending_notice)
    }

    pub(super) fn has_unforeseen(&self) -> bool {
        self.unforeseen != [0; _]
    }

    /// `events` are the confirmed tick's.
    pub(super) fn poll(&mut self, events: &[E]) -> Option<Notice<E>> {
        let Some(index) = self.open.iter().position(Cue::has_pending_notice) else {
            return self.poll_unforeseen(events);
        };
        let Cue { id, event, announced, .. } = self.open[index];
        self.open[index].announced = true;
        let status = if announced { self.open.remove(index)?.outcome? } else { CueStatus::Announced };
        Some(Notice::Cue { id, status, event })
    }

    fn poll_unforeseen(&mut self, events: &[E]) -> Option<Notice<E>> {
        let unforeseen = u128::from_le_bytes(self.unforeseen);
        let event = *events.get(unforeseen.trailing_zeros() as usize)?;
        self.is_half_told = !self.is_half_told;
        if self.is_half_told {
            self.next_id = self.next_id.wrapping_add(1);
        } else {
            self.unforeseen = (unforeseen & (unforeseen - 1)).to_le_bytes();
        }
        let status = if self.is_half_told { CueStatus::Announced } else { CueStatus::Confirmed };
        Some(Notice::Cue { id: self.next_id.wrapping_sub(1), status, event })
    }

    fn nearest(&mut self, tick: Tick, matches: impl Fn(&Cue<E>) -> bool) -> Option<&mut Cue<E>> {
        let distance = |cue: &Cue<E>| (cue.tick - tick).saturating_abs();
        let undecided = self.open.iter_mut().filter(|cue| cue.outcome.is_none() && distance(cue) <= TOLERANCE);
        undecided
            .filter(|cue| matches(cue))
            .min_by_key(|cue| (cue.predicted_after.map(i32::from) != Some(tick - cue.tick), distance(cue)))
    }
}

#[cfg(test)]
mod tests {
    use super::CueStatus::{Announced, Confirmed, Withdrawn};
    use super::*;
    use crate::net::storage::Inline;

    /// What happened, and when.
    type Event = (&'static str, u32);
    type TestCues = Cues<Inline<crate::Game<'static>>, Event>;

    fn empty() -> TestCues {
        Cues::new(&Inline(Default::default()), Room::new(CUES_PER_SLOT))
    }

    fn predict(cues: &mut TestCues, kind: &'static str, tick: u32) {
        cues.predict(Tick(tick), (kind, tick), |other| other.0 == kind);
    }

    fn confirm(cues: &mut TestCues, event: Event) -> [Event; 1] {
        cues.confirm(Tick(event.1), &[event], |one, other| one.0 == other.0);
        [event]
    }

    fn drain(cues: &mut TestCues, confirmed: &[Event]) -> heapless::Vec<(u32, CueStatus, u32), 8> {
        let told = core::iter::from_fn(|| match cues.poll(confirmed)? {
            Notice::Cue { id, status, event } => Some((id, status, event.1)),
            _ => None,
        });
        told.collect()
    }

    #[test]
    fn a_hit_that_moves_or_flickers_between_predictions_sounds_once() {
        let mut cues = empty();
        for prediction in [Some(100), Some(102), None, Some(99)] {
            cues.rewind();
            prediction.into_iter().for_each(|tick| predict(&mut cues, "hit", tick));
        }
        assert_eq!(drain(&mut cues, &[]), [(0, Announced, 100)]);
        let events = confirm(&mut cues, ("hit", 101));
        assert_eq!(drain(&mut cues, &events), [(0, Confirmed, 101)]);
    }

    #[test]
    fn two_hits_in_one_prediction_are_two_cues() {
        let mut cues = empty();
        predict(&mut cues, "hit", 100);
        predict(&mut cues, "hit", 103);
        assert_eq!(drain(&mut cues, &[]), [(0, Announced, 100), (1, Announced, 103)]);
    }

    #[test]
    fn a_mispredicted_goal_is_withdrawn_and_an_unforeseen_hit_is_announced_first() {
        let mut cues = empty();
        predict(&mut cues, "goal", 100);
        let events = confirm(&mut cues, ("hit", 98));
        cues.expire(Tick(111));
        assert_eq!(drain(&mut cues, &events), [(0, Announced, 100), (1, Announced, 98), (1, Confirmed, 98)]);
        cues.expire(Tick(112));
        assert_eq!(drain(&mut cues, &[]), [(0, Withdrawn, 100)]);
    }
}
