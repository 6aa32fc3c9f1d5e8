//! Vectors in fixed point.

use lockball_core::math::{Gain, Scalar, Unit, Vec3};

use super::number::{LockballGain, LockballScalar, LockballUnit, lockball_from_int};

/// A position in uu, a velocity in uu/s, or any other vector in fixed point.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[expect(missing_docs, reason = "the components explain themselves")]
pub struct LockballVector {
    pub x: LockballScalar,
    pub y: LockballScalar,
    pub z: LockballScalar,
}

/// A vector of length 1, or zero for no direction.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[expect(missing_docs, reason = "the components explain themselves")]
pub struct LockballDirection {
    pub x: LockballUnit,
    pub y: LockballUnit,
    pub z: LockballUnit,
}

/// A spin: along its axis, and as long as its rate in rad/s.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[expect(missing_docs, reason = "the components explain themselves")]
pub struct LockballSpin {
    pub x: LockballGain,
    pub y: LockballGain,
    pub z: LockballGain,
}

macro_rules! conversions {
    ($($c:ident of $number:ident),*) => {$(
        impl $c {
            pub(crate) fn to_core(self) -> Vec3<$number> {
                Vec3::new(self.x, self.y, self.z).map($number::from_bits)
            }
        }

        impl From<Vec3<$number>> for $c {
            fn from(vector: Vec3<$number>) -> Self {
                let Vec3 { x, y, z } = vector.map($number::to_bits);
                Self { x, y, z }
            }
        }
    )*};
}
conversions!(LockballVector of Scalar, LockballDirection of Unit, LockballSpin of Gain);

/// A vector of whole numbers.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_from_ints(x: i32, y: i32, z: i32) -> LockballVector {
    LockballVector { x: lockball_from_int(x), y: lockball_from_int(y), z: lockball_from_int(z) }
}

/// `a + b`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_add(a: LockballVector, b: LockballVector) -> LockballVector {
    (a.to_core() + b.to_core()).into()
}

/// `a - b`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_sub(a: LockballVector, b: LockballVector) -> LockballVector {
    (a.to_core() - b.to_core()).into()
}

/// `a * factor`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_scale(a: LockballVector, factor: LockballScalar) -> LockballVector {
    (a.to_core() * Scalar::from_bits(factor)).into()
}

/// `a * factor`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_scale_gain(a: LockballVector, factor: LockballGain) -> LockballVector {
    (a.to_core() * Gain::from_bits(factor)).into()
}

/// `a * factor`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_scale_unit(a: LockballVector, factor: LockballUnit) -> LockballVector {
    (a.to_core() * Unit::from_bits(factor)).into()
}

/// The dot product, rounded once. Two vectors of length 182 can saturate it.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_dot(a: LockballVector, b: LockballVector) -> LockballScalar {
    a.to_core().dot(b.to_core()).to_bits()
}

/// How far `a` goes along a direction: their dot product.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_along(a: LockballVector, direction: LockballDirection) -> LockballScalar {
    a.to_core().dot(direction.to_core()).to_bits()
}

/// The cross product, rounded once.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_cross(a: LockballVector, b: LockballVector) -> LockballVector {
    a.to_core().cross(b.to_core()).into()
}

/// The length, with no overflow on the way.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_length(a: LockballVector) -> LockballScalar {
    a.to_core().length().to_bits()
}

/// Whether the length is above `limit`, exactly and without a root.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_longer_than(a: LockballVector, limit: LockballScalar) -> bool {
    a.to_core().longer_than(Scalar::from_bits(limit))
}

/// The point `fraction` of the way from `a` to `b`.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_lerp(a: LockballVector, b: LockballVector, fraction: LockballUnit) -> LockballVector {
    a.to_core().lerp(b.to_core(), Unit::from_bits(fraction)).into()
}

/// The direction of `a`, which is zero if `a` is.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_vector_direction(a: LockballVector) -> LockballDirection {
    a.to_core().direction().unwrap_or_default().into()
}

/// The vector of that length along a direction.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_direction_times(direction: LockballDirection, length: LockballScalar) -> LockballVector {
    direction.to_core().times(Scalar::from_bits(length)).into()
}
