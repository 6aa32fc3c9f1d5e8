//! Reading a replay, and simulating it again.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use lockball_core::simulation::{Simulation, TimedCommand};

use super::format::{Header, Listing, Segment};
use crate::replay::block::Format;
use crate::replay::container::Container;
use crate::replay::error::{Loss, ReplayError};
use crate::replay::index::Span;
use crate::replay::simulate::{Mismatch, MismatchKind, Verification};

/// An open replay from a [`SimulationRecorder`](super::SimulationRecorder). Only the methods that take a simulation
/// need the game's code.
pub struct SimulationReplay<R = BufReader<File>> {
    pub(super) file: Container<R>,
    pub(super) header: Header,
    cached: Option<(Span, Arc<Segment>)>,
}

impl SimulationReplay {
    /// Opens a file, as [`new`](Self::new) does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        Self::new(BufReader::new(File::open(path)?))
    }
}

impl<R: Read + Seek> SimulationReplay<R> {
    /// Checks every block's checksum. A file that is cut short or damaged opens, and has [`losses`](Self::losses).
    pub fn new(source: R) -> Result<Self, ReplayError> {
        let (mut header, file) = Container::open(source, Format::SIMULATION, Header::is_valid)?;
        header.labels.rename(&file.index.names);
        Ok(Self { file, header, cached: None })
    }

    /// What could not be read. There is nothing here if the file is complete and intact.
    pub fn losses(&self) -> &[Loss] {
        &self.file.index.losses
    }

    /// The version of the file's format.
    pub fn format_version(&self) -> u16 {
        Format::SIMULATION.version
    }

    /// What the match is called. It may be empty.
    pub fn title(&self) -> &str {
        &self.header.labels.title
    }

    /// Which machine recorded it. It may be empty.
    pub fn machine(&self) -> &str {
        &self.header.labels.machine
    }

    /// One name for each player.
    pub fn names(&self) -> &[String] {
        &self.header.labels.names
    }

    /// The [`Simulation::fingerprint`] that it was recorded with.
    pub fn fingerprint(&self) -> u64 {
        self.header.fingerprint
    }

    /// The [`Simulation::REVISION`] that it was recorded with.
    pub fn revision(&self) -> u16 {
        self.header.revision
    }

