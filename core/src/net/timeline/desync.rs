//! Gathering the evidence of a desync.
//!
//! Where not every tick is compared, a *trace* narrows it down: the hashes of the ticks since the last compared one,
//! computed from the history.

use super::Timeline;
use crate::net::evidence::{Evidence, UNHASHED};
use crate::net::tick::Tick;
use crate::net::types::{SessionTypes, StateOf};
use crate::net::wire::{Hashes, Packed};
use crate::simulation::Simulation;

impl<G: SessionTypes> Timeline<'_, G> {
    /// Whether a desync that was found on a tick can have begun earlier.
    pub(in crate::net) const SKIPS_HASHES: bool = G::Simulation::HASH_INTERVAL > 1;

    /// Keeps this machine's state of a tick whose hash has proved to differ.
    pub(in crate::net) fn keep_evidence(&mut self, tick: Tick) {
        if !self.evidence.is_empty() {
            self.evidence[0] = Some(Evidence { tick, ours: self.state_at(tick).cloned(), theirs: None });
        }
    }

    /// Whether `tick` is `compared`, or one of those that were skipped before it.
    pub(in crate::net) fn leads_to(tick: Tick, compared: Tick) -> bool {
        (compared - tick).cast_unsigned() < G::Simulation::HASH_INTERVAL
    }

    /// Moves evidence that is not complete back to a skipped tick, which has proved to differ too.
    pub(in crate::net) fn narrow_evidence(&mut self, tick: Tick) {
        let is_later =
            |open: &Evidence<_>| open.theirs.is_none() && open.tick != tick && Self::leads_to(tick, open.tick);
        if Self::SKIPS_HASHES && self.evidence().is_some_and(is_later) && self.state_at(tick).is_some() {
            self.keep_evidence(tick);
        }
    }

    /// Completes the evidence if `theirs` is the state that it lacks, and says whether it is.
    pub(in crate::net) fn offer_evidence(&mut self, tick: Tick, theirs: &StateOf<G>) -> bool {
        self.narrow_evidence(tick);
        let open = self.evidence.iter_mut().flatten().find(|open| open.tick == tick && open.theirs.is_none());
        open.map(|evidence| evidence.theirs = Some(theirs.clone())).is_some()
    }

    /// The trace that ends with `last`, and the tick after which it begins.
    pub(in crate::net) fn trace(&self, last: Tick) -> (Tick, Packed) {
        let is_skipped = |&tick: &Tick| self.hash_at(tick) == Some(UNHASHED) && self.state_at(tick).is_some();
        let skipped = (last - 1).backwards().take(G::Simulation::HASH_INTERVAL as usize - 1).take_while(is_skipped);
        let after = skipped.last().unwrap_or(last) - 1;
        let hashes = after.through(last).map(|tick| self.full_hash_at(tick).unwrap_or(UNHASHED));
        (after, hashes.flat_map(u64::to_le_bytes).collect())
    }

    /// The last tick of another machine's trace with its hash, and the first that is known to differ.
    pub(in crate::net) fn compare_trace(&self, trace: Hashes) -> Option<(Tick, u64, Tick)> {
        let (hashes @ [.., last_hash], []) = trace.hashes.as_chunks() else { return None };
        let (last, last_hash) = (trace.after + hashes.len() as i32, u64::from_le_bytes(*last_hash));
        self.hash_at(last).filter(|_| Self::SKIPS_HASHES && Self::leads_to(trace.after + 1, last))?;
        let differs = |&(tick, &theirs): &(Tick, &[u8; 8])| {
            self.full_hash_at(tick).is_some_and(|ours| ours != u64::from_le_bytes(theirs))
        };
        Some((last, last_hash, trace.after.through(last).zip(hashes).find(differs).map_or(last, |(tick, _)| tick)))
    }

    /// The last tick up to this one that is compared.
    pub(in crate::net) fn last_hashed(&self, tick: Tick) -> Tick {
        let is_skipped = Self::SKIPS_HASHES && self.hash_at(tick).is_none_or(|hash| hash == UNHASHED);
        if is_skipped { Tick(tick.0 - tick.0 % G::Simulation::HASH_INTERVAL) } else { tick }
    }

    fn full_hash_at(&self, tick: Tick) -> Option<u64> {
        self.hash_at(tick).filter(|&hash| hash != UNHASHED).or_else(|| Some(self.game().hash(self.state_at(tick)?)))
    }
}
