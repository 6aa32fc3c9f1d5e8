//! The hash and the snapshot of a state of the caller's, outside any session.

use core::ffi::c_void;

use lockball_core::simulation;

use super::description::LockballSimulation;
use super::encoding::Value;
use crate::memory::{Out, array, buffer_at, deref, write_out};
use crate::status::{LockballStatus, Outcome, require, status};

/// A game that saves itself has its own bytes for these.
unsafe fn described(simulation: *const LockballSimulation) -> Outcome<&'static LockballSimulation> {
    let game = unsafe { deref(simulation) }?;
    require(!game.saves_itself(), LockballStatus::Argument).map(|()| game)
}

unsafe fn value<'a>(simulation: *const LockballSimulation, state: *const c_void, size: usize) -> Outcome<Value<'a>> {
    let game = unsafe { described(simulation) }?;
    Ok(Value::new(game.nodes(), &game.state, unsafe { game.state_at(state, size) }?))
}

/// The hash of a state that has fields. It is the same on every machine, whatever its padding and byte order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_state_hash(
    simulation: *const LockballSimulation,
    state: *const c_void,
    state_size: usize,
    hash: *mut u64,
) -> LockballStatus {
    status(|| unsafe { write_out(hash, simulation::hash(&value(simulation, state, state_size)?)) })
}

/// Writes a state that has fields as bytes that are the same on every machine. Twice its size is always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_state_snapshot(
    simulation: *const LockballSimulation,
    state: *const c_void,
    state_size: usize,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> LockballStatus {
    status(|| unsafe {
        let (length, value) = (Out::new(length)?, value(simulation, state, state_size)?);
        length.put(postcard::to_slice(&value, buffer_at(buffer, capacity)?).map_err(|_| LockballStatus::Short)?.len());
        Ok(())
    })
}

/// Reads what `lockball_state_snapshot` wrote, if the game finds it valid. `state` is overwritten even if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_state_restore(
    simulation: *const LockballSimulation,
    state: *mut c_void,
    state_size: usize,
    bytes: *const u8,
    length: usize,
) -> LockballStatus {
    status(|| unsafe {
        let game = described(simulation)?;
        require(game.restore(array(bytes, length)?, game.state_at_mut(state, state_size)?), LockballStatus::Snapshot)
    })
}
