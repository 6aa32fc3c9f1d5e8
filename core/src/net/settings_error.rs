//! Why a session cannot be made.

use core::fmt::{self, Write};

use crate::fields::{Field, encoded_size, first_float};
use crate::simulation::{MAX_PLAYERS, Simulation};

/// A setting is outside its range, or the first state is not one that a session can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SettingsError(Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Range {
        name: &'static str,
        least: u64,
        most: u64,
    },
    /// The start of the field's path, padded with zeros. A `Field` is not `Copy`, as this error must be.
    Float([u8; 96]),
    Storage {
        needed: usize,
    },
}

impl SettingsError {
    pub(super) fn check(name: &'static str, value: u64, least: u64, most: u64) -> Result<(), Self> {
        if (least..=most).contains(&value) { Ok(()) } else { Err(Self(Cause::Range { name, least, most })) }
    }

    pub(super) fn check_storage(bytes: usize, needed: usize) -> Result<(), Self> {
        if bytes >= needed { Ok(()) } else { Err(Self(Cause::Storage { needed })) }
    }

    fn float(field: &Field) -> Self {
        let mut path = heapless::String::<96>::new();
        let _ = write!(path, "{}", field.name());
        Self(Cause::Float(core::array::from_fn(|index| path.as_bytes().get(index).copied().unwrap_or(0))))
    }
}

/// What a peer and a server ask of any game's first state.
pub(super) fn check_start<S: Simulation>(simulation: &S, start: &S::State) -> Result<(), SettingsError> {
    SettingsError::check("the number of slots", simulation.players(start) as u64, 0, MAX_PLAYERS as u64)?;
    first_float(start).map_or(Ok(()), |field| Err(SettingsError::float(&field)))?;
    // A state that postcard cannot write has no size.
    let (name, size) = ("the bytes of a snapshot (see MAX_SNAPSHOT_BYTES)", encoded_size(start));
    SettingsError::check(name, size as u64, 1, S::MAX_SNAPSHOT_BYTES as u64)
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Range { name, least, most } => write!(f, "{name} must be from {least} to {most}"),
            Cause::Storage { needed } => write!(f, "the storage must be at least {needed} bytes"),
            Cause::Float(path) => {
                let path = str::from_utf8(path).unwrap_or_default().trim_end_matches('\0');
                write!(f, "the state's {path} is a float, which is not deterministic")
            }
        }
    }
}

impl core::error::Error for SettingsError {}
