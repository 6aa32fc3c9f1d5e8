//! The framing: a signature, and then blocks that are each compressed and checksummed.

use std::io::{self, Read};

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use serde::Deserialize;

use crate::replay::error::ReplayError;

/// The magic and the version.
pub(in crate::replay) const SIGNATURE_BYTES: u64 = 10;
const COMPRESSION_LEVEL: u8 = 6;
const CHECKSUM_BYTES: usize = 4;
const PREFIX_BYTES: usize = 11;
/// Contents beyond this are at most [`MAX_RATIO`] times their compressed size, so a small file cannot fill the memory.
const FREE_BYTES: usize = 16 << 20;
const MAX_RATIO: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::replay) enum Kind {
    Header = b'H' as isize,
    Segment = b'S' as isize,
    /// Steps that follow those of the block before, with no snapshot.
    Steps = b'T' as isize,
    Shape = b'F' as isize,
    Desync = b'D' as isize,
    Name = b'N' as isize,
    Witness = b'W' as isize,
    /// What `lockball fuzz` played, if this is its finding.
    FuzzCase = b'Z' as isize,
    End = b'E' as isize,
}

/// What can be known of a block without decompressing it.
#[derive(Clone, Copy, Debug)]
pub(in crate::replay) struct Prefix {
    pub(in crate::replay) kind: Kind,
    pub(in crate::replay) tick: u32,
    /// How many ticks follow `tick` in a segment.
    pub(in crate::replay) steps: u16,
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

/// The two kinds of file. Their blocks are framed alike, and differ in how they spell their contents.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::replay) enum Format {
    CarSoccer,
    Simulation,
}

impl Format {
    /// Its magic, and the version that this release writes.
    pub(super) fn signature(self) -> (&'static [u8], u16) {
        match self {
            Self::CarSoccer => (b"LOCKBALL", 3),
            Self::Simulation => (b"LOCKGAME", 2),
        }
    }

    /// Whether a file of this version can have [`Kind::Witness`] blocks.
    pub(super) fn has_witness(self, version: u16) -> bool {
        version >= if self == Self::CarSoccer { 3 } else { 2 }
    }

    /// Whether a file of this version can have [`Kind::Steps`], [`Kind::Shape`] and [`Kind::FuzzCase`] blocks.
    pub(in crate::replay) fn has_shapes(self, version: u16) -> bool {
        self == Self::Simulation && version >= 2
    }

    /// Of a block's contents, compressed or not.
    pub(super) fn max_block_bytes(self) -> usize {
        if self == Self::CarSoccer { 1 << 20 } else { i32::MAX as usize }
    }

    /// Gives the file's format and version.
    pub(super) fn read_signature(source: &mut impl Read) -> Result<(Self, u16), ReplayError> {
        let bytes = read_exactly(source, SIGNATURE_BYTES as usize)?.ok_or(ReplayError::NotAReplay)?;
        let format =
            [Self::CarSoccer, Self::Simulation].into_iter().find(|format| bytes.starts_with(format.signature().0));
        let (format, version) = (format.ok_or(ReplayError::NotAReplay)?, u16::from_le_bytes([bytes[8], bytes[9]]));
        if (1..=format.signature().1).contains(&version) {
            Ok((format, version))
        } else {
            Err(ReplayError::Version(version))
        }
    }

    pub(super) fn read(self, source: &mut impl Read) -> io::Result<ReadOutcome> {
        let Some(bytes) = read_exactly(source, PREFIX_BYTES + CHECKSUM_BYTES)? else {
            return Ok(ReadOutcome::EndOfFile);
        };
        // The prefix has a checksum of its own, so that a damaged length is never acted on.
        let parsed = checked(bytes).as_deref().and_then(parse_prefix);
        let Some((prefix, length)) = parsed.filter(|&(_, length)| length <= self.max_block_bytes()) else {
            return Ok(ReadOutcome::Garbage);
        };
        let Some(contents) = read_exactly(source, length + CHECKSUM_BYTES)? else { return Ok(ReadOutcome::EndOfFile) };
        let size = (PREFIX_BYTES + length + 2 * CHECKSUM_BYTES) as u64;
        Ok(ReadOutcome::Block { prefix, size, contents: checked(contents) })
    }

    pub(super) fn inflate(self, contents: &[u8]) -> Option<Vec<u8>> {
        let limit = contents.len().saturating_mul(MAX_RATIO).max(FREE_BYTES).min(self.max_block_bytes());
        decompress_to_vec_with_limit(contents, limit).ok()
    }
}

/// What contents of this size must be padded to, once they are compressed.
pub(super) fn min_compressed_bytes(contents: usize) -> usize {
    if contents > FREE_BYTES { contents.div_ceil(MAX_RATIO) } else { 0 }
}

/// The one value that `bytes` hold.
pub(in crate::replay) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(value)
}

pub(in crate::replay) fn framed(prefix: Prefix, contents: &[u8]) -> Vec<u8> {
    frame(prefix, &compress_to_vec(contents, COMPRESSION_LEVEL))
}

/// Takes contents that are already compressed.
pub(super) fn frame(prefix: Prefix, contents: &[u8]) -> Vec<u8> {
    let (tick, steps, length) = (prefix.tick.to_le_bytes(), prefix.steps.to_le_bytes(), contents.len() as u32);
    let prefix = [&[prefix.kind as u8][..], &tick, &steps, &length.to_le_bytes()].concat();
    [&prefix[..], &checksum(&prefix), contents, &checksum(contents)].concat()
}

fn parse_prefix(mut bytes: &[u8]) -> Option<(Prefix, usize)> {
    use Kind::*;

    let code = *bytes.split_off_first()?;
    let kind = [Header, Segment, Steps, Shape, Desync, Name, Witness, FuzzCase, End];
    let kind = kind.into_iter().find(|&kind| kind as u8 == code)?;
    let tick = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
    let steps = u16::from_le_bytes(bytes.split_off(..2)?.try_into().ok()?);
    let length = usize::try_from(u32::from_le_bytes(bytes.try_into().ok()?)).ok()?;
    Some((Prefix { kind, tick, steps }, length))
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
    // The count is from the file, so the memory is taken only as the bytes come.
    let mut bytes = Vec::with_capacity(count.min(1 << 20));
    Ok((source.take(count as u64).read_to_end(&mut bytes)? == count).then_some(bytes))
}
