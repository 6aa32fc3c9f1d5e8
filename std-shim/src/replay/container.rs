//! An open file of blocks, whatever game they hold.

use std::io::{Read, Seek, SeekFrom};

use serde::de::DeserializeOwned;

use super::block::{Format, Prefix, ReadOutcome};
use super::error::ReplayError;
use super::index::{Index, Span};

pub(super) struct Container<R> {
    source: R,
    format: Format,
    pub(super) index: Index,
}

impl<R: Read + Seek> Container<R> {
    /// Checks every block's checksum, and decodes the header.
    pub(super) fn open<Header: DeserializeOwned>(
        mut source: R,
        format: Format,
        is_valid: fn(&Header) -> bool,
    ) -> Result<(Header, Self), ReplayError> {
        let (header, index) = Index::scan(&mut source, format, is_valid)?;
        Ok((header, Self { source, format, index }))
    }

    pub(super) fn segment<T: DeserializeOwned>(&mut self, span: Span) -> Result<(Prefix, T), ReplayError> {
        let (prefix, contents) = self.block(span.offset)?;
        // The file may have been replaced since it was indexed.
        let is_same = prefix.tick == self.index.tick(span.start) && u32::from(prefix.steps) == span.end - span.start;
        is_same.then_some((prefix, contents)).ok_or(ReplayError::Malformed(span.offset))
    }

    /// What was stored with each desync on `tick`.
    pub(super) fn evidence<T: DeserializeOwned>(&mut self, tick: u32) -> Result<Vec<T>, ReplayError> {
        let offsets: Vec<u64> =
            self.index.desyncs.iter().filter(|found| found.0 == tick).map(|found| found.1).collect();
        offsets.into_iter().filter_map(|offset| self.block(offset).map(|block| block.1).transpose()).collect()
    }

    fn block<T: DeserializeOwned>(&mut self, offset: u64) -> Result<(Prefix, T), ReplayError> {
        self.source.seek(SeekFrom::Start(offset))?;
        let ReadOutcome::Block { prefix, contents: Some(contents), .. } = self.format.read(&mut self.source)? else {
            return Err(ReplayError::Malformed(offset));
        };
        Ok((prefix, self.format.decode(&contents).ok_or(ReplayError::Malformed(offset))?))
    }
}
