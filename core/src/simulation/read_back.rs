//! Whether an input or a state would reach another machine as itself.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{MAX_INPUT_BYTES, Simulation};
use crate::fields::{Misread, encoded_size};

pub(crate) enum InputError {
    /// It takes this many bytes.
    TooLong(usize),
    Misread(Misread),
}

/// It must be read from exactly its own bytes. The zeros that the wire pads them with can stand in for a last field that
/// was left out, but a replay has none.
pub(crate) fn check_input<I: PartialEq + Serialize + DeserializeOwned>(input: &I) -> Result<(), InputError> {
    let buffer = &mut [0; MAX_INPUT_BYTES];
    let Ok(bytes) = postcard::to_slice(input, buffer) else {
        return Err(Misread::of_writing(input).map_or(InputError::TooLong(encoded_size(input)), InputError::Misread));
    };
    let read = postcard::take_from_bytes(bytes).ok().and_then(|(read, rest)| rest.is_empty().then_some(read));
    if read.as_ref() == Some(input) {
        Ok(())
    } else {
        Err(InputError::Misread(Misread::of(input, bytes, read.as_ref())))
    }
}

/// A snapshot that is too long passes here, since the caller has a better message for it.
#[cfg(feature = "alloc")]
pub(crate) fn check_state<S: Simulation>(simulation: &S, state: &S::State) -> Result<(), Misread> {
    match super::snapshot(simulation, state) {
        Some(snapshot) => check_snapshot(simulation, state, &snapshot),
        None => Misread::of_writing(state).map_or(Ok(()), Err),
    }
}

/// An array cannot be sized by `MAX_SNAPSHOT_BYTES` here, so this takes the least of a few sizes that holds the snapshot.
/// One that is too long for a stack passes, and is first read by a machine that joins.
#[cfg(not(feature = "alloc"))]
pub(crate) fn check_state<S: Simulation>(simulation: &S, state: &S::State) -> Result<(), Misread> {
    let check = |buffer: &mut [u8]| Some(check_snapshot(simulation, state, simulation.write_snapshot(state, buffer)?));
    let may_exceed = |bytes| S::MAX_SNAPSHOT_BYTES > bytes;
    (with_buffer::<512, _>(&check))
        .or_else(|| Misread::of_writing(state).map(Err))
        .or_else(|| may_exceed(512).then(|| with_buffer::<4096, _>(&check))?)
        .or_else(|| may_exceed(4096).then(|| with_buffer::<32_768, _>(&check))?)
        .or_else(|| may_exceed(32_768).then(|| with_buffer::<262_144, _>(&check))?)
        .unwrap_or(Ok(()))
}

fn check_snapshot<S: Simulation>(simulation: &S, state: &S::State, snapshot: &[u8]) -> Result<(), Misread> {
    match simulation.read_snapshot(snapshot) {
        Some(read) if simulation.hash(&read) == simulation.hash(state) => Ok(()),
        read => Err(Misread::of(state, snapshot, read.as_ref())),
    }
}

#[cfg(not(feature = "alloc"))]
#[inline(never)] // Only a state that needs this much stack takes it.
fn with_buffer<const BYTES: usize, T>(run: &dyn Fn(&mut [u8]) -> T) -> T {
    run(&mut [0; BYTES])
}
