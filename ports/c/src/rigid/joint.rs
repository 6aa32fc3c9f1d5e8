//! Joints.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use lockball_core::math::{Gain, Scalar, WideScalar};
use lockball_core::rigid::JointDef;

use super::arguments::kind_of;
use super::id::{LockballBodyId, LockballJointId, body_id, joint_id, joint_number};
use super::refusal::{Attempt, attempt};
use super::storage::{open, open_mut};
use crate::math::number::{LockballGain, LockballScalar};
use crate::math::vector::LockballVector;
use crate::math::wide::LockballWideScalar;
use crate::memory::{Out, deref, write_out};
use crate::status::LockballStatus;
use crate::text::LockballText;

/// What a joint holds.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum LockballJointKind {
    /// Keeps the `point` of two bodies together, and lets them turn about it.
    Ball = 0,
    /// Lets them turn only about the `axis` through the `point`.
    Hinge = 1,
    /// Keeps the body's `point` as far from the `other_point` as it is now, like a rod.
    Distance = 2,
}

/// A joint to add to a scene. Start from all zeros. Points and the axis are in the world, for the bodies as they stand.
#[repr(C)]
pub struct LockballJointDef {
    /// What it holds.
    pub kind: MaybeUninit<LockballJointKind>,
    /// The body that it holds.
    pub body: LockballBodyId,
    /// The body that it holds that one to, or 0 for the world. One of the two must be dynamic.
    pub other: LockballBodyId,
    /// In uu.
    pub point: LockballVector,
    /// Of a distance joint, in uu.
    pub other_point: LockballVector,
    /// Of a hinge. It has any length.
    pub axis: LockballVector,
    /// Where a hinge stops if it `has_angles`, in rad from -pi, as `lockball_scene_angle` measures it.
    pub least_angle: LockballGain,
    /// Where it stops the other way, in rad up to pi.
    pub greatest_angle: LockballGain,
    /// How short a distance joint can be if it `has_lengths`, in uu. With 0 it is a rope.
    pub least_length: LockballScalar,
    /// How long it can be, up to 10,000 uu.
    pub greatest_length: LockballScalar,
    /// What a hinge's motor drives it towards, in rad/s. With 0 the motor is friction.
    pub motor_speed: LockballGain,
    /// The motor's greatest torque, a mass times uu²/s².
    pub motor_torque: LockballWideScalar,
    /// Whether a hinge has limits.
    pub has_angles: bool,
    /// Whether a distance joint has a range of lengths.
    pub has_lengths: bool,
    /// Whether the two bodies also touch each other.
    pub bodies_touch: bool,
}

impl LockballJointDef {
    unsafe fn to_core(&self) -> Attempt<JointDef> {
        use LockballJointKind::*;
        let (body, point) = (body_id(self.body), self.point.to_core());
        let mut joint = match unsafe { kind_of(self.kind, &[Ball, Hinge, Distance]) }? {
            Ball => JointDef::ball(body, point),
            Hinge => JointDef::hinge(body, point, self.axis.to_core()),
            Distance => JointDef::distance(body, point, self.other_point.to_core()),
        };
        if self.other != 0 {
            joint = joint.to(body_id(self.other));
        }
        if self.has_angles {
            joint = joint.angles(Gain::from_bits(self.least_angle), Gain::from_bits(self.greatest_angle));
        }
        if self.has_lengths {
            joint = joint.lengths(Scalar::from_bits(self.least_length), Scalar::from_bits(self.greatest_length));
        }
        if (self.motor_speed, self.motor_torque) != (0, 0) {
            joint = joint.motor(Gain::from_bits(self.motor_speed), WideScalar::from_bits(self.motor_torque));
        }
        Ok(joint.bodies_touch(self.bodies_touch))
    }
}

/// Adds a joint. `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_add_joint(
    scene: *mut c_void,
    definition: *const LockballJointDef,
    id: *mut LockballJointId,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let (id, definition) = (Out::optional(id)?, deref(definition)?.to_core()?);
            let added = either!(open_mut(scene)?, |scene| scene.add_joint(definition))?;
            if let Some(id) = id {
                id.put(joint_number(added));
            }
            Ok(())
        })
    }
}

/// Removes a joint, and wakes its bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_remove_joint(
    scene: *mut c_void,
    id: LockballJointId,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { attempt(why, || Ok(either!(open_mut(scene)?, |scene| scene.remove_joint(joint_id(id)))?)) }
}

/// Drives a hinge towards a speed in rad/s, with no more than a torque, which is a mass times uu²/s².
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_set_motor(
    scene: *mut c_void,
    id: LockballJointId,
    speed: LockballGain,
    torque: LockballWideScalar,
    why: *mut LockballText,
) -> LockballStatus {
    let (speed, torque) = (Gain::from_bits(speed), WideScalar::from_bits(torque));
    unsafe { attempt(why, || Ok(either!(open_mut(scene)?, |scene| scene.set_motor(joint_id(id), speed, torque))?)) }
}

/// How far a hinge's body has turned about the axis since the joint was added, in rad from -pi to pi.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_angle(
    scene: *const c_void,
    id: LockballJointId,
    angle: *mut LockballGain,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || Ok(write_out(angle, either!(open(scene)?, |scene| scene.angle(joint_id(id)))?.to_bits())?))
    }
}
