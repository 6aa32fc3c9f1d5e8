//! The calls of a session that take a state or an input of the caller's own.

use core::ffi::{c_char, c_void};

use lockball_core::net::MAX_LOCAL_PLAYERS;

use super::pool::{Pool, State};
use super::simulation::Own;
use crate::memory::{array, deref_mut, string};
use crate::role::Role;
use crate::session::{Game, LockballSession};
use crate::status::{LockballStatus, Outcome, require, status};
use crate::text::{LockballText, Why};

unsafe fn own_session<'a>(session: *mut LockballSession) -> Outcome<(&'a mut dyn Role<Own>, &'static Pool)> {
    let Game::Own(playing, pool) = &mut unsafe { deref_mut(session) }?.0 else { return Err(LockballStatus::Argument) };
    Ok((playing.role, pool))
}

/// Sets the controls of one of the players at this machine, from 0. They hold until they are set again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_own_set_input(
    session: *mut LockballSession,
    player: usize,
    input: *const c_void,
    input_size: usize,
) -> LockballStatus {
    status(|| unsafe {
        let (role, Pool { simulation: game, .. }) = own_session(session)?;
        require(player < MAX_LOCAL_PLAYERS && input_size == game.description.input.bytes, LockballStatus::Argument)?;
        role.set_local_input(player, game.inputs.read(array(input.cast(), input_size)?));
        Ok(())
    })
}

/// As `lockball_session_rematch`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_own_rematch(
    session: *mut LockballSession,
    start: *const c_void,
    start_size: usize,
) -> LockballStatus {
    status(|| unsafe {
        let (role, pool) = own_session(session)?;
        let start = pool.copy_of(pool.simulation.state_at(start, start_size)?);
        pool.check().and_then(|()| Ok(role.rematch(start)?))
    })
}

/// Plants a desync in a peer or a client, to test its handling: changes the lowest bit of a `field`, such as
/// `units[3].hp`, in the confirmed state of `tick`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_own_corrupt_at(
    session: *mut LockballSession,
    tick: u32,
    field: *const c_char,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let ((role, pool), field) = (own_session(session)?, string(field)?);
        let place = pool.simulation.state.find(pool.simulation.nodes(), field);
        let place = place.ok_or_else(|| {
            why.because(LockballStatus::Argument)(format_args!("the state has no single number named {field}"))
        })?;
        role.corrupt_with(tick, State::corrupt).map(|()| pool.planted.set(place))
    })
}
