//! What each kind of message holds. The order of every field and variant is the format.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use crate::few::Few;
use crate::net::name::Name;
use crate::net::notice::Refusal;
use crate::net::occupant::{Absence, Occupant};
use crate::net::presence::{Presence, Presences};
use crate::net::protocol::{MAX_CHAT_BYTES, MAX_LOCAL_PLAYERS};
use crate::net::receipt::{Number, Receipt};
use crate::net::request::Permissions;
use crate::net::slots::SlotSet;
use crate::net::tag::Tag;
use crate::net::tick::Tick;
use crate::simulation::{BotMemory, DEFAULT_PLAYERS, Sender, Simulation};

/// One for each of a machine's players, and none for a spectator.
pub(in crate::net) type LocalNames = Vec<Name, MAX_LOCAL_PLAYERS, u8>;

/// What two machines must share to simulate alike, apart from the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Build {
    pub(super) revision: u16,
    pub(super) arena: u64,
}

impl Build {
    pub(in crate::net) fn of<S: Simulation>(simulation: &S) -> Self {
        Self { revision: simulation.revision(), arena: simulation.arena_fingerprint() }
    }

    /// Why a machine with this build cannot play with one that has `theirs`.
    pub(in crate::net) fn refusal_of(self, theirs: Self) -> Option<Refusal> {
        if self.revision != theirs.revision {
            return Some(Refusal::PhysicsRevision { theirs: theirs.revision });
        }
        (self.arena != theirs.arena).then_some(Refusal::Arena)
    }
}

/// Numbers and times a datagram, to measure loss and the round trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Stamp {
    pub(in crate::net) sequence: u16,
    pub(in crate::net) time: u16,
    pub(in crate::net) echo: Option<u16>,
}

/// A state, which always ends its message. So it needs no length, and can be written straight into the buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Snapshot<'a> {
    pub(in crate::net) tick: Tick,
    /// How many commands a server has issued up to that tick.
    pub(in crate::net) issued: Number,
    #[serde(skip)]
    pub(in crate::net) bytes: &'a [u8],
}

impl Snapshot<'_> {
    /// One whose bytes are yet to be appended.
    pub(in crate::net) fn at(tick: Tick) -> Self {
        Self { tick, issued: Number::default(), bytes: &[] }
    }

    /// The state, if it is valid and of this tick. A transfer has `loaded` it already.
    pub(in crate::net) fn read<S: Simulation>(self, simulation: &S, loaded: Option<S::State>) -> Option<S::State> {
        let state = loaded.or_else(|| simulation.read_snapshot(self.bytes))?;
        simulation.tick(&state).is_none_or(|own| own == self.tick.0).then_some(state)
    }
}

/// A client asks to be let in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Hello {
    pub(in crate::net) build: Build,
    /// It counts only if the server has no rules to send.
    pub(in crate::net) game: u64,
    pub(in crate::net) key: [u8; 16],
    /// A spectator has none.
    pub(in crate::net) ticket: Option<[u8; 16]>,
    pub(in crate::net) names: LocalNames,
}

/// The server lets a client in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Welcome<'a> {
    pub(in crate::net) nonce: Tag,
    /// Counts the server's connections, so that a welcome to an earlier one is known.
    #[serde(with = "postcard::fixint::le")]
    pub(in crate::net) serial: u16,
    #[serde(with = "postcard::fixint::le")]
    pub(in crate::net) rematches: u16,
    #[serde(with = "postcard::fixint::le")]
    pub(in crate::net) planned_matches: u16,
    pub(in crate::net) slots: SlotSet,
    pub(in crate::net) permissions: Permissions,
    pub(in crate::net) throttle: Throttle,
    pub(in crate::net) decay: u8,
    /// The number of the last command that the server has taken for these slots.
    pub(in crate::net) commands: Number,
    #[serde(with = "postcard::fixint::le")]
    pub(in crate::net) game: u64,
    pub(in crate::net) rules: &'a [u8],
    pub(in crate::net) snapshot: Snapshot<'a>,
}

