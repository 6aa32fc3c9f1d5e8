//! The commands in a segment, for both kinds of replay.

use std::io;

use lockball_core::simulation::{MAX_PLAYERS, Simulation, TimedCommand};
use serde::{Deserialize, Serialize};

use super::block::invalid;

/// In the order in which they were applied.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Commands(Vec<TimedCommand>);

impl Commands {
    /// Adds one for the tick that is about to be recorded. A session has at most one for each peer.
    pub(super) fn push(&mut self, next_tick: u32, timed: &TimedCommand) -> io::Result<()> {
        if timed.tick != next_tick || self.at(next_tick).count() == MAX_PLAYERS {
            return Err(invalid(format!(
                "a replay takes up to {MAX_PLAYERS} commands, for the next tick: {next_tick}"
            )));
        }
        self.0.push(timed.clone());
        Ok(())
    }

    pub(super) fn at(&self, tick: u32) -> impl Iterator<Item = &TimedCommand> {
        self.0.iter().filter(move |timed| timed.tick == tick)
    }

    /// Prepares `state` for the step that leads to `tick`.
    pub(super) fn apply<S: Simulation>(&self, tick: u32, simulation: &S, state: &mut S::State) {
        self.at(tick).for_each(|timed| simulation.apply_command(state, timed.sender, &timed.command));
    }
}
