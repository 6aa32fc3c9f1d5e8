//! Triangles' normals, from integers alone.

use lockball_core::math::{Scalar, Unit, Vec3};

/// (b − a) × (c − a), in steps squared. Nothing is rounded, so that even a sliver gets its true normal.
pub(super) fn cross([a, b, c]: [Vec3; 3]) -> Vec3<i128> {
    let [u, v] = [b - a, c - b].map(|side| side.map(|part| i128::from(part.to_bits())));
    Vec3::new(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x)
}

pub(super) fn direction(vector: Vec3<i128>) -> Option<Vec3<Unit>> {
    let scale = (vector.x.abs().max(vector.y.abs()).max(vector.z.abs()) >> 30) + 1;
    vector.map(|part| Scalar::from_bits((part / scale) as i32)).direction()
}

/// A triangle's normal, if it has any area.
pub(super) fn normal(triangle: [Vec3; 3]) -> Option<Vec3<Unit>> {
    direction(cross(triangle))
}
