//! How a client is set up. The rules and the netcode's switches come from the server.

use core::time::Duration;

/// Settings for a [`Client`](super::Client).
#[derive(Clone, Copy)]
#[must_use]
pub struct ClientSettings {
    pub(super) key: [u8; 16],
    pub(super) ticket: Option<[u8; 16]>,
    pub(super) timeout: Duration,
}

impl ClientSettings {
    /// Asks for a slot. `ticket` is this player's secret: draw it at random, and keep it to get the same slot back.
    pub fn player(key: [u8; 16], ticket: [u8; 16]) -> Self {
        Self { ticket: Some(ticket), ..Self::spectator(key) }
    }

    /// Asks only to watch.
    pub fn spectator(key: [u8; 16]) -> Self {
        Self { key, ticket: None, timeout: Duration::from_secs(10) }
    }

    /// The silence after which the server is given up, 10 s by default.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }
}
