//! A game of the caller's own: a table of callbacks, and a description of its state and its input.
//!
//! `layout` checks the description and `encoding` follows it, so that a struct of C's serialises as one of Rust's would.
//! `simulation` makes a `Simulation` of that and the callbacks, whose states `pool` keeps in the caller's memory.

pub mod description;
mod encoding;
pub mod field;
mod host;
mod input;
mod layout;
mod pool;
pub mod saves;
pub mod session;
pub mod simulation;
pub mod start;
pub mod sync_test;

pub(crate) use self::pool::{Pool, State};
