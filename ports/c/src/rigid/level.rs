//! The level: planes and meshes, which never change and so stay outside the scene.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use lockball_core::Arena;
use lockball_core::math::{Gain, Quat, Unit, Vec3};
use lockball_core::rigid::Terrain;

use super::arguments::{kind_of, orientation_of};
use super::refusal::{Attempt, attempt, must_be};
use crate::math::number::{LOCKBALL_GAIN_ONE, LockballGain, LockballUnit};
use crate::math::rotation::LockballQuaternion;
use crate::math::vector::LockballVector;
use crate::memory::{Object, array, construct, deref, deref_mut, write_out};
use crate::status::{LockballStatus, require, status};
use crate::text::LockballText;

/// Bytes for a `LockballLevel` with no pieces.
pub const LOCKBALL_LEVEL_SIZE: usize = 64;
/// Bytes more for each piece of a level.
pub const LOCKBALL_TERRAIN_SIZE: usize = 256;
const _: () = assert!(size_of::<Terrain<'_>>() <= LOCKBALL_TERRAIN_SIZE);

const MOST_PIECES: usize = 32_767;

/// The planes and arenas among which a scene's bodies move. It is no part of your state.
#[cfg_attr(not(cbindgen), repr(C))]
pub struct LockballLevel {
    /// One buffer for all, since the portable C can keep only one of the host's pointers for this.
    arenas: &'static [u8],
    count: usize,
    capacity: usize,
    /// The rest of the caller's memory.
    pieces: [Terrain<'static>; 0],
}

impl Object for LockballLevel {
    const SIZE: usize = LOCKBALL_LEVEL_SIZE;
}

/// What a piece of a level is.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum LockballTerrainKind {
    /// All that is below z = 0.
    Floor = 0,
    /// All that is behind the plane through `position` that has the `normal`.
    Plane = 1,
    /// One of the level's baked arenas, turned by `orientation` and then put at `position`.
    BakedArena = 2,
    /// The standard field of car soccer, placed in the same way.
    BuiltInArena = 3,
}

/// A piece of a level. By default it is the floor.
#[repr(C)]
pub struct LockballTerrainDef {
    /// What it is.
    pub kind: MaybeUninit<LockballTerrainKind>,
    /// In uu, within ±25,600.
    pub position: LockballVector,
    /// Of a plane, towards its free side. It has any length.
    pub normal: LockballVector,
    /// Of an arena.
    pub orientation: LockballQuaternion,
    /// Where a baked arena starts in the level's `arenas`, in bytes.
    pub arena_start: u32,
    /// How many bytes it has there.
    pub arena_length: u32,
    /// From 0 to 4: 0.5 by default.
    pub friction: LockballGain,
    /// From 0, the default, to 1.
    pub restitution: LockballUnit,
    /// A bit for each layer that it is in: 1 by default.
    pub layers: u16,
}

impl LockballTerrainDef {
    unsafe fn to_core(&self, arenas: &'static [u8]) -> Attempt<Terrain<'static>> {
        use LockballTerrainKind::*;
        let (position, normal) = (self.position.to_core(), self.normal.to_core());
        let orientation = orientation_of(self.orientation, "orientation")?;
        let terrain = match unsafe { kind_of(self.kind, &[Floor, Plane, BakedArena, BuiltInArena]) }? {
            Floor => Terrain::floor(),
            Plane => Terrain::plane(position, normal)?,
            BakedArena => {
                let rest = arenas.get(self.arena_start as usize..);
                let baked = rest.and_then(|rest| rest.get(..self.arena_length as usize));
                let baked = baked.ok_or(must_be("arena_length", "such that the arena is within the level's bytes"))?;
                Terrain::arena(Arena::from_baked(baked)?, position, orientation)?
            }
            BuiltInArena => Terrain::arena(Arena::built_in(), position, orientation)?,
        };
        Ok(terrain.material(Gain::from_bits(self.friction), Unit::from_bits(self.restitution))?.layers(self.layers))
    }
}

/// A null level has none.
pub(super) unsafe fn pieces<'a>(level: *const LockballLevel) -> Attempt<&'a [Terrain<'static>]> {
    if level.is_null() {
        return Ok(&[]);
    }
    let count = unsafe { deref(level) }?.count;
    Ok(unsafe { array((&raw const (*level).pieces).cast(), count) }?)
}

/// Gives the defaults of a piece of a level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_terrain_def_init(definition: *mut LockballTerrainDef) -> LockballStatus {
    let floor = LockballTerrainDef {
        kind: MaybeUninit::new(LockballTerrainKind::Floor),
        position: Vec3::ZERO.into(),
        normal: Vec3::Z.into(),
        orientation: Quat::IDENTITY.into(),
        arena_start: 0,
        arena_length: 0,
        friction: LOCKBALL_GAIN_ONE / 2,
        restitution: 0,
        layers: 1,
    };
    status(|| unsafe { write_out(definition, floor) })
}

/// Makes an empty level in `LOCKBALL_LEVEL_SIZE` bytes, and `LOCKBALL_TERRAIN_SIZE` more for each piece to come.
///
/// `arenas` holds any number of files from `lockball arena bake`, end to end. It is not copied, so it can be in flash,
/// and must stay as it is for as long as the level is used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_level_init(
    memory: *mut c_void,
    size: usize,
    arenas: *const u8,
    arenas_length: usize,
    level: *mut *mut LockballLevel,
) -> LockballStatus {
    status(|| unsafe {
        construct(memory, size, level, || {
            let capacity = ((size - LOCKBALL_LEVEL_SIZE) / LOCKBALL_TERRAIN_SIZE).min(MOST_PIECES);
            Ok(LockballLevel { arenas: array(arenas, arenas_length)?, count: 0, capacity, pieces: [] })
        })
    })
}

/// Adds a piece to a level, if its memory has room. Add them all before a scene first steps in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_level_add(
    level: *mut LockballLevel,
    definition: *const LockballTerrainDef,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let LockballLevel { arenas, count, capacity, .. } = deref_mut(level)?;
            let terrain = deref(definition)?.to_core(arenas)?;
            require(count < capacity, LockballStatus::Short)?;
            (&raw mut (*level).pieces).cast::<Terrain<'_>>().add(*count).write(terrain);
            *count += 1;
            Ok(())
        })
    }
}
