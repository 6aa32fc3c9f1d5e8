//! What a renderer needs: float poses between ticks, corrections smoothed away, and motion that is only for show.
//!
//! A [`View`] follows car soccer, a `SceneView` rigid bodies, and a [`PoseView`] one pose of any game. Each is only
//! ever lent a state to read, so nothing here can change it.
//!
//! ```
//! use lockball_core::{Game, Input, Roster, view::View};
//!
//! let game = Game::standard();
//! let mut world = game.free_play(Roster::teams_of(1));
//! let mut view = View::new(&world);
//! for _ in 0..60 {
//!     game.step(&mut world, &[Input { throttle: 127, ..Input::NEUTRAL }]);
//!     view.step(&world);
//! }
//! // The display refreshes a quarter of the way to the next tick.
//! let car = view.frame(0.25).cars()[0];
//! println!("draw the car at {:?}, leaning by {:?}", car.pose.position, car.lean);
//! ```

#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "these floats only ever leave")]

mod frame;
mod layout;
mod mode_layout;
mod pose;
mod pose_view;
#[cfg(feature = "alloc")]
mod scene_view;
mod springs;
#[cfg(test)]
mod tests;

use core::array;

pub use frame::{CarFrame, ChargeFrame, Frame};
pub use layout::{CarShape, Layout, PadShape, WheelShape};
pub use mode_layout::{FloorShape, ModeLayout, PuckShape};
pub use pose::Pose;
use pose::{floats, share_of};
pub use pose_view::PoseView;
#[cfg(feature = "alloc")]
pub use scene_view::SceneView;
use springs::Springs;

use crate::world::World;
use crate::{MAX_CARS, TICK_RATE};

/// In seconds.
const TICK: f32 = 1.0 / TICK_RATE as f32;

/// Follows a world from tick to tick, and gives the [`Frame`] to draw at any moment in between.
#[derive(Clone, Debug)]
pub struct View {
    /// The last two ticks. Their poses are not smoothed.
    earlier: Frame,
    latest: Frame,
    springs: [Springs; MAX_CARS],
    cars: [PoseView; MAX_CARS],
    ball: PoseView,
}

impl View {
    /// Starts at `world`, at rest.
    pub fn new(world: &World) -> Self {
        let frame = Frame::of(world);
        let pose_in = |slot: usize| frame.cars().get(slot).map(|car| car.pose).unwrap_or_default();
        Self {
            springs: array::from_fn(|slot| world.cars().get(slot).map(Springs::new).unwrap_or_default()),
            cars: array::from_fn(|slot| PoseView::new(pose_in(slot), TICK_RATE)),
            ball: PoseView::new(frame.ball, TICK_RATE),
            earlier: frame.clone(),
            latest: frame,
        }
    }

    /// Takes the world after one more tick.
    pub fn step(&mut self, world: &World) {
        let mut frame = self.frame_of(world);
        let turn = floats(world.ball().spin()).map(|rate| rate * TICK);
        self.ball.step(ball_pose(world, &frame, self.ball.latest().turned(turn)));

        for (slot, (car, shown)) in world.cars().iter().zip(frame.cars_mut()).enumerate() {
            self.cars[slot].step(shown.pose);
            self.springs[slot].step(car);
            (shown.lean, shown.steer) = (self.springs[slot].lean, self.springs[slot].steer);
        }
        self.earlier = core::mem::replace(&mut self.latest, frame);
    }

    /// Takes the world after a rollback. The bodies stay where they are shown, and then glide to where they are.
    pub fn correct(&mut self, world: &World) {
        let mut frame = self.frame_of(world);
        self.ball.correct(ball_pose(world, &frame, self.ball.latest()));

        let cars = world.cars().iter().zip(frame.cars_mut()).zip(self.latest.cars());
        for (slot, ((car, corrected), shown)) in cars.enumerate() {
            self.cars[slot].correct(corrected.pose);
            (corrected.lean, corrected.steer) = (shown.lean, shown.steer);
            self.springs[slot].correct(car);
        }
        self.latest = frame;
    }

    /// What to draw when the clock has come `fraction` of the way, from 0 to 1, towards the next tick.
    ///
    /// It lies between the last two ticks, so it never shows a guess of its own.
    pub fn frame(&self, fraction: f32) -> Frame {
        let mut frame = self.latest.with_gauges(&self.earlier, &self.latest, share_of(fraction));
        frame.ball = self.ball.pose(fraction);
        frame.cars_mut().iter_mut().zip(&self.cars).for_each(|(car, view)| car.pose = view.pose(fraction));
        frame
    }

    /// The world's frame. A car that has just joined starts where it is.
    fn frame_of(&mut self, world: &World) -> Frame {
        let frame = Frame::of(world);
        for (view, car) in self.cars.iter_mut().zip(frame.cars()).skip(self.latest.cars().len()) {
            *view = PoseView::new(car.pose, TICK_RATE);
        }
        frame
    }
}

/// A puck's orientation is part of the state. A sphere's makes no difference, so it keeps the one that is `shown`.
fn ball_pose(world: &World, frame: &Frame, shown: Pose) -> Pose {
    if world.puck_orientation().is_some() { frame.ball } else { Pose { position: frame.ball.position, ..shown } }
}
