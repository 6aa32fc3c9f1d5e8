//! What a game does to a body between ticks. Each call wakes it, and a push on one that is not dynamic does nothing.

use core::ffi::c_void;

use super::arguments::orientation_of;
use super::id::{LockballBodyId, body_id};
use super::refusal::attempt;
use super::storage::open_mut;
use crate::math::rotation::LockballQuaternion;
use crate::math::vector::{LockballSpin, LockballVector};
use crate::math::wide::LockballWideVector;
use crate::status::LockballStatus;
use crate::text::LockballText;

/// Puts a body somewhere at once, in uu. To carry things along, give a kinematic body a velocity instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_set_pose(
    scene: *mut c_void,
    id: LockballBodyId,
    position: LockballVector,
    orientation: LockballQuaternion,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let orientation = orientation_of(orientation, "orientation")?;
            Ok(either!(open_mut(scene)?, |scene| scene.set_pose(body_id(id), position.to_core(), orientation))?)
        })
    }
}

/// Sets the velocity of a body's centre of mass, up to 10,000 uu/s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_set_velocity(
    scene: *mut c_void,
    id: LockballBodyId,
    velocity: LockballVector,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || Ok(either!(open_mut(scene)?, |scene| scene.set_velocity(body_id(id), velocity.to_core()))?))
    }
}

/// Sets a body's spin about the world's axes, up to 250 rad/s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_set_spin(
    scene: *mut c_void,
    id: LockballBodyId,
    spin: LockballSpin,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { attempt(why, || Ok(either!(open_mut(scene)?, |scene| scene.set_spin(body_id(id), spin.to_core()))?)) }
}

/// Puts a body in the layers of these bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_set_layers(
    scene: *mut c_void,
    id: LockballBodyId,
    layers: u16,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { attempt(why, || Ok(either!(open_mut(scene)?, |scene| scene.set_layers(body_id(id), layers))?)) }
}

/// Wakes a body, and has its contacts found anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_wake(
    scene: *mut c_void,
    id: LockballBodyId,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { attempt(why, || Ok(either!(open_mut(scene)?, |scene| scene.wake(body_id(id)))?)) }
}

/// Strikes a dynamic body at a point of the world, in uu. The impulse is a mass times uu/s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_apply_impulse(
    scene: *mut c_void,
    id: LockballBodyId,
    impulse: LockballWideVector,
    point: LockballVector,
    why: *mut LockballText,
) -> LockballStatus {
    let (id, impulse, point) = (body_id(id), impulse.to_core(), point.to_core());
    unsafe { attempt(why, || Ok(either!(open_mut(scene)?, |scene| scene.apply_impulse(id, impulse, point))?)) }
}

/// Pushes a dynamic body's centre of mass throughout the next tick. The force is a mass times uu/s².
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_apply_force(
    scene: *mut c_void,
    id: LockballBodyId,
    force: LockballWideVector,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { attempt(why, || Ok(either!(open_mut(scene)?, |scene| scene.apply_force(body_id(id), force.to_core()))?)) }
}

/// As `lockball_scene_apply_force`, at a point of the world in uu, so that it turns the body too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_apply_force_at(
    scene: *mut c_void,
    id: LockballBodyId,
    force: LockballWideVector,
    point: LockballVector,
    why: *mut LockballText,
) -> LockballStatus {
    let (id, force, point) = (body_id(id), force.to_core(), point.to_core());
    unsafe { attempt(why, || Ok(either!(open_mut(scene)?, |scene| scene.apply_force_at(id, force, point))?)) }
}

/// Turns a dynamic body about the world's axes throughout the next tick. The torque is a mass times uu²/s².
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_apply_torque(
    scene: *mut c_void,
    id: LockballBodyId,
    torque: LockballWideVector,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || Ok(either!(open_mut(scene)?, |scene| scene.apply_torque(body_id(id), torque.to_core()))?))
    }
}
