//! Writing blocks in order. A large one is compressed a slice at a time, so that no frame of a game waits for it.

use std::collections::VecDeque;
use std::io::{self, Write};

use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params};
use serde::Serialize;

use super::block::{Format, Kind, Prefix, frame, framed, min_compressed_bytes};
use crate::replay::error::invalid;

/// Compressing this much takes about a millisecond.
pub(in crate::replay) const SMALL_BYTES: usize = 32 << 10;
/// So does this much, at the level for large blocks.
const SLICE_BYTES: usize = 128 << 10;
const LARGE_LEVEL: i32 = 1;
/// This bounds how long a block waits, and so what a kill loses.
const MOST_SLICES: usize = 8;
/// Beyond this many large blocks, the game waits rather than the memory fills.
const MOST_WAITING: usize = 4;

pub(in crate::replay) struct BlockWriter<W> {
    out: W,
    format: Format,
    blocks: u32,
    /// A large block, and all that came after it.
    waiting: VecDeque<(Prefix, Vec<u8>)>,
    /// Of the first of those.
    progress: Option<Progress>,
}

struct Progress {
    compressor: Box<CompressorOxide>,
    taken: usize,
    compressed: Vec<u8>,
}

impl<W: Write> BlockWriter<W> {
    /// Writes the signature and the header.
    pub(in crate::replay) fn start(mut out: W, format: Format, tick: u32, header: &impl Serialize) -> io::Result<Self> {
        let (magic, version) = format.signature();
        out.write_all(&[magic, &version.to_le_bytes()].concat())?;
        let mut writer = Self { out, format, blocks: 0, waiting: VecDeque::new(), progress: None };
        writer.write(Prefix { kind: Kind::Header, tick, steps: 0 }, header).map(|()| writer)
    }

    /// Writes a block at once if it is small and none is waiting. Otherwise [`advance`](Self::advance) does.
    pub(in crate::replay) fn write(&mut self, prefix: Prefix, contents: &impl Serialize) -> io::Result<()> {
        self.add(prefix, postcard::to_allocvec(contents).map_err(io::Error::other)?)
    }

    /// As [`write`](Self::write) for `(head, bytes)`, without a copy of the bytes.
    pub(in crate::replay) fn write_bytes(
        &mut self,
        prefix: Prefix,
        head: &impl Serialize,
        mut bytes: Vec<u8>,
    ) -> io::Result<()> {
        bytes.splice(..0, postcard::to_allocvec(&(head, bytes.len())).map_err(io::Error::other)?);
        self.add(prefix, bytes)
    }

    /// Compresses one slice of the first block that waits, and writes all that is then ready.
    pub(in crate::replay) fn advance(&mut self) -> io::Result<()> {
        let Some((prefix, contents)) = self.waiting.front() else { return Ok(()) };
        let Progress { compressor, taken, compressed } = self.progress.get_or_insert_with(|| {
            let compressor = CompressorOxide::new(create_comp_flags_from_zip_params(LARGE_LEVEL, 0, 0)).into();
            Progress { compressor, taken: 0, compressed: Vec::new() }
        });
        let end = contents.len().min(*taken + SLICE_BYTES.max(contents.len().div_ceil(MOST_SLICES)));
        let flush = if end == contents.len() { TDEFLFlush::Finish } else { TDEFLFlush::None };
        let append = |bytes: &[u8]| compressed.write_all(bytes).is_ok();
        *taken += compress_to_output(compressor, &contents[*taken..end], flush, append).1;
        if *taken < contents.len() {
            return Ok(());
        }
        compressed.resize(compressed.len().max(min_compressed_bytes(contents.len())), 0);
        let block = frame(*prefix, compressed);
        (_, self.progress) = (self.waiting.pop_front(), None);
        self.put(&block)?;
        self.write_small()
    }

    pub(in crate::replay) fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Writes every block that waits.
    pub(in crate::replay) fn drain(&mut self) -> io::Result<()> {
        while self.is_busy() {
            self.advance()?;
        }
        Ok(())
    }

    /// Marks the file as complete.
    pub(in crate::replay) fn finish(mut self, tick: u32) -> io::Result<W> {
        self.drain()?;
        let blocks = self.blocks;
        self.write(Prefix { kind: Kind::End, tick, steps: 0 }, &blocks).map(|()| self.out)
    }

    fn add(&mut self, prefix: Prefix, contents: Vec<u8>) -> io::Result<()> {
        if contents.len() > self.format.max_block_bytes() {
            return Err(invalid(format!("a replay's block holds at most {} bytes", self.format.max_block_bytes())));
        }
        self.blocks = self.blocks.wrapping_add(1);
        self.waiting.push_back((prefix, contents));
        while self.waiting.iter().filter(|(_, contents)| self.is_large(contents)).count() > MOST_WAITING {
            self.advance()?;
        }
        self.write_small()
    }

    fn write_small(&mut self) -> io::Result<()> {
        while let Some((prefix, contents)) = self.waiting.front().filter(|(_, contents)| !self.is_large(contents)) {
            let block = framed(*prefix, contents);
            self.waiting.pop_front();
            self.put(&block)?;
        }
        Ok(())
    }

    /// Car soccer's blocks are bounded, and always written at once.
    fn is_large(&self, contents: &[u8]) -> bool {
        self.format == Format::Simulation && contents.len() > SMALL_BYTES
    }

    /// Writes a block in one piece, and flushes it so that it survives a kill.
    fn put(&mut self, block: &[u8]) -> io::Result<()> {
        self.out.write_all(block)?;
        self.out.flush()
    }
}
