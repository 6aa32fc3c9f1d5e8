//! How a client is set up. The rules and the netcode's switches come from the server.

use core::time::Duration;

use crate::net::name::Name;
use crate::net::protocol::MAX_LOCAL_PLAYERS;

/// Settings for a [`Client`](super::Client).
#[derive(Clone, Copy)]
#[must_use]
pub struct ClientSettings {
    pub(super) key: [u8; 16],
    pub(super) ticket: Option<[u8; 16]>,
    pub(super) timeout: Duration,
    pub(super) local_players: usize,
    pub(super) names: [Name; MAX_LOCAL_PLAYERS],
    pub(super) seed: Option<u64>,
}

impl ClientSettings {
    /// Asks for a slot. `ticket` is this player's secret: draw it at random, and keep it to get the same slot back.
    pub fn player(key: [u8; 16], ticket: [u8; 16]) -> Self {
        Self { ticket: Some(ticket), ..Self::spectator(key) }
    }

    /// Asks only to watch.
    pub fn spectator(key: [u8; 16]) -> Self {
        let timeout = Duration::from_secs(10);
        Self { key, ticket: None, timeout, local_players: 1, names: Default::default(), seed: None }
    }

    /// Asks for this many slots under the one ticket, for a split screen. It is held to from 1 to [`MAX_LOCAL_PLAYERS`].
    pub fn local_players(self, players: usize) -> Self {
        Self { local_players: players.clamp(1, MAX_LOCAL_PLAYERS), ..self }
    }

    /// The names of the players at this machine.
    pub fn names(self, names: &[Name]) -> Self {
        Self { names: core::array::from_fn(|player| names.get(player).copied().unwrap_or_default()), ..self }
    }

    /// Tells this session from earlier ones at its address, so it should differ each time. With the `std` feature it is
    /// drawn for you.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The silence after which the server is given up, 10 s by default.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }
}
