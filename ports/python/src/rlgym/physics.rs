//! A body's pose and motion, and a timer, in RLGym's floats.

use glam::{DMat3, DQuat};
use lockball::TICK_RATE;
use lockball::math::{Fixed, Format, Gain, Quat, Scalar, Vec3};
use pyo3::prelude::*;

use super::fields::fields;
use crate::values::{floats, invalid_field, vector};

pub(crate) type Matrix = [[f32; 3]; 3];

fields! {
    /// RLGym's `PhysicsObject`.
    struct Physics {
        position: [f32; 3],
        linear_velocity: [f32; 3],
        angular_velocity: [f32; 3],
        /// Its columns are the body's forward, right and up axes.
        rotation_mtx: Matrix,
    }
}

impl Physics {
    /// The physics limits speed and spin as the next tick begins, and RLGym's engine as this one ends.
    pub(crate) fn new(
        position: Vec3,
        velocity: (Vec3, Scalar),
        spin: (Vec3<Gain>, Gain),
        rotation_mtx: Matrix,
    ) -> Self {
        fn limited<F: Format>((vector, limit): (Vec3<Fixed<F>>, Fixed<F>)) -> [f32; 3] {
            glam::Vec3::from(floats(vector)).clamp_length_max(limit.to_f32()).into()
        }
        Self {
            position: floats(position),
            linear_velocity: limited(velocity),
            angular_velocity: limited(spin),
            rotation_mtx,
        }
    }

    /// Its velocity and its spin.
    pub(crate) fn motion(&self) -> PyResult<(Vec3, Vec3<Gain>)> {
        let [velocity, spin] = [self.linear_velocity, self.angular_velocity].map(|parts| parts.map(f64::from));
        Ok((vector("linear_velocity", &velocity)?, vector("angular_velocity", &spin)?))
    }

    /// Sets each of the two if it is not as in `old`. One that is may hold more than its limit.
    pub(crate) fn change_motion(&self, old: &Self, velocity: &mut Vec3, spin: &mut Vec3<Gain>) -> PyResult<()> {
        let (new_velocity, new_spin) = self.motion()?;
        if self.linear_velocity != old.linear_velocity {
            *velocity = new_velocity;
        }
        if self.angular_velocity != old.angular_velocity {
            *spin = new_spin;
        }
        Ok(())
    }

    pub(crate) fn pose(&self) -> ([f32; 3], Matrix) {
        (self.position, self.rotation_mtx)
    }

    pub(crate) fn orientation(&self) -> PyResult<Quat> {
        let matrix = DMat3::from_cols_array_2d(&self.rotation_mtx.map(|row| row.map(f64::from))).transpose();
        let matrix = Some(matrix).filter(|matrix| (matrix.determinant() - 1.0).abs() < 0.1);
        let orientation = matrix.and_then(|matrix| Quat::from_f64(DQuat::from_mat3(&matrix).to_array()));
        orientation.ok_or_else(|| invalid_field("rotation_mtx", "is not set, or is not a rotation"))
    }
}

pub(crate) fn matrix(orientation: Quat) -> Matrix {
    let axes = orientation.axes();
    let columns = [axes.forward, axes.right, axes.up].map(floats);
    [0, 1, 2].map(|row| columns.map(|column| column[row]))
}

pub(crate) fn seconds(ticks: impl Into<u32>) -> f64 {
    f64::from(ticks.into()) / f64::from(TICK_RATE)
}
