//! Deterministic car soccer: everything in [`lockball_core`], with files, replays and sockets.

#![forbid(unsafe_code)]

pub mod arena;
pub mod files;

pub use lockball_core::*;
