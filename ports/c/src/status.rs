//! Error codes and their messages.

use core::ffi::{CStr, c_char};

use lockball_core::net::RequestError;

/// How a call went. Later versions may add codes.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum LockballStatus {
    /// It worked.
    Ok = 0,
    /// A pointer is null.
    Null = 1,
    /// A buffer is too short.
    Short = 2,
    /// A pointer is not aligned.
    Misaligned = 3,
    /// An index, count, flag or string is not one that is allowed.
    Argument = 4,
    /// The rules are refused.
    Rules = 5,
    /// The bytes are not a baked arena.
    Arena = 6,
    /// The bytes are not a snapshot of this game.
    Snapshot = 7,
    /// A position, velocity, spin, orientation or amount of boost is out of range.
    State = 8,
    /// A network setting is out of range.
    Settings = 9,
    /// This build does not give the reference results.
    Conformance = 10,
    /// There is nothing to return just now. This ends a polling loop, and is no fault.
    Empty = 11,
    /// This machine may not ask that of its session, or not at this point.
    Refused = 12,
    /// Too many earlier requests are waiting. Try again in a later frame.
    Busy = 13,
    /// A file or a socket failed.
    Io = 14,
    /// The file is not a replay that can be used for this.
    Replay = 15,
    /// The description of a game is refused.
    Description = 16,
    /// The sync test found that the game is not deterministic.
    Nondeterministic = 17,
    /// A scene of rigid bodies refuses that.
    Scene = 18,
    /// A game's own `save` or `load` failed on a state of its own. Its session cannot go on.
    Unsaved = 19,
}

/// What a `LockballStatus` means, as a string that lasts for good.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_status_message(status: u32) -> *const c_char {
    message(status).as_ptr()
}

pub(crate) fn message(status: u32) -> &'static CStr {
    use LockballStatus::*;
    let messages = [
        (Ok, c"no error"),
        (Null, c"a pointer is null"),
        (Short, c"a buffer is too short"),
        (Misaligned, c"a pointer is not aligned"),
        (Argument, c"an index, count, flag or string is not allowed"),
        (Rules, c"the rules are refused"),
        (Arena, c"the bytes are not a baked arena"),
        (Snapshot, c"the bytes are not a snapshot of this game"),
        (State, c"a body's state is out of range"),
        (Settings, c"a network setting is out of range"),
        (Conformance, c"this build does not give the reference results"),
        (Empty, c"there is nothing to return"),
        (Refused, c"the session does not allow that, or not now"),
        (Busy, c"too many earlier requests are waiting"),
        (Io, c"a file or a socket failed"),
        (Replay, c"the replay cannot be used for that"),
        (Description, c"the description of the game is refused"),
        (Nondeterministic, c"the game is not deterministic"),
        (Scene, c"the scene refuses that"),
        (Unsaved, c"the game could not save its state in saved_bytes, or load it again"),
    ];
    messages.iter().find(|(code, _)| *code as u32 == status).map_or(c"unknown status", |(_, text)| text)
}

impl From<RequestError> for LockballStatus {
    fn from(error: RequestError) -> Self {
        match error {
            RequestError::Busy => Self::Busy,
            RequestError::TooLong | RequestError::Invalid => Self::Argument,
            _ => Self::Refused,
        }
    }
}

pub(crate) type Outcome<T = ()> = Result<T, LockballStatus>;

/// Lets a function's body use `?`.
pub(crate) fn status(body: impl FnOnce() -> Outcome) -> LockballStatus {
    body().err().unwrap_or(LockballStatus::Ok)
}

pub(crate) fn require(condition: bool, otherwise: LockballStatus) -> Outcome {
    if condition { Ok(()) } else { Err(otherwise) }
}