/// A client's latest inputs, and what it has and lacks. It names no slot: the server knows whose they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Report<'a> {
    pub(in crate::net) stamp: Stamp,
    /// Every tick up to this one has arrived.
    pub(in crate::net) received: Tick,
    /// Bit `n` asks for the tick `received + 1 + n` again.
    pub(in crate::net) missing: u128,
    /// Of the server's commands.
    pub(in crate::net) receipt: Receipt,
    pub(in crate::net) status: ClientStatus,
    /// The newest decisive input that the server may lack, if that is older than the run.
    pub(in crate::net) left_out: Option<Tick>,
    pub(in crate::net) last: Tick,
    pub(in crate::net) inputs: &'a [u8],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) enum ClientStatus {
    #[default]
    Following,
    /// The tick on which its hash differed, and that hash.
    Desynced(Tick, u64),
    /// It has been told that the match is over.
    Over,
}

/// Ticks that the server has run, with the inputs that it used and its hashes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Update<'a> {
    pub(in crate::net) stamp: Stamp,
    pub(in crate::net) status: MatchStatus,
    /// The server's own tick.
    pub(in crate::net) newest: Tick,
    /// How many commands it has issued up to there.
    pub(in crate::net) issued: Number,
    /// Of this client's commands.
    pub(in crate::net) receipt: Receipt,
    pub(in crate::net) feedback: Feedback,
    pub(in crate::net) last: Tick,
    pub(in crate::net) ticks: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) enum MatchStatus {
    Waiting,
    Running,
    Over {
        forfeit: Option<u8>,
        /// A rematch may follow, so clients stay.
        stays_open: bool,
    },
    Paused,
}

impl MatchStatus {
    pub(in crate::net) fn is_over(self) -> bool {
        matches!(self, Self::Over { .. })
    }
}

/// How the server keeps each player's input buffer from running dry or growing long.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Throttle {
    /// The server tells the client to run slightly faster or slower. Each input is used on the tick it was made for.
    #[default]
    Upstream,
    /// The server uses 0, 1 or 2 inputs a tick. No press is lost, but each adjustment causes a correction.
    Downstream,
}

/// How a client's input buffer stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Feedback {
    /// The number of the last input that it has taken. It has had every decisive one before that.
    pub(in crate::net) taken: Tick,
    pub(in crate::net) depth: u8,
    pub(in crate::net) starved: u32,
    /// How many ticks early inputs should arrive.
    pub(in crate::net) margin: u8,
    /// Upstream throttle: how much earlier than that they do arrive, in subticks.
    pub(in crate::net) surplus: i16,
    /// Downstream throttle: the server's tick less the number of the last input that it used.
    pub(in crate::net) lag: Option<i32>,
}

/// A peer says which match it is playing, and with whom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Greeting {
    /// The receiver's nonce, once one has been heard.
    pub(in crate::net) echo: Option<Tag>,
    /// Of the latest link between the two.
    pub(in crate::net) serial: u16,
    /// Present if the sender has given the receiver up.
    pub(in crate::net) apart: Option<Apart>,
    pub(in crate::net) rematches: u16,
    /// The number of the last match that its part finished in touch with the others, or 0.
    pub(in crate::net) results: u32,
    /// The hash of this match's first state.
    pub(in crate::net) start: u64,
    pub(in crate::net) bot: u64,
    /// The longest [`Admission::delay`] that the sender has room for.
    pub(in crate::net) longest_delay: u8,
    pub(in crate::net) index: u8,
    pub(in crate::net) names: LocalNames,
    pub(in crate::net) terms: Terms,
}

/// Where the sender of a greeting stands in a split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Apart {
    /// The sender and the peers that it plays with. It is empty if it has no match to play.
    pub(in crate::net) part: SlotSet,
    /// The part that it asks to be let into, if any.
    pub(in crate::net) asks: SlotSet,
    /// The peers with which its messages get through both ways.
    pub(in crate::net) hears: SlotSet,
    /// The last tick that it compared with the receiver on their latest link, and has not undone since.
    pub(in crate::net) compared: Tick,
}

/// What all peers must have in common.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Terms {
    pub(in crate::net) build: Build,
    pub(in crate::net) game: u64,
    /// The hash of the first match's first state.
    pub(in crate::net) origin: u64,
    /// The bot may have to play on several peers, so theirs must be the same.
    pub(in crate::net) shares_bot: bool,
    pub(in crate::net) players: u8,
    pub(in crate::net) spectators: u8,
    /// By peer.
    pub(in crate::net) slots: Few<SlotSet, DEFAULT_PLAYERS>,
    pub(in crate::net) rematches: bool,
}

/// For each peer that plays, the tick up to which a peer has all its inputs.
pub(in crate::net) type Received = Few<Tick, DEFAULT_PLAYERS>;

