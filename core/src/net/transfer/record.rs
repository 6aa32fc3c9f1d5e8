//! What both ends of a transfer agree on.

use crate::net::clock::{Micros, SECOND};

/// A record is its kind, its length as 4 bytes, and its contents.
pub(super) const RECORD_HEADER: usize = 5;
pub(super) const SNAPSHOT_RECORD: u8 = 0;
pub(super) const TICK_RECORD: u8 = 1;
pub(super) const MESSAGE_RECORD: u8 = 2;

/// A transfer that gets no further for this long is given up.
pub(super) const PATIENCE: Micros = 20 * SECOND;
/// So is one with this many bytes of ticks waiting, since its receiver will never catch up.
pub(super) const LONGEST_BACKLOG: usize = 64 << 20;
