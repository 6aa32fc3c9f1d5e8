//! What a session knows of each slot's player.

use serde::{Deserialize, Serialize};

use super::name::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Occupant {
    pub(super) name: Name,
    /// The latest in this match.
    pub(super) absence: Option<Absence>,
}

/// A part of a match that the bot played, because the slot's player had left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Absence {
    /// The tick with which the player's inputs end.
    pub last_tick: u32,
    /// The tick after which they count again, if the player has come back.
    pub back_at: Option<u32>,
}
