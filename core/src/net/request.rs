//! What a machine may ask of its session, and why it may be told no.

use serde::{Deserialize, Serialize};

use super::protocol::MAX_CHAT_BYTES;
use super::slots::SlotSet;
use crate::simulation::{Command, Simulation};

/// Why a session did not do as it was asked. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// This machine has no right to it.
    #[error("this machine is not allowed to do that")]
    NotAllowed,
    /// The session is not at a point where that can be done.
    #[error("the session is not at a point where that can be done")]
    NotNow,
    /// Too many earlier ones are still waiting. Try again in a later frame.
    #[error("too many earlier requests are still waiting")]
    Busy,
    /// A message is longer than [`MAX_CHAT_BYTES`], or a command than the game's
    /// [`MAX_COMMAND_BYTES`](crate::Simulation::MAX_COMMAND_BYTES).
    #[error("a message is at most {MAX_CHAT_BYTES} bytes, and a command at most the game's MAX_COMMAND_BYTES")]
    TooLong,
    /// It names a machine or a slot that is not there or is taken, or a state that is not valid or has other slots.
    #[error("the machine, slot or state does not fit this match")]
    Invalid,
}

impl RequestError {
    pub(super) fn unless(self, condition: bool) -> Result<(), Self> {
        if condition { Ok(()) } else { Err(self) }
    }
}

pub(super) fn is_within_limit<S: Simulation>(command: &Command) -> bool {
    !matches!(command, Command::Custom(bytes) if bytes.len() > S::MAX_COMMAND_BYTES)
}

/// Which commands a server takes from its players. By default it takes none, as they may be strangers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[must_use]
pub struct Permissions(u8);

impl Permissions {
    /// No command.
    pub const NONE: Self = Self(0);
    /// [`Command::Pause`] and [`Command::Resume`].
    pub const PAUSE: Self = Self(1);
    /// [`Command::Forfeit`], for a slot of the player's own.
    pub const FORFEIT: Self = Self(2);
    /// [`Command::Custom`].
    pub const CUSTOM: Self = Self(4);
    /// Every command, as between peers.
    pub const ALL: Self = Self::PAUSE.and(Self::FORFEIT).and(Self::CUSTOM);

    /// Both these and `other`.
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the machine that plays `slots` may give `command`.
    pub(super) fn allow(self, slots: SlotSet, command: &Command) -> bool {
        let (needed, is_own) = match *command {
            Command::Pause | Command::Resume => (Self::PAUSE, true),
            Command::Forfeit { slot } => (Self::FORFEIT, slots.contains(slot.into())),
            Command::Custom(_) => (Self::CUSTOM, true),
        };
        self.and(needed) == self && is_own && !slots.is_empty()
    }
}
