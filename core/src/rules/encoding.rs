//! Rules as bytes, for replays and the wire, and their fingerprint.
//!
//! Settings are counted lists in the order of their tables. An earlier version is read by frozen tables of its own.

use core::ops::Deref;

use serde::Serialize;
use serde::de::Deserialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::encoding_v1;
use super::layout::Layout;
use super::{MOST_PRESETS, Preset, PresetId, RuleError, Rules};
use crate::fixint::U16;
use crate::math::{Curve, Scalar};

const MAGIC: [u8; 4] = *b"LBRU";
const VERSION: u16 = 2;
const _: () = assert!(
    VERSION > 1
        || Rules::SETTINGS.len() == encoding_v1::SETTINGS.len()
            && Preset::SETTINGS.len() == encoding_v1::PRESET_SETTINGS.len()
            && Preset::CURVES.len() == encoding_v1::CURVES.len(),
    "format 1 is released: raise VERSION to add a setting"
);
/// No piece of the encoding is longer. The layout is the longest.
const PIECE_BYTES: usize = 768;

/// The bytes of [`Rules::encode`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncodedRules(heapless::Vec<u8, { Rules::MAX_BYTES }, u16>);

impl Rules {
    /// No encoding is longer.
    pub const MAX_BYTES: usize = 3584;

    /// The same bytes for the same rules on every machine, with a format version.
    pub fn encode(&self) -> EncodedRules {
        let mut bytes = heapless::Vec::new();
        self.write(|piece| {
            let written = bytes.extend_from_slice(piece);
            debug_assert!(written.is_ok(), "MAX_BYTES is too small");
        });
        EncodedRules(bytes)
    }

    /// Reads [`Rules::encode`], and checks every value as if it were set by hand.
    pub fn decode(bytes: &[u8]) -> Result<Self, RuleError> {
        let mut rules = Self::default();
        rules.read_over_defaults(bytes)?;
        Ok(rules)
    }

    /// [`Rules::decode`] in place, since each move of the rules costs a small machine 3 KB of stack.
    pub(crate) fn read_over_defaults(&mut self, bytes: &[u8]) -> Result<(), RuleError> {
        let mut reader = Reader(bytes.strip_prefix(&MAGIC).ok_or(RuleError::Malformed)?);
        let U16(version) = reader.take()?;
        match version {
            1 => self.read_v1(&mut reader)?,
            version if version == VERSION => self.read(&mut reader)?,
            version => return Err(RuleError::Version(version)),
        }
        self.chosen = Default::default();
        reader.0.is_empty().then_some(()).ok_or(RuleError::Malformed)
    }

    #[inline(never)] // Its buffers stay off the stack unless old rules are read.
    fn read_v1(&mut self, reader: &mut Reader<'_>) -> Result<(), RuleError> {
        reader.take::<encoding_v1::StoredRules>()?.upgraded().map(|rules| *self = rules)
    }

    fn read(&mut self, reader: &mut Reader<'_>) -> Result<(), RuleError> {
        reader.each(|reader, index| self.set_number(index, reader.take()?))?;
        self.read_layout(reader)?;
        reader.each(|reader, index| {
            let preset = reader.preset(self.preset(PresetId::new(index as u8)))?;
            (self.put_preset(preset)?.index() == index).then_some(()).ok_or(RuleError::Malformed)
        })
    }

    #[inline(never)]
    fn read_layout(&mut self, reader: &mut Reader<'_>) -> Result<(), RuleError> {
        let layout: Layout = reader.take()?;
        self.set_pads(&layout.pads)?;
        self.set_kickoff_spots(&layout.kickoff_spots)?;
        self.set_respawn_spots(&layout.respawn_spots)
    }

    pub(crate) fn fingerprint(&self, seed: u64) -> u64 {
        let mut hash = seed;
        self.write(|piece| hash = xxh3_64_with_seed(piece, hash));
        hash
    }

    /// Hands over the encoding in pieces, so that a small machine need not hold it all.
    fn write(&self, mut sink: impl FnMut(&[u8])) {
        const { assert!(MOST_PRESETS < 128, "a count is one byte") };
        let buffer = &mut [0; PIECE_BYTES];
        sink(piece(&(MAGIC, U16(VERSION), self.values.to_array().as_slice()), buffer));
        sink(piece(&(&self.layout, self.presets.len() as u8), buffer));
        for preset in &self.presets {
            sink(piece(&(preset.name(), preset.values.to_array().as_slice(), preset.curves.as_slice()), buffer));
        }
    }
}

fn piece<'a>(value: &impl Serialize, buffer: &'a mut [u8; PIECE_BYTES]) -> &'a [u8] {
    let bytes = postcard::to_slice(value, buffer);
    debug_assert!(bytes.is_ok(), "PIECE_BYTES is too small");
    bytes.unwrap_or_default()
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take<T: Deserialize<'a>>(&mut self) -> Result<T, RuleError> {
        let (value, rest) = postcard::take_from_bytes(self.0).map_err(|_| RuleError::Malformed)?;
        self.0 = rest;
        Ok(value)
    }

    fn each(&mut self, mut read: impl FnMut(&mut Self, usize) -> Result<(), RuleError>) -> Result<(), RuleError> {
        (0..self.take::<u8>()?).try_for_each(|index| read(self, index.into()))
    }

    fn preset(&mut self, base: &Preset) -> Result<Preset, RuleError> {
        let mut preset = base.renamed(self.take()?)?;
        self.each(|reader, index| preset.set_number(index, reader.take::<Scalar>()?))?;
        self.each(|reader, index| {
            preset.set_curve(Preset::CURVES.get(index).ok_or(RuleError::UnknownName)?.name, reader.take::<Curve>()?)
        })?;
        Ok(preset)
    }
}

impl Deref for EncodedRules {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for EncodedRules {
    fn as_ref(&self) -> &[u8] {
        self
    }
}
