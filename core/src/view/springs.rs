//! The sway of a car's body and the angle of its front wheels. The physics has neither.

use core::array;

use super::TICK;
use super::pose::{dot, floats};
use crate::car::Car;

/// Of the nose and of the side, in rad for each uu/s² of acceleration.
const LEAN_PER_ACCELERATION: [f32; 2] = [3.0e-5, -3.0e-5];
/// In rad.
const MOST_LEAN: f32 = 0.09;
/// The body's natural frequency in rad/s, and a damping ratio that lets it overshoot once.
const FREQUENCY: f32 = 14.0;
const DAMPING: f32 = 0.55;
/// The tightest turn at a speed is roughly a circle of radius `TURN_RADIUS + speed * RADIUS_PER_SPEED`, in uu.
const TURN_RADIUS: f32 = 140.0;
const RADIUS_PER_SPEED: f32 = 0.33;
/// Below this many uu/s the rate of turn says little about the wheels.
const CREEP_SPEED: f32 = 20.0;
/// The share of the way to their angle that the wheels turn on each tick.
const STEER_EASING: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Springs {
    pub(super) lean: [f32; 2],
    pub(super) steer: f32,
    lean_rate: [f32; 2],
    velocity: [f32; 3],
}

impl Springs {
    pub(super) fn new(car: &Car) -> Self {
        Self { velocity: floats(car.velocity()), ..Self::default() }
    }

    /// A corrected velocity is no acceleration.
    pub(super) fn correct(&mut self, car: &Car) {
        self.velocity = floats(car.velocity());
    }

    pub(super) fn step(&mut self, car: &Car) {
        let (axes, velocity) = (car.orientation().axes(), floats(car.velocity()));
        let acceleration: [f32; 3] = array::from_fn(|axis| (velocity[axis] - self.velocity[axis]) / TICK);
        self.velocity = velocity;

        for (index, axis) in [axes.forward, axes.right].into_iter().enumerate() {
            let load = if car.is_grounded() { dot(acceleration, floats(axis)) } else { 0.0 };
            let rest = (load * LEAN_PER_ACCELERATION[index]).clamp(-MOST_LEAN, MOST_LEAN);
            let (lean, rate) = (&mut self.lean[index], &mut self.lean_rate[index]);
            *rate += (FREQUENCY * FREQUENCY * (rest - *lean) - 2.0 * DAMPING * FREQUENCY * *rate) * TICK;
            *lean = settled(*lean + *rate * TICK);
            *rate = settled(*rate);
        }

        // Other players' controls are no part of a world, so the wheels follow the turn that they cause.
        let speed = dot(velocity, floats(axes.forward));
        let steering = car.is_grounded() && speed.abs() > CREEP_SPEED;
        let curvature = if steering { dot(floats(car.spin()), floats(axes.up)) / speed } else { 0.0 };
        let steer = (curvature * (TURN_RADIUS + speed.abs() * RADIUS_PER_SPEED)).clamp(-1.0, 1.0);
        self.steer = settled(self.steer + (steer - self.steer) * STEER_EASING);
    }
}

/// Ends a decay before it reaches subnormal numbers, which are slow.
fn settled(value: f32) -> f32 {
    if value.abs() < 1e-9 { 0.0 } else { value }
}
