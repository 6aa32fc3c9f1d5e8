//! How peers are set up.

use core::time::Duration;

use crate::net::capacity::Capacity;
use crate::net::name::Name;
use crate::net::presence::{Exit, Presence, Presences};
use crate::net::protocol::MAX_LOCAL_PLAYERS;
use crate::net::setters::setters;
use crate::net::settings_error::SettingsError;
use crate::net::slots::SlotSet;
use crate::simulation::MAX_PLAYERS;

/// Settings for a [`Peer`](super::Peer). All peers need the same players, spectators, owners and rematches; the rest
/// may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct PeerSettings {
    pub(super) players: usize,
    pub(super) spectators: usize,
    pub(super) input_delay: u32,
    pub(super) prediction_window: u32,
    pub(super) timeout: Duration,
    pub(super) start_timeout: Duration,
    /// By slot.
    owners: [u8; MAX_PLAYERS],
    pub(super) names: [Name; MAX_LOCAL_PLAYERS],
    pub(super) rematches: bool,
    pub(super) seed: Option<u64>,
    pub(super) late: SlotSet,
}

impl PeerSettings {
    /// The longest input delay, in ticks.
    pub const MAX_INPUT_DELAY: u32 = 60;
    /// The longest prediction window, in ticks.
    pub const MAX_PREDICTION_WINDOW: u32 = 120;

    /// Pure lockstep with an input delay of 6 ticks. The first `players` slots have a peer each; the bot has the rest.
    pub fn lockstep(players: usize) -> Self {
        Self {
            players,
            spectators: 0,
            input_delay: 6,
            prediction_window: 0,
            timeout: Duration::from_secs(5),
            start_timeout: Duration::from_secs(60),
            owners: core::array::from_fn(|slot| slot as u8),
            names: Default::default(),
            rematches: false,
            seed: None,
            late: SlotSet::EMPTY,
        }
    }

    /// Rollback with an input delay of 3 ticks, which covers a 60 Hz frame, and a prediction window of 30.
    pub fn rollback(players: usize) -> Self {
        Self::lockstep(players).input_delay(3).prediction_window(30)
    }

    setters! {
        /// Ticks between taking an input and using it. At 120 ticks a second, each hides 8.3 ms of the one-way trip,
        /// and the player feels it.
        input_delay: u32,
        /// Ticks that may be run on guesses before this peer waits: the most that one rollback simulates again.
        prediction_window: u32,
        /// Peers that only watch, with the indices after the players'. There are at most 8 peers in all, or the game's
        /// `MAX_PLAYERS` if that is more.
        spectators: usize,
        /// The silence after which a peer is given up, 5 s by default. The match stands still for that long.
        timeout: Duration,
        /// How long to wait for a peer that has never been heard, 60 s by default.
        start_timeout: Duration,
        /// Keeps the session open when a match is over, for a [`rematch`](crate::net::Session::rematch).
        rematches: bool,
    }

    /// For each slot in turn, the index of the peer that plays it, in the place of one slot each. A peer has from 1 to
    /// [`MAX_LOCAL_PLAYERS`]. The bot plays any slot that is left out or given to no player's index.
    pub fn owners(self, owners: &[usize]) -> Self {
        let owner = |slot: usize| owners.get(slot).and_then(|&peer| peer.try_into().ok()).unwrap_or(u8::MAX);
        Self { owners: core::array::from_fn(owner), ..self }
    }

    /// The names of the players at this machine, in the order of their slots.
    pub fn names(self, names: &[Name]) -> Self {
        Self { names: core::array::from_fn(|player| names.get(player).copied().unwrap_or_default()), ..self }
    }

    /// Starts without waiting for the peers with these indices. The bot plays their slots until they come.
    pub fn late(self, peers: &[usize]) -> Self {
        Self { late: peers.iter().copied().collect(), ..self }
    }

    /// Tells this session from earlier ones at its address, so it should differ each time. With the `std` feature it is
    /// drawn for you.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// A spectator has none.
    pub(super) fn slots_of(&self, peer: usize) -> SlotSet {
        (0..MAX_PLAYERS).filter(|&slot| peer < self.players && usize::from(self.owners[slot]) == peer).collect()
    }

    /// As the peer with this index first sees them.
    pub(super) fn presences(&self, index: usize) -> Presences {
        let (here, late) = (Presence::default(), self.late - SlotSet::only(index));
        (0..self.peers()).map(|peer| if late.contains(peer) { here.after(Exit::Left) } else { here }).collect()
    }

    pub(super) fn peers(&self) -> usize {
        self.players + self.spectators
    }

    /// What making the peer with this `index` would say, for a match with this many slots.
    pub fn check(&self, index: usize, slots: usize, capacity: Capacity) -> Result<(), SettingsError> {
        capacity.check_slots(slots)?;
        SettingsError::check("the number of players", self.players, 1..=slots)?;
        SettingsError::check(
            "the number of spectators",
            self.spectators,
            0..=(capacity.peers() - self.players).min(capacity.spectators),
        )?;
        for owned in (0..self.players).map(|peer| self.slots_of(peer)) {
            SettingsError::check("the number of a peer's slots", owned.len(), 1..=MAX_LOCAL_PLAYERS)?;
            SettingsError::check("a peer's slot", owned.iter().last().unwrap_or(0), 0..=slots - 1)?;
        }
        SettingsError::check("the peer's index", index, 0..=self.peers() - 1)?;
        SettingsError::check("the input delay", self.input_delay, 0..=Self::MAX_INPUT_DELAY)?;
        SettingsError::check("the prediction window", self.prediction_window, 0..=Self::MAX_PREDICTION_WINDOW)?;
        let window = self.input_delay + self.prediction_window;
        SettingsError::check("the input delay and prediction window together", window, 0..=capacity.window)
    }
}
