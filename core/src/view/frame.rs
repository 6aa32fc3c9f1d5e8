//! One instant of a match, as it is drawn.

use serde::{Serialize, Serializer};

use super::pose::{Pose, dot, floats, mix, share_of};
use super::pose_view::PoseView;
use crate::car::Car;
use crate::math::{Quat, readable};
use crate::mode::Tiles;
use crate::roster::Team;
use crate::world::{Phase, World};
use crate::{MAX_CARS, TICK_RATE};

/// Everything that changes in the picture of a match. [`Layout`](super::Layout) has the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Frame {
    /// How many steps the world has taken.
    pub tick: u32,
    /// Where the match stands.
    pub phase: Phase,
    /// What is left of a countdown or a goal pause.
    pub pause_ticks: u32,
    /// Whether the next goal wins.
    pub overtime: bool,
    /// The ticks that are left, or in overtime the ticks that have been played.
    pub clock: u32,
    /// Blue's goals and orange's.
    pub score: [u16; 2],
    /// The ball or the puck. A ball's orientation is only for show.
    pub ball: Pose,
    /// In Heatseeker, the team whose goal the ball seeks, once a car has touched it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeking: Option<Team>,
    /// In Dropshot, what the ball carries, once a car has touched it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charge: Option<ChargeFrame>,
    /// In Dropshot, the floor.
    #[serde(with = "readable", skip_serializing_if = "Option::is_none")]
    pub tiles: Option<Tiles>,
    cars: heapless::Vec<CarFrame, MAX_CARS, u8>,
    /// By place in the layout's pads.
    #[serde(serialize_with = "flags")]
    pads_ready: u64,
}

/// One car in a [`Frame`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CarFrame {
    /// Of its hitbox and wheels.
    pub pose: Pose,
    /// In uu/s, negative in reverse.
    pub forward_speed: f32,
    /// How far to tilt the body on its springs, in rad: nose up, and right side down. Only for show.
    pub lean: [f32; 2],
    /// How far to turn the front wheels, from −1 (left) to 1. Only for show.
    pub steer: f32,
    /// From 0 to 100.
    pub boost: f32,
    /// Whether its boost fires.
    pub boosting: bool,
    /// Whether it is fast enough to demolish.
    pub supersonic: bool,
    /// Whether it is off the field, waiting to respawn.
    pub demolished: bool,
}

/// The ball's [`Charge`](crate::Charge) in a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChargeFrame {
    /// The team that touched it last.
    pub team: Team,
    /// From 0 to 2. A landing damages the tiles within this many steps.
    pub level: u8,
}

impl ChargeFrame {
    /// For a reader of stored frames.
    #[doc(hidden)]
    pub const fn new(team: Team, level: u8) -> Self {
        Self { team, level }
    }
}

impl Frame {
    /// Free play with everything at zero, for a reader of stored frames to fill. It has at most [`MAX_CARS`] cars.
    #[doc(hidden)]
    pub fn blank(cars: usize) -> Self {
        Self { cars: (0..cars.min(MAX_CARS)).map(|_| CarFrame::default()).collect(), ..Self::default() }
    }

    pub(super) fn of(world: &World) -> Self {
        Self {
            tick: world.tick(),
            phase: world.phase(),
            pause_ticks: world.pause_ticks(),
            overtime: world.is_overtime(),
            clock: world.clock(),
            score: world.score(),
            ball: Pose::new(world.ball().position(), world.puck_orientation().unwrap_or(Quat::IDENTITY)),
            seeking: world.ball().seeking(),
            charge: world.charge().map(|charge| ChargeFrame::new(charge.team, charge.level())),
            tiles: world.tiles().copied(),
            cars: world.cars().iter().map(CarFrame::of).collect(),
            pads_ready: (0..u64::BITS).map(|index| u64::from(world.pad_is_ready(index as usize)) << index).sum(),
        }
    }

    /// The cars, by slot.
    pub fn cars(&self) -> &[CarFrame] {
        &self.cars
    }

    /// The cars, to change what is drawn.
    #[doc(hidden)]
    pub fn cars_mut(&mut self) -> &mut [CarFrame] {
        &mut self.cars
    }

    /// As [`World::pad_is_ready`].
    pub fn pad_is_ready(&self, index: usize) -> bool {
        self.pads_ready & pad_bit(index) != 0
    }

    /// Changes whether a pad is drawn as ready.
    #[doc(hidden)]
    pub fn set_pad_ready(&mut self, index: usize, ready: bool) {
        self.pads_ready = if ready { self.pads_ready | pad_bit(index) } else { self.pads_ready & !pad_bit(index) };
    }

    /// The frame at `tick`, which lies between this frame's and `later`'s. Only motion is interpolated.
    #[must_use]
    #[doc(hidden)]
    pub fn towards(&self, later: &Self, tick: u32) -> Self {
        let span = later.tick.wrapping_sub(self.tick).max(1);
        let share = share_of(tick.wrapping_sub(self.tick) as f32 / span as f32);
        let longest = PoseView::TELEPORT_SPEED / TICK_RATE as f32 * span as f32;
        let glide = |pose: &mut Pose, to: Pose| *pose = pose.glide(to, share, longest).unwrap_or(*pose);
        let mut frame = Self { tick, ..self.with_gauges(self, later, share) };
        glide(&mut frame.ball, later.ball);
        frame.cars.iter_mut().zip(later.cars()).for_each(|(car, to)| glide(&mut car.pose, to.pose));
        frame
    }

    /// This frame with its cars' lean, speed and steering `share` of the way between two frames.
    pub(super) fn with_gauges(&self, from: &Self, to: &Self, share: f32) -> Self {
        let mut frame = self.clone();
        for ((car, from), to) in frame.cars.iter_mut().zip(from.cars()).zip(to.cars()) {
            car.lean = mix(from.lean, to.lean, share);
            [car.forward_speed, car.steer] = mix([from.forward_speed, from.steer], [to.forward_speed, to.steer], share);
        }
        frame
    }
}

impl CarFrame {
    fn of(car: &Car) -> Self {
        Self {
            pose: Pose::new(car.position(), car.orientation()),
            forward_speed: dot(floats(car.velocity()), floats(car.orientation().axes().forward)),
            boost: car.boost().to_f32(),
            boosting: car.is_boosting(),
            supersonic: car.is_supersonic(),
            demolished: car.is_demolished(),
            ..Self::default()
        }
    }
}

fn pad_bit(index: usize) -> u64 {
    u32::try_from(index).map_or(0, |index| 1_u64.unbounded_shl(index))
}

fn flags<S: Serializer>(bits: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq((0..u64::BITS).map(|index| bits >> index & 1 == 1))
}
