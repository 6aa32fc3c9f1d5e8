//! Up to 240 ticks of a match. Each segment starts with a snapshot, so it can be used without the others.

use std::collections::BTreeMap;
use std::io;

use lockball_core::Input;
use lockball_core::simulation::{Simulation, TimedCommand, first_float, for_each_field};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::invalid;
use super::file::Format;
use super::stored_state::{StoredState, lines_of};
use super::track::Track;

#[derive(Default)]
pub(super) struct Segment {
    /// The tick of the snapshot.
    pub(super) tick: u32,
    /// Whether the snapshot is the state in which the segment before ended.
    pub(super) continues: bool,
    pub(super) snapshot: Vec<u8>,
    /// Of the snapshot, and then of the state after each step.
    pub(super) hashes: Vec<u64>,
    /// For each step, the postcard bytes of the list of inputs.
    pub(super) inputs: Vec<Vec<u8>>,
    /// In the order in which they were applied.
    pub(super) commands: Vec<TimedCommand>,
    /// Car soccer's format has none, as its code is always at hand.
    pub(super) text: Option<Text>,
    /// It is empty in any format but car soccer's.
    pub(super) track: Track,
}

/// What lets a tool without the game's code name the fields of the snapshot and of the inputs.
#[derive(Default)]
pub(super) struct Text {
    /// The lines of the snapshot's [`StoredState::Listing`].
    pub(super) listing: String,
    /// For each field of the inputs, its value on each step. It is empty or missing where the inputs lack that field.
    pub(super) controls: BTreeMap<String, Vec<String>>,
}

impl Text {
    fn of(state: &impl Serialize) -> io::Result<Self> {
        if let Some(field) = first_float(state) {
            return Err(invalid(format!("the state's {} is a float, which is not deterministic", field.name())));
        }
        Ok(Self { listing: lines_of(state), ..Self::default() })
    }
}

impl Segment {
    pub(super) fn starting_at<S: Simulation>(
        format: Format,
        simulation: &S,
        tick: u32,
        state: &S::State,
    ) -> io::Result<Self> {
        let text = (format == Format::Simulation).then(|| Text::of(state)).transpose()?;
        let (snapshot, hashes) = (snapshot(simulation, state)?, vec![simulation.hash(state)]);
        Ok(Self { tick, snapshot, hashes, text, ..Self::default() })
    }

    /// Adds a step, with the hash that it led to.
    pub(super) fn push(&mut self, inputs: &[impl Serialize], hash: u64) -> io::Result<()> {
        let step = self.steps();
        self.inputs.push(postcard::to_allocvec(inputs).map_err(io::Error::other)?);
        self.hashes.push(hash);
        if let Some(text) = &mut self.text {
            for_each_field(&inputs, |field| {
                let column = text.controls.entry(field.name().to_string()).or_default();
                column.resize(step, String::new());
                column.push(field.value().to_string());
            });
        }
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

    /// How many steps lead from the snapshot to `tick`.
    pub(super) fn steps_to(&self, tick: u32) -> usize {
        tick.wrapping_sub(self.tick) as usize
    }

    /// The ticks that its steps lead to.
    pub(super) fn ticks(&self) -> impl Iterator<Item = u32> {
        (1..=self.steps() as u32).map(|steps| self.tick.wrapping_add(steps))
    }

    pub(super) fn start(&self) -> StoredState {
        match &self.text {
            Some(text) => StoredState::Listing { hash: self.hashes[0], lines: text.listing.clone() },
            None => StoredState::Snapshot(self.snapshot.clone()),
        }
    }

    /// The bytes of the inputs that led to `tick`, unless that is the snapshot's.
    pub(super) fn input_bytes(&self, tick: u32) -> Option<&[u8]> {
        Some(self.inputs.get(self.steps_to(tick).checked_sub(1)?)?)
    }

    /// The inputs that led to `tick`, if they are of this type and one for each player.
    pub(super) fn inputs_at<I: DeserializeOwned>(&self, tick: u32, players: usize) -> Option<Vec<I>> {
        // The count is checked first, since a list of empty inputs of any length takes no bytes.
        let bytes = self.input_bytes(tick).filter(|bytes| bytes.first().map(|&count| count.into()) == Some(players))?;
        postcard::take_from_bytes(bytes).ok().and_then(|(inputs, rest)| rest.is_empty().then_some(inputs))
    }

    /// The fields of the inputs that led to `tick`, as the lines of a listing.
    pub(super) fn input_lines(&self, tick: u32, players: usize) -> String {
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

    /// Simulates from the snapshot to `tick`. `None` means that this does not give the recorded state.
    pub(super) fn state_at<S: Simulation>(&self, simulation: &S, tick: u32) -> Option<S::State> {
        let (mut state, steps) = (simulation.read_snapshot(&self.snapshot)?, self.steps_to(tick));
        self.ticks().take(steps).try_for_each(|tick| self.step(simulation, &mut state, tick).map(drop))?;
        let has_its_tick = simulation.tick(&state).is_none_or(|own| own == tick);
        (has_its_tick && simulation.hash(&state) == self.hashes[steps]).then_some(state)
    }

    /// Simulates the step to `tick` again, and gives its events. `None` means that the inputs are not this game's.
    pub(super) fn step<S: Simulation>(&self, simulation: &S, state: &mut S::State, tick: u32) -> Option<Vec<S::Event>> {
        let (inputs, mut events) = (self.inputs_at(tick, simulation.players(state))?, Vec::new());
        self.commands_at(tick).for_each(|timed| simulation.apply_command(state, timed.sender, &timed.command));
        simulation.step(state, &inputs, &mut events);
        Some(events)
    }
}

/// A state as `format` keeps it for a desync.
pub(super) fn stored_state<S: Simulation>(format: Format, simulation: &S, state: &S::State) -> io::Result<StoredState> {
    match format {
        Format::CarSoccer => snapshot(simulation, state).map(StoredState::Snapshot),
        Format::Simulation => Ok(StoredState::listing(simulation, state)),
    }
}

fn snapshot<S: Simulation>(simulation: &S, state: &S::State) -> io::Result<Vec<u8>> {
    let snapshot = simulation.write_snapshot(state, &mut vec![0; S::MAX_SNAPSHOT_BYTES]).map(<[u8]>::to_vec);
    snapshot.ok_or_else(|| invalid(format!("the state is longer than MAX_SNAPSHOT_BYTES, {}", S::MAX_SNAPSHOT_BYTES)))
}
