//! Why a replay cannot be used, and what is missing from one that can.

use std::fmt::{self, Display, Formatter};
use std::io;

use lockball_core::PHYSICS_REVISION;
use serde::Serialize;

/// Why a replay cannot be opened, or cannot do what was asked.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReplayError {
    /// Reading failed.
    Io(io::Error),
    /// It does not begin as a replay does.
    NotAReplay,
    /// It has this format version, which this release does not know.
    Version(u16),
    /// So much is lost that there is nothing to show.
    Unusable(Loss),
    /// The block at this byte passes its checksum but breaks the format.
    Malformed(u64),
    /// It was recorded with this other physics revision, and so cannot be simulated again.
    Revision(u16),
    /// It was recorded in another arena, and so cannot be simulated in this one.
    Arena {
        /// The fingerprint of its own arena, or `None` for the built-in one.
        recorded: Option<u64>,
    },
    /// It does not hold this tick.
    NoSuchTick(u32),
    /// Simulating up to this tick does not give the recorded hash.
    Diverged(u32),
    /// Two recordings have no tick in common.
    NoOverlap,
    /// This tick came from a snapshot, so there is no step to simulate again.
    NoStepTo(u32),
    /// It is of another game, and what was asked needs a replay of car soccer.
    NotCarSoccer,
    /// It was recorded with another simulation than the one given, with another revision of it, or under other rules.
    OtherSimulation,
}

/// A part of a file that cannot be read. The rest of the replay is still good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Loss {
    /// The file stops early, as after a kill or on a full disk. It is complete up to byte `offset`.
    Unfinished { offset: u64 },
    /// These bytes fail their checksum or do not belong where they are.
    Damaged { offset: u64, bytes: u64 },
    /// The file holds fewer or more blocks than were written.
    Miscounted { written: u32, found: u32 },
}

impl Display for Loss {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unfinished { offset } => write!(f, "the recording is cut short: what followed byte {offset} is lost"),
            Self::Damaged { offset, bytes } => write!(f, "{bytes} bytes from byte {offset} are damaged and left out"),
            Self::Miscounted { written, found } => write!(f, "{written} blocks were written, but {found} are here"),
        }
    }
}

impl Display for ReplayError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const STILL_SHOWN: &str = "It can still be viewed and exported.";
        match self {
            Self::Io(error) => error.fmt(f),
            Self::NotAReplay => f.write_str("not a lockball replay"),
            Self::Version(version) => {
                write!(f, "replay format {version} is unknown to this release")
            }
            Self::Unusable(loss) => write!(f, "nothing in this replay can be read: {loss}"),
            Self::Malformed(offset) => write!(f, "the block at byte {offset} does not follow the replay format"),
            Self::Revision(revision) => write!(
                f,
                "recorded with physics revision {revision}, so this release (revision {PHYSICS_REVISION}) cannot \
                 simulate it again: that takes a release with revision {revision}. {STILL_SHOWN}"
            ),
            Self::Arena { recorded: None } => {
                write!(f, "recorded in the built-in arena, so it cannot be simulated in another. {STILL_SHOWN}")
            }
            Self::Arena { recorded: Some(fingerprint) } => write!(
                f,
                "recorded in the arena with fingerprint {fingerprint:016x}, which is needed to simulate it again. \
                 {STILL_SHOWN}"
            ),
            Self::NoSuchTick(tick) => write!(f, "tick {tick} is not in the replay"),
            Self::Diverged(tick) => write!(f, "simulating up to tick {tick} does not give the recorded hash"),
            Self::NoOverlap => f.write_str("the recordings have no tick in common"),
            Self::NoStepTo(tick) => write!(f, "tick {tick} came from a snapshot, not from a step"),
            Self::NotCarSoccer => f.write_str(
                "recorded by another game than car soccer. Without that game's code, it can only be described, and \
                 compared with another of its kind. The game itself can call Replay::verify and Replay::diagnose",
            ),
            Self::OtherSimulation => f.write_str("recorded with another game, another revision of it, or other rules"),
        }
    }
}

impl std::error::Error for ReplayError {}

impl From<io::Error> for ReplayError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// A recorder's error for what it was given.
pub(super) fn invalid(message: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message.into())
}
