//! What a power-up or a rule of the user's does to a body between two ticks.

use super::World;
use crate::car::{Car, FULL_TANK};
use crate::contact::{Inertia, Motion};
use crate::fixint::U16;
use crate::game::Game;
use crate::math;
use crate::math::proved::{Gain, Scalar, Vec3};
use crate::state_error::{StateError, require};

/// An impulse's point is at most this far from the centre of mass along each axis, in uu. No body is as large.
const LONGEST_LEVER: Scalar = Scalar::from_int(500);

impl Game<'_> {
    /// Pushes the ball and wakes it. Who touched it last stays as it is.
    ///
    /// `impulse` is per unit of the body's mass, so it is the change of velocity in uu/s. It acts at `point`, in world
    /// coordinates, or with `None` at the centre. The top speed applies as the next tick begins.
    pub fn apply_ball_impulse(
        &self,
        world: &mut World,
        impulse: math::Vec3,
        point: Option<math::Vec3>,
    ) -> Result<(), StateError> {
        let ball = &mut world.ball;
        let (impulse, lever) = checked_impulse(impulse, ball.position, point)?;
        let mut motion = Motion { velocity: ball.velocity, spin: ball.spin };
        // A solid sphere's m/I is 2.5/R².
        let of_sphere = Inertia::of_sphere(Gain::ONE, self.ball.spin_per_friction / self.ball.radius);
        let inertia = world.mode.puck().map_or(of_sphere, |puck| puck.inertia(Gain::ONE, &self.ball));
        inertia.apply_impulse(&mut motion, lever, impulse);
        Motion { velocity: ball.velocity, spin: ball.spin } = motion;
        if impulse != Vec3::ZERO {
            ball.slow_ticks = 0;
        }
        Ok(())
    }

    /// Pushes a car, as [`Game::apply_ball_impulse`] does the ball. A demolished one feels nothing.
    pub fn apply_car_impulse(
        &self,
        world: &mut World,
        slot: usize,
        impulse: math::Vec3,
        point: Option<math::Vec3>,
    ) -> Result<(), StateError> {
        let car = world.car_mut(slot)?;
        let (impulse, lever) = checked_impulse(impulse, car.position, point)?;
        if !car.is_demolished() {
            let mut motion = Motion { velocity: car.velocity, spin: car.spin };
            let inertia =
                Inertia::along(&car.orientation.axes(), Gain::ONE, self.car_model(car.preset()).inverse_moments);
            inertia.apply_impulse(&mut motion, lever, impulse);
            Motion { velocity: car.velocity, spin: car.spin } = motion;
        }
        Ok(())
    }

    /// Adds from −100 to 100 to a car's tank, which stops at empty and at full.
    pub fn give_boost(&self, world: &mut World, slot: usize, amount: math::Scalar) -> Result<(), StateError> {
        let (car, amount) = (world.car_mut(slot)?, amount.proved());
        require(amount.is_within(FULL_TANK), "amount", "is outside the range -100 to 100")?;
        car.boost = (car.boost + amount).clamp(Scalar::ZERO, FULL_TANK);
        Ok(())
    }

    /// Takes a car off the field for the rules' `respawn-seconds`, with no event. One that is off already keeps its timer.
    pub fn demolish(&self, world: &mut World, slot: usize) -> Result<(), StateError> {
        let car = world.car_mut(slot)?;
        if !car.is_demolished() {
            self.wreck(car);
        }
        Ok(())
    }

    /// It keeps its last state and forgets the rest.
    pub(super) fn wreck(&self, car: &mut Car) {
        *car = Car::new(car.seat, car.state());
        car.respawn_ticks = U16(self.rules.values.respawn_seconds.in_ticks() as u16);
    }
}

/// Checks an impulse and its point, and returns it with the point's offset from `centre`.
fn checked_impulse(impulse: math::Vec3, centre: Vec3, point: Option<math::Vec3>) -> Result<(Vec3, Vec3), StateError> {
    let (impulse, point) = (impulse.proved(), point.map_or(centre, math::Vec3::proved));
    require(impulse.is_within(Motion::SPEED_LIMIT), "impulse", "has a component outside the range -16000 to 16000")?;
    let is_near = centre.zip(point, |centre, point| (centre - LONGEST_LEVER..=centre + LONGEST_LEVER).contains(&point));
    require(is_near.all(|is_near| is_near), "point", "is more than 500 uu from the body; it is in world coordinates")?;
    Ok((impulse, point - centre))
}
