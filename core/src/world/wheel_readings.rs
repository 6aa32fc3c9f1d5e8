//! What each wheel is doing. It is worked out when asked for, and is no part of the state.

use serde::Serialize;

use super::World;
use super::cast::{CastHit, Collider, Ignored};
use crate::car::{Chassis, WheelContacts};
use crate::game::Game;
use crate::input::Input;
use crate::math::{Gain, Scalar, proved, readable};
use crate::state_error::StateError;

/// One wheel, for drawing it and for smoke, skid marks and sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WheelReading {
    /// What it stands on. The distance is along the wheel's ray.
    pub contact: Option<CastHit>,
    /// How far its spring is pressed in from its rest length, in uu. A wheel that touches nothing hangs at −12.
    #[serde(with = "readable")]
    pub compression: Scalar,
    /// To the right, in rad. It is zero for a rear wheel.
    #[serde(with = "readable")]
    pub steering_angle: Gain,
    /// The sideways share of its motion over the ground, which its grip goes by: from 0, rolling, to 1.
    #[serde(with = "readable")]
    pub slip: Scalar,
    /// How fast it slides sideways over the ground, in uu/s.
    #[serde(with = "readable")]
    pub slip_speed: Scalar,
}

impl Game<'_> {
    /// A car's wheels: front left, front right, rear left and rear right. Those of a demolished car touch nothing.
    ///
    /// A world holds no controls, so the steering angle, and with it the front wheels' slip, go by `input`.
    pub fn wheels(&self, world: &World, slot: usize, input: Input) -> Result<[WheelReading; 4], StateError> {
        let mut car = *world.cars.get(slot).ok_or(StateError::NoSuchCar { slot })?;
        car.begin();
        let mut chassis = Chassis::new(0, &car, self.car_model(car.preset()), &self.arena);
        let mut on_arena = WheelContacts::new();
        chassis.cast_wheels(&self.arena, &mut on_arena);
        let steering = car.steering_angle(input, self.rules.preset(car.preset()));
        let itself = Ignored::default().and(Collider::Car(slot as u8));

        Ok(core::array::from_fn(|wheel| {
            let ray = chassis.wheel_rays().ray(wheel);
            let contact = self.nearest_hit(world, &ray, proved::Scalar::ZERO, itself, on_arena.hits[wheel]);
            let contact = contact.filter(|_| !car.is_demolished());
            let angle = if wheel < 2 { steering } else { proved::Gain::ZERO };
            let distance = contact.map_or(ray.length, |hit| hit.distance.proved());
            let (slip, slip_speed) =
                contact.map(|hit| chassis.slip(wheel, angle, hit.normal.proved())).unwrap_or_default();
            WheelReading {
                contact,
                compression: chassis.model.compression(wheel, distance).public(),
                steering_angle: angle.public(),
                slip: slip.public(),
                slip_speed: slip_speed.public(),
            }
        }))
    }
}
