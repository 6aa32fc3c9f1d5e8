//! Cars that join, leave or change in a running world.

use super::World;
use crate::MAX_CARS;
use crate::car::{Car, CarState};
use crate::game::Game;
use crate::roster::Seat;
use crate::state_error::{StateError, require};

impl Game<'_> {
    /// Places a new car in the next slot, as [`Game::set_car`] would, and returns that slot.
    pub fn add_car(&self, world: &mut World, seat: Seat, state: CarState) -> Result<usize, StateError> {
        let slot = world.cars.len();
        require(slot < MAX_CARS, "cars", "are 8 already, the most that a world holds")?;
        self.check_preset(seat.preset)?;
        let car = self.checked_car(seat, state)?;
        world.cars = world.cars.iter().copied().chain([car]).collect();
        Ok(slot)
    }

    /// Takes a car out. Those in later slots move down by one, and keep their last touches and bump cooldowns.
    pub fn remove_car(&self, world: &mut World, slot: usize) -> Result<(), StateError> {
        world.car_mut(slot)?;
        let renumbered = |other: u8| (usize::from(other) != slot).then(|| other - u8::from(usize::from(other) > slot));
        world.cars = (0..).zip(world.cars()).filter(|&(other, _)| other != slot).map(|(_, &car)| car).collect();
        world.referee.last_touches = world.referee.last_touches.map(|last| last.and_then(renumbered));
        world.cars.iter_mut().for_each(|car| car.renumber_victim(renumbered));
        if let Some(dropshot) = world.mode.dropshot_mut() {
            dropshot.refill_ticks[slot] = 0;
            dropshot.refill_ticks[slot..].rotate_left(1);
        }
        Ok(())
    }

    /// Changes a car's team or preset. It keeps its place, motion, boost and timers.
    pub fn set_seat(&self, world: &mut World, slot: usize, seat: Seat) -> Result<(), StateError> {
        let mut car: Car = *world.car_mut(slot)?;
        let is_reshaped = car.preset() != seat.preset;
        car.seat = seat;
        if is_reshaped && !car.is_demolished() {
            self.check_preset(seat.preset)?;
            // The new hitbox has another centre, which must be inside too.
            self.checked_car(seat, car.state())?;
            car.forget_manifold();
            self.cast_wheels_at_arena(&mut car);
        }
        self.set_full_car(world, slot, car.full_state())
    }
}
