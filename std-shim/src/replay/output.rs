//! What a recorder has yet to write, and the shape that names its fields.

use std::collections::VecDeque;
use std::io::{self, Write};

use lockball_core::simulation::{Simulation, first_float};
use serde::Serialize;

use super::codec;
use super::error::invalid;
use super::file::{BlockWriter, Format, Kind, Prefix, SMALL_BYTES};
use super::header::Header;
use super::segment::Segment;
use super::shape::{Root, Shape};
use super::stored_state::StoredState;
use super::witness::is_after;

/// Beyond this many states, the game waits rather than the memory fills.
const MOST_TASKS: usize = 8;

/// One pass over a large state. A copy is quick to make, and a tick has time for only one pass.
enum Task<State> {
    StoreDesync(u32, State),
    Trace(State),
}

pub(super) struct Output<S: Simulation, W> {
    blocks: BlockWriter<W>,
    pub(super) header: Header,
    shape: Shape,
    /// How many of the shape's changes the file has.
    written_changes: usize,
    /// The size of the last snapshot.
    pub(super) state_bytes: usize,
    tasks: VecDeque<Task<S::State>>,
}

impl<S: Simulation, W: Write> Output<S, W> {
    pub(super) fn start(out: W, tick: u32, header: Header, shape: Shape) -> io::Result<Self> {
        let blocks = codec::write_header(out, tick, &header)?;
        Ok(Self { blocks, header, shape, written_changes: 0, state_bytes: 0, tasks: VecDeque::new() })
    }

    pub(super) fn trace_inputs(&mut self, inputs: &[S::Input]) {
        if self.header.format() == Format::Simulation {
            self.shape.trace(Root::Inputs, inputs);
        }
    }

    pub(super) fn trace_state(&mut self, tick: u32, state: &S::State) -> io::Result<()> {
        if self.header.format() == Format::Simulation {
            trace_state(&mut self.shape, state)?;
        }
        self.write_shape(tick)
    }

    pub(super) fn trace_later(&mut self, simulation: &S, tick: u32, state: S::State) -> io::Result<()> {
        self.tasks.push_back(Task::Trace(state));
        self.limit_tasks(simulation, tick, MOST_TASKS)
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
            Some(state) if self.state_bytes <= SMALL_BYTES => {
                self.store(simulation, tick, state)?;
                self.trace_state(tick, state)
            }
            _ => {
                self.write_desync(tick, None)?;
                self.tasks.extend(state.map(|state| Task::StoreDesync(tick, state.clone())));
                self.limit_tasks(simulation, tick, MOST_TASKS)
            }
        }
    }

    /// Drops the states of ticks that were undone.
    pub(super) fn undo(&mut self, after: u32) {
        self.tasks.retain(|task| !matches!(task, Task::StoreDesync(tick, _) if is_after(*tick, after)));
    }

    /// Does the share of the waiting work that falls to `tick`.
    pub(super) fn advance(&mut self, simulation: &S, tick: u32) -> io::Result<()> {
        match self.tasks.front() {
            // Another state's bytes wait for these to be written, and then reuse their memory. Fresh memory is slow.
            Some(Task::StoreDesync(..)) | None if self.blocks.is_busy() => self.blocks.advance(),
            _ => self.run_task(simulation, tick),
        }
    }

    fn run_task(&mut self, simulation: &S, tick: u32) -> io::Result<()> {
        match self.tasks.pop_front() {
            Some(Task::StoreDesync(tick, state)) => {
                self.store(simulation, tick, &state).map(|()| self.tasks.push_back(Task::Trace(state)))
            }
            Some(Task::Trace(state)) => self.trace_state(tick, &state),
            None => Ok(()),
        }
    }

    fn limit_tasks(&mut self, simulation: &S, tick: u32, most: usize) -> io::Result<()> {
        while self.tasks.len() > most {
            self.run_task(simulation, tick)?;
        }
        Ok(())
    }

    /// Does all the work that waits.
    pub(super) fn drain(&mut self, simulation: &S, tick: u32) -> io::Result<()> {
        self.limit_tasks(simulation, tick, 0)?;
        self.blocks.drain()
    }

    /// Marks the file as complete. No task may be waiting.
    pub(super) fn finish(self, tick: u32) -> io::Result<W> {
        self.blocks.finish(tick)
    }

    fn store(&mut self, simulation: &S, tick: u32, state: &S::State) -> io::Result<()> {
        let state = StoredState::unnamed(self.header.format(), simulation, state)?;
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

/// Adds what is new in a state to the shape, and refuses a float.
pub(super) fn trace_state(shape: &mut Shape, state: &impl Serialize) -> io::Result<()> {
    shape.trace(Root::State, state);
    match shape.has_float().then(|| first_float(state)).flatten() {
        Some(field) => Err(invalid(format!("the state's {} is a float, which is not deterministic", field.name()))),
        None => Ok(()),
    }
}
