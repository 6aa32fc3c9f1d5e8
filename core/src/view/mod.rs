//! What a renderer needs: float poses between ticks, corrections smoothed away, and motion that is only for show.
//!
//! A [`View`] is only ever lent a world to read, so nothing here can reach the state.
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
mod pose;
mod springs;
#[cfg(test)]
mod tests;

use core::array;

pub use frame::{CarFrame, Frame};
pub use layout::{CarShape, Layout, PadShape, WheelShape};
pub use pose::Pose;
use pose::{Offset, floats};
use springs::Springs;

use crate::world::World;
use crate::{MAX_CARS, TICK_RATE};

/// In seconds.
const TICK: f32 = 1.0 / TICK_RATE as f32;
/// The share of a correction that is still hidden after each tick. Half is left after 55 ms.
const OFFSET_KEPT: f32 = 0.9;
/// A correction beyond this many uu is shown at once: gliding there would cross walls and other cars.
const LONGEST_GLIDE: f32 = 600.0;

/// Follows a world from tick to tick, and gives the [`Frame`] to draw at any moment in between.
#[derive(Clone, Debug)]
pub struct View {
    /// The last two ticks as they are shown.
    earlier: Frame,
    latest: Frame,
    springs: [Springs; MAX_CARS],
    /// From where each body is to where it is shown.
    car_offsets: [Offset; MAX_CARS],
    ball_offset: Offset,
}

impl View {
    /// Starts at `world`, at rest.
    pub fn new(world: &World) -> Self {
        let frame = Frame::of(world);
        Self {
            earlier: frame.clone(),
            latest: frame,
            springs: array::from_fn(|slot| world.cars().get(slot).map(Springs::new).unwrap_or_default()),
            car_offsets: [Offset::NONE; MAX_CARS],
            ball_offset: Offset::NONE,
        }
    }

    /// Takes the world after one more tick.
    pub fn step(&mut self, world: &World) {
        let mut frame = Frame::of(world);
        // The state holds no orientation for the ball, as a sphere's makes no difference.
        let turn = floats(world.ball().spin()).map(|rate| rate * TICK);
        frame.ball.orientation = self.latest.ball.turned(turn).orientation;
        self.ball_offset = self.ball_offset.scaled(OFFSET_KEPT);
        frame.ball = self.ball_offset.apply(frame.ball);

        for (slot, (car, shown)) in world.cars().iter().zip(frame.cars_mut()).enumerate() {
            self.car_offsets[slot] = self.car_offsets[slot].scaled(OFFSET_KEPT);
            shown.pose = self.car_offsets[slot].apply(shown.pose);
            self.springs[slot].step(car);
            (shown.lean, shown.steer) = (self.springs[slot].lean, self.springs[slot].steer);
        }
        self.earlier = core::mem::replace(&mut self.latest, frame);
    }

    /// Takes the world after a rollback. The bodies stay where they are shown, and then glide to where they are.
    pub fn correct(&mut self, world: &World) {
        let mut frame = Frame::of(world);
        frame.ball.orientation = self.latest.ball.orientation;
        self.ball_offset = hide(&mut frame.ball, self.latest.ball);

        let cars = world.cars().iter().zip(frame.cars_mut()).zip(self.latest.cars());
        for (slot, ((car, corrected), shown)) in cars.enumerate() {
            self.car_offsets[slot] = hide(&mut corrected.pose, shown.pose);
            (corrected.lean, corrected.steer) = (shown.lean, shown.steer);
            self.springs[slot].correct(car);
        }
        self.latest = frame;
    }

    /// What to draw when the clock has come `fraction` of the way, from 0 to 1, towards the next tick.
    ///
    /// It lies between the last two ticks, so it never shows a guess of its own.
    pub fn frame(&self, fraction: f32) -> Frame {
        self.latest.with_motion(&self.earlier, &self.latest, fraction, 1)
    }
}

/// Puts a corrected pose back where it was shown, if that is near, and returns the offset that does so.
fn hide(corrected: &mut Pose, shown: Pose) -> Offset {
    if corrected.distance(shown) > LONGEST_GLIDE {
        return Offset::NONE;
    }
    Offset::between(core::mem::replace(corrected, shown), shown)
}
