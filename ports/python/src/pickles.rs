//! The bytes in the pickles of batches and environments: a version, and then postcard with worlds as snapshots.

use lockball::{Game, World};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::values::{invalid, invalid_field};

const VERSION: u8 = 1;

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(&(VERSION, value)).expect("plain values always serialise")
}

/// Bytes after the value are passed over.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    match bytes {
        [VERSION, rest @ ..] => postcard::from_bytes(rest).map_err(|_| damaged()),
        [version, ..] if *version > VERSION => {
            Err(invalid(format_args!("the saved state has version {version}, and needs a later lockball")))
        }
        _ => Err(damaged()),
    }
}

pub(crate) fn damaged() -> PyErr {
    invalid("the saved state is damaged")
}

pub(crate) fn snapshot(world: &World) -> Vec<u8> {
    world.snapshot().to_vec()
}

pub(crate) fn restore(game: &Game, snapshot: &[u8]) -> PyResult<World> {
    game.restore(snapshot).map_err(|cause| invalid_field("snapshot", cause))
}
