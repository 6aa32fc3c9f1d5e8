//! What a host needs to know of a game, beyond its simulation.

use std::io::{self, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Simulation;
use crate::net::{ServerSettings, StateOf};
use crate::replay::{Labels, ReplayWriter, SimulationRecorder, Tracker};

/// Makes the matches of a [`Host`](super::Host).
pub trait HostedGame: Send + Sync + 'static {
    /// Each room has its own, and so its own rules.
    type Simulation: Simulation<State: Send, Input: Send, Event: Send> + Clone + Send + 'static;
    /// What a matchmaker chooses for one room, such as its rules and its seed. In a request it is `game`.
    type Setup: DeserializeOwned + Default;

    /// A room's simulation and first state, or what is wrong with the setup.
    fn start(&self, setup: Self::Setup) -> Result<(Self::Simulation, StateOf<Self::Simulation>), String>;

    /// What a matchmaker is told of a room's last state, such as the score.
    fn result(&self, state: &StateOf<Self::Simulation>) -> impl Serialize;

    /// Changes the settings of every room's server, such as the commands that players may give. A room plays one
    /// match, so those for rematches have no effect.
    fn settings(&self, settings: ServerSettings) -> ServerSettings {
        settings
    }

    /// Starts a room's replay, by default with a [`SimulationRecorder`].
    fn recorder<W: Write>(
        &self,
        file: W,
        simulation: &Self::Simulation,
        tick: u32,
        start: &StateOf<Self::Simulation>,
    ) -> io::Result<ReplayWriter<Self::Simulation, W, impl Tracker<Self::Simulation> + Send + use<Self, W>>> {
        SimulationRecorder::new(file, simulation.clone(), tick, start, &Labels::new().machine("server"))
    }
}
