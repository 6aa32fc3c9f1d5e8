//! What `lockball fuzz` needs of a game.

extern crate lockball_core as lockball;

#[path = "../../../std-shim/examples/armies/game.rs"]
#[allow(dead_code, reason = "only the example selects units")]
mod game;

use game::{Armies, Battle};
pub use lockball_core;

pub fn start(seed: u64) -> (Armies, Battle) {
    let armies = Armies { players: 2 + (seed % 31) as u8, units: 400, seconds: 600 };
    let battle = armies.start();
    (armies, battle)
}
