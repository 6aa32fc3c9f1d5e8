//! Up to two seconds of a match. Each starts with a snapshot, so it can be used without the others.

use lockball_core::view::{Frame, Layout};
use lockball_core::{Event, Events, Game, Input, World};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::block::{Kind, Prefix};
use super::commands::Commands;
use super::track::{self, Keyframe};

const INPUT_BYTES: usize = 6;
/// The magic and the version, which a hash leaves out.
const SNAPSHOT_HEADER_BYTES: usize = 6;

pub(super) struct Segment {
    /// The tick of the snapshot.
    pub(super) tick: u32,
    /// Whether the snapshot is the world in which the segment before ended.
    pub(super) continues: bool,
    pub(super) snapshot: Vec<u8>,
    /// Of the snapshot, and then of the world after each step.
    pub(super) hashes: Vec<u64>,
    /// For each step, one for each car.
    pub(super) inputs: Vec<Input>,
    pub(super) commands: Commands,
    pub(super) events: Vec<Event>,
    /// The first is at the snapshot and the last after the last step.
    pub(super) keyframes: Vec<Keyframe>,
}

/// A segment as it is written, before its commands, which version 1 lacks. Values are stored column by column, which
/// deflate compresses far better.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredSegment {
    continues: bool,
    snapshot: Vec<u8>,
    hashes: Vec<[u8; 8]>,
    inputs: Vec<u8>,
    events: Vec<Event>,
    track: Vec<i32>,
}

impl Segment {
    pub(super) fn starting_at(world: &World, keyframe: Keyframe, continues: bool) -> Self {
        Self {
            tick: world.tick(),
            continues,
            snapshot: world.snapshot().to_vec(),
            hashes: vec![world.hash()],
            inputs: Vec::new(),
            commands: Commands::default(),
            events: Vec::new(),
            keyframes: vec![keyframe],
        }
    }

    pub(super) fn steps(&self) -> usize {
        self.hashes.len() - 1
    }

    /// The hash of the stored bytes, which converting them to today's format would change.
    pub(super) fn snapshot_hash(&self) -> Option<u64> {
        self.snapshot.get(SNAPSHOT_HEADER_BYTES..).map(xxh3_64)
    }

    /// How many steps lead from the snapshot to `tick`.
    pub(super) fn steps_to(&self, tick: u32) -> usize {
        tick.wrapping_sub(self.tick) as usize
    }

    /// The inputs of each step in turn.
    pub(super) fn inputs(&self) -> impl Iterator<Item = &[Input]> {
        let cars = self.inputs.len().checked_div(self.steps()).unwrap_or(0);
        (0..self.steps()).map(move |step| &self.inputs[step * cars..][..cars])
    }

    /// Simulates one of its steps again.
    pub(super) fn step(&self, game: &Game, world: &mut World, inputs: &[Input]) -> Events {
        self.commands.apply(world.tick().wrapping_add(1), game, world);
        game.step(world, inputs)
    }

    pub(super) fn events_at(&self, tick: u32) -> impl Iterator<Item = Event> {
        self.events.iter().copied().filter(move |event| event.tick == tick)
    }

    pub(super) fn frame_at(&self, tick: u32, layout: &Layout) -> Frame {
        let after =
            self.keyframes.partition_point(|keyframe| self.steps_to(track::tick_of(keyframe)) <= self.steps_to(tick));
        let frame = |index: usize| track::to_frame(&self.keyframes[index.min(self.keyframes.len() - 1)], layout);
        frame(after - 1).towards(&frame(after), tick)
    }

    pub(super) fn store(self, cars: usize) -> (Prefix, (StoredSegment, Commands)) {
        let prefix = Prefix { kind: Kind::Segment, tick: self.tick, steps: self.steps() as u16 };
        let column = |index: usize| {
            let of_one_car = self.inputs.iter().skip(index / INPUT_BYTES).step_by(cars);
            of_one_car.map(move |input| input.to_bytes()[index % INPUT_BYTES])
        };
        let stored = StoredSegment {
            inputs: (0..cars * INPUT_BYTES).flat_map(column).collect(),
            continues: self.continues,
            snapshot: self.snapshot,
            hashes: self.hashes.into_iter().map(u64::to_le_bytes).collect(),
            events: self.events,
            track: track::pack(&self.keyframes),
        };
        (prefix, (stored, self.commands))
    }

    /// Checks all that the other methods rely on.
    pub(super) fn load(prefix: Prefix, stored: StoredSegment, commands: Commands, layout: &Layout) -> Option<Self> {
        let (steps, cars) = (usize::from(prefix.steps), layout.cars().len());
        if stored.hashes.len() != steps + 1 || stored.inputs.len() != steps * cars * INPUT_BYTES {
            return None;
        }
        let input = |index: usize| {
            let (step, slot) = (index / cars, index % cars);
            Input::from_bytes(std::array::from_fn(|byte| stored.inputs[(slot * INPUT_BYTES + byte) * steps + step]))
        };
        let segment = Self {
            tick: prefix.tick,
            inputs: (0..steps * cars).map(input).collect::<Option<_>>()?,
            commands,
            continues: stored.continues,
            snapshot: stored.snapshot,
            hashes: stored.hashes.into_iter().map(u64::from_le_bytes).collect(),
            events: stored.events,
            keyframes: track::unpack(&stored.track, layout)?,
        };
        let keyframe_steps: Vec<usize> =
            segment.keyframes.iter().map(|keyframe| segment.steps_to(track::tick_of(keyframe))).collect();
        let is_valid = keyframe_steps.is_sorted_by(|earlier, later| earlier < later)
            && (keyframe_steps.first(), keyframe_steps.last()) == (Some(&0), Some(&steps))
            && segment.events.iter().all(|event| (1..=steps).contains(&segment.steps_to(event.tick)));
        is_valid.then_some(segment)
    }
}
