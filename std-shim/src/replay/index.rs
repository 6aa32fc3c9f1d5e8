//! One pass over a file, which checks every checksum and notes where the blocks are.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};

use serde::de::DeserializeOwned;

use super::block::{Format, Kind, Prefix, ReadOutcome, SIGNATURE_BYTES};
use super::error::{Loss, ReplayError};
use super::header::Labels;

/// In a segment. This bounds both the work of a seek and what a kill can lose.
pub(super) const MAX_STEPS: usize = 240;
/// The longest replay: 207 days. Ticks wrap, so only those within half their range of each other have an order.
pub(super) const MAX_TICKS: u32 = u32::MAX / 2;

/// Where a segment is, and what it covers, in ticks since the recording began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) offset: u64,
    pub(super) start: u32,
    pub(super) end: u32,
}

#[derive(Clone, Default)]
pub(super) struct Index {
    /// Of the file format.
    pub(super) version: u16,
    /// The tick at which the recording began.
    pub(super) origin: u32,
    /// In order, and never none. One can start on the tick on which the one before ends.
    pub(super) spans: Vec<Span>,
    /// The tick and the offset of each desync block.
    pub(super) desyncs: Vec<(u32, u64)>,
    /// The last name that a block gave each slot.
    pub(super) names: BTreeMap<u8, String>,
    pub(super) losses: Vec<Loss>,
}

impl Index {
    pub(super) fn scan<Header: DeserializeOwned>(
        source: &mut (impl Read + Seek),
        format: Format,
        is_valid: fn(&Header) -> bool,
    ) -> Result<(Header, Self), ReplayError> {
        let length = source.seek(SeekFrom::End(0))?;
        source.rewind()?;
        let version = format.read_signature(source)?;
        let offset = SIGNATURE_BYTES;
        let (origin, size, contents) = match format.read(source)? {
            ReadOutcome::Block { prefix: Prefix { kind: Kind::Header, tick, .. }, size, contents: Some(contents) } => {
                (tick, size, contents)
            }
            ReadOutcome::EndOfFile => return Err(ReplayError::Unusable(Loss::Unfinished { offset })),
            _ => return Err(ReplayError::Unusable(Loss::Damaged { offset, bytes: length.saturating_sub(offset) })),
        };
        let header = format.decode(&contents).filter(is_valid).ok_or(ReplayError::Malformed(offset))?;

        let mut index = Self { version, origin, ..Self::default() };
        index.scan_blocks(source, format, offset + size, length)?;
        if index.spans.is_empty() {
            let loss = index.losses.first().copied();
            return Err(loss.map_or(ReplayError::Malformed(offset + size), ReplayError::Unusable));
        }
        Ok((header, index))
    }

    fn scan_blocks(&mut self, source: &mut impl Read, format: Format, mut offset: u64, length: u64) -> io::Result<()> {
        let mut found = 1_u32;
        loop {
            let (prefix, size, contents) = match format.read(source)? {
                ReadOutcome::Block { prefix, size, contents } => (prefix, size, contents),
                ReadOutcome::Garbage => break,
                ReadOutcome::EndOfFile => {
                    self.losses.push(Loss::Unfinished { offset });
                    return Ok(());
                }
            };
            let is_usable = contents.is_some_and(|contents| match prefix.kind {
                Kind::Header => false,
                Kind::Segment => self.add_span(prefix, offset),
                Kind::Desync => {
                    self.desyncs.push((prefix.tick, offset));
                    true
                }
                Kind::Name => {
                    let named = format.decode::<(u8, String)>(&contents);
                    let named = named.filter(|(_, name)| name.len() <= Labels::MAX_BYTES);
                    named.map(|(slot, name)| self.names.insert(slot, name)).is_some()
                }
                Kind::End => format.decode(&contents).is_some_and(|written: u32| {
                    self.losses.extend((written != found).then_some(Loss::Miscounted { written, found }));
                    true
                }),
            });
            if !is_usable {
                self.losses.push(Loss::Damaged { offset, bytes: size });
            }
            (offset, found) = (offset + size, found.wrapping_add(1));
            if prefix.kind == Kind::End {
                break;
            }
        }
        self.losses.extend((offset < length).then(|| Loss::Damaged { offset, bytes: length - offset }));
        Ok(())
    }

    fn add_span(&mut self, prefix: Prefix, offset: u64) -> bool {
        let start = self.elapsed(prefix.tick);
        let end = start.saturating_add(prefix.steps.into());
        let fits = usize::from(prefix.steps) <= MAX_STEPS
            && end <= MAX_TICKS
            && self.spans.last().is_none_or(|last| last.end <= start);
        self.spans.extend(fits.then_some(Span { offset, start, end }));
        fits
    }

    pub(super) fn elapsed(&self, tick: u32) -> u32 {
        tick.wrapping_sub(self.origin)
    }

    pub(super) fn tick(&self, elapsed: u32) -> u32 {
        self.origin.wrapping_add(elapsed)
    }

    pub(super) fn first_tick(&self) -> u32 {
        self.tick(self.spans.first().map_or(0, |span| span.start))
    }

    pub(super) fn last_tick(&self) -> u32 {
        self.tick(self.spans.last().map_or(0, |span| span.end))
    }

    pub(super) fn ticks(&self) -> impl Iterator<Item = u32> + use<> {
        let (origin, mut unseen) = (self.origin, 0);
        let fresh = move |span: Span| span.start.max(std::mem::replace(&mut unseen, span.end + 1))..=span.end;
        self.spans.clone().into_iter().flat_map(fresh).map(move |elapsed| origin.wrapping_add(elapsed))
    }

    /// The tick from which a step led to `tick`.
    pub(super) fn tick_before(&self, tick: u32) -> Result<u32, ReplayError> {
        let has_step = self.holding(tick).first().is_some_and(|span| span.start < self.elapsed(tick));
        has_step.then_some(tick.wrapping_sub(1)).ok_or(ReplayError::NoStepTo(tick))
    }

    /// The segments that hold `tick`: first the one that steps to it, then any that start from it.
    pub(super) fn holding(&self, tick: u32) -> &[Span] {
        let elapsed = self.elapsed(tick);
        let later = &self.spans[self.spans.partition_point(|span| span.end < elapsed)..];
        &later[..later.partition_point(|span| span.start <= elapsed)]
    }
}
