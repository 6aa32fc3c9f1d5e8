//! The contents of the blocks.

use std::collections::{BTreeMap, HashMap};

use lockball_core::simulation::{MAX_PLAYERS, Simulation, for_each_field};
use serde::{Deserialize, Serialize};

use crate::replay::commands::Commands;
use crate::replay::difference::Difference;
use crate::replay::header::Labels;

/// The value of a field that only the other side has.
const ABSENT: &str = "absent";

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) fingerprint: u64,
    pub(super) revision: u16,
    pub(super) tick_rate: u32,
    /// What `Simulation::write_rules` wrote.
    pub(super) rules: Vec<u8>,
    /// With one name for each player.
    pub(super) labels: Labels,
}

impl Header {
    pub(super) fn is_valid(&self) -> bool {
        self.tick_rate > 0 && self.labels.names.len() <= MAX_PLAYERS && self.labels.fit()
    }
}

/// A state's hash, and its fields as text.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Listing {
    pub(super) hash: u64,
    /// A line for each field: its name, a tab and its value.
    lines: String,
}

impl Listing {
    pub(super) fn of<S: Simulation>(simulation: &S, state: &S::State) -> Self {
        let mut lines = String::new();
        for_each_field(state, |field| lines += &format!("{}\t{}\n", field.name(), field.value()));
        Self { hash: simulation.hash(state), lines }
    }

    pub(super) fn diff(&self, other: &Self) -> Vec<Difference> {
        let fields = [self, other].map(|side| side.lines.lines().filter_map(|line| line.split_once('\t')).collect());
        differences(fields)
    }
}

/// Pairs fields by name, since a list of another length shifts everything after it.
pub(super) fn differences([first, second]: [Vec<(&str, &str)>; 2]) -> Vec<Difference> {
    let mut unpaired: HashMap<&str, &str> = second.iter().copied().collect();
    let mut pairs: Vec<_> =
        first.iter().map(|&(name, value)| (name, [value, unpaired.remove(name).unwrap_or(ABSENT)])).collect();
    pairs.extend(
        second.iter().filter(|(name, _)| unpaired.contains_key(name)).map(|&(name, value)| (name, [ABSENT, value])),
    );
    // The text is from a file, and must not steer a terminal.
    let plain = |text: &str| text.replace(char::is_control, "\u{fffd}");
    pairs.into_iter().filter_map(|(name, values)| Difference::of(plain(name), values.map(plain))).collect()
}

/// A snapshot and the steps that follow it.
#[derive(Serialize, Deserialize)]
pub(super) struct Segment {
    /// The snapshot's, which a reader takes from the block's prefix.
    #[serde(skip)]
    pub(super) tick: u32,
    /// Whether the snapshot is the state in which the segment before ended.
    pub(super) continues: bool,
    pub(super) snapshot: Vec<u8>,
    pub(super) start: Listing,
    /// Of the state after each step.
    hashes: Vec<[u8; 8]>,
    /// For each step, the postcard bytes of the list of inputs.
    pub(super) inputs: Vec<Vec<u8>>,
    /// For each field of the inputs, its value on each step. It is empty or missing where the inputs lack that field.
    controls: BTreeMap<String, Vec<String>>,
    pub(super) commands: Commands,
}

impl Segment {
    /// `None` if the snapshot is longer than the simulation allows.
    pub(super) fn starting_at<S: Simulation>(simulation: &S, state: &S::State, continues: bool) -> Option<Self> {
        let snapshot = simulation.write_snapshot(state, &mut vec![0; S::MAX_SNAPSHOT_BYTES])?.to_vec();
        let start = Listing::of(simulation, state);
        let (hashes, inputs, controls, commands) = Default::default();
        Some(Self { tick: 0, continues, snapshot, start, hashes, inputs, controls, commands })
    }

    pub(super) fn push(&mut self, inputs: &[impl Serialize], hash: u64) -> postcard::Result<()> {
        let step = self.steps();
        self.inputs.push(postcard::to_allocvec(inputs)?);
        self.hashes.push(hash.to_le_bytes());
        for_each_field(&inputs, |field| {
            let column = self.controls.entry(field.name().to_string()).or_default();
            column.resize(step, String::new());
            column.push(field.value().to_string());
        });
        Ok(())
    }

    pub(super) fn steps(&self) -> usize {
        self.hashes.len()
    }

    /// The hash after this many steps, which must be no more than it has.
    pub(super) fn hash(&self, steps: usize) -> u64 {
        steps.checked_sub(1).map_or(self.start.hash, |step| u64::from_le_bytes(self.hashes[step]))
    }

    /// The names and values of the inputs' fields on one step.
    pub(super) fn controls(&self, step: usize) -> Vec<(&str, &str)> {
        let values = self.controls.iter().filter_map(|(name, column)| Some((&name[..], &column.get(step)?[..])));
        values.filter(|(_, value)| !value.is_empty()).collect()
    }
}
