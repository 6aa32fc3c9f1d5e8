//! The words in a replay: its title, its machine and its players' names.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::error::invalid;

/// The most players that a replay names.
pub(super) const MAX_SLOTS: usize = 32;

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

    /// No title and no machine, with names such as `Player 1`, or in car soccer `Blue 1` and `Orange 1`.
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
        Self { names: names.into_iter().take(MAX_SLOTS).map(Into::into).collect(), ..self }
    }

    /// With one name for each of the `defaults`, which stand in for any that were not given.
    pub(super) fn or_names(&self, defaults: impl Iterator<Item = String>) -> Self {
        let names = defaults.enumerate().map(|(slot, default)| self.names.get(slot).cloned().unwrap_or(default));
        Self { names: names.collect(), ..self.clone() }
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
