//! How peers find each other, at the start and again later.
//!
//! Every peer listens under the match's key, and its link is a door to the match. Whoever knocks there shows a card
//! that its ticket has signed, and gets a seat and the roster of all the cards. Each pair of peers then keeps a
//! connection, for which either knocks at the other's door. A lobby is the host's door before the start.

mod applicant;
mod card;
mod door;
mod lobby;
mod mesh;
mod message;
mod reach;
mod roster;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::applicant::Applicant;
pub use self::lobby::Lobby;
pub(super) use self::mesh::Mesh;
use super::gate::Callers;
use super::{Binding, Link, Transport};

/// QUIC probes a silent connection ever more rarely, so after this long a new one is the quicker way back.
const IDLE_TIMEOUT: Duration = Duration::from_secs(5);

/// What a peer comes to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Play a slot.
    Player,
    /// Only watch.
    Spectator,
}

/// A peer's place in a match, with what [`Peer::new`](crate::net::Peer::new) needs.
#[non_exhaustive]
pub struct Seating {
    /// The connections to the other peers, whose addresses are their indices. One that breaks is made again.
    pub transport: Transport,
    /// This peer's index. That of the peer that opened the lobby is 0.
    pub index: usize,
    /// How many peers play.
    pub players: usize,
    /// How many watch.
    pub spectators: usize,
    /// The host's bytes, such as the rules and the starting state.
    pub setup: Vec<u8>,
    /// The peers that the match starts without, for [`PeerSettings::late`](crate::net::PeerSettings::late). It is empty
    /// for a peer that came after the start.
    pub late: Vec<usize>,
    /// The secret with which [`Lobby::claim`] gets this seat back after a restart, at the
    /// [link to](Transport::link_to) any other peer.
    pub ticket: [u8; 16],
}

impl Transport {
    /// Opens a peer's door. Its link names the one certificate that its card can hold.
    fn open_door(&mut self, binding: &Binding, key: [u8; 16]) -> io::Result<(Link, Callers)> {
        if binding.certificate.is_some() {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "a peer shows a certificate of its own"));
        }
        let listener = self.listener.insert(self.bind(binding, IDLE_TIMEOUT)?);
        let mut link = listener.link(key);
        link.certificates.truncate(1);
        Ok((link, listener.gate.open(key)))
    }
}

impl Seating {
    fn new(mut transport: Transport, mesh: &Arc<Mesh>, ticket: [u8; 16], late: &[u8]) -> Self {
        transport.mesh = Arc::downgrade(mesh);
        let (state, index) = (mesh.state(), mesh.index);
        let (players, late) = (state.roster.players(), late.iter().map(|&index| index.into()).collect());
        let (spectators, setup) = (state.roster.len() - players, state.setup.clone());
        Self { transport, index, players, spectators, setup, late, ticket }
    }
}
