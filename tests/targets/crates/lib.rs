//! What `lockball fuzz` needs of a game.
#![no_std]

extern crate lockball_core as lockball;

#[path = "../../../std-shim/examples/crates/game.rs"]
mod game;

use game::{Crates, State};
pub use lockball_core;

/// In place, since some builds have no allocator.
const BODIES: usize = 24;

pub fn start(seed: u64) -> (Crates, State) {
    let crates = Crates(lockball_core::Game::standard());
    let state = crates.start(seed).expect("the scene has room");
    (crates, state)
}
