//! Reading a replay without simulating. All of this works whatever game and revision it was recorded with.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use lockball_core::simulation::TimedCommand;
use serde::de::DeserializeOwned;

use super::codec;
use super::error::{Loss, ReplayError};
use super::file::{Index, SIGNATURE_BYTES, Span, decode, read_block};
use super::header::{Header, Identity};
use super::segment::Segment;
use super::shape::Shape;
use super::stored_state::StoredState;
use super::witness::Witness;

/// An open replay of any game. It holds the positions of its blocks and the one block last used, and reads the rest as
/// needed.
pub struct Replay<R = BufReader<File>> {
    pub(super) source: R,
    pub(super) index: Index,
    pub(super) header: Header,
    cached: Option<(Span, Arc<Segment>)>,
    /// It is read when a field is first named.
    shape: Option<Arc<Shape>>,
}

impl Replay {
    /// Opens a file, as [`new`](Self::new) does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        Self::new(BufReader::new(File::open(path)?))
    }
}

impl<R: Read + Seek> Replay<R> {
    /// Checks every block's checksum. A file that is cut short or damaged opens, and has [`losses`](Self::losses).
    pub fn new(mut source: R) -> Result<Self, ReplayError> {
        let (format, header, index) = Index::scan(&mut source)?;
        let mut header = codec::read_header(format, &header).ok_or(ReplayError::Malformed(SIGNATURE_BYTES))?;
        header.labels.rename(&index.names);
        Ok(Self { source, index, header, cached: None, shape: None })
    }

    /// What could not be read, the ticks that are missing, and an end that was played alone. The ticks before a
    /// recording's start are a loss only if it was made from a session's notices.
    pub fn losses(&self) -> &[Loss] {
        &self.index.losses
    }

    /// What the recording machine saw of the match: the ticks that it lacks, who left, and whether it ended alone.
    pub fn witness(&self) -> &Witness {
        &self.index.witness
    }

    /// Whether ticks are missing or the file is cut short, so that its events and statistics may not be all.
    pub fn is_partial(&self) -> bool {
        !self.index.has_end || !self.witness().missing().is_empty()
    }

    /// What the match is called. It may be empty.
    pub fn title(&self) -> &str {
        &self.header.labels.title
    }

    /// Which machine recorded it. It may be empty.
    pub fn machine(&self) -> &str {
        &self.header.labels.machine
    }

    /// One name for each slot: the last that it was given.
    pub fn names(&self) -> &[String] {
        &self.header.labels.names
    }

    /// The version of the file format that it was written in.
    pub fn format_version(&self) -> u16 {
        self.index.version
    }

    /// The simulation's `REVISION` when it was recorded. For car soccer that is the physics revision.
    pub fn revision(&self) -> u16 {
        self.header.revision
    }

    /// The simulation's fingerprint. A file of car soccer has none, since it holds its [`rules`](Self::rules).
    pub fn fingerprint(&self) -> Option<u64> {
        if let Identity::Simulation { fingerprint } = self.header.game { Some(fingerprint) } else { None }
    }

    /// What the simulation's `write_rules` wrote, for its `with_rules`.
    pub fn encoded_rules(&self) -> &[u8] {
        &self.header.rules
    }

