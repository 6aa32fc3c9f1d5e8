//! Text for the caller, such as the cause of an error.

use core::ffi::c_char;
use core::fmt::{self, Display, Write};

use crate::memory::Out;
use crate::status::{LockballStatus, Outcome, message, status};

/// Bytes in a `LockballText`.
pub const LOCKBALL_TEXT_SIZE: usize = 256;

/// A line of UTF-8, ended by a zero byte.
#[repr(C)]
pub struct LockballText {
    /// The text.
    pub text: [c_char; LOCKBALL_TEXT_SIZE],
}

/// The optional `why` argument, which takes the cause of an error.
pub(crate) struct Why(Outcome<Option<Out<LockballText>>>);

impl Why {
    pub(crate) unsafe fn at(why: *mut LockballText) -> Self {
        Self(unsafe { Out::optional(why) })
    }

    /// As [`status`]. After any failure `why` has a message: the cause if the body gave one, or else the code's own.
    pub(crate) fn status(mut self, body: impl FnOnce(&mut Self) -> Outcome) -> LockballStatus {
        status(|| {
            self.0.as_ref().map_err(|&code| code)?;
            body(&mut self).map_err(|code| match code {
                LockballStatus::Empty => code,
                _ => self.because(code)(message(code as u32).to_str().unwrap_or_default()),
            })
        })
    }

    /// For `map_err`: keeps the first cause, and gives the code.
    pub(crate) fn because<E: Display>(&mut self, code: LockballStatus) -> impl FnOnce(E) -> LockballStatus {
        move |cause| {
            self.write(&cause);
            code
        }
    }

    // Not inlined, or the text would take stack in every call that can fail.
    #[cold]
    #[inline(never)]
    fn write(&mut self, cause: &dyn Display) {
        if let Ok(Some(out)) = self.0.as_mut().map(Option::take) {
            out.put(LockballText::of(cause));
        }
    }
}

impl LockballText {
    pub(crate) fn of(value: impl Display) -> Self {
        Self { text: truncated(value) }
    }
}

/// Cut between characters if it is too long.
pub(crate) fn truncated<const N: usize>(value: impl Display) -> [c_char; N] {
    let mut text = [0; N];
    let _ = write!(TruncatingWriter(&mut text[..N - 1]), "{value}");
    text.map(|byte| byte as c_char)
}

struct TruncatingWriter<'a>(&'a mut [u8]);

impl Write for TruncatingWriter<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            letter.encode_utf8(self.0.split_off_mut(..letter.len_utf8()).ok_or(fmt::Error)?);
        }
        Ok(())
    }
}
