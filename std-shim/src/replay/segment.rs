//! Up to 240 ticks of a match. A segment starts with a snapshot, or goes on from the one before it.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use lockball_core::Input;
use lockball_core::simulation::{self, Simulation, TimedCommand};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::error::invalid;
use super::file::Format;
use super::shape::{Root, Shape, Shaped};
use super::stored_state::{StoredState, lines_of, shaped_lines};
use super::track::Track;

#[derive(Default)]
pub(super) struct Segment {
    /// The tick that it starts from.
    pub(super) tick: u32,
    /// Whether it starts from the state in which the segment before ended.
    pub(super) continues: bool,
    pub(super) snapshot: Option<Vec<u8>>,
    /// The postcard bytes of that state, if the game writes its snapshots in another way.
    pub(super) postcard: Option<Vec<u8>>,
    /// Of the state that it starts from, and then of the state after each step.
    pub(super) hashes: Vec<u64>,
    /// For each step, the postcard bytes of the list of inputs.
    pub(super) inputs: Vec<Vec<u8>>,
    /// In the order in which they were applied.
    pub(super) commands: Vec<TimedCommand>,
    /// Only version 1 of a simulation's format has it.
    pub(super) text: Option<Text>,
    /// It is empty in any format but car soccer's.
    pub(super) track: Track,
}

/// What lets a tool without the game's code name the fields of the snapshot and of the inputs.
pub(super) struct Text {
    /// The lines of the snapshot's [`StoredState::Listing`].
    pub(super) listing: String,
    /// For each field of the inputs, its value on each step. It is empty or missing where the inputs lack that field.
    pub(super) controls: BTreeMap<String, Vec<String>>,
}

impl Segment {
    /// Starts with a snapshot of `state`, whose hash is given.
    pub(super) fn starting_at<S: Simulation>(
        format: Format,
        simulation: &S,
        tick: u32,
        state: &S::State,
        hash: u64,
    ) -> io::Result<Self> {
        let snapshot = snapshot(simulation, state)?;
        let is_own_encoding = format == Format::Simulation && xxh3_64(&snapshot) != hash;
        let postcard = is_own_encoding.then(|| postcard::to_allocvec(state)).transpose().map_err(io::Error::other)?;
        Ok(Self { tick, snapshot: Some(snapshot), postcard, hashes: vec![hash], ..Self::default() })
    }

    /// The segment that goes on from this one, with no snapshot.
    pub(super) fn next(&self) -> Self {
        let (tick, hashes) = (self.tick.wrapping_add(self.steps() as u32), vec![self.hashes[self.steps()]]);
        Self { tick, continues: true, hashes, ..Self::default() }
    }

    /// Adds a step, with the hash that it led to.
    pub(super) fn push(&mut self, inputs: &[impl Serialize], hash: u64) -> io::Result<()> {
        self.inputs.push(postcard::to_allocvec(inputs).map_err(io::Error::other)?);
        self.hashes.push(hash);
        Ok(())
    }

    /// Drops what was undone after this many steps. The poses stay, since the last ticks are interpolated towards one.
    pub(super) fn truncate(&mut self, steps: usize) {
        let is_kept = |tick: u32| tick.wrapping_sub(self.tick) as usize <= steps;
        self.inputs.truncate(steps);
        self.hashes.truncate(steps + 1);
        self.commands.retain(|timed| is_kept(timed.tick));
        self.track.events.retain(|event| is_kept(event.tick));
    }

    pub(super) fn steps(&self) -> usize {
        self.inputs.len()
    }

    /// How many steps lead from its start to `tick`.
    pub(super) fn steps_to(&self, tick: u32) -> usize {
        tick.wrapping_sub(self.tick) as usize
    }

    /// The ticks that its steps lead to.
    pub(super) fn ticks(&self) -> impl Iterator<Item = u32> {
        (1..=self.steps() as u32).map(|steps| self.tick.wrapping_add(steps))
    }

