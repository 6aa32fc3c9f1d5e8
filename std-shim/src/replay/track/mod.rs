//! The track: events and poses, with which a match is shown without simulating it. It is car soccer's addition to a replay.

mod check;
mod columns;

use std::any::Any;
use std::io;

use lockball_core::view::{Frame, Layout, View};
use lockball_core::{Event, Game, Roster, Simulation, World};

pub(super) use self::check::TrackCheck;
pub(super) use self::columns::{Keyframe, pack, pose_columns, tick_of};
use super::error::invalid;

/// For 30 frames a second.
const TICKS_PER_KEYFRAME: u32 = 4;

/// A segment's part of the track.
#[derive(Default)]
pub struct Track {
    pub(super) events: Vec<Event>,
    /// The first is at the snapshot and the last after the last step.
    pub(super) keyframes: Vec<Keyframe>,
}

impl Track {
    pub(super) fn pack(&self) -> Vec<i32> {
        pack(&self.keyframes)
    }

    /// `None` unless it covers exactly the `steps` after tick `start`.
    pub(super) fn unpack(events: Vec<Event>, poses: &[i32], layout: &Layout, start: u32, steps: u32) -> Option<Self> {
        let keyframes = columns::unpack(poses, layout, start.wrapping_add(steps))?;
        let times: Vec<u32> = keyframes.iter().map(|keyframe| tick_of(keyframe).wrapping_sub(start)).collect();
        let is_valid = times.is_sorted_by(|earlier, later| earlier < later)
            && times.first() == Some(&0)
            && events.iter().all(|event| (1..=steps).contains(&event.tick.wrapping_sub(start)));
        is_valid.then_some(Self { events, keyframes })
    }

    pub(super) fn events_at(&self, tick: u32) -> impl Iterator<Item = Event> {
        self.events.iter().copied().filter(move |event| event.tick == tick)
    }

    /// How many keyframes are not after `tick`.
    pub(super) fn keyframes_up_to(&self, tick: u32) -> usize {
        let since_start = |tick: u32| tick.wrapping_sub(tick_of(&self.keyframes[0]));
        self.keyframes.partition_point(|keyframe| since_start(tick_of(keyframe)) <= since_start(tick))
    }

    pub(super) fn frame_at(&self, tick: u32, layout: &Layout) -> Frame {
        let after = self.keyframes_up_to(tick);
        let frame = |index: usize| columns::to_frame(&self.keyframes[index.min(self.keyframes.len() - 1)], layout);
        frame(after - 1).towards(&frame(after), tick)
    }

    /// The track of one step, if its states and its `Vec` of events are car soccer's.
    pub(super) fn of_step(layout: &Layout, before: &dyn Any, after: &dyn Any, events: &dyn Any) -> Option<Self> {
        let mut poses = Poses::new(layout.clone(), before.downcast_ref()?);
        poses.step(after.downcast_ref()?, events.downcast_ref::<Vec<Event>>()?);
        Some(poses.take())
    }
}

/// Makes the track while a match is recorded. `()` makes none.
pub trait Tracker<S: Simulation> {
    /// Refuses a state that the track cannot show.
    fn check(&self, _state: &S::State) -> io::Result<()> {
        Ok(())
    }

    /// Goes on from a state that no step led to.
    fn restart(&mut self, _state: &S::State) {}

    /// Takes in one tick.
    fn step(&mut self, _state: &S::State, _events: &[S::Event]) {}

    /// Gives the track of the segment that ends now.
    fn take(&mut self) -> Track {
        Track::default()
    }
}

impl<S: Simulation> Tracker<S> for () {}

/// Car soccer's tracker.
pub struct Poses {
    layout: Layout,
    roster: Roster,
    view: View,
    track: Track,
    /// Since the start, or the last restart.
    steps: u32,
    pub(super) ticks_per_keyframe: u32,
}

impl Poses {
    pub(super) fn new(layout: Layout, start: &World) -> Self {
        let (roster, view) = (start.roster(), View::new(start));
        let ticks_per_keyframe = TICKS_PER_KEYFRAME;
        let mut poses = Self { layout, roster, view, track: Track::default(), steps: 0, ticks_per_keyframe };
        poses.restart(start);
        poses
    }

    fn keyframe(&self) -> Keyframe {
        columns::to_keyframe(self.view.frame(1.0), &self.layout)
    }
}

impl Tracker<Game<'static>> for Poses {
    fn check(&self, world: &World) -> io::Result<()> {
        if world.roster() == self.roster { Ok(()) } else { Err(invalid("the cars cannot change within a replay")) }
    }

    fn restart(&mut self, world: &World) {
        (self.view, self.steps) = (View::new(world), 0);
        self.track.keyframes = vec![self.keyframe()];
    }

    fn step(&mut self, world: &World, events: &[Event]) {
        self.view.step(world);
        self.steps += 1;
        self.track.events.extend(events);
        if self.steps.is_multiple_of(self.ticks_per_keyframe) {
            self.track.keyframes.push(self.keyframe());
        }
    }

    fn take(&mut self) -> Track {
        let next = Track { events: Vec::new(), keyframes: vec![self.keyframe()] };
        if self.track.keyframes.last() != next.keyframes.first() {
            self.track.keyframes.push(self.keyframe());
        }
        std::mem::replace(&mut self.track, next)
    }
}
