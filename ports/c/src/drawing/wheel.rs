//! A wheel's pose, which is only for show. The physics has a ray in its place.

use core::f32::consts::TAU;

use lockball_core::TICK_RATE;
use lockball_core::math::{Euler, Fixed, Gain, Quat};
use lockball_core::view::Pose;

/// How far the springs give under a parked car, in uu.
const SAG: f32 = 1.8;
/// At full lock, in rad.
const STEER_ANGLE: f32 = 0.45;

#[derive(Clone, Copy, Default)]
pub(super) struct Wheel {
    /// In the car's axes, in uu.
    centre: [f32; 3],
    /// In uu.
    radius: f32,
    /// How far it had rolled a tick ago, in rad.
    angle: f32,
    /// How far it has rolled since, in rad.
    turn: f32,
}

impl Wheel {
    pub(super) fn fit(&mut self, [x, y, z]: [f32; 3], rest_length: f32, radius: f32) {
        (self.centre, self.radius) = ([x, y, z - rest_length + radius + SAG], radius);
    }

    /// Rolls for a tick at a speed in uu/s.
    pub(super) fn roll(&mut self, speed: f32) {
        self.angle = (self.angle + self.turn) % TAU;
        self.turn = speed / TICK_RATE as f32 / self.radius;
    }

    /// In the car's axes. `steer` is from -1 to 1.
    pub(super) fn pose(&self, fraction: f32, steer: f32) -> Pose {
        let share = if fraction.is_nan() { 1.0 } else { fraction.clamp(0.0, 1.0) };
        let angle = |rad: f32| Gain::from_f64(rad.into()).unwrap_or_default();
        // Rolling forward dips a wheel's nose.
        let (yaw, pitch) = (angle(steer * STEER_ANGLE), angle(-(self.angle + self.turn * share)));
        let orientation = Quat::from_euler(Euler { yaw, pitch, roll: Gain::ZERO });
        Pose { position: self.centre, orientation: orientation.to_array().map(Fixed::to_f32) }
    }
}
