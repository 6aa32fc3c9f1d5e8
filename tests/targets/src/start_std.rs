//! What start.rs provides, for a target whose standard library is installed.

use std::io::{Read, Write, stdin, stdout};
pub(crate) use std::process::exit;

pub(crate) fn read(buffer: &mut [u8]) -> usize {
    stdin().read(buffer).unwrap_or(0)
}

pub(crate) fn write(bytes: &[u8]) -> usize {
    stdout().write_all(bytes).and_then(|()| stdout().flush()).map_or(0, |()| bytes.len())
}
