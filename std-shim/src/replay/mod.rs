//! Replay files: recording a match as it runs, reading it back, and finding out why two machines disagreed.
//!
//! A replay holds inputs and hashes, to simulate the match again. A [`SimulationRecorder`] writes one for any game, and a
//! [`Recorder`] is the same for car soccer, with a track of poses that shows the match without simulating it. A [`Replay`]
//! reads either. A [`Film`] shows rigid bodies on the same page as a replay, and a [`MatchFilm`] shows them beside cars.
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

mod codec;
mod diagnose;
mod difference;
mod error;
mod file;
mod film;
mod header;
mod labels;
mod output;
mod page;
mod raw;
mod reader;
mod recorder;
mod report;
mod segment;
mod shape;
mod soccer;
mod stored_state;
#[cfg(test)]
mod tests;
mod track;
mod verify;
mod witness;

pub use diagnose::{Cause, Diagnosis, Divergence, Parting};
pub use difference::Difference;
pub use error::{Loss, ReplayError};
pub use film::{Film, MatchFilm};
pub use labels::Labels;
#[doc(hidden)]
pub use raw::RawReplay;
pub use reader::{Replay, Replay as SimulationReplay};
pub use recorder::{ReplayWriter, SimulationRecorder};
#[doc(hidden)]
pub use soccer::default_names;
pub use soccer::{Recorder, diagnose};
#[doc(hidden)]
pub use track::Tracker;
pub use verify::{Mismatch, MismatchKind, SimulationSource, Verification};
pub use witness::{Departure, Gap, Witness};
