//! The first block of a replay: the setup of the match, and its labels.

use std::collections::BTreeMap;
use std::io;

use lockball_core::view::Layout;
use lockball_core::{Game, MAX_CARS, PHYSICS_REVISION, Team, World};
use serde::{Deserialize, Serialize};

use super::block::invalid;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) physics_revision: u16,
    /// A fingerprint, or `None` for the built-in arena.
    pub(super) arena: Option<u64>,
    /// Left encoded, so that a replay opens even if its rules are from a later release.
    pub(super) rules: Vec<u8>,
    /// With one name for each car.
    pub(super) labels: Labels,
    pub(super) layout: Layout,
}

impl Header {
    pub(super) fn new(game: &Game, start: &World, labels: &Labels) -> Self {
        let mut seated = [0; 2];
        let names = start.cars().iter().enumerate().map(|(slot, car)| {
            seated[car.team().index()] += 1;
            let team = if car.team() == Team::Blue { "Blue" } else { "Orange" };
            labels.names.get(slot).cloned().unwrap_or_else(|| format!("{team} {}", seated[car.team().index()]))
        });
        Self {
            physics_revision: PHYSICS_REVISION,
            arena: arena_identity(game.arena()),
            rules: game.rules().encode().as_ref().to_vec(),
            labels: Labels { names: names.collect(), ..labels.clone() },
            layout: Layout::new(game, &start.roster()),
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.labels.names.len() == self.layout.cars().len() && self.labels.fit()
    }
}

pub(super) fn arena_identity(arena: lockball_core::Arena) -> Option<u64> {
    (!arena.is_built_in()).then(|| arena.fingerprint())
}

/// The title and names in a replay. All are optional, and none affects the match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[must_use]
pub struct Labels {
    pub(super) title: String,
    pub(super) machine: String,
    pub(super) names: Vec<String>,
}

impl Labels {
    /// The most bytes in each label. A recorder refuses longer ones.
    pub const MAX_BYTES: usize = 256;

    /// No title and no machine, with cars called `Blue 1`, `Orange 1` and so on.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the match is called.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Which machine made this recording. A diagnosis names the two sides by it.
    pub fn machine(self, machine: impl Into<String>) -> Self {
        Self { machine: machine.into(), ..self }
    }

    /// The players' names, by slot.
    pub fn names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { names: names.into_iter().take(MAX_CARS).map(Into::into).collect(), ..self }
    }

    /// Takes the names that were recorded after the header. An empty one changes nothing.
    pub(super) fn rename(&mut self, names: &BTreeMap<u8, String>) {
        for (slot, name) in (0..).zip(&mut self.names) {
            names.get(&slot).filter(|new| !new.is_empty()).inspect(|new| name.clone_from(new));
        }
    }

    pub(super) fn fit(&self) -> bool {
        self.names.iter().chain([&self.title, &self.machine]).all(|text| text.len() <= Self::MAX_BYTES)
    }

    pub(super) fn too_long() -> io::Error {
        invalid(format!("a replay's title and names are at most {} bytes each", Self::MAX_BYTES))
    }
}
