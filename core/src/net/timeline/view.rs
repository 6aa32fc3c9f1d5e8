//! What a game can read of a timeline.

use super::Timeline;
use crate::net::evidence::{Evidence, UNHASHED};
use crate::net::occupant::Absence;
use crate::net::types::{EventOf, InputOf, SessionTypes, StateOf};
use crate::simulation::{Impact, Simulation, TimedCommand};

impl<G: SessionTypes> Timeline<'_, G> {
    /// The simulation. A client has the server's rules once it has joined.
    pub fn game(&self) -> &G::Simulation {
        &self.simulation
    }

    /// The state to draw. Where nothing is predicted, it is the confirmed one.
    pub fn world(&self) -> &StateOf<G> {
        &self.predicted.state
    }

    /// The tick of [`world`](Self::world).
    pub fn tick(&self) -> u32 {
        self.predicted.tick.0
    }

    /// The latest state that rests on no guess.
    pub fn confirmed(&self) -> &StateOf<G> {
        &self.confirmed.state
    }

    /// The confirmed state's tick.
    pub fn confirmed_tick(&self) -> u32 {
        self.confirmed.tick.0
    }

    /// The confirmed state's hash. For a tick that is not [compared](Simulation::HASH_INTERVAL), each call computes it.
    pub fn confirmed_hash(&self) -> u64 {
        let is_known = G::Simulation::HASH_INTERVAL == 1 || self.confirmed_hash != UNHASHED;
        if is_known { self.confirmed_hash } else { self.simulation.hash(self.confirmed()) }
    }

    /// The inputs of the tick that was just confirmed, one for each slot.
    pub fn confirmed_inputs(&self) -> &[InputOf<G>] {
        self.inputs_at(self.confirmed.tick).unwrap_or_default()
    }

    /// The events of the tick that was just confirmed.
    pub fn confirmed_events(&self) -> &[EventOf<G>] {
        &self.confirmed_events
    }

    /// Where and how hard the event of a cue happened, as last simulated, if it is among the [`impacts`](Self::impacts).
    pub fn impact(&self, event: EventOf<G>) -> Option<Impact> {
        self.impacts().find_map(|(known, impact)| (known == event).then_some(impact))
    }

    /// The last 32 impacts that [`Simulation::step_with_impacts`] gave, predicted ones too, with their events.
    pub fn impacts(&self) -> impl Iterator<Item = (EventOf<G>, Impact)> {
        self.impacts.0.iter().copied()
    }

    /// The commands of the tick that was just confirmed, in the order in which they were applied.
    pub fn confirmed_commands(&self) -> impl Iterator<Item = &TimedCommand> {
        self.schedule.at(self.confirmed.tick)
    }

    /// The name of a slot's latest player. It is empty if they gave none.
    pub fn name(&self, slot: usize) -> &str {
        self.occupants.get(slot).map_or("", |occupant| occupant.name.as_str())
    }

    /// The latest absence of a slot's player in this match.
    pub fn absence(&self, slot: usize) -> Option<Absence> {
        self.occupants.get(slot)?.absence
    }

    /// Which match of the session this is, from 1. A machine that joins late counts as the others do.
    pub fn match_number(&self) -> u32 {
        u32::from(self.rematches) + 1
    }

    /// How many [matches](crate::net::ServerSettings::matches) the server has planned, if it has.
    pub fn planned_matches(&self) -> Option<u32> {
        (self.planned_matches > 0).then_some(self.planned_matches.into())
    }

    /// The states behind a peer's first desync, or a client's or a server's latest. A server has only its own.
    pub fn evidence(&self) -> Option<&Evidence<StateOf<G>>> {
        self.evidence.first()?.as_ref()
    }
}
