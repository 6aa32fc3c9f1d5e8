//! A state as a replay keeps it for a diagnosis, which must name its fields without the game's code.

use lockball_core::simulation::{Simulation, for_each_field};
use lockball_core::{Field, Snapshot};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::difference::Difference;

/// The magic and the version of a world's snapshot, which its hash leaves out.
const SNAPSHOT_HEADER_BYTES: usize = 6;

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(super) enum StoredState {
    /// Of car soccer, whose code is always at hand.
    Snapshot(Vec<u8>),
    /// A line for each field: its name, a tab and its value.
    Listing { hash: u64, lines: String },
}

impl StoredState {
    pub(super) fn listing<S: Simulation>(simulation: &S, state: &S::State) -> Self {
        Self::Listing { hash: simulation.hash(state), lines: lines_of(state) }
    }

    /// A snapshot's is of the stored bytes, since converting them to today's format would change it.
    pub(super) fn hash(&self) -> u64 {
        match self {
            Self::Snapshot(bytes) => xxh3_64(bytes.get(SNAPSHOT_HEADER_BYTES..).unwrap_or_default()),
            Self::Listing { hash, .. } => *hash,
        }
    }

    /// There are no differences if either side is no state at all.
    pub(super) fn diff(&self, other: &Self) -> Vec<Difference> {
        let lines = [self, other].map(Self::lines);
        if lines.iter().any(String::is_empty) { Vec::new() } else { Difference::of_lines(&lines) }
    }

    fn lines(&self) -> String {
        match self {
            Self::Listing { lines, .. } => lines.clone(),
            Self::Snapshot(bytes) => {
                let mut lines = String::new();
                Snapshot::for_each_field(bytes, |field| lines += &line(field));
                lines
            }
        }
    }
}

pub(super) fn lines_of(value: &impl Serialize) -> String {
    let mut lines = String::new();
    for_each_field(value, |field| lines += &line(field));
    lines
}

fn line(field: &Field) -> String {
    format!("{}\t{}\n", field.name(), field.value())
}
