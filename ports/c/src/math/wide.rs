//! Exact products, for what has a mass in it and so can outgrow a scalar.

use lockball_core::math::{Scalar, Vec3, WideScalar};

use super::number::LockballScalar;
use super::vector::LockballVector;

/// The bits of a Q32.32 number, within ±2^31: an exact product of two scalars.
pub type LockballWideScalar = i64;

/// A force, a torque or an impulse.
#[derive(Clone, Copy)]
#[repr(C)]
#[expect(missing_docs, reason = "the components explain themselves")]
pub struct LockballWideVector {
    pub x: LockballWideScalar,
    pub y: LockballWideScalar,
    pub z: LockballWideScalar,
}

impl LockballWideVector {
    pub(crate) fn to_core(self) -> Vec3<WideScalar> {
        Vec3::new(self.x, self.y, self.z).map(WideScalar::from_bits)
    }
}

/// The exact product.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_wide_mul(a: LockballScalar, b: LockballScalar) -> LockballWideScalar {
    Scalar::from_bits(a).wide_mul(Scalar::from_bits(b)).to_bits()
}

/// The exact product, such as of an acceleration and a mass.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_wide_scale(a: LockballVector, factor: LockballScalar) -> LockballWideVector {
    let [x, y, z] = [a.x, a.y, a.z].map(|part| lockball_wide_mul(part, factor));
    LockballWideVector { x, y, z }
}
