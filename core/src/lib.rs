//! Car soccer as a fixed-point simulation that gives the same bits on every CPU and compiler.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic, clippy::disallowed_types)]
#![allow(dead_code, unused_imports, reason = "the simulation is on its way")]

#[cfg(test)]
extern crate std;

mod fixint;
mod geometry;
mod input;
pub mod math;

pub use input::Input;

/// Ticks in a second.
pub const TICK_RATE: u32 = 120;
/// The most cars in a world.
pub const MAX_CARS: usize = 8;
