//! What `lockball fuzz` and its harness say to each other. The command compiles this file too.
//!
//! A message is [`MARK`], a little-endian `u32` of its length, and its postcard bytes.

extern crate alloc;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use serde::{Deserialize, Serialize};

/// No UTF-8 text has this byte, so whatever a game prints is passed over.
pub(crate) const MARK: u8 = 0xff;

pub(crate) fn frame(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = encode_after(Vec::from([MARK, 0, 0, 0, 0]), message);
    let length = bytes.len() as u32 - 5;
    bytes[1..5].copy_from_slice(&length.to_le_bytes());
    bytes
}

/// The postcard bytes of a value, or none if it cannot be written.
pub(crate) fn encode(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    encode_after(Vec::new(), value)
}

fn encode_after(start: Vec<u8>, value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    postcard::to_extend(value, start).unwrap_or_default()
}

/// Where a game begins. Stored cases hold it, and [`Step`], as they stand.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Start {
    /// For the crate's `start`.
    pub(crate) seed: u64,
    /// What a real match had in place of that.
    pub(crate) saved: Option<Saved>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Saved {
    pub(crate) rules: Vec<u8>,
    pub(crate) revision: u16,
    pub(crate) snapshot: Vec<u8>,
}

/// One tick. It travels as its own postcard bytes, so that the search can copy it unread.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Step<Bytes> {
    /// Each is a `(Sender, Command)`.
    pub(crate) commands: Vec<Bytes>,
    /// By slot. One that is missing, or is no input of this game, is neutral.
    pub(crate) inputs: Vec<Bytes>,
}

/// A piece of a game to play. Only a build for this machine makes steps of its own.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Part<Bytes> {
    Given(Bytes),
    /// This step, with one input or command changed.
    Varied {
        step: Bytes,
        seed: u64,
    },
    Improvised {
        ticks: u32,
        seed: u64,
    },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Way {
    Plain,
    /// Every so many ticks, it plays as many on guessed inputs, and comes back through a snapshot.
    Rollback(u8),
    SyncTest,
    /// It sends no digests, and watches for features from this tick on.
    Search(u32),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Play<'a> {
    pub(crate) start: Start,
    #[serde(borrow)]
    pub(crate) parts: Vec<Part<&'a [u8]>>,
    pub(crate) way: Way,
    /// Ticks between reports of progress. With 1, the last report before a crash has the step that caused it.
    pub(crate) interval: u32,
    pub(crate) wants_record: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Request<'a> {
    Play(#[serde(borrow)] Play<'a>),
    /// Features that other processes have found. It has no answer.
    Know(Vec<Feature>),
    /// The fields of each of these inputs.
    Fields(Vec<&'a [u8]>),
    /// The shape for a replay with these states, as postcard bytes, and these steps.
    Shape {
        states: Vec<&'a [u8]>,
        steps: Vec<&'a [u8]>,
    },
    /// Turns a replay into a case. It has the bytes of each tick's list of inputs.
    Adopt {
        fingerprint: Option<u64>,
        saved: Saved,
        inputs: Vec<&'a [u8]>,
    },
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Answer<'a> {
    /// The first, before any request.
    Ready,
    /// The steps that it has made, and the digests of the start and of each tick, since the last.
    Progress {
        #[serde(borrow)]
        made: Vec<&'a [u8]>,
        digests: Vec<u32>,
    },
    Done(Ending),
    /// Nothing follows it.
    Failed(Failure),
    Fields(Vec<Vec<Field>>),
    Shape(Vec<u8>),
    /// With each tick's inputs by slot, if they are this game's.
    Adopted(Option<(Start, Vec<Vec<Vec<u8>>>)>),
}

/// Why a game did not get to its end.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Failure {
    pub(crate) kind: FailureKind,
    pub(crate) message: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum FailureKind {
    /// Or any other end of the process.
    Panic,
    Hang,
    /// The state or an input holds one.
    Float,
    /// The state or an input does not get through its bytes.
    Serialisation,
    /// The sync test got two results.
    Desync,
}

impl FailureKind {
    pub(crate) fn saying(self, message: impl Display) -> Failure {
        Failure { kind: self, message: message.to_string().replace('\n', " ") }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ending {
    /// Fewer than were asked for, if the match ended.
    pub(crate) ticks: u32,
    /// The features that are new, or came much sooner than before.
    pub(crate) news: Vec<Feature>,
    /// The comparisons that the search's build made: a measure of time that is the same on every run.
    pub(crate) work: u64,
    /// Whether this process has rounded a float.
    pub(crate) has_used_floats: bool,
    pub(crate) record: Option<Record>,
}

/// Something that a tick did: took a branch so often, came so near a constant, or left such a value in a field.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Feature {
    pub(crate) id: u32,
    pub(crate) tick: u32,
}

impl Feature {
    pub(crate) const ID_BITS: u32 = 20;
    /// Set in the id of a branch.
    pub(crate) const BRANCH: u32 = 1 << (Self::ID_BITS - 1);
}

/// All that a replay of a game needs.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) fingerprint: u64,
    pub(crate) revision: u16,
    pub(crate) tick_rate: u32,
    pub(crate) rules: Vec<u8>,
    pub(crate) players: u32,
    pub(crate) first_tick: u32,
    /// As the game read them.
    pub(crate) steps: Vec<Vec<u8>>,
    pub(crate) hashes: Vec<u64>,
    /// The snapshot and the postcard bytes of the first state, and of the last.
    pub(crate) states: [[Vec<u8>; 2]; 2],
    /// What the last digest covers beside the state.
    pub(crate) beside: Vec<Field>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) value: String,
    pub(crate) bytes: Vec<u8>,
}
