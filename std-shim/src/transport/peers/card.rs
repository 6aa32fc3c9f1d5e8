//! How a peer proves that a seat is its own. A ticket is the seed of an Ed25519 key, and never leaves its machine.

use std::time::SystemTime;

use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};
use serde::{Deserialize, Serialize};

use crate::transport::Link;

/// The public key of a ticket.
pub(super) type Owner = [u8; 32];
/// In halves, as serde's arrays end at 32.
pub(super) type Signature = [[u8; 32]; 2];

/// Where one run of a peer listens. Others can pass it on, but not change it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Card {
    pub(super) owner: Owner,
    /// Of two cards with one owner, that with the higher generation counts.
    pub(super) generation: u64,
    pub(super) port: u16,
    /// Its hash or, behind a relay, the public key of the peer's endpoint.
    pub(super) certificate: [u8; 32],
    signature: Signature,
}

impl Card {
    pub(super) fn is_signed(&self) -> bool {
        self.has_signed(&self.contents(), &self.signature)
    }

    /// Whether its owner made `proof` for this door. A peer cannot take a knock that it got to another.
    pub(super) fn is_shown_at(&self, door: &[u8; 32], proof: &Signature) -> bool {
        self.has_signed(&self.knock_at(door), proof)
    }

    fn has_signed(&self, bytes: &[u8], signature: &Signature) -> bool {
        UnparsedPublicKey::new(&ED25519, self.owner).verify(bytes, signature.as_flattened()).is_ok()
    }

    fn contents(&self) -> Vec<u8> {
        [&b"card"[..], &self.generation.to_le_bytes(), &self.port.to_le_bytes(), &self.certificate].concat()
    }

    fn knock_at(&self, door: &[u8; 32]) -> Vec<u8> {
        [&b"knock"[..], door, &self.contents()].concat()
    }
}

/// A ticket's private key in one match.
pub(super) struct Signer {
    pair: Ed25519KeyPair,
}

impl Signer {
    pub(super) fn new(ticket: [u8; 16], key: [u8; 16]) -> Self {
        let pair = Ed25519KeyPair::from_seed_unchecked([ticket, key].as_flattened()).expect("a seed has 32 bytes");
        Self { pair }
    }

    pub(super) fn owner(&self) -> Owner {
        self.pair.public_key().as_ref().try_into().expect("a public key has 32 bytes")
    }

    /// A card for the listener with this link. The time makes it newer than those of which `latest` knows nothing.
    pub(super) fn card(&self, listener: &Link, latest: Option<&Card>) -> Card {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let generation = latest.map_or(now, |card| now.max(card.generation.saturating_add(1)));
        let (owner, port, certificate) = (self.owner(), listener.port, listener.certificates[0]);
        let unsigned = Card { owner, generation, port, certificate, signature: Signature::default() };
        Card { signature: self.sign(&unsigned.contents()), ..unsigned }
    }

    pub(super) fn show(&self, card: &Card, door: &[u8; 32]) -> Signature {
        self.sign(&card.knock_at(door))
    }

    fn sign(&self, bytes: &[u8]) -> Signature {
        let mut signature = Signature::default();
        signature.as_flattened_mut().copy_from_slice(self.pair.sign(bytes).as_ref());
        signature
    }
}
