//! Reading a replay without simulating. All of this works whatever physics it was recorded with.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use lockball_core::simulation::TimedCommand;
use lockball_core::view::{Frame, Layout};
use lockball_core::{Event, Input};

use super::block::Format;
use super::container::Container;
use super::error::{Loss, ReplayError};
use super::header::Header;
use super::index::Span;
use super::segment::Segment;

/// An open replay. It holds the positions of its blocks and the one block last used, and reads the rest as needed.
pub struct Replay<R = BufReader<File>> {
    pub(super) file: Container<R>,
    pub(super) header: Header,
    cached: Option<(Span, Arc<Segment>)>,
}

/// What a replay says of one tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The recording machine's hash of the world.
    pub hash: u64,
    /// The inputs that led to it, by slot. There are none where the recording starts, or goes on after a gap.
    pub inputs: Vec<Input>,
    /// What was applied before those inputs.
    pub commands: Vec<TimedCommand>,
    /// What happened on the way.
    pub events: Vec<Event>,
}

impl Replay {
    /// Opens a file, as [`new`](Self::new) does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        Self::new(BufReader::new(File::open(path)?))
    }
}

impl<R: Read + Seek> Replay<R> {
    /// Checks every block's checksum. A file that is cut short or damaged opens, and has [`losses`](Self::losses).
    pub fn new(source: R) -> Result<Self, ReplayError> {
        let (mut header, file) = Container::open(source, Format::CAR_SOCCER, Header::is_valid)?;
        header.labels.rename(&file.index.names);
        Ok(Self { file, header, cached: None })
    }

    /// What could not be read. There is nothing here if the file is complete and intact.
    pub fn losses(&self) -> &[Loss] {
        &self.file.index.losses
    }

    /// What the match is called. It may be empty.
    pub fn title(&self) -> &str {
        &self.header.labels.title
    }

    /// Which machine recorded it. It may be empty.
    pub fn machine(&self) -> &str {
        &self.header.labels.machine
    }

    /// One name for each car: the last that it was given.
    pub fn names(&self) -> &[String] {
        &self.header.labels.names
    }

    /// The ball's size, the pads and the cars' shapes.
    pub fn layout(&self) -> &Layout {
        &self.header.layout
    }

    /// The version of the file format that it was written in.
    pub fn format_version(&self) -> u16 {
        self.file.index.version
    }

    /// The physics revision that it was recorded with.
    pub fn physics_revision(&self) -> u16 {
        self.header.physics_revision
    }

    /// The fingerprint of the arena that it was recorded in, or `None` for the built-in one.
    pub fn arena_fingerprint(&self) -> Option<u64> {
        self.header.arena
    }

    /// The first tick that it holds.
    pub fn first_tick(&self) -> u32 {
        self.file.index.first_tick()
    }

    /// The last tick that it holds.
    pub fn last_tick(&self) -> u32 {
        self.file.index.last_tick()
    }

    /// The hash of the last tick.
    pub fn last_hash(&mut self) -> Result<u64, ReplayError> {
        self.step_at(self.last_tick()).map(|step| step.hash)
    }

    /// Every tick that it holds, in order. There are gaps where a block is lost or a client took a snapshot.
    pub fn ticks(&self) -> impl Iterator<Item = u32> + use<R> {
        self.file.index.ticks()
    }

    /// The ticks on which the recording machine found that another disagreed with it.
    pub fn desyncs(&self) -> impl Iterator<Item = u32> + '_ {
        self.file.index.desyncs.iter().map(|&(tick, _)| tick)
    }

    /// The hash, inputs and events of a tick.
    pub fn step_at(&mut self, tick: u32) -> Result<Step, ReplayError> {
        let segment = self.segment_at(tick)?;
        let steps = segment.steps_to(tick);
        let inputs = steps.checked_sub(1).and_then(|step| segment.inputs().nth(step)).unwrap_or_default();
        let commands = segment.commands.at(tick).cloned().collect();
        Ok(Step {
            hash: segment.hashes[steps],
            inputs: inputs.to_vec(),
            commands,
            events: segment.events_at(tick).collect(),
        })
    }

    /// The picture of a tick, from the track of poses. Between two stored frames it is interpolated.
    pub fn frame_at(&mut self, tick: u32) -> Result<Frame, ReplayError> {
        Ok(self.segment_at(tick)?.frame_at(tick, self.layout()))
    }

    /// The ticks for which it holds a snapshot: one at least every two seconds.
    pub fn snapshot_ticks(&self) -> impl Iterator<Item = u32> + use<R> {
        let mut ticks: Vec<u32> = self.file.index.spans.iter().map(|span| self.file.index.tick(span.start)).collect();
        ticks.dedup();
        ticks.into_iter()
    }

    /// The snapshot of one of [`snapshot_ticks`](Self::snapshot_ticks), as it was stored.
    /// [`Game::restore`](lockball_core::Game::restore) reads it under any later physics revision.
    pub fn snapshot_at(&mut self, tick: u32) -> Result<Vec<u8>, ReplayError> {
        let (hash, elapsed) = (self.step_at(tick)?.hash, self.file.index.elapsed(tick));
        for span in self.file.index.holding(tick).to_vec().into_iter().filter(|span| span.start == elapsed) {
            let segment = self.segment(span)?;
            // A repaired client starts again on a tick for which it had another world.
            if segment.hashes[0] == hash {
                return Ok(segment.snapshot.clone());
            }
        }
        Err(ReplayError::NoSuchTick(tick))
    }

    /// The snapshot that was stored for a desync on `tick`.
    pub(super) fn evidence(&mut self, tick: u32) -> Result<Option<Vec<u8>>, ReplayError> {
        Ok(self.file.evidence(tick)?.into_iter().next())
    }

    pub(super) fn segment(&mut self, span: Span) -> Result<Arc<Segment>, ReplayError> {
        if let Some((_, segment)) = self.cached.as_ref().filter(|(cached, _)| *cached == span) {
            return Ok(Arc::clone(segment));
        }
        let (prefix, (stored, commands)) = match self.format_version() {
            1 => self.file.segment(span).map(|(prefix, stored)| (prefix, (stored, Default::default())))?,
            _ => self.file.segment(span)?,
        };
        let segment = Segment::load(prefix, stored, commands, self.layout());
        let segment = Arc::new(segment.ok_or(ReplayError::Malformed(span.offset))?);
        self.cached = Some((span, Arc::clone(&segment)));
        Ok(segment)
    }

    fn segment_at(&mut self, tick: u32) -> Result<Arc<Segment>, ReplayError> {
        self.segment(*self.file.index.holding(tick).first().ok_or(ReplayError::NoSuchTick(tick))?)
    }
}
