//! What `lockball fuzz` needs of a game.
#![no_std]

extern crate lockball_core as lockball;

#[path = "../../../std-shim/examples/magnets/game.rs"]
mod game;

use game::{FULL_CHARGE, Magnets, State};
pub use lockball_core;
use lockball_core::{Game, Roster};

pub fn start(seed: u64) -> (Magnets, State) {
    let game = Game::standard();
    let world = game.kickoff(Roster::teams_of(2), seed);
    (Magnets(game), State { world, charge: [FULL_CHARGE; _] })
}
