//! Who plays a slot that has no player.

use core::panic::RefUnwindSafe;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A bot to put in the place of a simulation's own, with `set_bot` on a server or a peer.
///
/// A server's bot runs there alone, so it may do anything, and keep more than its `memory` behind a lock. Between peers
/// it runs on each of them and is rolled back, so it must be deterministic and remember nothing outside `memory`.
pub trait BotPolicy<State, Input>: Sync + RefUnwindSafe {
    /// As [`Simulation::bot_fingerprint`](super::Simulation::bot_fingerprint).
    fn fingerprint(&self) -> u64;

    /// As [`Simulation::bot_input`](super::Simulation::bot_input).
    fn input(&self, state: &State, slot: usize, memory: &mut BotMemory) -> Input;
}

/// What the bot of one slot remembers between ticks. It is no part of the state, the hash or a snapshot.
#[derive(Clone, Debug)]
pub struct BotMemory {
    bytes: [u8; Self::CAPACITY],
    length: u8,
}

impl BotMemory {
    /// The most postcard bytes that it holds.
    pub const CAPACITY: usize = 63;

    /// What was last stored, if it is a `T`.
    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        postcard::from_bytes(&self.bytes[..self.length.into()]).ok()
    }

    /// Replaces what it holds, and says whether `value` fits. If not, it is left empty.
    pub fn store(&mut self, value: &impl Serialize) -> bool {
        let length = postcard::to_slice(value, &mut self.bytes).map(|bytes| bytes.len() as u8);
        self.length = *length.as_ref().unwrap_or(&0);
        length.is_ok()
    }
}

impl Serialize for BotMemory {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bytes[..self.length.into()].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for BotMemory {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let held = heapless::Vec::<u8, { Self::CAPACITY }>::deserialize(deserializer)?;
        let bytes = core::array::from_fn(|index| held.get(index).copied().unwrap_or(0));
        Ok(Self { bytes, length: held.len() as u8 })
    }
}

/// Nothing remembered.
impl Default for BotMemory {
    fn default() -> Self {
        Self { bytes: [0; _], length: 0 }
    }
}
