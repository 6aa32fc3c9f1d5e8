//! Matches over the simulated network, with every machine's notices checked as they come.

mod fixture;
mod log;
mod rig;
pub mod soak;
mod upheaval;

use std::time::Duration;

use lockball::net::{Conditions, PeerSettings, Throttle};

pub use self::fixture::{Fixture, Kind, Playable};
pub use self::log::{Log, Ticks};
pub use self::rig::{AnySession, Machine, Rig};

/// The key of every simulated server.
pub const KEY: [u8; 16] = *b"the key to tests";

/// A network model with its usual settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Peers that wait.
    Lockstep,
    /// Peers that guess.
    Rollback,
    /// A server, which is machine 0, and its clients.
    Served(Throttle),
}

impl Mode {
    /// The modes between peers.
    pub const PEERS: [Self; 2] = [Self::Lockstep, Self::Rollback];
    /// The modes with a server.
    pub const SERVED: [Self; 2] = [Self::Served(Throttle::Upstream), Self::Served(Throttle::Downstream)];
    /// Every mode.
    pub const ALL: [Self; 4] = [Self::PEERS[0], Self::PEERS[1], Self::SERVED[0], Self::SERVED[1]];

    /// The settings of a mode between peers.
    pub fn peers(self, players: usize) -> PeerSettings {
        if self == Self::Lockstep { PeerSettings::lockstep(players) } else { PeerSettings::rollback(players) }
    }
}

/// A link with this round trip and jitter in milliseconds, and this loss in percent.
pub fn link(latency: u64, jitter: u64, loss: u32) -> Conditions {
    let [latency, jitter] = [latency, jitter].map(Duration::from_millis);
    Conditions::perfect().latency(latency).jitter(jitter).loss_permille(10 * loss)
}
