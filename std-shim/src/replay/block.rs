//! The container: a signature, and then blocks that are each compressed and checksummed.

use std::io::{self, Read, Write};

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use serde::{Serialize, de::DeserializeOwned};

use super::{FORMAT_VERSION, ReplayError};

const MAGIC: [u8; 8] = *b"LOCKBALL";
pub(super) const SIGNATURE_BYTES: u64 = MAGIC.len() as u64 + 2;
/// Of a block's contents, compressed or not. The largest that a recorder can make is under a quarter of this.
const MAX_CONTENT_BYTES: usize = 1 << 20;
const COMPRESSION_LEVEL: u8 = 6;
const CHECKSUM_BYTES: usize = 4;
const PREFIX_BYTES: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Header = b'H' as isize,
    Segment = b'S' as isize,
    Desync = b'D' as isize,
    End = b'E' as isize,
}

/// What can be known of a block without decompressing it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prefix {
    pub(super) kind: Kind,
    pub(super) tick: u32,
    /// How many ticks follow `tick` in a segment.
    pub(super) steps: u16,
}

/// The result of reading at some offset.
pub(super) enum ReadOutcome {
    /// With its compressed contents, unless they are damaged.
    Block {
        prefix: Prefix,
        size: u64,
        contents: Option<Vec<u8>>,
    },
    /// The prefix is damaged, so the start of the next block is unknown.
    Garbage,
    EndOfFile,
}

pub(super) fn write_signature(out: &mut impl Write) -> io::Result<()> {
    out.write_all(&[&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat())
}

pub(super) fn read_signature(source: &mut impl Read) -> Result<(), ReplayError> {
    let signature = read_exactly(source, SIGNATURE_BYTES as usize)?.ok_or(ReplayError::NotAReplay)?;
    let Some(&[low, high]) = signature.strip_prefix(&MAGIC) else { return Err(ReplayError::NotAReplay) };
    match u16::from_le_bytes([low, high]) {
        FORMAT_VERSION => Ok(()),
        version => Err(ReplayError::Version(version)),
    }
}

/// Writes a block in one piece, and flushes it so that it survives a kill.
pub(super) fn write(out: &mut impl Write, prefix: Prefix, contents: &impl Serialize) -> io::Result<()> {
    let contents = compress_to_vec(&postcard::to_allocvec(contents).map_err(io::Error::other)?, COMPRESSION_LEVEL);
    let (tick, steps, length) = (prefix.tick.to_le_bytes(), prefix.steps.to_le_bytes(), contents.len() as u32);
    let prefix = [&[prefix.kind as u8][..], &tick, &steps, &length.to_le_bytes()].concat();
    out.write_all(&[&prefix[..], &checksum(&prefix), &contents, &checksum(&contents)].concat())?;
    out.flush()
}

pub(super) fn read(source: &mut impl Read) -> io::Result<ReadOutcome> {
    let Some(bytes) = read_exactly(source, PREFIX_BYTES + CHECKSUM_BYTES)? else { return Ok(ReadOutcome::EndOfFile) };
    // The prefix has a checksum of its own, so that a damaged length is never acted on.
    let Some((prefix, length)) = checked(bytes).as_deref().and_then(parse_prefix) else {
        return Ok(ReadOutcome::Garbage);
    };
    let Some(contents) = read_exactly(source, length + CHECKSUM_BYTES)? else { return Ok(ReadOutcome::EndOfFile) };
    let size = (PREFIX_BYTES + length + 2 * CHECKSUM_BYTES) as u64;
    Ok(ReadOutcome::Block { prefix, size, contents: checked(contents) })
}

pub(super) fn decode<T: DeserializeOwned>(contents: &[u8]) -> Option<T> {
    let bytes = decompress_to_vec_with_limit(contents, MAX_CONTENT_BYTES).ok()?;
    let (value, rest) = postcard::take_from_bytes(&bytes).ok()?;
    rest.is_empty().then_some(value)
}

fn parse_prefix(mut bytes: &[u8]) -> Option<(Prefix, usize)> {
    let code = *bytes.split_off_first()?;
    let kind = [Kind::Header, Kind::Segment, Kind::Desync, Kind::End].into_iter().find(|&kind| kind as u8 == code)?;
    let tick = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
    let steps = u16::from_le_bytes(bytes.split_off(..2)?.try_into().ok()?);
    let length = usize::try_from(u32::from_le_bytes(bytes.try_into().ok()?)).ok()?;
    (length <= MAX_CONTENT_BYTES).then_some((Prefix { kind, tick, steps }, length))
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    crc32fast::hash(bytes).to_le_bytes()
}

/// The bytes without the checksum at their end, if it is theirs.
fn checked(mut bytes: Vec<u8>) -> Option<Vec<u8>> {
    let stored = bytes.split_off(bytes.len() - CHECKSUM_BYTES);
    (stored == checksum(&bytes)).then_some(bytes)
}

fn read_exactly(source: &mut impl Read, count: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = vec![0; count];
    match source.read_exact(&mut bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
        outcome => outcome.map(|()| Some(bytes)),
    }
}
