//! The people in a session: their cars, their names and their chat.

use lockball_core::net;

use crate::memory::{Out, array, deref, write_bytes, write_out};
use crate::session::{LockballSession, soccer_mut, with_role};
use crate::status::{LockballStatus, require, status};
use crate::text::LockballText;
use crate::world::LockballInput;

/// The most bytes in a chat message.
pub const LOCKBALL_MAX_CHAT: usize = 256;
const _: () = assert!(net::MAX_CHAT_BYTES == LOCKBALL_MAX_CHAT);

/// Sets the controls of one of the players at this machine. They are numbered from 0, in the order of their cars.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_set_local_input(
    session: *mut LockballSession,
    player: usize,
    input: *const LockballInput,
) -> LockballStatus {
    status(|| unsafe {
        require(player < net::MAX_LOCAL_PLAYERS, LockballStatus::Argument)?;
        soccer_mut(session)?.set_local_input(player, deref(input)?.checked()?);
        Ok(())
    })
}

/// The car of one of the players at this machine. It is empty if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_local_slot(
    session: *const LockballSession,
    player: usize,
    slot: *mut u8,
) -> LockballStatus {
    status(|| unsafe {
        write_out(slot, with_role!(&session, |role| role.local_slot(player)).ok_or(LockballStatus::Empty)? as u8)
    })
}

/// The name of a car's latest player, which is blank if they gave none. It may hold markup.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_name(
    session: *const LockballSession,
    slot: usize,
    name: *mut LockballText,
) -> LockballStatus {
    status(|| unsafe { write_out(name, LockballText::of(with_role!(&session, |role| role.timeline().name(slot)))) })
}

/// A part of a match that the bot played, because the car's player had left.
#[repr(C)]
pub struct LockballAbsence {
    /// The tick with which the player's inputs end.
    pub last_tick: u32,
    /// If `is_back`, the tick after which they count again.
    pub back_at: u32,
    /// The player has come back.
    pub is_back: bool,
}

/// The latest absence of a car's player in this match. It is empty if there has been none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_absence(
    session: *const LockballSession,
    slot: usize,
    absence: *mut LockballAbsence,
) -> LockballStatus {
    status(|| unsafe {
        let (out, latest) = (Out::new(absence)?, with_role!(&session, |role| role.timeline().absence(slot)));
        let net::Absence { last_tick, back_at } = latest.ok_or(LockballStatus::Empty)?;
        out.put(LockballAbsence { last_tick, back_at: back_at.unwrap_or(0), is_back: back_at.is_some() });
        Ok(())
    })
}

/// Keeps a server's car for the client that has this `ticket` of 16 bytes. With null it is anyone's again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_server_reserve(
    session: *mut LockballSession,
    slot: usize,
    ticket: *const u8,
) -> LockballStatus {
    status(|| unsafe {
        let ticket = ticket.cast::<[u8; 16]>().as_ref().copied();
        with_role!(&mut session, |role| role.reserve(slot, ticket))
    })
}

/// Drops the machine at `address`, and tells it so. Only a server or the peers' host may.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_kick(session: *mut LockballSession, address: u32) -> LockballStatus {
    status(|| unsafe { Ok(with_role!(&mut session, |role| role.kick(address))?) })
}

/// Sends up to LOCKBALL_MAX_CHAT bytes of your own to every other machine, to arrive once and in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_chat(
    session: *mut LockballSession,
    bytes: *const u8,
    length: usize,
) -> LockballStatus {
    status(|| unsafe { Ok(with_role!(&mut session, |role| role.chat(array(bytes, length)?))?) })
}

/// Copies the bytes of the chat notice that the last poll gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_chat_message(
    session: *const LockballSession,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> LockballStatus {
    status(|| unsafe { write_bytes(with_role!(&session, |role| role.chat_message()), buffer, capacity, length) })
}
