//! Making, hashing and saving a scene.

use core::ffi::c_void;
use core::slice;

use lockball_core::math::{Scalar, Vec3};
use lockball_core::rigid::Settings;
use lockball_core::simulation;

use super::refusal::{Attempt, attempt, must_be};
use super::storage::{make, open, open_mut, size_of_scene};
use super::{StoredScene, is_scene_size, read_scene};
use crate::math::number::{LockballScalar, lockball_from_int};
use crate::math::vector::LockballVector;
use crate::memory::{Out, array, check_array, deref, fill, write_out};
use crate::status::{LockballStatus, status};
use crate::text::LockballText;

/// What holds for a whole scene.
#[repr(C)]
pub struct LockballSceneSettings {
    /// Ticks in a second, from 30 to 240: 60 by default.
    pub tick_rate: u32,
    /// The least number of solver steps in a second, from 120 to 960: 240 by default. More make contacts stiffer.
    pub substep_rate: u32,
    /// In uu/s², up to 10,000: 981 along -z by default.
    pub gravity: LockballVector,
    /// Bodies that meet more slowly than this do not bounce. It is in uu/s, from 1 to 10,000: 100 by default.
    pub bounce_speed: LockballScalar,
}

fn check_size(bytes: usize) -> Attempt {
    if is_scene_size(bytes) { Ok(()) } else { Err(must_be("size", "that of a LockballScene16 or a LockballScene128")) }
}

/// Gives the default settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_settings_init(settings: *mut LockballSceneSettings) -> LockballStatus {
    let (gravity, bounce_speed) = (Vec3::from_ints(0, 0, -981).into(), lockball_from_int(100));
    let defaults = LockballSceneSettings { tick_rate: 60, substep_rate: 240, gravity, bounce_speed };
    status(|| unsafe { write_out(settings, defaults) })
}

/// Makes an empty scene in a `LockballScene16` or a `LockballScene128`, whose `sizeof` is `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_init(
    scene: *mut c_void,
    size: usize,
    settings: *const LockballSceneSettings,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            check_size(size)?;
            let given = deref(settings)?;
            let settings = Settings::new(given.tick_rate)?
                .substep_rate(given.substep_rate)?
                .gravity(given.gravity.to_core())?
                .bounce_speed(Scalar::from_bits(given.bounce_speed))?;
            make(scene, size, settings)
        })
    }
}

/// Sets gravity, in uu/s², and wakes every body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_set_gravity(
    scene: *mut c_void,
    gravity: LockballVector,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { attempt(why, || Ok(either!(open_mut(scene)?, |scene| scene.set_gravity(gravity.to_core()))?)) }
}

/// A hash that is equal for equal scenes, on any machine and of either capacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_hash(
    scene: *const c_void,
    hash: *mut u64,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { attempt(why, || Ok(write_out(hash, either!(open(scene)?, |scene| simulation::hash(scene)))?)) }
}

/// Writes a scene as bytes that any machine can restore, for a game that saves its state itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_snapshot(
    scene: *const c_void,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let (stored, length) = (StoredScene(array(scene.cast(), size_of_scene(scene)?)?), Out::new(length)?);
            let written = postcard::to_slice(&stored, fill(buffer, capacity, || 0)?).or(Err(LockballStatus::Short))?;
            length.put(written.len());
            Ok(())
        })
    }
}

/// Makes the scene of a snapshot, which is checked in full first. Bytes after its end are ignored. `size` is as for
/// `lockball_scene_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_restore(
    scene: *mut c_void,
    size: usize,
    snapshot: *const u8,
    length: usize,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            check_size(size)?;
            let start = check_array(scene.cast::<u64>(), size / size_of::<u64>())?;
            let reader = &mut postcard::Deserializer::from_bytes(array(snapshot, length)?);
            Ok(read_scene(slice::from_raw_parts_mut(start.cast(), size), reader).ok_or(LockballStatus::Snapshot)?)
        })
    }
}
