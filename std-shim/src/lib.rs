//! Deterministic car soccer: everything in [`lockball_core`], with files, replays and sockets.

#![forbid(unsafe_code)]

pub mod arena;
#[doc(hidden)]
pub mod files;
#[cfg(feature = "host")]
pub mod host;
pub mod replay;
pub mod rules_file;
pub mod scenario;
#[doc(hidden)]
pub mod shrink;
#[cfg(feature = "transport")]
pub mod transport;

pub use lockball_core::*;
