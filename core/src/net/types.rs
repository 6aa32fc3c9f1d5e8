//! What a session's type parameter stands for: a simulation, and where the session keeps its parts.

use super::storage::{InPlace, Inline, Storage};
use crate::simulation::Simulation;

/// Names a session's game and its storage. There is no need to implement it.
///
/// A [`Simulation`] alone, as in `Peer<'a, Hockey>`, stands for a session that holds everything by value.
/// [`InPlace`] stands for one in the caller's memory.
pub trait SessionTypes {
    /// The game.
    type Simulation: Simulation;
    /// Where the session keeps its parts.
    type Storage: Storage<Simulation = Self::Simulation>;
}

impl<S: Simulation> SessionTypes for S {
    type Simulation = S;
    type Storage = Inline<S>;
}

impl<S: Simulation> SessionTypes for InPlace<'_, S> {
    type Simulation = S;
    type Storage = Self;
}

/// The state of a session's game.
pub type StateOf<G> = <<G as SessionTypes>::Simulation as Simulation>::State;
/// The input of a session's game.
pub type InputOf<G> = <<G as SessionTypes>::Simulation as Simulation>::Input;
/// The event of a session's game.
pub type EventOf<G> = <<G as SessionTypes>::Simulation as Simulation>::Event;
