//! Replay files: recording a match as it runs, reading it back, and finding out why two machines disagreed.
//!
//! A replay holds inputs and hashes, to simulate the match again, and a track of poses, to show it without
//! simulating. Only the first needs the physics revision and the arena that it was recorded with.
//!
//! [`Recorder`] and [`Replay`] are for car soccer. [`SimulationRecorder`] and [`SimulationReplay`] are for any game.
//!
//! ```
//! use std::io::Cursor;
//! use lockball::replay::{Labels, Recorder, Replay};
//! use lockball::{Game, Input, Roster};
//!
//! let game = Game::standard();
//! let mut world = game.kickoff(Roster::teams_of(1), 7);
//! let mut recorder = Recorder::new(Vec::new(), &game, &world, &Labels::new().names(["Ada", "Grace"]))?;
//! let inputs = [Input { throttle: 127, ..Input::NEUTRAL }; 2];
//! for _ in 0..600 {
//!     let events = game.step(&mut world, &inputs);
//!     recorder.record(&inputs, &world, &events)?;
//! }
//!
//! let mut replay = Replay::new(Cursor::new(recorder.finish()?))?;
//! assert!(replay.verify(game.arena())?.passed());
//! assert_eq!(replay.seek(&game, 600)?, world);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod commands;
mod container;
mod diagnosis;
mod difference;
mod error;
mod header;
mod index;
mod page;
mod reader;
mod recorder;
mod report;
mod segment;
mod simulate;
mod simulation;
mod statistics;
#[cfg(test)]
mod tests;
mod track;

pub use diagnosis::{Cause, Diagnosis, Divergence, Parting, diagnose};
pub use difference::Difference;
pub use error::{Loss, ReplayError};
pub use header::Labels;
pub use reader::{Replay, Step};
pub use recorder::Recorder;
pub use simulate::{Mismatch, MismatchKind, Verification};
pub use simulation::{SimulationRecorder, SimulationReplay};

/// The version of the file format that this release writes.
pub const FORMAT_VERSION: u16 = 2;
