//! How a host and each of its rooms are set up.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use crate::net::FULL_HISTORY;

/// Settings for a [`Host`](super::Host).
#[derive(Clone, Debug)]
#[must_use]
pub struct HostSettings {
    pub(super) max_rooms: usize,
    pub(super) threads: Option<NonZeroUsize>,
    pub(super) replays: Option<PathBuf>,
    pub(super) empty_timeout: Duration,
    pub(super) results: usize,
    pub(super) history: usize,
}

impl Default for HostSettings {
    fn default() -> Self {
        Self::new()
    }
}

impl HostSettings {
    /// The defaults.
    pub fn new() -> Self {
        let empty_timeout = Duration::from_secs(60);
        Self { max_rooms: 100, threads: None, replays: None, empty_timeout, results: 1000, history: FULL_HISTORY }
    }

    /// How many rooms may be open at once, 100 by default.
    pub fn max_rooms(self, max_rooms: usize) -> Self {
        Self { max_rooms, ..self }
    }

    /// How many threads run the rooms and their sockets. By default there is one for each core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Records each match as `ID.lockball` in this folder, which is made if need be. By default nothing is recorded.
    pub fn replays(self, folder: impl Into<PathBuf>) -> Self {
        Self { replays: Some(folder.into()), ..self }
    }

    /// How long a room stays with nobody in it, 60 s by default.
    pub fn empty_timeout(self, empty_timeout: Duration) -> Self {
        Self { empty_timeout, ..self }
    }

    /// How many rooms that have ended can still be read: by default 1,000, and never fewer than may be open.
    pub fn results(self, results: usize) -> Self {
        Self { results, ..self }
    }

    /// How many states each room keeps as evidence of a desync, [`FULL_HISTORY`] by default. A large state needs fewer.
    pub fn history(self, history: usize) -> Self {
        Self { history, ..self }
    }
}

/// What makes one room. It is also the JSON of a matchmaker's request.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, bound = "Setup: Deserialize<'de> + Default", expecting = "an object")]
#[must_use]
pub struct RoomSettings<Setup> {
    pub(super) game: Setup,
    pub(super) wait_for: usize,
    pub(super) reserve: Vec<usize>,
}

impl<Setup: Default> Default for RoomSettings<Setup> {
    fn default() -> Self {
        Self::new(Setup::default())
    }
}

impl<Setup> RoomSettings<Setup> {
    /// `game` is for [`HostedGame::start`](super::HostedGame::start).
    pub fn new(game: Setup) -> Self {
        Self { game, wait_for: 1, reserve: Vec::new() }
    }

    /// Holds the start until this many slots have a player, 1 by default.
    pub fn wait_for(self, wait_for: usize) -> Self {
        Self { wait_for, ..self }
    }

    /// Draws a ticket for each of these slots, without which nobody gets it.
    pub fn reserve(self, slots: impl IntoIterator<Item = usize>) -> Self {
        Self { reserve: slots.into_iter().collect(), ..self }
    }
}
