//! Simulating a replay again: to one tick, or throughout to check it.

use std::io::{Read, Seek};

use lockball_core::{Arena, Game, PHYSICS_REVISION, Rules, World};
use serde::Serialize;

use super::block::SIGNATURE_BYTES;
use super::header::arena_identity;
use super::segment::Segment;
use super::{Difference, Loss, Replay, ReplayError};

/// What came of simulating a whole replay again. It displays as a report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// How many steps gave the recorded hash and events.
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
    /// The fresh value and the recorded one of each field that differs, if the replay holds that tick's world.
    pub fields: Vec<Difference>,
}

/// What disagrees in a [`Mismatch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MismatchKind {
    /// The world's hash.
    Hash,
    /// The events.
    Events,
    /// A stored snapshot is not the world that it should be.
    Snapshot,
}

impl Verification {
    /// Whether the file is complete and intact, and every tick agrees.
    pub fn passed(&self) -> bool {
        self.mismatch.is_none() && self.losses.is_empty()
    }

    /// The earlier name of [`passed`](Self::passed).
    #[deprecated = "renamed to `passed`"]
    pub fn is_sound(&self) -> bool {
        self.passed()
    }
}

impl<R: Read + Seek> Replay<R> {
    /// The rules that it was recorded with, in this release or an earlier one.
    pub fn rules(&self) -> Result<Rules, ReplayError> {
        Rules::decode(&self.header.rules).map_err(|_| match self.physics_revision() {
            PHYSICS_REVISION => ReplayError::Malformed(SIGNATURE_BYTES),
            other => ReplayError::Revision(other),
        })
    }

    /// The game that it was recorded in. A replay only identifies its arena, so that has to be given.
    pub fn game<'a>(&self, arena: Arena<'a>) -> Result<Game<'a>, ReplayError> {
        if self.physics_revision() != PHYSICS_REVISION {
            return Err(ReplayError::Revision(self.physics_revision()));
        }
        let rules = self.rules()?;
        if arena_identity(arena) != self.header.arena {
            return Err(ReplayError::Arena { recorded: self.header.arena });
        }
        Game::new(rules, arena).map_err(|_| ReplayError::Malformed(SIGNATURE_BYTES))
    }

    /// The exact world of a tick, simulated from the nearest snapshot in the replay's [`game`](Self::game).
    pub fn seek(&mut self, game: &Game, tick: u32) -> Result<World, ReplayError> {
        let hash = self.step_at(tick)?.hash;
        let spans = self.file.index.holding(tick).to_vec();
        for span in spans.into_iter().rev() {
            let segment = self.segment(span)?;
            let Ok(mut world) = game.restore(&segment.snapshot) else { continue };
            for inputs in segment.inputs().take(segment.steps_to(tick)) {
                segment.step(game, &mut world, inputs);
            }
            if world.hash() == hash && world.tick() == tick {
                return Ok(world);
            }
        }
        Err(match self.physics_revision() {
            PHYSICS_REVISION => ReplayError::Diverged(tick),
            other => ReplayError::Revision(other),
        })
    }

    /// Simulates the whole replay again, and compares every hash, event and snapshot.
    pub fn verify(&mut self, arena: Arena) -> Result<Verification, ReplayError> {
        let game = self.game(arena)?;
        let mut outcome = Verification { losses: self.losses().to_vec(), ..Verification::default() };
        let mut reached: Option<World> = None;
        for index in 0..self.file.index.spans.len() {
            let segment = self.segment(self.file.index.spans[index])?;
            // A gap that is not a restart is a lost block, and is among the losses.
            let expected = reached.take().filter(|world| world.tick() == segment.tick && segment.continues);
            let is_unexplained = index > 0 && segment.continues && expected.is_none() && outcome.losses.is_empty();
            outcome.restarts += u64::from(index > 0 && !segment.continues);

            let start = game.restore(&segment.snapshot).ok().filter(|world| {
                (world.tick(), world.hash()) == (segment.tick, segment.hashes[0])
                    && expected.as_ref().map_or(!is_unexplained, |expected| expected == world)
            });
            let Some(mut world) = start else {
                let fields = expected
                    .map(|fresh| Difference::of_fields(&fresh.snapshot(), &segment.snapshot))
                    .unwrap_or_default();
                outcome.mismatch = Some(Mismatch { tick: segment.tick, kind: MismatchKind::Snapshot, fields });
                break;
            };
            if let Err(kind) = check_steps(&game, &segment, &mut world, &mut outcome.agreed_ticks) {
                let recorded = self.evidence(world.tick())?;
                let fields =
                    recorded.map(|snapshot| Difference::of_fields(&world.snapshot(), &snapshot)).unwrap_or_default();
                outcome.mismatch = Some(Mismatch { tick: world.tick(), kind, fields });
                break;
            }
            reached = Some(world);
        }
        Ok(outcome)
    }

    /// Checks all that takes no simulating, and so works under any physics revision: every block's checksum and
    /// format, and that each snapshot has the hash on which the steps before it end.
    pub fn verify_snapshots(&mut self) -> Result<Verification, ReplayError> {
        let mut outcome = Verification { losses: self.losses().to_vec(), ..Verification::default() };
        let (mut agreed, mut reached) = (0, None);
        for span in self.file.index.spans.clone() {
            let segment = self.segment(span)?;
            outcome.restarts += u64::from(reached.is_some() && !segment.continues);
            let follows = match reached {
                Some((end, hash)) if segment.continues && end == span.start => hash == segment.hashes[0],
                Some(_) if segment.continues => !outcome.losses.is_empty(),
                _ => true,
            };
            if !follows || segment.snapshot_hash() != Some(segment.hashes[0]) {
                outcome.mismatch = Some(Mismatch { tick: segment.tick, kind: MismatchKind::Snapshot, fields: vec![] });
                break;
            }
            (agreed, reached) = (agreed + 1, Some((span.end, segment.hashes[segment.steps()])));
        }
        Ok(Verification { agreed_snapshots: Some(agreed), ..outcome })
    }
}

/// Leaves `world` at the end of the segment, or on the first tick that disagrees.
fn check_steps(game: &Game, segment: &Segment, world: &mut World, agreed: &mut u64) -> Result<(), MismatchKind> {
    for (inputs, &hash) in segment.inputs().zip(&segment.hashes[1..]) {
        let events = segment.step(game, world, inputs);
        if world.hash() != hash {
            return Err(MismatchKind::Hash);
        } else if !events.iter().eq(segment.events_at(world.tick())) {
            return Err(MismatchKind::Events);
        }
        *agreed += 1;
    }
    Ok(())
}
