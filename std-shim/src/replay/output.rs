//! What a recorder has yet to write, and the shape that names its fields.

use std::collections::VecDeque;
use std::io::{self, Write};

use lockball_core::simulation::Simulation;
use serde::Serialize;

use super::codec;
use super::file::{BlockWriter, Format, Kind, Prefix, SMALL_BYTES};
use super::header::Header;
use super::segment::Segment;
use super::shape::{Root, Shape};
use super::stored_state::StoredState;
use super::witness::is_after;

/// Beyond this many states, the game waits rather than the memory fills.
const MOST_UNSTORED: usize = 4;

pub(super) struct Output<S: Simulation, W> {
    blocks: BlockWriter<W>,
    pub(super) header: Header,
    pub(super) shape: Shape,
    /// How many of the shape's changes the file has.
    written_changes: usize,
    /// The size of the last snapshot.
    pub(super) state_bytes: usize,
    /// Large states of desyncs, by tick. A copy is quick to make, and each is stored on a later tick.
    unstored: VecDeque<(u32, S::State)>,
}

impl<S: Simulation, W: Write> Output<S, W> {
    pub(super) fn start(out: W, tick: u32, header: Header, shape: Shape) -> io::Result<Self> {
        let blocks = codec::write_header(out, tick, &header)?;
        Ok(Self { blocks, header, shape, written_changes: 0, state_bytes: 0, unstored: VecDeque::new() })
    }

    pub(super) fn trace_inputs(&mut self, inputs: &[S::Input]) {
        if self.header.format() == Format::Simulation {
            self.shape.trace(Root::Inputs, inputs);
        }
    }

    /// Writes a block with no steps.
    pub(super) fn write(&mut self, kind: Kind, tick: u32, contents: &impl Serialize) -> io::Result<()> {
        self.blocks.write(Prefix { kind, tick, steps: 0 }, contents)
    }

    pub(super) fn write_segment(&mut self, segment: Segment) -> io::Result<()> {
        self.state_bytes = segment.snapshot.as_ref().map_or(self.state_bytes, Vec::len);
        self.write_shape(segment.tick)?;
        codec::write_segment(&mut self.blocks, &self.header, segment)
    }

    pub(super) fn write_desync(&mut self, tick: u32, state: Option<StoredState>) -> io::Result<()> {
        self.write_shape(tick)?;
        codec::write_desync(&mut self.blocks, self.header.format(), tick, state)
    }

    /// The desync itself is written at once, even if its state has to wait.
    pub(super) fn add_desync(&mut self, simulation: &S, tick: u32, state: Option<&S::State>) -> io::Result<()> {
        match state {
            Some(state) if self.state_bytes <= SMALL_BYTES || self.unstored.len() == MOST_UNSTORED => {
                self.store(simulation, tick, state)
            }
            _ => {
                self.unstored.extend(state.map(|state| (tick, state.clone())));
                self.write_desync(tick, None)
            }
        }
    }

    /// Drops the states of ticks that were undone.
    pub(super) fn undo(&mut self, after: u32) {
        self.unstored.retain(|&(tick, _)| !is_after(tick, after));
    }

    /// Does a tick's share of the work that waits.
    pub(super) fn advance(&mut self, simulation: &S) -> io::Result<()> {
        match self.unstored.pop_front() {
            Some((tick, state)) => self.store(simulation, tick, &state),
            None => self.blocks.advance(),
        }
    }

    /// Does all the work that waits.
    pub(super) fn drain(&mut self, simulation: &S) -> io::Result<()> {
        while !self.unstored.is_empty() {
            self.advance(simulation)?;
        }
        self.blocks.drain()
    }

    /// Marks the file as complete. No desync's state may be waiting.
    pub(super) fn finish(self, tick: u32) -> io::Result<W> {
        self.blocks.finish(tick)
    }

    fn store(&mut self, simulation: &S, tick: u32, state: &S::State) -> io::Result<()> {
        let state = StoredState::new(self.header.format(), simulation, state, &mut self.shape)?;
        self.write_desync(tick, Some(state))
    }

    fn write_shape(&mut self, tick: u32) -> io::Result<()> {
        if self.header.format() == Format::CarSoccer || self.written_changes == self.shape.changes {
            return Ok(());
        }
        self.written_changes = self.shape.changes;
        self.blocks.write(Prefix { kind: Kind::Shape, tick, steps: 0 }, &self.shape)
    }
}
