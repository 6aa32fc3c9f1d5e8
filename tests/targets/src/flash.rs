//! Prints the flash of a program that makes, steps and hashes a world. With `small-tier` it also runs that tier.

use core::hint::black_box;

use lockball_core::{Game, Roster};

use crate::start::board;

pub(crate) fn run() -> bool {
    let mut game = Game::standard();
    let game = black_box(&mut game);
    let mut world = game.kickoff(black_box(Roster::teams_of(1)), black_box(1));
    black_box((game.step(&mut world, black_box(&[])), world.hash()));
    say!("{}", board::flash_bytes());
    !cfg!(feature = "small-tier") || lockball_core::conformance::run_small().is_ok()
}
