//! Lockstep, rollback and client-server netcode, as state machines that do no I/O and need no allocator.
//!
//! A [`Peer`], a [`Client`] and a [`Server`] are each a [`Session`]: it is handed bytes and the time, and asked for
//! notices and bytes. [`SimulatedNetwork`] joins sessions in memory over a seeded, imperfect link.
//!
//! They play any [`Simulation`](crate::Simulation): make them with `with_simulation`, and name the game in their types,
//! as in `Peer<'a, Hockey>` or `dyn Session<Hockey>`. Car soccer is one such game: it is their default, and
//! `new` makes them for it. Where memory is short, make them [`InPlace`].
//!
//! ```
//! use core::time::Duration;
//! use lockball_core::net::{Conditions, Notice, Peer, PeerSettings, Session, SimulatedNetwork};
//! use lockball_core::{Bot, Game, Roster};
//!
//! let game = Game::standard();
//! let start = game.kickoff(Roster::teams_of(1), 7);
//! let peer = |index| Peer::new(game.clone(), start.clone(), index, PeerSettings::rollback(2), &mut []);
//! let mut peers = [peer(0)?, peer(1)?];
//! let mut bots = [Bot::new(0, 7), Bot::new(1, 7)];
//!
//! let link = Conditions::perfect().latency(Duration::from_millis(80)).loss_permille(50);
//! let mut storage = vec![0; 2 * SimulatedNetwork::STORAGE_PER_MACHINE];
//! let mut network = SimulatedNetwork::new(2, link, 7, &mut storage)?;
//! while peers[0].stats().agreed_ticks < 600 {
//!     let machine = network.next_machine();
//!     network.run_frame(&mut peers[machine], |peer, notice| match notice {
//!         Notice::NeedInput => peer.set_input(bots[machine].play(&game, peer.timeline().world())),
//!         Notice::Desync { tick, .. } => panic!("the machines parted at tick {tick}"),
//!         _ => {}
//!     });
//! }
//! # Ok::<(), lockball_core::net::SettingsError>(())
//! ```

mod base;
mod bots;
mod capacity;
mod client;
mod clock;
mod command_feed;
mod command_log;
mod cues;
mod evidence;
mod history;
mod impacts;
mod input_queue;
mod list;
mod loading;
mod name;
mod notice;
mod notices;
mod occupant;
mod path;
mod peer;
mod presence;
mod protocol;
mod read_back;
mod receipt;
mod reliable;
mod repeater;
mod request;
mod ring;
mod room;
mod server;
mod session;
mod setters;
mod settings_error;
mod simulated;
mod slots;
mod snapshots;
mod stats;
mod storage;
mod tag;
mod tick;
mod timeline;
#[cfg_attr(not(feature = "alloc"), path = "transfer/none.rs")]
mod transfer;
mod types;
mod wire;

pub use capacity::Capacity;
pub use client::{Client, ClientSettings};
pub use evidence::Evidence;
pub use loading::Loading;
pub use name::{Name, NameError};
pub use notice::{CueStatus, Ending, Notice, Refusal};
pub use occupant::Absence;
pub use peer::{Peer, PeerSettings};
pub(crate) use protocol::may_need_pieces;
pub use protocol::{
    Channel, MAX_CHAT_BYTES, MAX_DATAGRAM, MAX_LOCAL_PLAYERS, MAX_MESSAGE, MAX_SPECTATORS, SERVER, Transmit,
    WIRE_VERSION,
};
pub use request::{Permissions, RequestError};
pub use server::{Server, ServerSettings};
pub use session::Session;
pub use settings_error::SettingsError;
pub use simulated::{Conditions, Overflow, SimulatedNetwork};
pub use stats::{Dropped, Stats};
pub use storage::InPlace;
pub use timeline::Timeline;
pub use types::{EventOf, InputOf, SessionTypes, StateOf};
pub use wire::{Message, Throttle, WireError};

/// A history of this many states always still holds the one whose hash proves to differ.
pub const FULL_HISTORY: usize = capacity::RING as usize;
