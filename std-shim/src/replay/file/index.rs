//! One pass over a file, which checks every checksum and notes where the blocks are.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};

use super::block::{Format, Kind, Prefix, ReadOutcome, SIGNATURE_BYTES, decode};
use crate::replay::error::{Loss, ReplayError};
use crate::replay::labels::Labels;
use crate::replay::witness::{Entry, Gap, Witness, is_after};

/// In a segment.
pub(in crate::replay) const MAX_STEPS: usize = 240;
/// The longest replay: 207 days of car soccer. Ticks wrap, so only those within half their range of each other have an order.
pub(in crate::replay) const MAX_TICKS: u32 = u32::MAX / 2;

/// Where a segment is, and what it covers that was not undone, in ticks since the recording began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::replay) struct Span {
    pub(in crate::replay) offset: u64,
    pub(in crate::replay) start: u32,
    pub(in crate::replay) end: u32,
    pub(in crate::replay) has_snapshot: bool,
}

#[derive(Default)]
pub(in crate::replay) struct Index {
    /// Of the file format.
    pub(in crate::replay) version: u16,
    /// The tick at which the recording began.
    pub(in crate::replay) origin: u32,
    /// In order, and never none. One can start on the tick on which the one before ends.
    pub(in crate::replay) spans: Vec<Span>,
    /// The tick and the offset of each desync block.
    pub(in crate::replay) desyncs: Vec<(u32, u64)>,
    /// The offset of the last shape, which holds all those before it.
    pub(in crate::replay) shape: Option<u64>,
    pub(in crate::replay) fuzz_case: Option<u64>,
    /// The last name that a block gave each slot.
    pub(in crate::replay) names: BTreeMap<u8, String>,
    pub(in crate::replay) losses: Vec<Loss>,
    pub(in crate::replay) witness: Witness,
    /// Whether the block that ends a recording was found.
    pub(in crate::replay) has_end: bool,
}

impl Index {
    /// Gives the file's format, the bytes of its header, and the index.
    pub(in crate::replay) fn scan(source: &mut (impl Read + Seek)) -> Result<(Format, Vec<u8>, Self), ReplayError> {
        let length = source.seek(SeekFrom::End(0))?;
        source.rewind()?;
        let (format, version) = Format::read_signature(source)?;
        let offset = SIGNATURE_BYTES;
        let (origin, size, contents) = match format.read(source)? {
            ReadOutcome::Block { prefix: Prefix { kind: Kind::Header, tick, .. }, size, contents: Some(contents) } => {
                (tick, size, contents)
            }
            ReadOutcome::EndOfFile => return Err(ReplayError::Unusable(Loss::Unfinished { offset })),
            _ => return Err(ReplayError::Unusable(Loss::Damaged { offset, bytes: length.saturating_sub(offset) })),
        };
        let header = format.inflate(&contents).ok_or(ReplayError::Malformed(offset))?;

        let mut index = Self { version, origin, ..Self::default() };
        index.scan_blocks(source, format, offset + size, length)?;
        if index.spans.is_empty() {
            let loss = index.losses.first().copied();
            return Err(loss.map_or(ReplayError::Malformed(offset + size), ReplayError::Unusable));
        }
        index.note_unseen();
        Ok((format, header, index))
    }

