//! A state as a replay keeps it for a diagnosis, which must name its fields without the game's code.

use std::io;
use std::sync::Arc;

use lockball_core::simulation::{Simulation, for_each_field_by_position};
use lockball_core::{Field, Snapshot};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::difference::Difference;
use super::file::Format;
use super::segment::snapshot;
use super::shape::{Root, Shape, Shaped};

/// The magic and the version of a world's snapshot, which its hash leaves out.
const SNAPSHOT_HEADER_BYTES: usize = 6;
/// Twice what a block of version 1 holds.
const MAX_LISTING_BYTES: usize = 32 << 20;

pub(super) enum StoredState {
    /// Of car soccer, whose code is always at hand.
    Snapshot(Vec<u8>),
    /// Of any simulation.
    Postcard { hash: u64, bytes: Vec<u8>, shape: Arc<Shape> },
    /// As version 1 of a simulation's format has it: a line for each field, with its name, a tab and its value.
    Listing { hash: u64, lines: String },
}

impl StoredState {
    /// A state as `format` writes it, with no shape yet.
    pub(super) fn unnamed<S: Simulation>(format: Format, simulation: &S, state: &S::State) -> io::Result<Self> {
        if format == Format::CarSoccer {
            return snapshot(simulation, state).map(Self::Snapshot);
        }
        // A snapshot is the quickest to write, and nearly always just the postcard bytes.
        let hash = simulation.hash(state);
        let snapshot = snapshot(simulation, state).ok().filter(|bytes| xxh3_64(bytes) == hash);
        let bytes = snapshot.map_or_else(|| postcard::to_allocvec(state), Ok).map_err(io::Error::other)?;
        Ok(Self::Postcard { hash, bytes, shape: Arc::default() })
    }

    /// A state as `format` reads it back.
    pub(super) fn new<S: Simulation>(format: Format, simulation: &S, state: &S::State) -> io::Result<Self> {
        let mut stored = Self::unnamed(format, simulation, state)?;
        if let Self::Postcard { shape, .. } = &mut stored {
            Arc::make_mut(shape).trace(Root::State, state);
        }
        Ok(stored)
    }

    /// A snapshot's is of the stored bytes, since converting them to today's format would change it.
    pub(super) fn hash(&self) -> u64 {
        match self {
            Self::Snapshot(bytes) => xxh3_64(bytes.get(SNAPSHOT_HEADER_BYTES..).unwrap_or_default()),
            Self::Postcard { hash, .. } | Self::Listing { hash, .. } => *hash,
        }
    }

    /// There are no differences if either side is no state at all.
    pub(super) fn diff(&self, other: &Self) -> Vec<Difference> {
        if let (Some(ours), Some(theirs)) = (self.shaped(), other.shaped()) {
            return Difference::of_shaped(&[ours, theirs]);
        }
        let lines = [self, other].map(Self::lines);
        if lines.iter().any(String::is_empty) { Vec::new() } else { Difference::of_lines(&lines) }
    }

    pub(super) fn shaped(&self) -> Option<Shaped<'_>> {
        if let Self::Postcard { bytes, shape, .. } = self { Some(Shaped::new(shape, Root::State, bytes)) } else { None }
    }

    fn lines(&self) -> String {
        match self {
            Self::Listing { lines, .. } => lines.clone(),
            Self::Postcard { .. } => self.shaped().map(|state| shaped_lines(&state)).unwrap_or_default(),
            Self::Snapshot(bytes) => {
                let mut lines = String::new();
                Snapshot::for_each_field(bytes, |field| lines += &line(field));
                lines
            }
        }
    }
}

/// To compare with a listing. A file's names can be long, so this gives up beyond what a listing can hold.
pub(super) fn shaped_lines(value: &Shaped) -> String {
    Some(lines_of(value)).filter(|lines| !value.has_failed() && lines.len() <= MAX_LISTING_BYTES).unwrap_or_default()
}

pub(super) fn lines_of(value: &impl Serialize) -> String {
    let mut lines = String::new();
    for_each_field_by_position(value, |field| {
        if lines.len() <= MAX_LISTING_BYTES {
            lines += &line(field);
        }
    });
    lines
}

fn line(field: &Field) -> String {
    format!("{}\t{}\n", field.name(), field.value())
}
