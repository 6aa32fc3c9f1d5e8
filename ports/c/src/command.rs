//! What happens on every machine on one agreed tick.

use lockball_core::simulation::{self, Command, Sender, TimedCommand};

use crate::bodies::{LockballBall, LockballCarState};
use crate::event::LOCKBALL_NONE;
use crate::memory::{deref, size, write_out};
use crate::session::{LockballSession, soccer_mut, with_role};
use crate::status::{LockballStatus, status};
use crate::text::{LockballText, Why};

/// The most bytes in a custom command.
pub const LOCKBALL_MAX_COMMAND: usize = 64;
const _: () = assert!(simulation::DEFAULT_COMMAND_BYTES == LOCKBALL_MAX_COMMAND);
/// In the place of a sender's car: the server.
pub const LOCKBALL_FROM_SERVER: u8 = 254;

/// A command's kind: the match stands still after its tick, and runs only as far as it must to reach further commands.
pub const LOCKBALL_PAUSE: u8 = 1;
/// A command's kind: a pause ends.
pub const LOCKBALL_RESUME: u8 = 2;
/// A command's kind: the player of `slot` gives up, and its tick is the last.
pub const LOCKBALL_FORFEIT: u8 = 3;
/// A command's kind: `length` of `bytes`, which are your own or place a body.
pub const LOCKBALL_CUSTOM: u8 = 4;

/// Something that every machine does just before the same tick.
#[repr(C)]
pub struct LockballCommand {
    /// Never read, so you need not set it. In a result it is `sizeof` this struct.
    pub size: u32,
    /// LOCKBALL_PAUSE, LOCKBALL_RESUME, LOCKBALL_FORFEIT or LOCKBALL_CUSTOM.
    pub kind: u8,
    /// A car.
    pub slot: u8,
    /// Once it has happened, the first car of the machine that gave it, or LOCKBALL_FROM_SERVER.
    pub sender: u8,
    /// How many of the bytes count.
    pub length: u8,
    /// A custom command's.
    pub bytes: [u8; LOCKBALL_MAX_COMMAND],
}

pub(crate) fn slot_of(sender: Sender) -> u8 {
    match sender {
        Sender::Player(slot) => slot,
        Sender::Spectator => LOCKBALL_NONE,
        Sender::Server => LOCKBALL_FROM_SERVER,
    }
}

impl From<&TimedCommand> for LockballCommand {
    fn from(TimedCommand { sender, command, .. }: &TimedCommand) -> Self {
        let (kind, slot, own) = match command {
            Command::Pause => (LOCKBALL_PAUSE, LOCKBALL_NONE, &[][..]),
            Command::Resume => (LOCKBALL_RESUME, LOCKBALL_NONE, &[][..]),
            Command::Forfeit { slot } => (LOCKBALL_FORFEIT, *slot, &[][..]),
            Command::Custom(bytes) => (LOCKBALL_CUSTOM, LOCKBALL_NONE, &bytes[..]),
            _ => (0, LOCKBALL_NONE, &[][..]),
        };
        let bytes = core::array::from_fn(|index| own.get(index).copied().unwrap_or(0));
        Self { size: size::<Self>(), kind, slot, sender: slot_of(*sender), length: own.len() as u8, bytes }
    }
}

/// Gives a command. A server takes only those that its options allow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_command(
    session: *mut LockballSession,
    command: *const LockballCommand,
) -> LockballStatus {
    status(|| unsafe {
        let &LockballCommand { kind, slot, length, ref bytes, .. } = deref(command)?;
        let command = match kind {
            LOCKBALL_PAUSE => Some(Command::Pause),
            LOCKBALL_RESUME => Some(Command::Resume),
            LOCKBALL_FORFEIT => Some(Command::Forfeit { slot }),
            LOCKBALL_CUSTOM => bytes.get(..length.into()).and_then(Command::from_bytes),
            _ => None,
        };
        let command = command.ok_or(LockballStatus::Argument)?;
        Ok(with_role!(&mut session, |role| role.command(command))?)
    })
}

/// Gives the custom command that does `lockball_world_set_ball` on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_set_ball(
    session: *mut LockballSession,
    ball: *const LockballBall,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }
        .status(|why| unsafe { Ok(soccer_mut(session)?.command(Command::set_ball(deref(ball)?.checked(why)?))?) })
}

/// Gives the custom command that does `lockball_world_set_car` on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_set_car(
    session: *mut LockballSession,
    slot: u8,
    car: *const LockballCarState,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }
        .status(|why| unsafe { Ok(soccer_mut(session)?.command(Command::set_car(slot, deref(car)?.checked(why)?))?) })
}

/// One of the commands of the tick that was just confirmed, counted from 0. It is empty after the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_confirmed_command(
    session: *const LockballSession,
    index: usize,
    command: *mut LockballCommand,
) -> LockballStatus {
    status(|| unsafe {
        let timed = with_role!(&session, |role| role.timeline().confirmed_commands().nth(index));
        write_out(command, timed.ok_or(LockballStatus::Empty)?.into())
    })
}

/// Whether a pause holds the match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_session_is_paused(
    session: *const LockballSession,
    is_paused: *mut bool,
) -> LockballStatus {
    status(|| unsafe { write_out(is_paused, with_role!(&session, |role| role.is_paused())) })
}
