//! How much a session has room for.

use super::protocol::{MAX_LOCAL_PLAYERS, MAX_SPECTATORS};
use super::settings_error::SettingsError;
use crate::simulation::{DEFAULT_PLAYERS, MAX_PLAYERS};

/// The most ticks of inputs and hashes that a session holds: a little over two seconds at 120 ticks a second.
pub(super) const RING: i32 = 256;

/// What a session that is made [in place](super::InPlace) has room for. Machines in one match may differ in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Capacity {
    pub(super) players: usize,
    pub(super) window: u32,
    pub(super) spectators: usize,
    pub(super) keeps_evidence: bool,
    pub(super) rejoins: bool,
}

impl Capacity {
    /// Room for any match of up to 8 slots.
    pub const FULL: Self = Self::full(DEFAULT_PLAYERS);

    /// Room for any match of up to this many slots. `with_simulation` gives that for the game's `MAX_PLAYERS`.
    pub const fn full(players: usize) -> Self {
        Self::new(players, u32::MAX).spectators(MAX_SPECTATORS).evidence(true).rejoining(true)
    }

    /// Room for a match with this many slots, the bots' included, that runs up to `window` ticks ahead of the confirmed
    /// one. For a peer that is its input delay and its prediction window together. For a client it is the round trip
    /// and a few ticks more, and for a server the same of its furthest client.
    pub const fn new(players: usize, window: u32) -> Self {
        Self { players: least(players, MAX_PLAYERS), window, spectators: 0, keeps_evidence: false, rejoins: false }
    }

    /// Room for spectators too.
    pub const fn spectators(self, spectators: usize) -> Self {
        Self { spectators: least(spectators, MAX_SPECTATORS), ..self }
    }

    /// Room for the two states of a desync's [`Evidence`](super::Evidence). Without it a desync is still reported.
    pub const fn evidence(self, keeps_evidence: bool) -> Self {
        Self { keeps_evidence, ..self }
    }

    /// Lets a peer take a snapshot to enter a match that has begun, and as the host send one. That needs the stack and
    /// the code for a state and its decoder, and a transport that carries long messages. Without it, a peer that is out
    /// is [refused](super::Refusal::NoRejoining). A client can always join.
    pub const fn rejoining(self, rejoins: bool) -> Self {
        Self { rejoins, ..self }
    }

    /// A tick is held from its input until its hash has been there and back, each of which can take a window, and hashes
    /// wait for a few ticks more. A ring that proves too short only stalls the players, but it drops a spectator, whose
    /// hashes are later by its backlog and its jitter.
    pub(super) const fn ring(self) -> usize {
        let window = if self.window < RING as u32 { self.window as usize } else { RING as usize };
        let slack = if self.spectators > 0 { 32 } else { 8 };
        least((3 * if window < 8 { 8 } else { window } + slack).next_power_of_two(), RING as usize)
    }

    pub(super) const fn machines(self) -> usize {
        self.players + self.spectators
    }

    pub(super) const fn peers(self) -> usize {
        if self.players > DEFAULT_PLAYERS { self.players } else { least(self.machines(), DEFAULT_PLAYERS) }
    }

    pub(super) const fn local_players(self) -> usize {
        least(self.players, MAX_LOCAL_PLAYERS)
    }

    pub(super) fn check_slots(self, slots: usize) -> Result<(), SettingsError> {
        SettingsError::check("the number of slots", slots, 0..=self.players)
    }
}

pub(super) const fn least(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}