    /// Ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.header.tick_rate
    }

    /// The first tick that it holds.
    pub fn first_tick(&self) -> u32 {
        self.index.tick(self.index.spans.first().map_or(0, |span| span.start))
    }

    /// The last tick that it holds.
    pub fn last_tick(&self) -> u32 {
        self.index.tick(self.index.spans.last().map_or(0, |span| span.end))
    }

    /// Every tick that it holds, in order. There are gaps where a block is lost or the machine took a snapshot.
    pub fn ticks(&self) -> impl Iterator<Item = u32> + use<R> {
        self.index.ticks()
    }

    /// The ticks on which the recording machine learnt of a desync, each once.
    pub fn desyncs(&self) -> impl Iterator<Item = u32> + use<R> {
        self.index.in_order(self.index.desyncs.iter().map(|&(tick, _)| tick))
    }

    /// The recording machine's hash of a tick.
    pub fn hash_at(&mut self, tick: u32) -> Result<u64, ReplayError> {
        self.segment_at(tick).map(|segment| segment.hashes[segment.steps_to(tick)])
    }

    /// The inputs that led to a tick, by slot, where `I` is the game's input. There are none where the recording starts,
    /// or goes on after a gap.
    pub fn inputs_at<I: DeserializeOwned>(&mut self, tick: u32) -> Result<Vec<I>, ReplayError> {
        let segment = self.segment_at(tick)?;
        let inputs = if tick == segment.tick { Some(Vec::new()) } else { segment.inputs_at(tick, self.names().len()) };
        inputs.ok_or(ReplayError::OtherSimulation)
    }

    /// The commands that were applied before those inputs.
    pub fn commands_at(&mut self, tick: u32) -> Result<Vec<TimedCommand>, ReplayError> {
        self.segment_at(tick).map(|segment| segment.commands_at(tick).cloned().collect())
    }

    /// The ticks for which it holds a snapshot. There is one in every 240, or fewer if the state is large.
    pub fn snapshot_ticks(&self) -> impl Iterator<Item = u32> + use<R> {
        self.index
            .in_order(self.index.spans.iter().filter(|span| span.has_snapshot).map(|span| self.index.tick(span.start)))
    }

    /// The snapshot of one of [`snapshot_ticks`](Self::snapshot_ticks), as it was stored.
    /// [`Game::restore`](lockball_core::Game::restore) reads car soccer's under any later physics revision, and
    /// [`restore`](lockball_core::simulation::restore) any game's that can migrate it.
    pub fn snapshot_at(&mut self, tick: u32) -> Result<Vec<u8>, ReplayError> {
        // A repaired client can have two states of one tick, and the one that it had first counts.
        let hash = self.hash_at(tick)?;
        let own = self.segments_from(tick)?.into_iter().min_by_key(|segment| segment.hashes[0] != hash);
        own.and_then(|segment| segment.snapshot.clone()).ok_or(ReplayError::NoSuchTick(tick))
    }

    /// The states of `tick` that were stored with a desync or as a snapshot. Some may be another machine's.
    pub(super) fn stored_states(&mut self, tick: u32) -> Result<Vec<StoredState>, ReplayError> {
        let (format, shape, mut states) = (self.header.format(), self.shape()?, Vec::new());
        for &(_, offset) in self.index.desyncs.iter().filter(|desync| desync.0 == tick) {
            let (_, bytes) = read_block(&mut self.source, format, offset)?;
            let state = codec::read_desync(format, self.index.version, &bytes, shape.as_ref());
            states.extend(state.ok_or(ReplayError::Malformed(offset))?);
        }
        states.extend(self.segments_from(tick)?.iter().filter_map(|segment| segment.start(shape.as_ref())));
        Ok(states)
    }

    /// What names the fields, if the format has shapes. It is empty if its blocks are lost.
    pub(super) fn shape(&mut self) -> Result<Option<Arc<Shape>>, ReplayError> {
        let format = self.header.format();
        if let (None, Some(offset)) = (&self.shape, self.index.shape) {
            let shape = decode(&read_block(&mut self.source, format, offset)?.1).filter(Shape::is_valid);
            self.shape = Some(shape.ok_or(ReplayError::Malformed(offset))?.into());
        }
        Ok(format.has_shapes(self.index.version).then(|| self.shape.clone().unwrap_or_default()))
    }

    /// The segment that steps to `tick`, or else one that starts from it.
    pub(super) fn segment_at(&mut self, tick: u32) -> Result<Arc<Segment>, ReplayError> {
        self.segment(*self.index.holding(tick).first().ok_or(ReplayError::NoSuchTick(tick))?)
    }

    pub(super) fn segment(&mut self, span: Span) -> Result<Arc<Segment>, ReplayError> {
        if let Some((_, segment)) = self.cached.as_ref().filter(|(cached, _)| *cached == span) {
            return Ok(Arc::clone(segment));
        }
        let (prefix, bytes) = read_block(&mut self.source, self.header.format(), span.offset)?;
        // The file may have been replaced since it was indexed.
        let is_same = prefix.tick == self.index.tick(span.start) && u32::from(prefix.steps) >= span.end - span.start;
        let segment = codec::read_segment(&self.header, self.index.version, prefix, &bytes).filter(|_| is_same);
        let mut segment = segment.ok_or(ReplayError::Malformed(span.offset))?;
        segment.truncate((span.end - span.start) as usize);
        Ok(Arc::clone(&self.cached.insert((span, Arc::new(segment))).1))
    }

    fn segments_from(&mut self, tick: u32) -> Result<Vec<Arc<Segment>>, ReplayError> {
        let (spans, start) = (self.index.holding(tick).to_vec(), self.index.elapsed(tick));
        spans
            .into_iter()
            .filter(|span| span.has_snapshot && span.start == start)
            .map(|span| self.segment(span))
            .collect()
    }
}