    /// The state of its snapshot. `shape` is the file's, if its format has one.
    pub(super) fn start(&self, shape: Option<&Arc<Shape>>) -> Option<StoredState> {
        let (snapshot, hash) = (self.snapshot.as_ref()?, self.hashes[0]);
        Some(match (&self.text, shape.cloned()) {
            (Some(text), _) => StoredState::Listing { hash, lines: text.listing.clone() },
            (_, Some(shape)) => {
                StoredState::Postcard { hash, bytes: self.postcard.as_ref().unwrap_or(snapshot).clone(), shape }
            }
            _ => StoredState::Snapshot(snapshot.clone()),
        })
    }

    /// The bytes of the inputs that led to `tick`, unless it starts there.
    pub(super) fn input_bytes(&self, tick: u32) -> Option<&[u8]> {
        Some(self.inputs.get(self.steps_to(tick).checked_sub(1)?)?)
    }

    /// The inputs that led to `tick`, if they are of this type and one for each player.
    pub(super) fn inputs_at<I: DeserializeOwned>(&self, tick: u32, players: usize) -> Option<Vec<I>> {
        // The count is checked first, since a list of empty inputs of any length takes no bytes.
        let bytes = self.input_bytes(tick).filter(|bytes| bytes.first().map(|&count| count.into()) == Some(players))?;
        postcard::take_from_bytes(bytes).ok().and_then(|(inputs, rest)| rest.is_empty().then_some(inputs))
    }

    /// The inputs that led to `tick`, if the file has a shape to name their fields.
    pub(super) fn shaped_inputs<'a>(&'a self, tick: u32, shape: Option<&'a Shape>) -> Option<Shaped<'a>> {
        Some(Shaped::new(shape?, Root::Inputs, self.input_bytes(tick)?))
    }

    /// The fields of the inputs that led to `tick`, as the lines of a listing.
    pub(super) fn input_lines(&self, tick: u32, players: usize, shape: Option<&Shape>) -> String {
        if let Some(inputs) = self.shaped_inputs(tick, shape) {
            return shaped_lines(&inputs);
        }
        let Some(text) = &self.text else {
            return lines_of(&self.inputs_at::<Input>(tick, players).unwrap_or_default());
        };
        let step = self.steps_to(tick).wrapping_sub(1);
        let values = text.controls.iter().filter_map(|(name, column)| Some((name, column.get(step)?)));
        values.filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!("{name}\t{value}\n")).collect()
    }

    pub(super) fn commands_at(&self, tick: u32) -> impl Iterator<Item = &TimedCommand> {
        self.commands.iter().filter(move |timed| timed.tick == tick)
    }

    /// The state of its snapshot, if that is the recorded one.
    pub(super) fn restore<S: Simulation>(&self, simulation: &S) -> Option<S::State> {
        simulation.read_snapshot(self.snapshot.as_ref()?).filter(|state| self.holds(simulation, self.tick, state))
    }

    /// Whether this is the recorded state of `tick`.
    pub(super) fn holds<S: Simulation>(&self, simulation: &S, tick: u32, state: &S::State) -> bool {
        simulation.tick(state).is_none_or(|own| own == tick)
            && simulation.hash(state) == self.hashes[self.steps_to(tick)]
    }

    /// Simulates the step to `tick` again, and gives its events. `None` means that the inputs are not this game's.
    pub(super) fn step<S: Simulation>(&self, simulation: &S, state: &mut S::State, tick: u32) -> Option<Vec<S::Event>> {
        let (inputs, mut events) = (self.inputs_at(tick, simulation.players(state))?, Vec::new());
        self.commands_at(tick).for_each(|timed| simulation.apply_command(state, timed.sender, &timed.command));
        simulation.step(state, &inputs, &mut events);
        Some(events)
    }
}

pub(super) fn snapshot<S: Simulation>(simulation: &S, state: &S::State) -> io::Result<Vec<u8>> {
    let too_long = || invalid(format!("the state cannot be written in MAX_SNAPSHOT_BYTES, {}", S::MAX_SNAPSHOT_BYTES));
    simulation::snapshot(simulation, state).ok_or_else(too_long)
}
