//! How each format spells a header, a segment and a desync's state. Older versions are read here and nowhere else.

mod car_soccer;
mod simulation;
mod simulation_v1;

use std::io::{self, Write};
use std::sync::Arc;

use super::file::{BlockWriter, Format, Kind, Prefix, decode};
use super::header::{Header, Identity};
use super::labels::Labels;
use super::segment::Segment;
use super::shape::Shape;
use super::stored_state::StoredState;

/// Starts a file.
pub(super) fn write_header<W: Write>(out: W, tick: u32, header: &Header) -> io::Result<BlockWriter<W>> {
    let Header { revision, tick_rate, rules, labels, .. } = header;
    match &header.game {
        _ if !header.is_valid() => Err(Labels::too_long()),
        Identity::CarSoccer { arena, layout } => {
            BlockWriter::start(out, Format::CarSoccer, tick, &(revision, arena, rules, labels, layout))
        }
        Identity::Simulation { fingerprint } => {
            BlockWriter::start(out, Format::Simulation, tick, &(fingerprint, revision, tick_rate, rules, labels))
        }
    }
}

pub(super) fn read_header(format: Format, bytes: &[u8]) -> Option<Header> {
    let header = match format {
        Format::CarSoccer => {
            let (revision, arena, rules, labels, layout) = decode(bytes)?;
            let (game, tick_rate) = (Identity::CarSoccer { arena, layout }, lockball_core::TICK_RATE);
            Header { game, revision, tick_rate, rules, labels }
        }
        Format::Simulation => {
            let (fingerprint, revision, tick_rate, rules, labels) = decode(bytes)?;
            Header { game: Identity::Simulation { fingerprint }, revision, tick_rate, rules, labels }
        }
    };
    Some(header).filter(Header::is_valid)
}

pub(super) fn write_segment(out: &mut BlockWriter<impl Write>, header: &Header, segment: Segment) -> io::Result<()> {
    let prefix = Prefix { kind: Kind::Segment, tick: segment.tick, steps: segment.steps() as u16 };
    match header.format() {
        Format::CarSoccer => out.write(prefix, &car_soccer::store(segment, header.players())),
        Format::Simulation => simulation::write_segment(out, segment),
    }
}

/// Checks all that a segment's methods rely on.
pub(super) fn read_segment(header: &Header, version: u16, prefix: Prefix, bytes: &[u8]) -> Option<Segment> {
    let segment = match &header.game {
        // Version 1 has no commands.
        Identity::CarSoccer { layout, .. } if version == 1 => {
            car_soccer::load(prefix, (decode(bytes)?, vec![]), layout)?
        }
        Identity::CarSoccer { layout, .. } => car_soccer::load(prefix, decode(bytes)?, layout)?,
        Identity::Simulation { .. } if version == 1 => simulation_v1::load(prefix, decode(bytes)?),
        Identity::Simulation { .. } => simulation::read_segment(prefix, bytes)?,
    };
    Some(segment).filter(|segment| [segment.steps() + 1, segment.hashes.len()] == [usize::from(prefix.steps) + 1; 2])
}

pub(super) fn write_desync(
    out: &mut BlockWriter<impl Write>,
    format: Format,
    tick: u32,
    state: Option<StoredState>,
) -> io::Result<()> {
    let prefix = Prefix { kind: Kind::Desync, tick, steps: 0 };
    match (format, state) {
        (Format::CarSoccer, Some(StoredState::Snapshot(snapshot))) => out.write(prefix, &Some(snapshot)),
        (Format::CarSoccer, _) => out.write(prefix, &None::<()>),
        (Format::Simulation, state) => simulation::write_desync(out, prefix, state),
    }
}

/// The inner `None` is a desync whose state was not kept.
pub(super) fn read_desync(
    format: Format,
    version: u16,
    bytes: &[u8],
    shape: Option<&Arc<Shape>>,
) -> Option<Option<StoredState>> {
    Some(match (format, version) {
        (Format::CarSoccer, _) => decode::<Option<_>>(bytes)?.map(StoredState::Snapshot),
        (Format::Simulation, 1) => {
            decode::<Option<_>>(bytes)?.map(|(hash, lines)| StoredState::Listing { hash, lines })
        }
        (Format::Simulation, _) => simulation::read_desync(bytes, shape?)?,
    })
}
