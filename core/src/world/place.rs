//! Putting the ball or a car somewhere, with nothing left over from where it was.

use super::World;
use crate::arena::WORLD_LIMIT;
use crate::ball::{Ball, BallState, Puck};
use crate::car::{Car, CarState, Chassis, FULL_TANK, WheelContacts};
use crate::contact::Motion;
use crate::game::Game;
use crate::math;
use crate::math::proved::{Quat, Scalar, Vec3};
use crate::mode::{ModeState, PIT_Z};
use crate::roster::Seat;
use crate::rules::PresetId;
use crate::state_error::{StateError, in_range, require};

/// The ranges that every body is within, whatever the arena.
pub(super) fn check_ball(BallState { position, velocity, spin }: BallState) -> Result<(), StateError> {
    match () {
        () if !position.is_within(WORLD_LIMIT.public()) => Err(StateError::Position { position }),
        () if !velocity.is_within(Motion::SPEED_LIMIT.public()) => Err(StateError::Velocity { velocity }),
        () if !spin.is_within(Motion::SPIN_LIMIT.public()) => Err(StateError::Spin { spin }),
        () => Ok(()),
    }
}

pub(super) fn check_car(CarState { position, velocity, spin, boost, orientation }: CarState) -> Result<(), StateError> {
    check_ball(BallState { position, velocity, spin })?;
    orientation.proved().is_unit().then_some(()).ok_or(StateError::Orientation { orientation })?;
    (Scalar::ZERO..=FULL_TANK).contains(&boost.proved()).then_some(()).ok_or(StateError::Boost { boost })
}

impl Game<'_> {
    /// Places the ball as if nothing had ever touched it. A puck lies level, and Dropshot's tiles stay as they are.
    pub fn set_ball(&self, world: &mut World, state: BallState) -> Result<(), StateError> {
        self.place_ball(world, state, Quat::IDENTITY)
    }

    /// As [`Game::set_ball`], for a puck at any orientation. It is an error in any mode but Snow Day.
    pub fn set_puck(&self, world: &mut World, state: BallState, orientation: math::Quat) -> Result<(), StateError> {
        require(self.mode.state.puck().is_some(), "orientation", "field needs the mode snowday")?;
        orientation.proved().is_unit().then_some(()).ok_or(StateError::Orientation { orientation })?;
        self.place_ball(world, state, orientation.proved())
    }

    fn place_ball(&self, world: &mut World, state: BallState, orientation: Quat) -> Result<(), StateError> {
        check_ball(state)?;
        let position = state.position.proved();
        if !self.is_under_tiles(position) {
            self.check_inside(position, position)?;
        }
        world.ball = Ball::new(state);
        world.mode.forget_ball(self.mode);
        if let Some(puck) = world.mode.puck_mut() {
            *puck = Puck::placed(orientation, &world.ball, &self.arena, &self.ball);
        }
        if world.is_goal_counted() {
            world.referee.timer.0 = 0;
        }
        world.referee.last_touches = [None; 2];
        for car in world.cars.iter_mut() {
            car.forget_ball();
            self.recast_wheels_on_bodies(car);
        }
        Ok(())
    }

    /// Places a car with its jumps unused and no timer running, supersonic if it is fast enough. A demolished one is back at once.
    pub fn set_car(&self, world: &mut World, slot: usize, state: CarState) -> Result<(), StateError> {
        let seat = world.cars.get(slot).ok_or(StateError::NoSuchCar { slot })?.seat;
        world.cars[slot] = self.checked_car(seat, state)?;
        world.mode.dropshot_mut().into_iter().for_each(|dropshot| dropshot.refill_ticks[slot] = 0);
        for car in world.cars.iter_mut() {
            car.forget_car(slot as u8);
            self.recast_wheels_on_bodies(car);
        }
        Ok(())
    }

    pub(super) fn checked_car(&self, seat: Seat, state: CarState) -> Result<Car, StateError> {
        check_car(state)?;
        let hitbox = self.car_model(seat.preset).hitbox(state.position.proved(), state.orientation.proved().axes());
        self.check_inside(state.position.proved(), hitbox.centre)?;
        Ok(self.placed_car(seat, state))
    }

    fn check_inside(&self, position: Vec3, middle: Vec3) -> Result<(), StateError> {
        (self.arena.allows_placement(position) && !self.arena.lets_fall_through(middle))
            .then_some(())
            .ok_or(StateError::Position { position: position.public() })
    }

    /// Whether the ball is inside the arena, and its toss is no further off than the mode's.
    pub(super) fn check_ball_fits(&self, position: Vec3, mut mode: ModeState) -> Result<(), StateError> {
        let toss_ticks = mode.toss_ticks().map_or(0, |ticks| *ticks);
        in_range("toss_ticks", toss_ticks, 0, self.mode.toss.map_or(0, |toss| toss.tick))?;
        if self.is_under_tiles(position) { Ok(()) } else { self.check_ball_is_inside(position) }
    }

    pub(crate) fn is_under_tiles(&self, position: Vec3) -> bool {
        self.mode.state.dropshot().is_some() && (PIT_Z..self.mode.ball_floor).contains(&position.z)
    }

    fn check_ball_is_inside(&self, position: Vec3) -> Result<(), StateError> {
        (!self.arena.is_out_of_reach(position))
            .then_some(())
            .ok_or(StateError::Position { position: position.public() })
    }

    /// A tick keeps the hitbox's centre inside, and [`Game::set_car`] the centre of mass, so either will do.
    pub(super) fn check_car_is_inside(&self, car: &Car) -> Result<(), StateError> {
        let centre = self.car_model(car.preset()).hitbox(car.position, car.orientation.axes()).centre;
        self.check_ball_is_inside(centre).or_else(|_| self.check_ball_is_inside(car.position))
    }

    pub(super) fn check_preset(&self, preset: PresetId) -> Result<(), StateError> {
        in_range("preset", preset.index() as i32, 0, self.rules.presets().len() as i32 - 1)
    }

    /// A tick goes by what the wheels touched on the last one, so they are cast once.
    pub(super) fn placed_car(&self, seat: Seat, state: CarState) -> Car {
        let mut car = Car::new(seat, state);
        self.cast_wheels_at_arena(&mut car);
        car.update_supersonic();
        car
    }

    /// What a wheel stood on may be what has just been taken away.
    fn recast_wheels_on_bodies(&self, car: &mut Car) {
        if car.has_a_wheel_on_a_body() {
            self.cast_wheels_at_arena(car);
        }
    }

    pub(super) fn cast_wheels_at_arena(&self, car: &mut Car) {
        let mut contacts = WheelContacts::new();
        let mut chassis = Chassis::new(0, car, self.car_model(car.preset()), &self.arena);
        chassis.cast_wheels(&self.arena, &mut contacts);
        car.remember_wheels(contacts.stance(false, chassis.near));
    }
}
