//! The standard streams under an operating system.
//!
//! On every platform, `read` and `write` return how many bytes they moved: none at the end of the input or on an error.

use std::io::{Read, Write, stdin, stdout};
pub(crate) use std::process::exit;

pub(crate) fn read(buffer: &mut [u8]) -> usize {
    stdin().read(buffer).unwrap_or(0)
}

pub(crate) fn write(bytes: &[u8]) -> usize {
    stdout().write_all(bytes).and_then(|()| stdout().flush()).map_or(0, |()| bytes.len())
}
