//! A game to play, and its file.

use std::sync::Arc;

use anyhow::{Context, ensure};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::messages::{Part, Start, Step, encode};

const MAGIC: &[u8] = b"LOCKCASE";
const VERSION: u16 = 1;
/// Of a file, compressed or not.
pub(super) const MAX_BYTES: usize = 256 << 20;

/// The postcard bytes of a [`Step`]. The many cases that come from one share them.
pub(super) type StepBytes = Arc<[u8]>;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Case {
    pub(super) start: Start,
    pub(super) steps: Vec<StepBytes>,
}

/// A case that may have steps for the harness to make.
pub(super) struct Plan<'a> {
    pub(super) start: Start,
    pub(super) parts: Vec<Part<&'a StepBytes>>,
}

impl Case {
    pub(super) fn plan(&self) -> Plan<'_> {
        Plan { start: self.start.clone(), parts: self.steps.iter().map(Part::Given).collect() }
    }

    pub(super) fn first(&self, ticks: usize) -> Self {
        Self { start: self.start.clone(), steps: self.steps.iter().take(ticks).cloned().collect() }
    }
}

impl Plan<'_> {
    /// Fills in the steps that were made, as far as they go.
    pub(super) fn case(&self, made: &[StepBytes]) -> Case {
        let made = &mut made.iter().map(Some).chain([None]);
        let mut steps = Vec::new();
        for part in &self.parts {
            match *part {
                Part::Given(step) => steps.push(Some(step)),
                Part::Varied { .. } => steps.extend(made.next()),
                Part::Improvised { ticks, .. } => steps.extend(made.take(ticks as usize)),
            }
        }
        Case { start: self.start.clone(), steps: steps.into_iter().map_while(|step| step.cloned()).collect() }
    }
}

pub(super) fn decode_step(bytes: &[u8]) -> Step<Vec<u8>> {
    postcard::from_bytes(bytes).unwrap_or_default()
}

/// Games that one process plays in this order. A corpus has one in each file, and a finding can have several.
pub(super) fn write(cases: &[Case]) -> Vec<u8> {
    let stored = cases.iter().map(|case| (&case.start, Vec::from_iter(case.steps.iter().map(|step| &step[..]))));
    [MAGIC, &VERSION.to_le_bytes(), &compress_to_vec_zlib(&encode(&Vec::from_iter(stored)), 6)].concat()
}

pub(super) fn read(bytes: &[u8]) -> anyhow::Result<Vec<Case>> {
    let (version, bytes) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).context("it is not a case")?;
    let version = u16::from_le_bytes(*version);
    ensure!(version == VERSION, "it is a case of version {version}, and this lockball reads version {VERSION}");
    let bytes = decompress_to_vec_zlib_with_limit(bytes, MAX_BYTES).unwrap_or_default();
    let stored = postcard::from_bytes::<Vec<(Start, Vec<&[u8]>)>>(&bytes).ok().filter(|cases| !cases.is_empty());
    let case = |(start, steps): (_, Vec<_>)| Case { start, steps: steps.into_iter().map(Arc::from).collect() };
    Ok(stored.context("it is cut short, damaged or over 256 MiB")?.into_iter().map(case).collect())
}
