//! What `lockball fuzz` needs of a game.
#![no_std]

pub use lockball_core;
use lockball_core::{Arena, Game, Mode, Roster, Rules, World};

const MODES: [Mode; 5] = [Mode::Soccar, Mode::Heatseeker, Mode::Hoops, Mode::Snowday, Mode::Dropshot];

/// Every mode, from 1v1 to 4v4.
pub fn start(seed: u64) -> (Game<'static>, World) {
    let mut rules = Rules::default();
    rules.set_mode(MODES[(seed % 5) as usize]);
    let game = Game::new(rules, Arena::built_in()).expect("the rules are valid");
    let world = game.kickoff(Roster::teams_of(1 + (seed % 4) as usize), seed);
    (game, world)
}
