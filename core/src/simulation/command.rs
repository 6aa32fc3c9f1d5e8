//! What happens to a match on one agreed tick, beside the players' inputs.

use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::few::{CAN_GROW, Few};

/// The default of [`Simulation::MAX_COMMAND_BYTES`](super::Simulation::MAX_COMMAND_BYTES).
pub const DEFAULT_COMMAND_BYTES: usize = 64;
/// The most bytes in a command of any game: 4,096 with the `alloc` feature, and otherwise 64.
pub const MAX_COMMAND_BYTES: usize = if CAN_GROW { 4096 } else { DEFAULT_COMMAND_BYTES };

/// Something that every machine does just before the same tick. The order of the variants is part of the wire and
/// replay formats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// After this tick, the match runs only as far as it must to reach further commands.
    Pause,
    /// Ends a pause.
    Resume,
    /// This tick is the match's last.
    Forfeit {
        /// Who gives up. A player can name only a slot of their own.
        slot: u8,
    },
    /// The game's own, for [`Simulation::apply_command`](super::Simulation::apply_command).
    Custom(CommandBytes),
}

/// Up to [`MAX_COMMAND_BYTES`], as a slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandBytes(Few<u8, DEFAULT_COMMAND_BYTES>);

impl CommandBytes {
    fn new(bytes: &[u8]) -> Option<Self> {
        (bytes.len() <= MAX_COMMAND_BYTES).then(|| Self(bytes.iter().copied().collect()))
    }
}

/// As bytes, which postcard copies in one piece.
impl Serialize for CommandBytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self)
    }
}

impl<'de> Deserialize<'de> for CommandBytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(BytesVisitor)
    }
}

struct BytesVisitor;

impl<'de> Visitor<'de> for BytesVisitor {
    type Value = CommandBytes;

    fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("a command's bytes")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<CommandBytes, E> {
        CommandBytes::new(bytes).ok_or_else(|| E::invalid_length(bytes.len(), &self))
    }

    /// JSON has no bytes.
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<CommandBytes, A::Error> {
        self.visit_bytes(&Few::<u8, DEFAULT_COMMAND_BYTES>::deserialize(SeqAccessDeserializer::new(items))?)
    }
}

impl core::ops::Deref for CommandBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Command {
    /// A command of the game's own, if postcard makes no more than [`MAX_COMMAND_BYTES`] of `value`.
    pub fn custom(value: &impl Serialize) -> Option<Self> {
        Self::from_bytes(postcard::to_slice(value, &mut [0; MAX_COMMAND_BYTES]).ok()?)
    }

    /// A command of the game's own, if these are no more than [`MAX_COMMAND_BYTES`].
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        CommandBytes::new(bytes).map(Self::Custom)
    }

    /// The value that [`custom`](Self::custom) was given, if this holds exactly one `T`.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let Self::Custom(bytes) = self else { return None };
        #[cfg(any(test, lockball_fuzz))]
        super::command_types::note::<T>();
        let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
        rest.is_empty().then_some(value)
    }
}

/// Who gave a command, or wrote a message. The session vouches for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sender {
    /// The machine whose first slot this is.
    Player(u8),
    /// A machine that only watches.
    Spectator,
    /// The server.
    Server,
}

/// A command that has been given its tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TimedCommand {
    /// It is applied just before the step that leads to this tick.
    pub tick: u32,
    /// Who gave it.
    pub sender: Sender,
    /// What it is.
    pub command: Command,
}

impl TimedCommand {
    /// One for a recording that is made without a session.
    pub fn new(tick: u32, sender: Sender, command: Command) -> Self {
        Self { tick, sender, command }
    }
}
