//! One instant of a match, as it is drawn.

use lockball_core::view::{CarFrame, Frame, Pose};

use super::pose::LockballFloatPose;
use super::wheel::Wheel;
use crate::dropshot::LOCKBALL_TILES_PER_TEAM;
use crate::game::LOCKBALL_MAX_CARS;
use crate::plain::Plain;
use crate::world::LockballWorldInfo;

/// One car in a frame.
#[repr(C)]
pub struct LockballCarFrame {
    /// Of its hitbox, and of the axes that its wheels are in.
    pub pose: LockballFloatPose,
    /// Front left, front right, rear left and rear right, in the car's axes. They roll about their own y.
    pub wheels: [LockballFloatPose; 4],
    /// In uu/s, negative in reverse.
    pub forward_speed: f32,
    /// How far to lift the nose of the body on its springs, in rad.
    pub lean_pitch: f32,
    /// How far to drop the right side of the body on its springs, in rad.
    pub lean_roll: f32,
    /// How far the front wheels are turned, from -1 (left) to 1.
    pub steer: f32,
    /// From 0 to 100.
    pub boost: f32,
    /// Its boost fires.
    pub is_boosting: bool,
    /// It is fast enough to demolish.
    pub is_supersonic: bool,
    /// It is off the field, waiting to respawn.
    pub is_demolished: bool,
}

/// Everything that changes in the picture of a match.
#[repr(C)]
pub struct LockballFrame {
    /// The scoreboard, the pads and the number of cars.
    pub info: LockballWorldInfo,
    /// The ball or the puck. A ball's orientation is only for show.
    pub ball: LockballFloatPose,
    /// By slot. Only the first `info.car_count` mean anything.
    pub cars: [LockballCarFrame; LOCKBALL_MAX_CARS],
    /// In Dropshot, the `LockballTileState` of blue's tiles and then of orange's.
    pub tiles: [[u8; LOCKBALL_TILES_PER_TEAM]; 2],
    /// In Dropshot, the team that touched the ball last, or else LOCKBALL_NONE.
    pub charge_team: u8,
    /// In Dropshot, the level of the ball's charge, from 0 to 2.
    pub charge_level: u8,
}

impl LockballCarFrame {
    fn new(car: CarFrame, wheels: [Pose; 4]) -> Self {
        Self {
            pose: car.pose.into(),
            wheels: wheels.map(Into::into),
            forward_speed: car.forward_speed,
            lean_pitch: car.lean[0],
            lean_roll: car.lean[1],
            steer: car.steer,
            boost: car.boost,
            is_boosting: car.boosting,
            is_supersonic: car.supersonic,
            is_demolished: car.demolished,
        }
    }
}

impl LockballFrame {
    pub(super) fn new(frame: &Frame, wheels: &[[Wheel; 4]; LOCKBALL_MAX_CARS], fraction: f32) -> Self {
        let info = LockballWorldInfo {
            ready_pads: (0..64).map(|index| u64::from(frame.pad_is_ready(index)) << index).sum(),
            tick: frame.tick,
            phase: frame.phase.into(),
            clock: frame.clock,
            pause_ticks: frame.pause_ticks,
            car_count: frame.cars().len() as u32,
            score: frame.score,
            is_overtime: frame.overtime,
        };
        let cars = core::array::from_fn(|slot| {
            let car = frame.cars().get(slot).copied().unwrap_or_default();
            let steers = [car.steer, car.steer, 0.0, 0.0];
            LockballCarFrame::new(car, core::array::from_fn(|wheel| wheels[slot][wheel].pose(fraction, steers[wheel])))
        });
        Self {
            info,
            ball: frame.ball.into(),
            cars,
            tiles: frame.tiles.to_c(),
            charge_team: frame.charge.map(|charge| charge.team).to_c(),
            charge_level: frame.charge.map_or(0, |charge| charge.level),
        }
    }
}
