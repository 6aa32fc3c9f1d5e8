//! Replays of any [`Simulation`](lockball_core::Simulation).
//!
//! Beside the bytes that only the game can decode, they hold fields as text, so that a tool without the game's code
//! can say where two of them differ.

mod diagnosis;
mod format;
mod reader;
mod recorder;
#[cfg(test)]
mod tests;

pub use reader::SimulationReplay;
pub use recorder::SimulationRecorder;
