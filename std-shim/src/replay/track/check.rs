//! Comparing a recorded track with what a fresh simulation shows.

use std::any::Any;

use lockball_core::view::{Layout, View};
use lockball_core::{Event, Mode, Rules, World};
use serde::Serialize;
use serde_json::{Value, json};

use super::columns::{tick_of, to_frame, to_keyframe};
use super::{TICKS_PER_KEYFRAME, Track};
use crate::replay::difference::Difference;
use crate::replay::verify::{Mismatch, MismatchKind};

/// Follows the states of car soccer as the recorder did.
pub(in crate::replay) struct TrackCheck {
    layout: Layout,
    rules: Rules,
    view: Option<View>,
    /// What is only for show builds up over the ticks, so it is unknown after a lost block.
    knows_show: bool,
}

impl TrackCheck {
    pub(in crate::replay) fn new(layout: Layout, rules: Rules) -> Self {
        Self { layout, rules, view: None, knows_show: true }
    }

    /// Takes a segment's first state. It `continues` what was recorded before, and `follows` the last that was checked.
    pub(in crate::replay) fn start(
        &mut self,
        track: &Track,
        state: &dyn Any,
        continues: bool,
        follows: bool,
    ) -> Result<(), Mismatch> {
        let Some(world) = state.downcast_ref::<World>() else { return Ok(()) };
        let layout = Layout::with_rules(&self.rules, &world.roster());
        if layout != self.layout {
            return Err(differing(world.tick(), &layout, &self.layout));
        }
        if !(continues && follows) {
            (self.view, self.knows_show) = (Some(View::new(world)), !continues);
        }
        self.compare(track, world.tick())
    }

    /// Takes the state after a step, and the `Vec` of its events.
    pub(in crate::replay) fn step(&mut self, track: &Track, state: &dyn Any, events: &dyn Any) -> Result<(), Mismatch> {
        let (Some(world), Some(view)) = (state.downcast_ref::<World>(), &mut self.view) else { return Ok(()) };
        let is_same = |fresh: &Vec<Event>| track.events_at(world.tick()).eq(fresh.iter().copied());
        if !events.downcast_ref().is_some_and(is_same) {
            return Err(Mismatch::at(world.tick(), MismatchKind::Events));
        }
        view.step(world);
        self.compare(track, world.tick())
    }

    fn compare(&self, track: &Track, tick: u32) -> Result<(), Mismatch> {
        let row = &track.keyframes[track.keyframes_up_to(tick) - 1];
        let view = match (tick.wrapping_sub(tick_of(row)), &self.view) {
            (0, Some(view)) => view,
            (..TICKS_PER_KEYFRAME, _) => return Ok(()),
            // With rows left out, the poses between those that remain would be far from the truth.
            _ => return Err(Mismatch::at(tick, MismatchKind::Poses)),
        };
        let mut fresh = view.frame(1.0);
        if !self.knows_show {
            let recorded = to_frame(row, &self.layout);
            if self.rules.mode() != Mode::Snowday {
                fresh.ball.orientation = recorded.ball.orientation;
            }
            for (car, shown) in fresh.cars_mut().iter_mut().zip(recorded.cars()) {
                (car.lean, car.steer) = (shown.lean, shown.steer);
            }
        }
        let fresh = to_keyframe(fresh, &self.layout);
        if fresh == *row {
            return Ok(());
        }
        Err(differing(tick, &to_frame(&fresh, &self.layout), &to_frame(row, &self.layout)))
    }
}

fn differing<T: Serialize>(tick: u32, fresh: &T, recorded: &T) -> Mismatch {
    let fields = Difference::of_lines(&[fresh, recorded].map(|side| lines("", &json!(side))));
    Mismatch { tick, kind: MismatchKind::Poses, fields }
}

/// A listing as for a state, whose own would give the floats as bits.
fn lines(name: &str, value: &Value) -> String {
    match value {
        Value::Object(members) => members.iter().map(|(key, value)| lines(&format!("{name}.{key}"), value)).collect(),
        Value::Array(items) => (0..).zip(items).map(|(index, item)| lines(&format!("{name}[{index}]"), item)).collect(),
        _ => {
            let float = value.as_f64().filter(|_| value.is_f64()).map(|float| (float as f32).to_string());
            format!("{}\t{}\n", name.trim_start_matches('.'), float.unwrap_or_else(|| value.to_string()))
        }
    }
}