/// The host lets peers in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Admission {
    /// They are members once this is confirmed, and get its state.
    pub(in crate::net) tick: Tick,
    pub(in crate::net) peers: SlotSet,
    /// Ticks after that for which the bot keeps their slots.
    pub(in crate::net) delay: u8,
}

/// The host hands the match to a peer that it has let in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Handover<'a> {
    pub(in crate::net) nonce: Tag,
    /// [`Surroundings`], as bytes, since decoded they would make every message larger on the stack.
    pub(in crate::net) surroundings: &'a [u8],
    pub(in crate::net) snapshot: Snapshot<'a>,
}

/// What peers share of a confirmed tick beside its state.
#[derive(Serialize, Deserialize)]
pub(in crate::net) struct Surroundings {
    pub(in crate::net) rematches: u16,
    pub(in crate::net) start: (Tick, u64),
    pub(in crate::net) results: u32,
    pub(in crate::net) uncounted: SlotSet,
    /// Of the newcomer's links.
    pub(in crate::net) serial: u16,
    pub(in crate::net) is_paused: bool,
    pub(in crate::net) forfeit: Option<u8>,
    pub(in crate::net) presences: Presences,
    pub(in crate::net) received: Received,
    /// For each peer that plays, how many commands it has issued up to this tick.
    pub(in crate::net) issued: Few<Number, DEFAULT_PLAYERS>,
    pub(in crate::net) occupants: Few<(Occupant, BotMemory), DEFAULT_PLAYERS>,
}

/// The most with 8 slots.
pub(in crate::net) const SURROUNDINGS_BYTES: usize = 1024;

/// A peer's view of the match, with inputs that the receiver lacks: its own, or those of a disconnected peer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Inputs<'a> {
    pub(in crate::net) stamp: Stamp,
    pub(in crate::net) predicted: Tick,
    /// How far the sender seems to be ahead of the receiver, in subticks.
    pub(in crate::net) advantage: i16,
    /// The last of the receiver's hashes that the sender has compared.
    pub(in crate::net) compared: Tick,
    pub(in crate::net) presences: Presences,
    pub(in crate::net) received: Received,
    /// Of the receiver's commands.
    pub(in crate::net) receipt: Receipt,
    /// The peer whose inputs these are.
    pub(in crate::net) owner: u8,
    /// How many commands it has issued up to its tick in `received`.
    pub(in crate::net) issued: Number,
    pub(in crate::net) last: Tick,
    pub(in crate::net) inputs: &'a [u8],
    /// The owner's, if the receiver lacks its tick.
    pub(in crate::net) admission: Option<Admission>,
}

/// Some of one issuer's commands, each with its number. A client's have no tick yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Commands<'a> {
    /// Between peers, whose they are and in which stay: the sender's, or a disconnected peer's.
    pub(in crate::net) owner: Option<(u8, Presence)>,
    pub(in crate::net) commands: &'a [u8],
}

/// A part of a transfer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Piece<'a> {
    /// The sender's, and its count of transfers.
    pub(in crate::net) nonce: Tag,
    pub(in crate::net) serial: u16,
    pub(in crate::net) number: Number,
    /// The bytes of the whole transfer, as far as they are known.
    pub(in crate::net) total: u64,
    pub(in crate::net) bytes: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct PieceAck {
    pub(in crate::net) serial: u16,
    pub(in crate::net) receipt: Receipt,
    /// The tick up to which the receiver has stepped the snapshot.
    pub(in crate::net) reached: Option<Tick>,
}

/// A machine's hashes of the confirmed ticks that follow `after`, eight bytes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) struct Hashes<'a> {
    pub(in crate::net) after: Tick,
    pub(in crate::net) hashes: &'a [u8],
}

/// What a reliable message holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::net) enum Contents {
    /// The application's own. Only a server's word on the sender counts.
    Message { sender: Sender, bytes: Vec<u8, MAX_CHAT_BYTES, u16> },
    /// The server's, for one page of slots.
    Names { page: u8, names: [Name; SLOTS_PER_PAGE] },
    /// The server's, for one page of slots in that match.
    Absences { rematches: u16, page: u8, absences: [Option<Absence>; SLOTS_PER_PAGE] },
}

/// The names of more slots would make every message larger.
pub(in crate::net) const SLOTS_PER_PAGE: usize = 8;
