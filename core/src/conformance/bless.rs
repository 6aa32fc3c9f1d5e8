//! Whether a test may replace what it pins. The tests of the other crates include this file.

#![allow(dead_code, reason = "each crate's tests use a part of it")]

use std::path::Path;

/// Raise these at each release. Players hold builds with them, so what was pinned under them can never change.
pub(crate) const LAST_RELEASED_REVISION: u16 = 2;
pub(crate) const LAST_RELEASED_WIRE_VERSION: u8 = 2;

/// Whether `LOCKBALL_BLESS` is set.
pub(crate) fn is_blessing() -> bool {
    std::env::var_os("LOCKBALL_BLESS").is_some()
}

/// Writes a pinned file. If the version that it goes by `is_released`, it may only be a new one, which starts out empty.
pub(crate) fn pin(path: &Path, bytes: &[u8], is_released: bool) {
    let old = std::fs::read(path).unwrap_or_default();
    assert!(
        !is_released || old.is_empty() || old == bytes,
        "{} is released. Raise PHYSICS_REVISION, or WIRE_VERSION for a network case, before you pin other bytes",
        path.display()
    );
    std::fs::write(path, bytes).unwrap();
}
