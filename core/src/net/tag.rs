//! A match's identity on the wire. Every message carries a tag, and one with another tag than is expected is dropped.
//!
//! Each session draws a *nonce*, which the other side must echo in the handshake, so nothing that was sent to an
//! earlier session at the same address can pass. Two nonces give their *link* a tag, and each match on it another.

use serde::{Deserialize, Serialize};

use crate::hash::hash;

/// It tells accidents apart, and is no secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tag(#[serde(with = "postcard::fixint::le")] pub(super) u16);

impl Tag {
    /// For a refusal by a machine that could not read the other's nonce.
    pub(super) const ANYONE: Self = Self(0);

    /// The core has no source of chance, so this goes by whatever differs between sessions.
    pub(super) fn nonce(seed: &impl Serialize) -> Self {
        Self((hash(seed) as u16).max(1))
    }

    /// The same at both ends. `serial` tells apart a server's connections to one client.
    pub(super) fn link(self, other: Self, serial: u16) -> Self {
        Self(hash(&(self.0.min(other.0), self.0.max(other.0), serial)) as u16)
    }

    /// For the messages of a link's match with this number.
    pub(super) fn of_match(self, number: u8) -> Self {
        Self(self.0.wrapping_add(1 + u16::from(number)))
    }
}
