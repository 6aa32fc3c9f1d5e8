//! The messages, and their bytes. `docs/wire.md` specifies them; the order of every field and variant is the format.

mod fields;
mod run;

use postcard::Deserializer;
use postcard::de_flavors::Slice;
use serde::{Deserialize, Serialize};

pub use self::fields::Throttle;
pub(super) use self::fields::{
    Admission, Apart, Build, ClientStatus, Commands, Contents, Feedback, Greeting, Handover, Hashes, Hello, Inputs,
    MatchStatus, Piece, PieceAck, Received, Report, SLOTS_PER_PAGE, SURROUNDINGS_BYTES, Snapshot, Stamp, Surroundings,
    Terms, Update, Welcome,
};
pub(super) use self::run::{
    LocalInputs, Packed, RUN_BYTES, Run, pack_commands, pack_inputs, pack_ticks, room_among, unpack_commands,
    unpack_inputs, unpack_ticks,
};
use super::notice::Refusal;
use super::protocol::{Channel, MAX_DATAGRAM, MAX_MESSAGE, WIRE_VERSION};
use super::tag::Tag;
use crate::simulation::Simulation;

/// What tells one game from another in a handshake.
pub(super) fn game_fingerprint<S: Simulation>(simulation: &S) -> u64 {
    simulation.fingerprint() ^ u64::from(simulation.tick_rate())
}

/// How many of its latest inputs a client repeats in each report, at the least.
pub(super) const INPUTS_PER_REPORT: usize = 10;

/// Precedes the version in handshakes, so that every version can tell another version from noise.
const MAGIC: &[u8] = b"lockball";

/// A decoded message, for logging traffic with `Debug`. Sessions take and give plain bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message<'a>(Tag, Payload<'a>);

impl<'a> Message<'a> {
    /// Decodes one whole message of up to [`MAX_MESSAGE`] bytes. Its inputs and its snapshot are checked only by a session.
    pub fn decode(bytes: &'a [u8]) -> Result<Self, WireError> {
        Payload::decode::<true>(bytes, MAX_MESSAGE).map(|(tag, payload)| Self(tag, payload))
    }

    /// Encodes it again.
    pub fn encode<'b>(&self, buffer: &'b mut [u8; MAX_MESSAGE]) -> &'b [u8] {
        // It is no longer than the bytes that it was decoded from.
        let length = self.1.encode(self.0, buffer).unwrap_or(0);
        &buffer[..length]
    }

    /// The reason, if this message turns its receiver away.
    pub fn refusal(&self) -> Option<Refusal> {
        if let Payload::Refused(refusal) = self.1 { Some(refusal) } else { None }
    }
}

/// The message with which a transport can turn a machine away before any session hears of it.
impl From<Refusal> for Message<'_> {
    fn from(refusal: Refusal) -> Self {
        Self(Tag::ANYONE, Payload::Refused(refusal))
    }
}

