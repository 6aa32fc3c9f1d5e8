//! A scene's tick, what it tells of, and what touches what.

use core::ffi::c_void;

use lockball_core::rigid::{Event, Events, Scene, Terrain, Touching};

use super::arguments::OutList;
use super::id::LockballShapeId;
use super::level::{LockballLevel, pieces};
use super::refusal::{Attempt, attempt};
use super::storage::{open, open_mut};
use crate::math::vector::{LockballDirection, LockballVector};
use crate::math::wide::LockballWideScalar;
use crate::status::{LockballStatus, require};
use crate::text::LockballText;

/// The most events in a step of a `LockballScene16`. No more things than this touch, either.
pub const LOCKBALL_SCENE16_EVENTS: usize = 65;
/// The same for a `LockballScene128`.
pub const LOCKBALL_SCENE128_EVENTS: usize = 513;
const _: () = assert!(LOCKBALL_SCENE16_EVENTS == most_events(16) && LOCKBALL_SCENE128_EVENTS == most_events(128));

/// One for each contact, and one for those that found no room.
const fn most_events(bodies: usize) -> usize {
    4 * bodies + 1
}

/// Where and how hard a shape presses on something. A shape can have several with one mesh, as in a corner.
#[derive(Default)]
#[repr(C)]
pub struct LockballTouching {
    /// Of a dynamic body.
    pub shape: LockballShapeId,
    /// What it touches.
    pub other: LockballShapeId,
    /// The centre of the load, in the world, in uu.
    pub point: LockballVector,
    /// Towards `shape`.
    pub normal: LockballDirection,
    /// Along the normal during the last tick: a mass times uu/s.
    pub impulse: LockballWideScalar,
}

/// What happened in a scene. Later versions may add kinds.
#[repr(u32)]
pub enum LockballSceneEventKind {
    /// Two things began to touch, or a shape touched a mesh from a further side.
    Touched = 0,
    /// `shape` and `other` no longer touch anywhere.
    Parted = 1,
    /// The solid `shape`, of any body, came into the sensor `other`.
    Entered = 2,
    /// It has left.
    Left = 3,
    /// The scene had no room for `lost_contacts`, whose shapes can sink into each other.
    Full = 4,
}

/// Something that happened in a step. What its kind does not tell of is zero.
#[repr(C)]
pub struct LockballSceneEvent {
    /// What happened.
    pub kind: LockballSceneEventKind,
    /// How many contacts found no room.
    pub lost_contacts: u32,
    /// Which two things it happened to. Only a touch has the point, the normal and the impulse.
    pub touch: LockballTouching,
}

impl From<Touching> for LockballTouching {
    fn from(Touching { shape, other, point, normal, impulse, .. }: Touching) -> Self {
        let (shape, other) = (shape.into(), other.into());
        Self { shape, other, point: point.into(), normal: normal.into(), impulse: impulse.to_bits() }
    }
}

impl LockballSceneEvent {
    fn of(event: Event) -> Option<Self> {
        use LockballSceneEventKind::*;
        let pair = |shape, other| LockballTouching { shape, other, ..LockballTouching::default() };
        let (kind, lost_contacts, touch) = match event {
            Event::Touched(touching) => (Touched, 0, touching.into()),
            Event::Parted { shape, other } => (Parted, 0, pair(shape.into(), other.into())),
            Event::Entered { sensor, shape } => (Entered, 0, pair(shape.into(), sensor.into())),
            Event::Left { sensor, shape } => (Left, 0, pair(shape.into(), sensor.into())),
            Event::Full { lost_contacts } => (Full, lost_contacts, LockballTouching::default()),
            _ => return None,
        };
        Some(Self { kind, lost_contacts, touch })
    }
}

/// `capacity` is checked first, since a step cannot be taken back.
#[inline(never)] // So that a small scene does not take a large one's stack.
fn step<'a, const N: usize>(scene: &'a mut Scene<N>, level: &[Terrain<'_>], capacity: usize) -> Attempt<Events<'a>> {
    require(capacity == 0 || capacity >= most_events(N), LockballStatus::Short)?;
    Ok(scene.step(level))
}

/// Takes one tick. Give it the same level each time, or null for none.
///
/// `events` has room for `LOCKBALL_SCENE16_EVENTS` or `LOCKBALL_SCENE128_EVENTS`, which come in the same order on every
/// machine. To do without them, pass null, 0 and null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_step(
    scene: *mut c_void,
    level: *const LockballLevel,
    events: *mut LockballSceneEvent,
    capacity: usize,
    count: *mut usize,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let list = (capacity > 0 || !count.is_null()).then(|| OutList::new(events, capacity, count)).transpose()?;
            let happened = either!(open_mut(scene)?, |scene| step(scene, pieces(level)?, capacity))?;
            list.map_or(Ok(()), |list| list.put(happened.filter_map(LockballSceneEvent::of).take(capacity)))
        })
    }
}

/// Lists all that touched during the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_touching(
    scene: *const c_void,
    touching: *mut LockballTouching,
    capacity: usize,
    count: *mut usize,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let list = OutList::new(touching, capacity, count)?;
            either!(open(scene)?, |scene| list.put(scene.touching().map(Into::into)))
        })
    }
}
