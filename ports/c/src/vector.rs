//! A vector as floats.

use lockball_core::math::{Fixed, Format, Vec3};

/// A vector.
#[derive(Clone, Copy)]
#[repr(C)]
#[expect(missing_docs, reason = "the components explain themselves")]
pub struct LockballVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl<F: Format> From<Vec3<Fixed<F>>> for LockballVec3 {
    fn from(vector: Vec3<Fixed<F>>) -> Self {
        let Vec3 { x, y, z } = vector.map(Fixed::to_f32);
        Self { x, y, z }
    }
}
