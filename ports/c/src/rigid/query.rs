//! Casts and overlap queries.

use core::ffi::c_void;

use lockball_core::rigid::{Hit, Probe};

use super::arguments::OutList;
use super::hull::LockballHull;
use super::id::{LockballBodyId, LockballShapeId, body_id};
use super::level::{LockballLevel, pieces};
use super::refusal::{Attempt, attempt};
use super::shape::LockballShapeDef;
use super::storage::open;
use crate::math::number::LockballScalar;
use crate::math::vector::{LockballDirection, LockballVector};
use crate::memory::{Out, array, deref};
use crate::status::LockballStatus;
use crate::text::LockballText;

/// What is cast, or tested for overlaps. Start from all zeros, which is a point that finds every solid thing.
#[repr(C)]
pub struct LockballProbe {
    /// In the world, in uu.
    pub position: LockballVector,
    /// It reaches up to 2,000 uu from the position.
    pub shape: LockballShapeDef,
    /// A body that it does not find, or 0.
    pub ignored_body: LockballBodyId,
    /// A bit for each layer that it does not meet. It finds what is in any other layer.
    pub ignored_layers: u16,
    /// Whether it finds sensors too.
    pub finds_sensors: bool,
}

/// What a cast met first.
#[repr(C)]
pub struct LockballProbeHit {
    /// What it met.
    pub shape: LockballShapeId,
    /// How far the probe went, in uu.
    pub distance: LockballScalar,
    /// Where the probe then is, in uu. For a ray, that is on the surface.
    pub position: LockballVector,
    /// The surface's, towards the probe.
    pub normal: LockballDirection,
}

unsafe fn probe_of<'a>(probe: *const LockballProbe, hulls: &'a [LockballHull]) -> Attempt<Probe<'a>> {
    let given = unsafe { deref(probe) }?;
    let (shape, position) = (unsafe { given.shape.to_core(hulls) }?, given.position.to_core());
    let probe = shape.map_or(Probe::point(position), |shape| Probe::shape(shape, position));
    let probe = probe.meets(!given.ignored_layers).ignoring(body_id(given.ignored_body));
    Ok(if given.finds_sensors { probe.with_sensors() } else { probe })
}

/// What a probe meets first when it moves by `travel`, of up to 30,000 uu, or `LOCKBALL_STATUS_EMPTY` if nothing.
/// `level` may be null, and `hulls` are as for `lockball_scene_add_body`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_cast(
    scene: *const c_void,
    level: *const LockballLevel,
    probe: *const LockballProbe,
    hulls: *const LockballHull,
    hull_count: usize,
    travel: LockballVector,
    hit: *mut LockballProbeHit,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let (level, probe, hit) = (pieces(level)?, probe_of(probe, array(hulls, hull_count)?)?, Out::new(hit)?);
            let first = either!(open(scene)?, |scene| scene.cast(level, &probe, travel.to_core()))?;
            let Hit { collider, distance, position, normal, .. } = first.ok_or(LockballStatus::Empty)?;
            let (shape, distance) = (collider.into(), distance.to_bits());
            hit.put(LockballProbeHit { shape, distance, position: position.into(), normal: normal.into() });
            Ok(())
        })
    }
}

/// Lists all that a probe overlaps. A mesh has no inside: it is overlapped where a triangle is. `level` may be null,
/// and `hulls` are as for `lockball_scene_add_body`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_overlaps(
    scene: *const c_void,
    level: *const LockballLevel,
    probe: *const LockballProbe,
    hulls: *const LockballHull,
    hull_count: usize,
    found: *mut LockballShapeId,
    capacity: usize,
    count: *mut usize,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let (level, probe) = (pieces(level)?, probe_of(probe, array(hulls, hull_count)?)?);
            let list = OutList::new(found, capacity, count)?;
            either!(open(scene)?, |scene| list.put(scene.overlaps(level, &probe)?.map(Into::into)))
        })
    }
}
