//! Why a session cannot be made.

use core::ops::RangeInclusive;

use crate::fields::{Misread, ShortName, encoded_size, first_float};
use crate::simulation::read_back::{InputError, check_input, check_state};
use crate::simulation::{MAX_COMMAND_BYTES, MAX_INPUT_BYTES, MAX_PLAYERS, Simulation};

/// A setting is outside its range, or the first state or the default input is not one that a session can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SettingsError(Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("{name} must be from {least} to {most}")]
    Range { name: &'static str, least: u64, most: u64 },
    #[error("the state's {0} is a float, which is not deterministic")]
    Float(ShortName),
    #[error("the state does not read back: {0}")]
    State(Misread),
    #[error("the default input does not read back: {0}")]
    Input(Misread),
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
}

/// What a peer and a server ask of any game's first state.
pub(super) fn check_start<S: Simulation>(simulation: &S, start: &S::State) -> Result<(), SettingsError> {
    SettingsError::check("the number of slots", simulation.players(start), 0..=S::MAX_PLAYERS)?;
    if S::CHECKS_FOR_FLOATS {
        first_float(start).map_or(Ok(()), |field| Err(SettingsError(Cause::Float(ShortName::new(field.name())))))?;
    }
    if S::CHECKS_READ_BACK {
        check_read_back(simulation, start).map_err(SettingsError)?;
    }
    // A state that postcard cannot write has no size.
    let (name, size) = ("the bytes of a snapshot (see MAX_SNAPSHOT_BYTES)", encoded_size(start));
    SettingsError::check(name, size, 1..=S::MAX_SNAPSHOT_BYTES)
}

fn check_read_back<S: Simulation>(simulation: &S, start: &S::State) -> Result<(), Cause> {
    check_state(simulation, start).map_err(Cause::State)?;
    check_input(&S::Input::default()).map_err(|error| match error {
        InputError::TooLong(_) => {
            Cause::Range { name: "the bytes of an input", least: 0, most: MAX_INPUT_BYTES as u64 }
        }
        InputError::Misread(misread) => Cause::Input(misread),
    })
}

/// Fails to compile for a game whose constants no session can meet.
pub(super) const fn check_constants<S: Simulation>() {
    assert!(matches!(S::TICK_RATE, 10..=240), "TICK_RATE must be from 10 to 240");
    assert!(matches!(S::HASH_INTERVAL, 1..=64), "HASH_INTERVAL must be from 1 to 64");
    assert!(S::MAX_PLAYERS <= MAX_PLAYERS, "MAX_PLAYERS is at most 32 with the `alloc` feature, and 8 without");
    let is_within_limit = S::MAX_COMMAND_BYTES <= MAX_COMMAND_BYTES;
    assert!(is_within_limit, "MAX_COMMAND_BYTES is at most 4096 with the `alloc` feature, and 64 without");
}
