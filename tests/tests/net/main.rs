//! The network models, over the simulated link.

mod absences;
mod all_modes;
mod commands;
mod history;
mod in_place;
mod large_states;
mod layers;
#[path = "../../../std-shim/examples/magnets/game.rs"]
mod magnets;
mod orders;
mod own_games;
mod peers;
mod presses;
mod rejoining;
mod rematches;
mod room;
mod seats;
mod served;
mod splits;
mod types;

use lockball::Input;

/// An input that tells its own number, up to 32,768.
fn numbered(number: usize) -> Input {
    Input { throttle: 127, steer: number as i8, roll: (number >> 8) as i8, ..Input::NEUTRAL }
}
