//! Rigid bodies from definitions with any numbers in them, and lists and snapshots of the wrong size.

use std::mem::{MaybeUninit, zeroed};
use std::ptr::{null, null_mut};

use lockball_c::rigid::storage::LockballScene16;
use lockball_c::rigid::{body::*, hull::*, joint::*, level::*, query::*, scene::*, shape::*, step::*};

use crate::{Case, is_ok, memory};

/// Overwrites a few numbers of a definition. Its `bool`s, which must stay 0 or 1, lie in its last eight bytes.
unsafe fn spoil<T>(case: &mut Case, mut definition: T) -> T {
    for _ in 0..case.below(4) {
        let number = if case.any() { case.any::<i32>() >> case.below(32) } else { case.below(6) as i32 };
        unsafe { (&raw mut definition).cast::<i32>().add(case.below(size_of::<T>() / 4 - 2)).write(number) };
    }
    definition
}

unsafe fn defaults<T, Status>(case: &mut Case, init: unsafe extern "C" fn(*mut T) -> Status) -> T {
    let mut definition = MaybeUninit::zeroed();
    unsafe {
        init(definition.as_mut_ptr());
        spoil(case, definition.assume_init())
    }
}

unsafe fn shape(case: &mut Case) -> LockballShapeDef {
    let kind = [LockballShapeKind::Sphere, LockballShapeKind::Capsule, LockballShapeKind::Hull][case.below(3)];
    unsafe { spoil(case, LockballShapeDef { kind: MaybeUninit::new(kind), radius: 40 << 16, ..zeroed() }) }
}

/// Has room for exactly this many.
fn list<T>(case: &mut Case, right: usize) -> Vec<T> {
    Vec::with_capacity(case.up_to(right))
}

pub(crate) unsafe fn play(case: &mut Case) {
    unsafe {
        let (why, count) = (&mut zeroed(), &mut 0);
        let (mut room, mut level) = (memory(case.up_to(LOCKBALL_LEVEL_SIZE + LOCKBALL_TERRAIN_SIZE)), null_mut());
        lockball_level_init(room.as_mut_ptr().cast(), room.len(), null(), 0, &mut level);
        for _ in 0..2 {
            lockball_level_add(level, &defaults(case, lockball_terrain_def_init), why);
        }
        let (mut whole, mut hull) = (Box::<LockballScene16>::new_zeroed(), zeroed());
        let (scene, size) = (whole.as_mut_ptr().cast(), size_of::<LockballScene16>());
        lockball_scene_init(scene, case.up_to(size), &defaults(case, lockball_scene_settings_init), why);
        lockball_hull_init_cylinder(&mut hull, case.near(30 << 16) as i32, 20 << 16, case.near(6) as u32, why);

        let (mut body, mut other) = (0, 0);
        for _ in 0..case.below(12) {
            other = if case.any() { body } else { other };
            let shapes: Vec<_> = (0..case.near(1).min(70)).map(|_| shape(case)).collect();
            let definition = defaults(case, lockball_body_def_init);
            lockball_scene_add_body(
                scene,
                &definition,
                shapes.as_ptr(),
                shapes.len(),
                &hull,
                case.up_to(1),
                &mut body,
                why,
            );
            lockball_scene_add_joint(
                scene,
                &spoil(case, LockballJointDef { body, other, ..zeroed() }),
                null_mut(),
                why,
            );
            let mut events = list(case, LOCKBALL_SCENE16_EVENTS);
            lockball_scene_step(scene, level, events.as_mut_ptr(), events.capacity(), count, why);
        }
        let (mut bodies, mut touching, mut found) = (list(case, 16), list(case, 65), list(case, 40));
        lockball_scene_bodies(scene, bodies.as_mut_ptr(), bodies.capacity(), count, why);
        lockball_scene_touching(scene, touching.as_mut_ptr(), touching.capacity(), count, why);
        let probe = LockballProbe { shape: shape(case), ..zeroed() };
        lockball_scene_overlaps(scene, level, &probe, &hull, 1, found.as_mut_ptr(), found.capacity(), count, why);

        let (mut snapshot, mut hashes) = (memory(case.up_to(size)), [0, 1]);
        if is_ok(lockball_scene_snapshot(scene, snapshot.as_mut_ptr(), snapshot.len(), count, why)) {
            assert!(is_ok(lockball_scene_hash(scene, &mut hashes[0], why)));
            lockball_scene_restore(scene, case.up_to(size), snapshot.as_ptr(), case.below(*count), why);
            assert!(is_ok(lockball_scene_restore(scene, size, snapshot.as_ptr(), *count, why)));
            assert!(is_ok(lockball_scene_hash(scene, &mut hashes[1], why)));
            assert_eq!(hashes[0], hashes[1]);
        }
    }
}
