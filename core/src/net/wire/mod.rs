//! The messages, and their bytes. `docs/wire.md` specifies them; the order of every field and variant is the format.

mod run;

use core::fmt;

use heapless::Vec;
use serde::{Deserialize, Serialize};

pub(super) use self::run::{Packed, RUN_BYTES, input_fits, pack_inputs, pack_ticks, unpack_inputs, unpack_ticks};
use super::notice::Refusal;
use super::session::Channel;
use super::slots::SlotSet;
use super::tick::Tick;
use crate::simulation::{MAX_PLAYERS, MAX_RULES_BYTES, Simulation};

/// The version of the protocol. Machines with different versions refuse each other.
pub const WIRE_VERSION: u8 = 2;
/// The most bytes in a message for [`Channel::Datagram`]. This fits one QUIC packet on any path.
pub const MAX_DATAGRAM: usize = 1100;
/// The most bytes in any message of car soccer, or of a game whose rules and snapshot together are at most 4,864 bytes.
pub const MAX_MESSAGE: usize = 4864 + WELCOME_HEADER;
/// Room for what a welcome holds beside the rules and the snapshot.
const WELCOME_HEADER: usize = 32;

pub(crate) const fn longest_message<S: Simulation>() -> usize {
    let welcome = WELCOME_HEADER + MAX_RULES_BYTES + S::MAX_SNAPSHOT_BYTES;
    if welcome > MAX_MESSAGE { welcome } else { MAX_MESSAGE }
}

/// What tells one game from another in a handshake.
pub(super) fn game_fingerprint<S: Simulation>(simulation: &S) -> u64 {
    simulation.fingerprint() ^ u64::from(S::TICK_RATE)
}

/// How many of its latest inputs a client repeats in each report, at the least.
pub(super) const INPUTS_PER_REPORT: usize = 10;

/// Precedes the version in handshakes, so that every version can tell another version from noise.
const MAGIC: &[u8] = b"lockball";

/// A decoded message, for logging traffic with `Debug`. Sessions take and give plain bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message<'a>(Payload<'a>);

impl<'a> Message<'a> {
    /// Decodes one whole message of up to [`MAX_MESSAGE`] bytes. Its inputs and its snapshot are checked only by a session.
    pub fn decode(bytes: &'a [u8]) -> Result<Self, WireError> {
        Payload::decode(bytes, MAX_MESSAGE).map(Self)
    }

    /// Encodes it again.
    pub fn encode<'b>(&self, buffer: &'b mut [u8; MAX_MESSAGE]) -> &'b [u8] {
        // It is no longer than the bytes that it was decoded from.
        let length = self.0.encode(buffer).unwrap_or(0);
        &buffer[..length]
    }

    /// The reason, if this message turns its receiver away.
    pub fn refusal(&self) -> Option<Refusal> {
        if let Payload::Refused(refusal) = self.0 { Some(refusal) } else { None }
    }
}

/// The message with which a transport can turn a machine away before any session hears of it.
impl From<Refusal> for Message<'_> {
    fn from(refusal: Refusal) -> Self {
        Self(Payload::Refused(refusal))
    }
}

/// Why bytes are not a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WireError {
    /// They are a handshake of this other version of the protocol.
    Version(u8),
    /// They are longer than their channel allows.
    TooLong,
    /// They end early, go on after the end, or hold a value that does not exist.
    Malformed,
}

impl fmt::Display for WireError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(theirs) => Refusal::WireVersion { theirs: *theirs }.fmt(f),
            Self::TooLong => f.write_str("the message is too long"),
            Self::Malformed => f.write_str("the message is malformed"),
        }
    }
}

impl core::error::Error for WireError {}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Payload<'a> {
    Refused(Refusal),
    Goodbye,
    #[serde(borrow)]
    State(Snapshot<'a>),
    Hello(Hello),
    Welcome(Welcome<'a>),
    Report(Report<'a>),
    Update(Update<'a>),
    Greeting(Greeting),
    Inputs(Inputs<'a>),
    Hashes(Hashes<'a>),
}

/// What two machines must share to simulate alike, apart from the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Build {
    revision: u16,
    arena: u64,
}

impl Build {
    pub(super) fn of<S: Simulation>(simulation: &S) -> Self {
        Self { revision: S::REVISION, arena: simulation.arena_fingerprint() }
    }

    /// Why a machine with this build cannot play with one that has `theirs`.
    pub(super) fn refusal_of(self, theirs: Self) -> Option<Refusal> {
        if self.revision != theirs.revision {
            return Some(Refusal::PhysicsRevision { theirs: theirs.revision });
        }
        (self.arena != theirs.arena).then_some(Refusal::Arena)
    }
}

/// Numbers and times a datagram, to measure loss and the round trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp {
    pub(super) sequence: u16,
    pub(super) time: u16,
    pub(super) echo: Option<u16>,
}

/// A state, which always ends its message. So it needs no length, and can be written straight into the buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Snapshot<'a> {
    pub(super) tick: Tick,
    #[serde(skip)]
    pub(super) bytes: &'a [u8],
}

impl Snapshot<'_> {
    /// One whose bytes are yet to be appended.
    pub(super) fn at(tick: Tick) -> Self {
        Self { tick, bytes: &[] }
    }

    /// The state, if it is valid and of this tick.
    pub(super) fn read<S: Simulation>(self, simulation: &S) -> Option<S::State> {
        let state = simulation.read_snapshot(self.bytes)?;
        simulation.tick(&state).is_none_or(|own| own == self.tick.0).then_some(state)
    }
}

/// A client asks to be let in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Hello {
    pub(super) build: Build,
    /// It counts only if the server has no rules to send.
    pub(super) game: u64,
    pub(super) key: [u8; 16],
    /// A spectator has none.
    pub(super) ticket: Option<[u8; 16]>,
}

