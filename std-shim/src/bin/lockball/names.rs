//! What the command calls the players of car soccer, which is what a replay and the pages call them.

use lockball::net::Timeline;
use lockball::replay::default_names;
use lockball::{Car, Game, Team};

/// By slot.
pub(crate) struct Names {
    /// Such as `Blue 1`.
    pub(crate) defaults: Vec<String>,
    /// An empty one was not given.
    given: Vec<String>,
}

impl Names {
    pub(crate) fn new(teams: impl IntoIterator<Item = Team>, given: Vec<String>) -> Self {
        Self { defaults: default_names(teams).collect(), given }
    }

    pub(crate) fn of(timeline: &Timeline<'_, Game<'_>>) -> Self {
        let cars = timeline.confirmed().cars();
        Self::new(cars.iter().map(Car::team), (0..cars.len()).map(|slot| timeline.name(slot).to_owned()).collect())
    }

    pub(crate) fn default_of(&self, slot: usize) -> String {
        self.defaults.get(slot).cloned().unwrap_or_else(|| format!("slot {slot}"))
    }

    /// A name that a player chose is quoted and escaped, so that it cannot steer the terminal or pose as other words.
    pub(crate) fn get(&self, slot: usize) -> String {
        let default = self.default_of(slot);
        let chosen = self.given.get(slot).filter(|name| !name.is_empty() && **name != default);
        chosen.map_or(default, |name| format!("{name:?}"))
    }
}
