//! The framing: a signature, and then blocks that are each compressed and checksummed.

use std::io::{self, Read, Write};

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use serde::{Serialize, de::DeserializeOwned};

use crate::replay::error::{ReplayError, invalid};

/// The magic and the version.
pub(in crate::replay) const SIGNATURE_BYTES: u64 = 10;
const COMPRESSION_LEVEL: u8 = 6;
const CHECKSUM_BYTES: usize = 4;
const PREFIX_BYTES: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::replay) enum Kind {
    Header = b'H' as isize,
    Segment = b'S' as isize,
    Desync = b'D' as isize,
    Name = b'N' as isize,
    Witness = b'W' as isize,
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
    fn signature(self) -> (&'static [u8], u16) {
        match self {
            Self::CarSoccer => (b"LOCKBALL", 3),
            Self::Simulation => (b"LOCKGAME", 2),
        }
    }

    /// Whether a file of this version can have [`Kind::Witness`] blocks.
    pub(super) fn has_witness(self, version: u16) -> bool {
        version >= if self == Self::CarSoccer { 3 } else { 2 }
    }

    /// Of a block's contents, compressed or not. Car soccer's largest block is under a quarter of its limit.
    fn max_content_bytes(self) -> usize {
        if self == Self::CarSoccer { 1 << 20 } else { 16 << 20 }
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
        let Some((prefix, length)) = parsed.filter(|&(_, length)| length <= self.max_content_bytes()) else {
            return Ok(ReadOutcome::Garbage);
        };
        let Some(contents) = read_exactly(source, length + CHECKSUM_BYTES)? else { return Ok(ReadOutcome::EndOfFile) };
        let size = (PREFIX_BYTES + length + 2 * CHECKSUM_BYTES) as u64;
        Ok(ReadOutcome::Block { prefix, size, contents: checked(contents) })
    }

    pub(super) fn inflate(self, contents: &[u8]) -> Option<Vec<u8>> {
        decompress_to_vec_with_limit(contents, self.max_content_bytes()).ok()
    }
}

/// The one value that `bytes` hold.
pub(in crate::replay) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(value)
}

pub(in crate::replay) struct BlockWriter<W> {
    out: W,
    format: Format,
    blocks: u32,
}

impl<W: Write> BlockWriter<W> {
    /// Writes the signature and the header.
    pub(in crate::replay) fn start(mut out: W, format: Format, tick: u32, header: &impl Serialize) -> io::Result<Self> {
        let (magic, version) = format.signature();
        out.write_all(&[magic, &version.to_le_bytes()].concat())?;
        let mut writer = Self { out, format, blocks: 0 };
        writer.write(Prefix { kind: Kind::Header, tick, steps: 0 }, header).map(|()| writer)
    }

    /// Writes a block in one piece, and flushes it so that it survives a kill.
    pub(in crate::replay) fn write(&mut self, prefix: Prefix, contents: &impl Serialize) -> io::Result<()> {
        let bytes = postcard::to_allocvec(contents).map_err(io::Error::other)?;
        if bytes.len() > self.format.max_content_bytes() {
            return Err(invalid(format!("a replay's block holds at most {} bytes", self.format.max_content_bytes())));
        }
        self.blocks = self.blocks.wrapping_add(1);
        self.out.write_all(&framed(prefix, &bytes))?;
        self.out.flush()
    }

    /// Marks the file as complete.
    pub(in crate::replay) fn finish(mut self, tick: u32) -> io::Result<W> {
        let blocks = self.blocks;
        self.write(Prefix { kind: Kind::End, tick, steps: 0 }, &blocks).map(|()| self.out)
    }
}

pub(in crate::replay) fn framed(prefix: Prefix, contents: &[u8]) -> Vec<u8> {
    let contents = compress_to_vec(contents, COMPRESSION_LEVEL);
    let (tick, steps, length) = (prefix.tick.to_le_bytes(), prefix.steps.to_le_bytes(), contents.len() as u32);
    let prefix = [&[prefix.kind as u8][..], &tick, &steps, &length.to_le_bytes()].concat();
    [&prefix[..], &checksum(&prefix), &contents, &checksum(&contents)].concat()
}

fn parse_prefix(mut bytes: &[u8]) -> Option<(Prefix, usize)> {
    let code = *bytes.split_off_first()?;
    let kind = [Kind::Header, Kind::Segment, Kind::Desync, Kind::Name, Kind::Witness, Kind::End]
        .into_iter()
        .find(|&kind| kind as u8 == code)?;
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
    let mut bytes = vec![0; count];
    match source.read_exact(&mut bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
        outcome => outcome.map(|()| Some(bytes)),
    }
}
