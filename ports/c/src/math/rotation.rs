//! Orientations in fixed point.

use lockball_core::math::{Euler, Gain, Quat, Unit};

use super::number::{LockballGain, LockballUnit};
use super::vector::LockballVector;

/// An orientation, as a quaternion of length 1. The maths takes one of any other length, such as zero, for no turn.
#[derive(Clone, Copy)]
#[repr(C)]
#[expect(missing_docs, reason = "the components explain themselves")]
pub struct LockballQuaternion {
    pub x: LockballUnit,
    pub y: LockballUnit,
    pub z: LockballUnit,
    pub w: LockballUnit,
}

/// An orientation as three angles in rad, which are applied in this order, each about the body's own axes.
#[repr(C)]
pub struct LockballEuler {
    /// The heading, from +x towards +y.
    pub yaw: LockballGain,
    /// Positive lifts the nose.
    pub pitch: LockballGain,
    /// Positive lowers the right side.
    pub roll: LockballGain,
}

impl LockballQuaternion {
    pub(crate) fn if_unit(self) -> Option<Quat> {
        Quat::from_array([self.x, self.y, self.z, self.w].map(Unit::from_bits))
    }

    fn to_core(self) -> Quat {
        self.if_unit().unwrap_or(Quat::IDENTITY)
    }
}

impl From<Quat> for LockballQuaternion {
    fn from(quat: Quat) -> Self {
        let [x, y, z, w] = quat.to_array().map(Unit::to_bits);
        Self { x, y, z, w }
    }
}

/// Upright, with a heading in rad from +x towards +y.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_quaternion_from_yaw(heading: LockballGain) -> LockballQuaternion {
    Quat::from_yaw(Gain::from_bits(heading)).into()
}

/// The turn by an angle in rad about an axis of any length. A zero axis gives no turn.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_quaternion_from_axis_angle(axis: LockballVector, angle: LockballGain) -> LockballQuaternion {
    Quat::from_axis_angle(axis.to_core(), Gain::from_bits(angle)).into()
}

/// The orientation that has these angles.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_quaternion_from_euler(angles: LockballEuler) -> LockballQuaternion {
    let [yaw, pitch, roll] = [angles.yaw, angles.pitch, angles.roll].map(Gain::from_bits);
    Quat::from_euler(Euler { yaw, pitch, roll }).into()
}

/// Angles that give this orientation again. The pitch is within ±pi/2, and the others within ±pi.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_quaternion_to_euler(turn: LockballQuaternion) -> LockballEuler {
    let Euler { yaw, pitch, roll } = turn.to_core().to_euler();
    LockballEuler { yaw: yaw.to_bits(), pitch: pitch.to_bits(), roll: roll.to_bits() }
}

/// The turn by `b` and then by `a`. It is brought back to a length of 1, so a chain of products does not drift.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_quaternion_mul(a: LockballQuaternion, b: LockballQuaternion) -> LockballQuaternion {
    (a.to_core() * b.to_core()).into()
}

/// The turn that undoes this one.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_quaternion_inverse(turn: LockballQuaternion) -> LockballQuaternion {
    turn.to_core().inverse().into()
}

/// The orientation `fraction` of the way from `a` to `b`, by the shorter turn.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_quaternion_slerp(
    a: LockballQuaternion,
    b: LockballQuaternion,
    fraction: LockballUnit,
) -> LockballQuaternion {
    a.to_core().slerp(b.to_core(), Unit::from_bits(fraction)).into()
}

/// A vector in a body's own axes, as the world sees it.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_quaternion_to_world(turn: LockballQuaternion, local: LockballVector) -> LockballVector {
    turn.to_core().axes().to_world(local.to_core()).into()
}

/// A vector in the world's axes, as a body sees it.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_quaternion_to_local(turn: LockballQuaternion, world: LockballVector) -> LockballVector {
    turn.to_core().axes().to_local(world.to_core()).into()
}
