//! Why a session cannot be made.

use core::fmt::Write;
use core::ops::RangeInclusive;

use crate::fields::{Field, encoded_size, first_float};
use crate::simulation::{MAX_PLAYERS, Simulation};

/// A setting is outside its range, or the first state is not one that a session can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SettingsError(Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("{name} must be from {least} to {most}")]
    Range { name: &'static str, least: u64, most: u64 },
    /// The start of the field's path, padded with zeros. A `Field` is not `Copy`, as this error must be.
    #[error("the state's {} is a float, which is not deterministic", str::from_utf8(.0).unwrap_or("").trim_end_matches('\0'))]
    Float([u8; 96]),
    #[error("the storage must be at least {needed} bytes")]
    Storage { needed: usize },
}

impl SettingsError {
    pub(super) fn check<T: TryInto<u64>>(name: &'static str, value: T, range: RangeInclusive<T>) -> Result<(), Self> {
        let (least, most) = range.into_inner();
        let [value, least, most] = [value, least, most].map(|number| number.try_into().unwrap_or(u64::MAX));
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
    SettingsError::check("the number of slots", simulation.players(start), 0..=MAX_PLAYERS)?;
    if S::CHECKS_FOR_FLOATS {
        first_float(start).map_or(Ok(()), |field| Err(SettingsError::float(&field)))?;
    }
    // A state that postcard cannot write has no size.
    let (name, size) = ("the bytes of a snapshot (see MAX_SNAPSHOT_BYTES)", encoded_size(start));
    SettingsError::check(name, size, 1..=S::MAX_SNAPSHOT_BYTES)
}
