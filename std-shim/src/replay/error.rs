//! Why a replay cannot be used, and what is missing from one that can.

use std::io;

use lockball_core::PHYSICS_REVISION;
use serde::Serialize;

use super::witness::Gap;

const STILL_SHOWN: &str = "It can still be viewed and exported.";

/// Why a replay cannot be opened, or cannot do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not begin as a replay does.
    #[error("not a lockball replay")]
    NotAReplay,
    /// It has this format version, which this release does not know.
    #[error("replay format {0} is unknown to this release")]
    Version(u16),
    /// So much is lost that there is nothing to show.
    #[error("nothing in this replay can be read: {0}")]
    Unusable(Loss),
    /// The block at this byte passes its checksum but breaks the format.
    #[error("the block at byte {0} does not follow the replay format")]
    Malformed(u64),
    /// It was recorded with this other physics revision, and so cannot be simulated again.
    #[error(
        "recorded with physics revision {0}, so this release (revision {PHYSICS_REVISION}) cannot simulate it \
         again: that takes a release with revision {0}. {STILL_SHOWN}"
    )]
    Revision(u16),
    /// It was recorded in another arena, and so cannot be simulated in this one.
    #[error("recorded in {}. {STILL_SHOWN}", needed_arena(*recorded))]
    Arena {
        /// The fingerprint of its own arena, or `None` for the built-in one.
        recorded: Option<u64>,
    },
    /// It does not hold this tick.
    #[error("tick {0} is not in the replay")]
    NoSuchTick(u32),
    /// Simulating up to this tick does not give the recorded hash.
    #[error("simulating up to tick {0} does not give the recorded hash")]
    Diverged(u32),
    /// The steps from the last snapshot to this tick are not all there, so its state cannot be simulated.
    #[error("tick {0} follows a lost block, with no snapshot in between")]
    NoSnapshot(u32),
    /// Two recordings have no tick in common.
    #[error("the recordings have no tick in common")]
    NoOverlap,
    /// This tick came from a snapshot, so there is no step to simulate again.
    #[error("tick {0} came from a snapshot, not from a step")]
    NoStepTo(u32),
    /// It is of another game, and what was asked needs a replay of car soccer.
    #[error(
        "recorded by another game than car soccer. Without that game's code, it can only be described, and \
         compared with another of its kind. Verify it from a program that has the game"
    )]
    NotCarSoccer,
    /// It was recorded with another simulation than the one given, with another revision of it, or under other rules.
    #[error("recorded with another game, another revision of it, or other rules")]
    OtherSimulation,
}

/// A part of a file that cannot be read, or of its match that it does not hold. The rest of the replay is still good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Loss {
    /// The file stops early, as after a kill or on a full disk. It is complete up to byte `offset`.
    #[error("the recording is cut short: what followed byte {offset} is lost")]
    Unfinished { offset: u64 },
    /// These bytes fail their checksum or do not belong where they are.
    #[error("{bytes} bytes from byte {offset} are damaged and left out")]
    Damaged { offset: u64, bytes: u64 },
    /// The file holds fewer or more blocks than were written.
    #[error("{written} blocks were written, but {found} are here")]
    Miscounted { written: u32, found: u32 },
    /// The recording machine never had these ticks, or their blocks are lost.
    #[error("the recording lacks {0}, so its goals and statistics are partial")]
    Missing(Gap),
    /// The recording machine lost touch with the others `after` this tick, played on, and never got back.
    #[error("the recording ended alone: what follows tick {after} was played out of touch with the others")]
    Alone { after: u32 },
}

fn needed_arena(fingerprint: Option<u64>) -> String {
    let baked = |hash| format!("the arena with fingerprint {hash:016x}, which is needed to simulate it again");
    fingerprint.map_or("the built-in arena, so it cannot be simulated in another".into(), baked)
}

/// A recorder's error for what it was given.
pub(super) fn invalid(message: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message.into())
}