/// Why bytes are not a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WireError {
    /// They are a handshake of this other version of the protocol.
    #[error("{}", Refusal::WireVersion { theirs: *.0 })]
    Version(u8),
    /// They are longer than their channel allows.
    #[error("the message is too long")]
    TooLong,
    /// They end early, go on after the end, or hold a value that does not exist.
    #[error("the message is malformed")]
    Malformed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Payload<'a> {
    Refused(Refusal),
    Goodbye,
    State(Snapshot<'a>),
    Hello(Hello),
    Welcome(Welcome<'a>),
    Report(Report<'a>),
    Update(Update<'a>),
    Greeting(Greeting),
    Inputs(Inputs<'a>),
    Hashes(Hashes<'a>),
    Reliable { number: u8, contents: Contents },
    Ack { expecting: u8 },
    Handover(Handover<'a>),
    Commands(Commands<'a>),
    Trace(Hashes<'a>),
    Piece(Piece<'a>),
    PieceAck(PieceAck),
}

impl<'a> Payload<'a> {
    /// `length` is the whole message's.
    pub(super) fn channel(&self, length: usize) -> Channel {
        match self {
            Self::Refused(_) | Self::Goodbye | Self::State(_) | Self::Welcome(_) | Self::Handover(_) => Channel::Stream,
            Self::Trace(_) | Self::Piece(_) => Channel::Stream,
            Self::Update(_) | Self::Commands(_) if length > MAX_DATAGRAM => Channel::Stream,
            _ => Channel::Datagram,
        }
    }

    /// The tag that it must have on this link. `None` for those that carry a nonce.
    pub(super) fn tag_on(&self, link: Tag, rematches: u16) -> Option<Tag> {
        match self {
            Self::Refused(_) | Self::Hello(_) | Self::Welcome(_) | Self::Greeting(_) | Self::Handover(_) => None,
            Self::Piece(_) | Self::PieceAck(_) => None,
            Self::Goodbye | Self::Reliable { .. } | Self::Ack { .. } => Some(link),
            _ => Some(link.of_match(rematches)),
        }
    }

    fn is_handshake(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::Hello(_) | Self::Greeting(_))
    }

    pub(super) fn snapshot(&self) -> Option<Snapshot<'a>> {
        match self {
            Self::State(snapshot)
            | Self::Welcome(Welcome { snapshot, .. })
            | Self::Handover(Handover { snapshot, .. }) => Some(*snapshot),
            _ => None,
        }
    }

    /// Without `SERVED`, what passes only between a server and its clients is malformed, and takes no code.
    pub(super) fn decode<const SERVED: bool>(bytes: &'a [u8], max_message: usize) -> Result<(Tag, Self), WireError> {
        let handshake = bytes.strip_prefix(MAGIC);
        let fields = match handshake.unwrap_or(bytes) {
            [WIRE_VERSION, fields @ ..] => fields,
            [other, ..] if handshake.is_some() => return Err(WireError::Version(*other)),
            _ => return Err(WireError::Malformed),
        };
        let mut reader = Deserializer::from_bytes(fields);
        let Ok(tag) = Tag::deserialize(&mut reader) else { return Err(WireError::Malformed) };
        let Ok(mut payload) = Self::read::<SERVED>(&mut reader) else { return Err(WireError::Malformed) };
        let mut rest = reader.finalize().unwrap_or_default();
        if let Self::State(snapshot)
        | Self::Welcome(Welcome { snapshot, .. })
        | Self::Handover(Handover { snapshot, .. }) = &mut payload
        {
            snapshot.bytes = core::mem::take(&mut rest);
        }
        if !rest.is_empty() || payload.is_handshake() != handshake.is_some() {
            return Err(WireError::Malformed);
        }
        let limit = if payload.channel(bytes.len()) == Channel::Stream { max_message } else { MAX_DATAGRAM };
        if bytes.len() <= limit { Ok((tag, payload)) } else { Err(WireError::TooLong) }
    }

    fn read<const SERVED: bool>(reader: &mut Deserializer<'a, Slice<'a>>) -> postcard::Result<Self> {
        match u8::deserialize(&mut *reader)? {
            0 => Refusal::deserialize(reader).map(Self::Refused),
            1 => Ok(Self::Goodbye),
            2 => Snapshot::deserialize(reader).map(Self::State),
            3 if SERVED => Hello::deserialize(reader).map(Self::Hello),
            4 if SERVED => Welcome::deserialize(reader).map(Self::Welcome),
            5 if SERVED => Report::deserialize(reader).map(Self::Report),
            6 if SERVED => Update::deserialize(reader).map(Self::Update),
            7 => Greeting::deserialize(reader).map(Self::Greeting),
            8 => Inputs::deserialize(reader).map(Self::Inputs),
            9 => Hashes::deserialize(reader).map(Self::Hashes),
            10 => Deserialize::deserialize(reader).map(|(number, contents)| Self::Reliable { number, contents }),
            11 => u8::deserialize(reader).map(|expecting| Self::Ack { expecting }),
            12 => Handover::deserialize(reader).map(Self::Handover),
            13 => Commands::deserialize(reader).map(Self::Commands),
            14 => Hashes::deserialize(reader).map(Self::Trace),
            15 => Piece::deserialize(reader).map(Self::Piece),
            16 => PieceAck::deserialize(reader).map(Self::PieceAck),
            _ => Err(postcard::Error::DeserializeBadEnum),
        }
    }

    /// Writes it at the start of `buffer`, if it fits, and says how long it is.
    pub(super) fn encode(&self, tag: Tag, buffer: &mut [u8]) -> Option<usize> {
        let magic = if self.is_handshake() { MAGIC } else { &[] };
        buffer.get_mut(..magic.len())?.copy_from_slice(magic);
        let fields_end =
            magic.len() + postcard::to_slice(&(WIRE_VERSION, tag, self), &mut buffer[magic.len()..]).ok()?.len();
        let snapshot = self.snapshot().map_or(&[][..], |snapshot| snapshot.bytes);
        buffer[fields_end..].get_mut(..snapshot.len())?.copy_from_slice(snapshot);
        Some(fields_end + snapshot.len())
    }
}

#[cfg(test)]
mod tests;
