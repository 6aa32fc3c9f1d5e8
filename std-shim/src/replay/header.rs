//! What a replay says of its match as a whole.

use lockball_core::Arena;
use lockball_core::simulation::Simulation;
use lockball_core::view::Layout;

use super::error::ReplayError;
use super::file::Format;
use super::labels::{Labels, MAX_SLOTS};

#[derive(Clone)]
pub(super) struct Header {
    pub(super) game: Identity,
    pub(super) revision: u16,
    pub(super) tick_rate: u32,
    /// What `Simulation::write_rules` wrote. They stay encoded, so that a replay opens even if they are of a later release.
    pub(super) rules: Vec<u8>,
    /// With one name for each slot.
    pub(super) labels: Labels,
}

/// Which game was played.
#[derive(Clone)]
pub(super) enum Identity {
    /// `arena` is an [`arena_identity`].
    CarSoccer {
        arena: Option<u64>,
        layout: Box<Layout>,
    },
    Simulation {
        fingerprint: u64,
    },
}

impl Header {
    pub(super) fn new<S: Simulation>(game: Identity, simulation: &S, labels: Labels) -> Self {
        let rules = simulation.write_rules(&mut [0; _]).to_vec();
        Self { game, revision: simulation.revision(), tick_rate: simulation.tick_rate(), rules, labels }
    }

    pub(super) fn format(&self) -> Format {
        match self.game {
            Identity::CarSoccer { .. } => Format::CarSoccer,
            Identity::Simulation { .. } => Format::Simulation,
        }
    }

    pub(super) fn players(&self) -> usize {
        self.labels.names.len()
    }

    pub(super) fn layout(&self) -> Result<&Layout, ReplayError> {
        match &self.game {
            Identity::CarSoccer { layout, .. } => Ok(layout),
            Identity::Simulation { .. } => Err(ReplayError::NotCarSoccer),
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        let names_every_car = self.layout().ok().is_none_or(|layout| layout.cars().len() == self.players());
        self.tick_rate > 0 && self.players() <= MAX_SLOTS && self.labels.fit() && names_every_car
    }
}

/// An arena's fingerprint, or `None` for a built-in one, which the rules choose.
pub(super) fn arena_identity(arena: Arena) -> Option<u64> {
    (!arena.is_built_in()).then(|| arena.fingerprint())
}
