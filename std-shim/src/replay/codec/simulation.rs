//! A segment of any simulation.

use std::collections::BTreeMap;

use lockball_core::simulation::TimedCommand;
use serde::{Deserialize, Serialize};

use crate::replay::file::Prefix;
use crate::replay::segment::{Segment, Text};

#[derive(Serialize, Deserialize)]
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

pub(super) fn store(Segment { continues, snapshot, hashes, inputs, commands, text, .. }: Segment) -> Stored {
    let Text { listing, controls } = text.unwrap_or_default();
    let later_hashes = hashes[1..].iter().map(|hash| hash.to_le_bytes()).collect();
    Stored { continues, snapshot, first_hash: hashes[0], listing, later_hashes, inputs, controls, commands }
}

pub(super) fn load(prefix: Prefix, stored: Stored) -> Segment {
    let Stored { continues, snapshot, first_hash, listing, later_hashes, inputs, controls, commands } = stored;
    let hashes = [first_hash].into_iter().chain(later_hashes.into_iter().map(u64::from_le_bytes)).collect();
    let text = Some(Text { listing, controls });
    Segment { tick: prefix.tick, continues, snapshot, hashes, inputs, commands, text, ..Segment::default() }
}
