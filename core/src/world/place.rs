//! Putting the ball or a car somewhere, with nothing left over from where it was.

use core::fmt;

use super::World;
use crate::arena::{DEEPEST_PLACEMENT, WORLD_LIMIT};
use crate::ball::{Ball, BallState};
use crate::car::{Car, CarState, Chassis, FULL_TANK, WheelContacts};
use crate::contact::Motion;
use crate::game::Game;
use crate::math::{Gain, Quat, Scalar, Vec3};
use crate::roster::Seat;

/// Why a state was refused. The world is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is what was given")]
pub enum StateError {
    /// The world has no car in this slot.
    #[non_exhaustive]
    NoSuchCar { slot: usize },
    /// It is more than 30 uu outside the arena, or puts the middle of the ball or the hitbox behind a mesh.
    #[non_exhaustive]
    Position { position: Vec3 },
    /// Its length is not 1, which only a deserialised one can be.
    #[non_exhaustive]
    Orientation { orientation: Quat },
    /// A component is beyond ±16,000 uu/s.
    #[non_exhaustive]
    Velocity { velocity: Vec3 },
    /// A component is beyond ±100 rad/s.
    #[non_exhaustive]
    Spin { spin: Vec3<Gain> },
    /// It is not from 0 to 100.
    #[non_exhaustive]
    Boost { boost: Scalar },
}

/// The ranges that every body is within, whatever the arena.
pub(super) fn check_ball(BallState { position, velocity, spin }: BallState) -> Result<(), StateError> {
    match () {
        () if !position.is_within(WORLD_LIMIT) => Err(StateError::Position { position }),
        () if !velocity.is_within(Motion::SPEED_LIMIT) => Err(StateError::Velocity { velocity }),
        () if !spin.is_within(Motion::SPIN_LIMIT) => Err(StateError::Spin { spin }),
        () => Ok(()),
    }
}

pub(super) fn check_car(CarState { position, velocity, spin, boost, orientation }: CarState) -> Result<(), StateError> {
    check_ball(BallState { position, velocity, spin })?;
    orientation.is_unit().then_some(()).ok_or(StateError::Orientation { orientation })?;
    (Scalar::ZERO..=FULL_TANK).contains(&boost).then_some(()).ok_or(StateError::Boost { boost })
}

impl Game<'_> {
    /// Places the ball as if nothing had ever touched it.
    pub fn set_ball(&self, world: &mut World, state: BallState) -> Result<(), StateError> {
        check_ball(state)?;
        self.check_inside(state.position, state.position)?;
        world.ball = Ball::new(state);
        world.referee.last_touches = [None; 2];
        for car in world.cars.iter_mut() {
            car.forget_ball();
            self.recast_wheels_on_bodies(car);
        }
        Ok(())
    }

    /// Places a car with its jumps unused and no timer running. A demolished one is back at once.
    pub fn set_car(&self, world: &mut World, slot: usize, state: CarState) -> Result<(), StateError> {
        let seat = world.cars.get(slot).ok_or(StateError::NoSuchCar { slot })?.seat;
        check_car(state)?;
        let hitbox = self.car_model(seat.preset).hitbox(state.position, state.orientation.axes());
        self.check_inside(state.position, hitbox.centre)?;
        world.cars[slot] = self.placed_car(seat, state);
        for car in world.cars.iter_mut() {
            car.forget_car(slot as u8);
            self.recast_wheels_on_bodies(car);
        }
        Ok(())
    }

    fn check_inside(&self, position: Vec3, middle: Vec3) -> Result<(), StateError> {
        (self.arena.allows_placement(position) && !self.arena.lets_fall_through(middle))
            .then_some(())
            .ok_or(StateError::Position { position })
    }

    /// A tick goes by what the wheels touched on the last one, so they are cast once.
    pub(super) fn placed_car(&self, seat: Seat, state: CarState) -> Car {
        let mut car = Car::new(seat, state);
        self.cast_wheels_at_arena(&mut car);
        car
    }

    /// What a wheel stood on may be what has just been taken away.
    fn recast_wheels_on_bodies(&self, car: &mut Car) {
        if car.has_a_wheel_on_a_body() {
            self.cast_wheels_at_arena(car);
        }
    }

    fn cast_wheels_at_arena(&self, car: &mut Car) {
        let mut contacts = WheelContacts::new();
        Chassis::new(car, self.car_model(car.preset()), &self.arena).cast_wheels(&self.arena, &mut contacts);
        car.remember_wheels(&contacts);
    }
}

impl fmt::Display for StateError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoSuchCar { slot } => write!(formatter, "there is no car in slot {slot}"),
            Self::Position { position: Vec3 { x, y, z } } => {
                write!(
                    formatter,
                    "the position ({x}, {y}, {z}) is more than {DEEPEST_PLACEMENT} uu outside the arena, or behind a mesh"
                )
            }
            Self::Orientation { .. } => formatter.write_str("the orientation is not a unit quaternion"),
            Self::Velocity { velocity: Vec3 { x, y, z } } => {
                let limit = Motion::SPEED_LIMIT;
                write!(formatter, "the velocity ({x}, {y}, {z}) is outside the range -{limit} to {limit}")
            }
            Self::Spin { spin: Vec3 { x, y, z } } => {
                let limit = Motion::SPIN_LIMIT;
                write!(formatter, "the spin ({x}, {y}, {z}) is outside the range -{limit} to {limit}")
            }
            Self::Boost { boost } => write!(formatter, "the boost {boost} is outside the range 0 to {FULL_TANK}"),
        }
    }
}

impl core::error::Error for StateError {}
