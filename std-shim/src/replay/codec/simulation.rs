//! A segment and a desync's state of any simulation. A snapshot has a block of its own, and so have the steps after it.

use std::io::{self, Write};
use std::sync::Arc;

use crate::replay::file::{BlockWriter, Kind, Prefix, decode};
use crate::replay::segment::Segment;
use crate::replay::shape::Shape;
use crate::replay::stored_state::StoredState;

/// What the bytes in a desync's block are.
const NO_STATE: u8 = 0;
const POSTCARD: u8 = 1;
/// Only in a reproduction that was made from version 1.
const LISTING: u8 = 2;

pub(super) fn write_segment(out: &mut BlockWriter<impl Write>, segment: Segment) -> io::Result<()> {
    let (tick, steps) = (segment.tick, segment.steps() as u16);
    let Segment { continues, snapshot, postcard, hashes, inputs, commands, .. } = segment;
    if let Some(snapshot) = snapshot {
        out.write_bytes(Prefix { kind: Kind::Segment, tick, steps: 0 }, &(continues, hashes[0], postcard), snapshot)?;
    }
    if steps > 0 {
        let hashes: Vec<_> = hashes.into_iter().map(u64::to_le_bytes).collect();
        out.write(Prefix { kind: Kind::Steps, tick, steps }, &(hashes, inputs, commands))?;
    }
    Ok(())
}

pub(super) fn read_segment(Prefix { kind, tick, .. }: Prefix, bytes: &[u8]) -> Option<Segment> {
    if kind == Kind::Steps {
        let (hashes, inputs, commands): (Vec<_>, _, _) = decode(bytes)?;
        let hashes = hashes.into_iter().map(u64::from_le_bytes).collect();
        return Some(Segment { tick, continues: true, hashes, inputs, commands, ..Segment::default() });
    }
    let (continues, hash, postcard, snapshot): (_, _, _, &[u8]) = decode(bytes)?;
    Some(Segment {
        tick,
        continues,
        snapshot: Some(snapshot.into()),
        postcard,
        hashes: vec![hash],
        ..Segment::default()
    })
}

pub(super) fn write_desync(
    out: &mut BlockWriter<impl Write>,
    prefix: Prefix,
    state: Option<StoredState>,
) -> io::Result<()> {
    match state {
        Some(StoredState::Postcard { hash, bytes, .. }) => out.write_bytes(prefix, &(POSTCARD, hash), bytes),
        Some(StoredState::Listing { hash, lines }) => out.write_bytes(prefix, &(LISTING, hash), lines.into()),
        Some(StoredState::Snapshot(_)) | None => out.write_bytes(prefix, &(NO_STATE, 0_u64), Vec::new()),
    }
}

pub(super) fn read_desync(bytes: &[u8], shape: &Arc<Shape>) -> Option<Option<StoredState>> {
    let (form, hash, bytes): (u8, _, &[u8]) = decode(bytes)?;
    match form {
        NO_STATE => Some(None),
        POSTCARD => Some(Some(StoredState::Postcard { hash, bytes: bytes.into(), shape: shape.clone() })),
        LISTING => Some(Some(StoredState::Listing { hash, lines: str::from_utf8(bytes).ok()?.into() })),
        _ => None,
    }
}