/// The server lets a client in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Welcome<'a> {
    pub(super) slot: Option<u8>,
    pub(super) throttle: Throttle,
    pub(super) decay: u8,
    pub(super) game: u64,
    pub(super) rules: &'a [u8],
    pub(super) snapshot: Snapshot<'a>,
}

/// A client's latest inputs, and what it has and lacks. It names no slot: the server knows whose they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Report<'a> {
    pub(super) stamp: Stamp,
    /// Every tick up to this one has arrived.
    pub(super) received: Tick,
    /// Bit `n` asks for the tick `received + 1 + n` again.
    pub(super) missing: u128,
    /// The tick on which the client's hash differed, and that hash.
    pub(super) desync: Option<(Tick, u64)>,
    pub(super) last: Tick,
    pub(super) inputs: &'a [u8],
}

/// Ticks that the server has run, with the inputs that it used and its hashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Update<'a> {
    pub(super) stamp: Stamp,
    pub(super) status: MatchStatus,
    /// The server's own tick.
    pub(super) newest: Tick,
    pub(super) feedback: Feedback,
    pub(super) last: Tick,
    pub(super) ticks: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum MatchStatus {
    Waiting,
    Running,
    Over,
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
pub(super) struct Feedback {
    /// The number of the newest input that has arrived.
    pub(super) newest_input: Tick,
    pub(super) depth: u8,
    pub(super) starved: u32,
    /// How many ticks early inputs should arrive.
    pub(super) margin: u8,
    /// Upstream throttle: how much earlier than that they do arrive, in subticks.
    pub(super) surplus: i16,
    /// Downstream throttle: the server's tick less the number of the last input that it used.
    pub(super) lag: Option<i32>,
}

/// A peer says which match it is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Greeting {
    pub(super) build: Build,
    pub(super) game: u64,
    pub(super) start: u64,
    /// The bot's fingerprint, if it may have to play on several peers.
    pub(super) bot: Option<u64>,
    pub(super) players: u8,
    pub(super) spectators: u8,
    pub(super) index: u8,
}

/// A peer's view of the match, with inputs that the receiver lacks: its own, or those of a disconnected peer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Inputs<'a> {
    pub(super) stamp: Stamp,
    pub(super) predicted: Tick,
    /// How far the sender seems to be ahead of the receiver, in subticks.
    pub(super) advantage: i16,
    /// The last of the receiver's hashes that the sender has compared.
    pub(super) compared: Tick,
    pub(super) disconnected: SlotSet,
    /// For each player, the tick up to which the sender has all its inputs.
    pub(super) received: Vec<Tick, MAX_PLAYERS>,
    pub(super) slot: u8,
    pub(super) last: Tick,
    pub(super) inputs: &'a [u8],
}

/// A peer's hashes of the confirmed ticks that follow `after`, eight bytes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Hashes<'a> {
    pub(super) after: Tick,
    pub(super) hashes: &'a [u8],
}

impl<'a> Payload<'a> {
    pub(super) fn channel(&self) -> Channel {
        match self {
            Self::Refused(_) | Self::Goodbye | Self::State(_) | Self::Welcome(_) => Channel::Stream,
            _ => Channel::Datagram,
        }
    }

    fn is_handshake(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::Hello(_) | Self::Greeting(_))
    }

    pub(super) fn snapshot(&self) -> Option<Snapshot<'a>> {
        match self {
            Self::State(snapshot) | Self::Welcome(Welcome { snapshot, .. }) => Some(*snapshot),
            _ => None,
        }
    }

    pub(super) fn decode(bytes: &'a [u8], max_message: usize) -> Result<Self, WireError> {
        let handshake = bytes.strip_prefix(MAGIC);
        let fields = match handshake.unwrap_or(bytes) {
            [WIRE_VERSION, fields @ ..] => fields,
            [other, ..] if handshake.is_some() => return Err(WireError::Version(*other)),
            _ => return Err(WireError::Malformed),
        };
        let (mut payload, mut rest) = postcard::take_from_bytes::<Self>(fields).map_err(|_| WireError::Malformed)?;
        if let Self::State(snapshot) | Self::Welcome(Welcome { snapshot, .. }) = &mut payload {
            snapshot.bytes = core::mem::take(&mut rest);
        }
        if !rest.is_empty() || payload.is_handshake() != handshake.is_some() {
            return Err(WireError::Malformed);
        }
        if bytes.len() <= payload.channel().limit(max_message) { Ok(payload) } else { Err(WireError::TooLong) }
    }

    /// Writes it at the start of `buffer`, if it fits, and says how long it is.
    pub(super) fn encode(&self, buffer: &mut [u8]) -> Option<usize> {
        let magic = if self.is_handshake() { MAGIC } else { &[] };
        buffer.get_mut(..magic.len())?.copy_from_slice(magic);
        let fields_end =
            magic.len() + postcard::to_slice(&(WIRE_VERSION, self), &mut buffer[magic.len()..]).ok()?.len();
        let snapshot = self.snapshot().map_or(&[][..], |snapshot| snapshot.bytes);
        buffer[fields_end..].get_mut(..snapshot.len())?.copy_from_slice(snapshot);
        Some(fields_end + snapshot.len())
    }
}

#[cfg(test)]
mod tests;
