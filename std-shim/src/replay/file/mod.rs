//! A file of blocks, whatever they hold.

mod block;
mod index;
mod writer;

use std::io::{Read, Seek, SeekFrom};

use self::block::ReadOutcome;
#[cfg(test)]
pub(super) use self::block::framed;
pub(super) use self::block::{Format, Kind, Prefix, SIGNATURE_BYTES, decode};
pub(super) use self::index::{Index, MAX_STEPS, MAX_TICKS, Span};
pub(super) use self::writer::{BlockWriter, SMALL_BYTES};
use super::error::ReplayError;

/// The prefix and the decompressed contents of the block at `offset`.
pub(super) fn read_block(
    source: &mut (impl Read + Seek),
    format: Format,
    offset: u64,
) -> Result<(Prefix, Vec<u8>), ReplayError> {
    source.seek(SeekFrom::Start(offset))?;
    let ReadOutcome::Block { prefix, contents: Some(contents), .. } = format.read(source)? else {
        return Err(ReplayError::Malformed(offset));
    };
    Ok((prefix, format.inflate(&contents).ok_or(ReplayError::Malformed(offset))?))
}