    /// Adds to the losses what the file does not hold of its match.
    fn note_unseen(&mut self) {
        if !self.has_end {
            self.witness.cut_short();
        }
        // Whoever records without a session starts where they choose.
        let chosen = (!self.witness.is_in_session()).then_some(Gap { first: 1, last: self.origin });
        self.losses
            .extend(self.witness.missing().iter().copied().filter(|&gap| Some(gap) != chosen).map(Loss::Missing));
        self.losses.extend(self.witness.alone_after().map(|after| Loss::Alone { after }));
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
                Kind::Steps | Kind::Shape | Kind::FuzzCase if !format.has_shapes(self.version) => false,
                Kind::Segment | Kind::Steps => self.add_span(prefix, offset),
                Kind::Shape => {
                    self.shape = Some(offset);
                    true
                }
                Kind::FuzzCase => self.fuzz_case.replace(offset).is_none(),
                Kind::Desync => {
                    self.desyncs.push((prefix.tick, offset));
                    true
                }
                Kind::Name => {
                    let named = format.inflate(&contents).and_then(|bytes| decode::<(u8, String)>(&bytes));
                    let named = named.filter(|(_, name)| name.len() <= Labels::MAX_BYTES);
                    named.map(|(slot, name)| self.names.insert(slot, name)).is_some()
                }
                Kind::Witness => {
                    let entry = format.inflate(&contents).and_then(|bytes| decode(&bytes));
                    format.has_witness(self.version) && entry.is_some_and(|entry| self.add_entry(entry))
                }
                Kind::End => format.inflate(&contents).and_then(|bytes| decode(&bytes)).is_some_and(|written: u32| {
                    self.losses.extend((written != found).then_some(Loss::Miscounted { written, found }));
                    self.add_end(prefix.tick);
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
        if fits {
            self.spans.push(Span { offset, start, end, has_snapshot: prefix.kind == Kind::Segment });
            self.witness.saw(prefix.tick, self.tick(end));
        }
        fits
    }

    fn add_entry(&mut self, entry: Entry) -> bool {
        match entry {
            Entry::Left(ref departure) if departure.name.len() > Labels::MAX_BYTES => return false,
            Entry::Undone { after } => self.undo(after),
            _ => {}
        }
        self.witness.apply(entry);
        true
    }

    /// The file can only grow, so it still has the blocks of undone ticks. From here on nothing leads to them.
    fn undo(&mut self, after: u32) {
        if is_after(self.origin, after) {
            self.origin = after;
            self.spans.clear();
        }
        let kept = self.elapsed(after);
        self.spans.truncate(self.spans.partition_point(|span| span.start <= kept));
        self.spans.last_mut().into_iter().for_each(|span| span.end = span.end.min(kept));
        self.desyncs.retain(|&(tick, _)| !is_after(tick, after));
    }

    /// The end's tick shows what was lost with the last segments.
    fn add_end(&mut self, tick: u32) {
        self.has_end = true;
        if self.spans.last().is_some_and(|last| is_after(tick, self.tick(last.end))) {
            self.witness.saw(tick, tick);
        }
    }

    pub(in crate::replay) fn elapsed(&self, tick: u32) -> u32 {
        tick.wrapping_sub(self.origin)
    }

    pub(in crate::replay) fn tick(&self, elapsed: u32) -> u32 {
        self.origin.wrapping_add(elapsed)
    }

    /// In the order of the recording, and each once.
    pub(in crate::replay) fn in_order(&self, ticks: impl Iterator<Item = u32>) -> std::vec::IntoIter<u32> {
        let mut ticks: Vec<u32> = ticks.collect();
        ticks.sort_by_key(|&tick| self.elapsed(tick));
        ticks.dedup();
        ticks.into_iter()
    }

    pub(in crate::replay) fn ticks(&self) -> impl Iterator<Item = u32> + use<> {
        let (origin, mut unseen) = (self.origin, 0);
        let fresh = move |span: Span| span.start.max(std::mem::replace(&mut unseen, span.end + 1))..=span.end;
        self.spans.clone().into_iter().flat_map(fresh).map(move |elapsed| origin.wrapping_add(elapsed))
    }

    /// The segments from the last snapshot up to `last`, unless one of them is lost.
    pub(in crate::replay) fn leading_to(&self, last: Span) -> Option<&[Span]> {
        let spans = &self.spans[..self.spans.partition_point(|span| span.offset <= last.offset)];
        let spans = &spans[spans.iter().rposition(|span| span.has_snapshot)?..];
        spans.is_sorted_by(|earlier, later| earlier.end == later.start).then_some(spans)
    }

    /// The segments that hold `tick`: first the one that steps to it, then any that start from it.
    pub(in crate::replay) fn holding(&self, tick: u32) -> &[Span] {
        let elapsed = self.elapsed(tick);
        let later = &self.spans[self.spans.partition_point(|span| span.end < elapsed)..];
        &later[..later.partition_point(|span| span.start <= elapsed)]
    }
}