    /// Ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.header.tick_rate
    }

    /// The rules that it was recorded with, for [`Simulation::with_rules`].
    pub fn rules(&self) -> &[u8] {
        &self.header.rules
    }

    /// The first tick that it holds.
    pub fn first_tick(&self) -> u32 {
        self.file.index.first_tick()
    }

    /// The last tick that it holds.
    pub fn last_tick(&self) -> u32 {
        self.file.index.last_tick()
    }

    /// Every tick that it holds, in order. There are gaps where a block is lost or a client took a snapshot.
    pub fn ticks(&self) -> impl Iterator<Item = u32> + use<R> {
        self.file.index.ticks()
    }

    /// The ticks on which the recording machine learnt of a desync, each once.
    pub fn desyncs(&self) -> impl Iterator<Item = u32> + use<R> {
        let mut ticks: Vec<u32> = self.file.index.desyncs.iter().map(|&(tick, _)| tick).collect();
        ticks.sort_by_key(|&tick| self.file.index.elapsed(tick));
        ticks.dedup();
        ticks.into_iter()
    }

    /// The recording machine's hash of a tick.
    pub fn hash_at(&mut self, tick: u32) -> Result<u64, ReplayError> {
        self.locate(tick).map(|(segment, steps)| segment.hash(steps))
    }

    /// The inputs that led to a tick, by slot. There are none where the recording starts, or goes on after a gap.
    pub fn inputs_at<S: Simulation>(&mut self, simulation: &S, tick: u32) -> Result<Vec<S::Input>, ReplayError> {
        self.check(simulation)?;
        let (segment, steps) = self.locate(tick)?;
        let Some(step) = steps.checked_sub(1) else { return Ok(Vec::new()) };
        self.inputs::<S>(&segment, step).ok_or(ReplayError::Diverged(tick))
    }

    /// The commands that were applied before those inputs.
    pub fn commands_at(&mut self, tick: u32) -> Result<Vec<TimedCommand>, ReplayError> {
        self.locate(tick).map(|(segment, _)| segment.commands.at(tick).cloned().collect())
    }

    /// The exact state of a tick, simulated from the nearest snapshot.
    pub fn seek<S: Simulation>(&mut self, simulation: &S, tick: u32) -> Result<S::State, ReplayError> {
        self.check(simulation)?;
        let hash = self.hash_at(tick)?;
        for span in self.file.index.holding(tick).to_vec().into_iter().rev() {
            let (segment, steps) = (self.segment(span)?, self.file.index.elapsed(tick) - span.start);
            let Some(mut state) = simulation.read_snapshot(&segment.snapshot) else { continue };
            let has_stepped = (0..steps as usize).all(|step| self.step(simulation, &segment, step, &mut state));
            if has_stepped && simulation.hash(&state) == hash {
                return Ok(state);
            }
        }
        Err(ReplayError::Diverged(tick))
    }

    /// Simulates the whole replay again, and compares every hash and snapshot.
    pub fn verify<S: Simulation>(&mut self, simulation: &S) -> Result<Verification, ReplayError> {
        self.check(simulation)?;
        let mut outcome = Verification { losses: self.losses().to_vec(), ..Verification::default() };
        let mut reached = None;
        for span in self.file.index.spans.clone() {
            let (segment, mut tick) = (self.segment(span)?, self.file.index.tick(span.start));
            outcome.restarts += u64::from(reached.is_some() && !segment.continues);
            let restored = simulation.read_snapshot(&segment.snapshot);
            let restored = restored.filter(|state| simulation.hash(state) == segment.start.hash);
            let follows = match reached.filter(|_| segment.continues) {
                Some((end, hash)) if end == span.start => hash == segment.start.hash,
                // A gap that is not a restart is a lost block.
                Some(_) => !outcome.losses.is_empty(),
                None => true,
            };
            let Some(mut state) = restored.filter(|_| follows) else {
                outcome.mismatch = Some(Mismatch { tick, kind: MismatchKind::Snapshot, fields: Vec::new() });
                break;
            };
            for step in 0..segment.steps() {
                tick = tick.wrapping_add(1);
                if !self.step(simulation, &segment, step, &mut state)
                    || simulation.hash(&state) != segment.hash(step + 1)
                {
                    let recorded = self.listing(tick, segment.hash(step + 1))?;
                    let fields = recorded.map(|recorded| Listing::of(simulation, &state).diff(&recorded));
                    let mismatch = Mismatch { tick, kind: MismatchKind::Hash, fields: fields.unwrap_or_default() };
                    return Ok(Verification { mismatch: Some(mismatch), ..outcome });
                }
                outcome.agreed_ticks += 1;
            }
            reached = Some((span.end, segment.hash(segment.steps())));
        }
        Ok(outcome)
    }

    fn check<S: Simulation>(&self, simulation: &S) -> Result<(), ReplayError> {
        let Header { fingerprint, revision, .. } = self.header;
        let is_same = (fingerprint, revision) == (simulation.fingerprint(), S::REVISION);
        is_same.then_some(()).ok_or(ReplayError::OtherSimulation { fingerprint, revision })
    }

    fn inputs<S: Simulation>(&self, segment: &Segment, step: usize) -> Option<Vec<S::Input>> {
        // The count is checked first, since a list of empty inputs of any length takes no bytes.
        let (players, bytes) = (self.names().len(), &segment.inputs[step]);
        (bytes.first() == Some(&(players as u8))).then(|| postcard::from_bytes(bytes).ok())?
    }

    /// Returns false if the recorded inputs are not this game's.
    pub(super) fn step<S: Simulation>(
        &self,
        simulation: &S,
        segment: &Segment,
        step: usize,
        state: &mut S::State,
    ) -> bool {
        let inputs = self.inputs::<S>(segment, step).filter(|inputs| inputs.len() == simulation.players(state));
        segment.commands.apply(segment.tick.wrapping_add(step as u32 + 1), simulation, state);
        inputs.map(|inputs| simulation.step(state, &inputs, &mut Vec::new())).is_some()
    }

    /// The fields of the state of `tick` that has this hash, if they were stored with a snapshot or a desync.
    pub(super) fn listing(&mut self, tick: u32, hash: u64) -> Result<Option<Listing>, ReplayError> {
        let mut listings: Vec<Listing> = self.file.evidence(tick)?;
        for span in self.file.index.holding(tick).to_vec() {
            if self.file.index.tick(span.start) == tick {
                listings.push(self.segment(span)?.start.clone());
            }
        }
        Ok(listings.into_iter().find(|listing| listing.hash == hash))
    }

    /// The segment that steps to `tick`, and after how many steps.
    pub(super) fn locate(&mut self, tick: u32) -> Result<(Arc<Segment>, usize), ReplayError> {
        let span = *self.file.index.holding(tick).first().ok_or(ReplayError::NoSuchTick(tick))?;
        Ok((self.segment(span)?, (self.file.index.elapsed(tick) - span.start) as usize))
    }

    fn segment(&mut self, span: Span) -> Result<Arc<Segment>, ReplayError> {
        if let Some((_, segment)) = self.cached.as_ref().filter(|(cached, _)| *cached == span) {
            return Ok(Arc::clone(segment));
        }
        let (prefix, mut segment): (_, Segment) = self.file.segment(span)?;
        segment.tick = prefix.tick;
        if [segment.steps(), segment.inputs.len()] != [usize::from(prefix.steps); 2] {
            return Err(ReplayError::Malformed(span.offset));
        }
        Ok(Arc::clone(&self.cached.insert((span, Arc::new(segment))).1))
    }
}
