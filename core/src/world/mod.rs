//! The whole state, and what a [`Game`](crate::Game) does with it.

mod ball;
mod bodies;
mod bumps;
mod cast;
mod collide;
mod effects;
mod encode;
mod event_log;
mod full_state;
mod impacts;
mod pads;
mod place;
mod predict;
mod props;
mod ranks;
mod referee;
mod seats;
mod snapshot;
mod snapshot_v1;
mod snapshot_v2;
mod solve;
mod spawn;
mod surroundings;
mod tick;
mod wheel_readings;
mod wheels_on_bodies;

pub use cast::{Cast, CastHit, Collider};
pub use full_state::{FullBallState, MatchState};
pub use props::{BALL_LAYER, CAR_LAYER, Props};
pub use referee::Phase;
use serde::Serialize;
pub use snapshot::{Snapshot, SnapshotError};
pub use wheel_readings::WheelReading;

use crate::MAX_CARS;
use crate::ball::Ball;
use crate::car::Car;
use crate::fixint::U32;
use crate::list::List;
use crate::math;
use crate::math::proved::{Random, Vec3};
use crate::mode::{Charge, ModeState, Tiles};
use crate::roster::Roster;

type Cars = List<Car, MAX_CARS>;

/// All that changes in a match, as one plain value with nothing hidden. To save it, clone it.
///
/// Only a [`Game`](crate::Game) makes or changes one, so that it is always in range.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct World {
    tick: U32,
    random: Random,
    referee: referee::Referee,
    ball: Ball,
    /// Ticks until each pad is back.
    pads: pads::Timers,
    cars: Cars,
    pub(crate) mode: ModeState,
}

impl World {
    /// How many steps have been taken. It wraps after 414 days.
    pub const fn tick(&self) -> u32 {
        self.tick.0
    }

    /// The ball.
    pub const fn ball(&self) -> &Ball {
        &self.ball
    }

    /// In Snow Day, from the puck's own axes to the world's. Its z is the axis that it is round about.
    pub fn puck_orientation(&self) -> Option<math::Quat> {
        self.mode.puck().map(|puck| puck.orientation.public())
    }

    /// In Dropshot, the floor.
    pub fn tiles(&self) -> Option<&Tiles> {
        self.mode.dropshot().map(|dropshot| &dropshot.tiles)
    }

    /// In Dropshot, what the ball carries, once a car has touched it.
    pub fn charge(&self) -> Option<Charge> {
        self.mode.dropshot()?.charge
    }

    /// The cars, by slot.
    pub fn cars(&self) -> &[Car] {
        &self.cars
    }

    /// The cars' teams and presets.
    pub fn roster(&self) -> Roster {
        Roster { seats: self.cars.iter().map(|car| car.seat).collect() }
    }

    /// Whether the pad with this place in [`Rules::pads`](crate::Rules::pads) can be taken.
    pub fn pad_is_ready(&self, index: usize) -> bool {
        self.pads.get(index).is_some_and(|ticks| ticks.0 == 0)
    }

    /// Moves the ball and touches nothing else, as a fault in memory might.
    pub(crate) fn nudge_ball(&mut self, offset: Vec3) {
        self.ball.position = (self.ball.position + offset).clamped(crate::arena::WORLD_LIMIT);
    }
}
