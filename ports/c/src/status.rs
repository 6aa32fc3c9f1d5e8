//! Error codes and their messages.

use core::ffi::c_char;
use core::fmt::{self, Display, Write};

use crate::memory::Out;

/// Bytes in a `LockballText`.
pub const LOCKBALL_TEXT_SIZE: usize = 256;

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
}

/// A line of UTF-8, ended by a zero byte.
#[repr(C)]
pub struct LockballText {
    /// The text.
    pub text: [c_char; LOCKBALL_TEXT_SIZE],
}

/// What a `LockballStatus` means, as a string that lasts for good.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_status_message(status: u32) -> *const c_char {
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
    ];
    messages.iter().find(|(code, _)| *code as u32 == status).map_or(c"unknown status", |(_, text)| text).as_ptr()
}

pub(crate) type Outcome<T = ()> = Result<T, LockballStatus>;

/// Lets a function's body use `?`.
pub(crate) fn status(body: impl FnOnce() -> Outcome) -> LockballStatus {
    body().err().unwrap_or(LockballStatus::Ok)
}

/// Where the cause of a refusal goes, if the caller wants it.
pub(crate) struct Why(Option<Out<LockballText>>);

/// As [`status`]. After any failure `why` has a message: the cause if the body gave one, or else the code's own.
pub(crate) unsafe fn explained(why: *mut LockballText, body: impl FnOnce(&mut Why) -> Outcome) -> LockballStatus {
    status(|| {
        let mut why = Why(if why.is_null() { None } else { Some(unsafe { Out::new(why) }?) });
        body(&mut why).inspect_err(|&code| {
            let message = unsafe { core::ffi::CStr::from_ptr(lockball_status_message(code as u32)) };
            why.because(code)(message.to_str().unwrap_or_default());
        })
    })
}

impl Why {
    /// For `map_err`: keeps the first cause, and gives the code.
    pub(crate) fn because<E: Display>(&mut self, code: LockballStatus) -> impl FnOnce(E) -> LockballStatus {
        move |cause| {
            if let Some(out) = self.0.take() {
                out.put(LockballText::of(cause));
            }
            code
        }
    }
}

impl LockballText {
    /// Cut between characters if it is too long.
    pub(crate) fn of(value: impl Display) -> Self {
        let mut text = [0; LOCKBALL_TEXT_SIZE];
        let _ = write!(Room(&mut text[..LOCKBALL_TEXT_SIZE - 1]), "{value}");
        Self { text: text.map(|byte| byte as c_char) }
    }
}

struct Room<'a>(&'a mut [u8]);

impl Write for Room<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            letter.encode_utf8(self.0.split_off_mut(..letter.len_utf8()).ok_or(fmt::Error)?);
        }
        Ok(())
    }
}
