//! Version 1 of a simulation's segment, which has a snapshot and every field as text.

use std::collections::BTreeMap;

use lockball_core::simulation::TimedCommand;
use serde::Deserialize;

use crate::replay::file::Prefix;
use crate::replay::segment::{Segment, Text};

#[derive(Deserialize)]
pub(super) struct Stored {
    continues: bool,
    snapshot: Vec<u8>,
    first_hash: u64,
    listing: String,
    later_hashes: Vec<[u8; 8]>,
    inputs: Vec<Vec<u8>>,
    controls: BTreeMap<String, Vec<String>>,
    commands: Vec<TimedCommand>,
}

pub(super) fn load(prefix: Prefix, stored: Stored) -> Segment {
    let Stored { continues, snapshot, first_hash, listing, later_hashes, inputs, controls, commands } = stored;
    let hashes = [first_hash].into_iter().chain(later_hashes.into_iter().map(u64::from_le_bytes)).collect();
    let (snapshot, text) = (Some(snapshot), Some(Text { listing, controls }));
    Segment { tick: prefix.tick, continues, snapshot, hashes, inputs, commands, text, ..Segment::default() }
}
