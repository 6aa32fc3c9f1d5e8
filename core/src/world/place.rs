//! Putting the ball or a car somewhere, with nothing left over from where it was.

use super::World;
use crate::arena::WORLD_LIMIT;
use crate::ball::{Ball, BallState};
use crate::car::{Car, CarState, Chassis, FULL_TANK, WheelContacts};
use crate::contact::Motion;
use crate::game::Game;
use crate::math::proved::{Scalar, Vec3};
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
    /// Places the ball as if nothing had ever touched it.
    pub fn set_ball(&self, world: &mut World, state: BallState) -> Result<(), StateError> {
        check_ball(state)?;
        self.check_inside(state.position.proved(), state.position.proved())?;
        world.ball = Ball::new(state);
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

    /// Whether the ball is inside the arena, and does only what the mode lets it.
    pub(super) fn check_ball_fits(&self, ball: &Ball) -> Result<(), StateError> {
        let (is_idle, toss_tick) = (ball.seeking.goal().is_none(), self.mode.ball.as_ref().map(|mode| mode.toss_tick));
        require(is_idle || self.mode.steers_ball(), "seeking", "field needs the mode heatseeker")?;
        require(ball.toss_ticks == 0 || toss_tick.is_some(), "toss_ticks", "field needs a mode with a toss")?;
        in_range("toss_ticks", ball.toss_ticks, 0, toss_tick.unwrap_or(0))?;
        self.check_ball_is_inside(ball.position)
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
