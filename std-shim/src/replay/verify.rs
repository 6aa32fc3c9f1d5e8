//! Simulating a replay again: to one tick, or throughout to check it.

use std::borrow::Borrow;
use std::io::{Read, Seek};

use lockball_core::{Rules, Simulation};
use serde::Serialize;

use super::difference::Difference;
use super::error::{Loss, ReplayError};
use super::file::{Format, Span};
use super::reader::Replay;
use super::segment::Segment;
use super::stored_state::StoredState;
use super::track::TrackCheck;

/// What a replay is simulated with: a reference to any [`Simulation`], or for car soccer just its
/// [`Arena`](lockball_core::Arena).
pub trait SimulationSource: Copy {
    /// The game.
    type Simulation: Simulation;
    /// The game, or a reference to it.
    type Held: Borrow<Self::Simulation>;

    /// The simulation that `replay` was recorded with, or why this is not it.
    fn simulation_for(self, replay: &Replay<impl Read + Seek>) -> Result<Self::Held, ReplayError>;
}

impl<S: Simulation> SimulationSource for &S {
    type Simulation = S;
    type Held = Self;

    fn simulation_for(self, replay: &Replay<impl Read + Seek>) -> Result<Self, ReplayError> {
        let is_same = match replay.fingerprint() {
            Some(recorded) => (recorded, replay.revision()) == (self.fingerprint(), self.revision()),
            None => {
                let rules = Rules::decode(self.write_rules(&mut [0; _])).map_err(|_| ReplayError::OtherSimulation)?;
                rules == replay.rules_in(self.arena_fingerprint())?
            }
        };
        is_same.then_some(self).ok_or(ReplayError::OtherSimulation)
    }
}

/// What came of simulating a whole replay again. It displays as a report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// How many steps gave the recorded hash, events and poses.
    pub agreed_ticks: u64,
    /// After [`Replay::verify_snapshots`], how many snapshots have their recorded hash. No step was then simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agreed_snapshots: Option<u64>,
    /// How often the recording carries on from a snapshot that no recorded step leads to.
    pub restarts: u64,
    /// The first disagreement. Nothing after it is checked.
    pub mismatch: Option<Mismatch>,
    /// As [`Replay::losses`].
    pub losses: Vec<Loss>,
}

/// A tick on which a fresh simulation and a recording disagree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mismatch {
    /// The tick.
    pub tick: u32,
    /// What disagrees.
    pub kind: MismatchKind,
    /// The fresh value and the recorded one of each field that differs, if the replay holds that tick's state or
    /// its poses differ.
    pub fields: Vec<Difference>,
}

/// What disagrees in a [`Mismatch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MismatchKind {
    /// The state's hash.
    Hash,
    /// The events.
    Events,
    /// A stored snapshot is not the state that it should be.
    Snapshot,
    /// The track shows something else than the state: a pose, the score, the clock, a pad or a size.
    Poses,
}

impl Verification {
    /// Whether every tick agrees, and nothing is lost but the ticks before the recording machine came.
    pub fn passed(&self) -> bool {
        self.mismatch.is_none()
            && self.losses.iter().all(|loss| matches!(loss, Loss::Missing(gap) if gap.is_at_start()))
    }
}

impl Mismatch {
    pub(super) fn at(tick: u32, kind: MismatchKind) -> Self {
        Self { tick, kind, fields: Vec::new() }
    }
}

impl<R: Read + Seek> Replay<R> {
    /// The exact state of a tick, simulated from the nearest snapshot.
    pub fn seek<S: Simulation>(&mut self, simulation: &S, tick: u32) -> Result<S::State, ReplayError> {
        simulation.simulation_for(self)?;
        let hash = self.hash_at(tick)?;
        let mut outcome = Err(ReplayError::Diverged(tick));
        for span in self.index.holding(tick).to_vec().into_iter().rev() {
            // A repaired client has two states of one tick, and the one that it had first counts.
            let segment = self.segment(span)?;
            if segment.hashes[segment.steps_to(tick)] == hash {
                outcome = self.state_within(simulation, span, tick);
                if outcome.is_ok() {
                    break;
                }
            }
        }
        outcome
    }

    /// Simulates from the last snapshot to a tick that `last` holds.
    pub(super) fn state_within<S: Simulation>(
        &mut self,
        simulation: &S,
        last: Span,
        tick: u32,
    ) -> Result<S::State, ReplayError> {
        let spans = self.index.leading_to(last).ok_or(ReplayError::NoSnapshot(tick))?.to_vec();
        let diverged = || ReplayError::Diverged(tick);
        let mut state = self.segment(spans[0])?.restore(simulation).ok_or_else(diverged)?;
        for span in spans {
            let segment = self.segment(span)?;
            let mut ticks = segment.ticks().take(segment.steps_to(tick));
            ticks.try_for_each(|tick| segment.step(simulation, &mut state, tick).map(drop)).ok_or_else(diverged)?;
        }
        self.segment(last)?.holds(simulation, tick, &state).then_some(state).ok_or_else(diverged)
    }

