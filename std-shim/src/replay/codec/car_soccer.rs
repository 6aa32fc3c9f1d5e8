//! A segment of car soccer. Values are stored column by column, which deflate compresses far better.

use lockball_core::simulation::TimedCommand;
use lockball_core::view::Layout;
use lockball_core::{Event, Input};
use serde::{Deserialize, Serialize};

use crate::replay::file::Prefix;
use crate::replay::segment::Segment;
use crate::replay::track::Track;

const INPUT_BYTES: usize = 6;

/// All of a segment but its commands, which follow.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    continues: bool,
    snapshot: Vec<u8>,
    hashes: Vec<[u8; 8]>,
    inputs: Vec<u8>,
    events: Vec<Event>,
    poses: Vec<i32>,
}

pub(super) fn store(segment: Segment, cars: usize) -> (Stored, Vec<TimedCommand>) {
    let steps: Vec<Vec<Input>> = segment.ticks().filter_map(|tick| segment.inputs_at(tick, cars)).collect();
    let column =
        |index: usize| steps.iter().map(move |inputs| inputs[index / INPUT_BYTES].to_bytes()[index % INPUT_BYTES]);
    let inputs = (0..cars * INPUT_BYTES).flat_map(column).collect();
    let Segment { continues, snapshot, hashes, commands, track, .. } = segment;
    let (hashes, poses) = (hashes.into_iter().map(u64::to_le_bytes).collect(), track.pack());
    (
        Stored { continues, snapshot: snapshot.unwrap_or_default(), hashes, inputs, events: track.events, poses },
        commands,
    )
}

pub(super) fn load(
    prefix: Prefix,
    (stored, commands): (Stored, Vec<TimedCommand>),
    layout: &Layout,
) -> Option<Segment> {
    let Stored { continues, snapshot, hashes, inputs, events, poses } = stored;
    let (steps, cars) = (usize::from(prefix.steps), layout.cars().len());
    if inputs.len() != steps * cars * INPUT_BYTES {
        return None;
    }
    let inputs_of = |step: usize| {
        let input =
            |slot| Input::from_bytes(std::array::from_fn(|byte| inputs[(slot * INPUT_BYTES + byte) * steps + step]));
        postcard::to_allocvec(&(0..cars).map(input).collect::<Option<Vec<_>>>()?).ok()
    };
    Some(Segment {
        tick: prefix.tick,
        continues,
        snapshot: Some(snapshot),
        postcard: None,
        hashes: hashes.into_iter().map(u64::from_le_bytes).collect(),
        inputs: (0..steps).map(inputs_of).collect::<Option<_>>()?,
        commands,
        text: None,
        track: Track::unpack(events, &poses, layout, prefix.tick, prefix.steps.into())?,
    })
}