    /// Simulates the whole replay again, and compares every hash and snapshot, and the events and poses if it holds them.
    pub fn verify(&mut self, source: impl SimulationSource) -> Result<Verification, ReplayError> {
        let simulation = source.simulation_for(self)?;
        self.simulate(simulation.borrow(), |_, _| {})
    }

    /// Checks all that takes no simulating in a replay of car soccer, and so works under any physics revision: every
    /// block's checksum and format, and that each snapshot has the hash on which the steps before it end.
    pub fn verify_snapshots(&mut self) -> Result<Verification, ReplayError> {
        self.header.layout()?;
        let mut agreed = 0;
        let outcome = self.check_segments(|segment| {
            let is_sound = segment.start(None).is_some_and(|start| start.hash() == segment.hashes[0]);
            agreed += u64::from(is_sound);
            is_sound.then_some(()).ok_or(Mismatch::at(segment.tick, MismatchKind::Snapshot))
        })?;
        Ok(Verification { agreed_snapshots: Some(agreed), ..outcome })
    }

    /// Shows `visit` each state that a step agrees on, with its tick.
    pub(super) fn simulate<S: Simulation>(
        &mut self,
        simulation: &S,
        mut visit: impl FnMut(u32, &S::State),
    ) -> Result<Verification, ReplayError> {
        let (mut agreed_ticks, mut fresh) = (0, None);
        let mut track = match self.layout() {
            Ok(layout) => Some(TrackCheck::new(layout.clone(), self.rules()?)),
            Err(_) => None,
        };
        let is_damaged =
            self.losses().iter().any(|loss| matches!(loss, Loss::Damaged { .. } | Loss::Miscounted { .. }));
        let mut outcome = self.check_segments(|segment| {
            let follows = fresh.as_ref().is_some_and(|&(reached, _)| reached == segment.tick);
            let bad_start = Mismatch::at(segment.tick, MismatchKind::Snapshot);
            let (reached, state) = match &mut fresh {
                _ if segment.snapshot.is_some() => {
                    fresh.insert((segment.tick, segment.restore(simulation).ok_or(bad_start)?))
                }
                Some(fresh) if follows => fresh,
                // The steps after a lost block cannot be checked until the next snapshot.
                _ => return is_damaged.then_some(()).ok_or(bad_start),
            };
            track.iter_mut().try_for_each(|track| track.start(&segment.track, state, segment.continues, follows))?;
            for (tick, &hash) in segment.ticks().zip(&segment.hashes[1..]) {
                *reached = tick;
                let events = segment.step(simulation, state, tick).filter(|_| simulation.hash(state) == hash);
                let events = events.ok_or(Mismatch::at(tick, MismatchKind::Hash))?;
                track.iter_mut().try_for_each(|track| track.step(&segment.track, state, &events))?;
                agreed_ticks += 1;
                visit(tick, state);
            }
            Ok(())
        })?;
        if let (Some(mismatch), Some((tick, state))) = (&mut outcome.mismatch, fresh)
            && mismatch.tick == tick
            && mismatch.kind != MismatchKind::Poses
        {
            let fresh = StoredState::new(Format::Simulation, simulation, &state).ok();
            let hash = self.hash_at(tick)?;
            let is_at_fault = |stored: &StoredState| match mismatch.kind {
                MismatchKind::Snapshot => stored.hash() != hash,
                _ => stored.hash() == hash,
            };
            let recorded = self.stored_states(tick)?.into_iter().find(is_at_fault);
            mismatch.fields = fresh.zip(recorded).map(|(fresh, recorded)| fresh.diff(&recorded)).unwrap_or_default();
        }
        Ok(Verification { agreed_ticks, ..outcome })
    }

    /// Hands each segment to `check` once it is known to follow from the one before, and stops at the first mismatch.
    fn check_segments(
        &mut self,
        mut check: impl FnMut(&Segment) -> Result<(), Mismatch>,
    ) -> Result<Verification, ReplayError> {
        let mut outcome = Verification { losses: self.losses().to_vec(), ..Verification::default() };
        let mut reached = None;
        for span in self.index.spans.clone() {
            let segment = self.segment(span)?;
            outcome.restarts += u64::from(reached.is_some() && !segment.continues);
            let follows =
                !segment.continues || reached.is_none_or(|(end, hash)| end != span.start || hash == segment.hashes[0]);
            outcome.mismatch =
                if follows { check(&segment).err() } else { Some(Mismatch::at(segment.tick, MismatchKind::Snapshot)) };
            if outcome.mismatch.is_some() {
                break;
            }
            reached = Some((span.end, segment.hashes[segment.steps()]));
        }
        Ok(outcome)
    }
}
