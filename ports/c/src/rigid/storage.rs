//! A scene as opaque bytes in the user's state: a tag that gives its capacity, and then the core's value.

use core::ffi::c_void;

use lockball_core::rigid::{Scene, Settings};
use serde::{Deserialize, Serialize, Serializer};

use super::refusal::{Attempt, must_be};
use crate::memory::{Out, check_array, deref, deref_mut};

/// A scene with room for 16 bodies, 16 joints, 32 shapes, 64 contacts, and 64 vertices and faces of different hulls.
///
/// It is a plain value: keep it in your state, and copy it as you like. Every `scene` argument points to one of these
/// or to a `LockballScene128`. All zeros is a scene that is not made yet, which calls refuse. Its bytes mean something
/// only to the program that made them, and equal scenes can differ in them, so never send, save or compare them.
#[repr(C)]
pub struct LockballScene16 {
    /// The library's own.
    pub opaque: [u64; 2560],
}

/// As `LockballScene16`, with eight times the room.
#[repr(C)]
pub struct LockballScene128 {
    /// The library's own.
    pub opaque: [u64; 20480],
}

const SMALL: usize = size_of::<LockballScene16>();
const LARGE: usize = size_of::<LockballScene128>();

/// A scene owns no memory, so a copy of its bytes is a scene too.
#[repr(C)]
struct Tagged<const N: usize> {
    tag: u64,
    scene: Scene<N>,
}

const _: () = assert!(size_of::<Tagged<16>>() <= SMALL && size_of::<Tagged<128>>() <= LARGE);
const _: () = assert!(align_of::<Tagged<16>>() == align_of::<u64>() && align_of::<Tagged<128>>() == align_of::<u64>());

type Reader<'a> = postcard::Deserializer<'a, postcard::de_flavors::Slice<'a>>;

// These are not inlined, so that a small scene does not take a large one's stack.
impl<const N: usize> Tagged<N> {
    /// A pointer to anything else is unlikely to find it.
    const TAG: u64 = u64::from_le_bytes(*b"\0\0lscene") + N as u64;

    #[inline(never)]
    unsafe fn make(memory: *mut c_void, settings: Settings) -> Attempt {
        unsafe { Out::new(memory.cast()) }?.put(Self { tag: Self::TAG, scene: Scene::new(settings) });
        Ok(())
    }

    #[inline(never)]
    unsafe fn read(memory: *mut u8, reader: &mut Reader<'_>) -> Option<()> {
        let place = check_array(memory.cast::<Self>(), 1).ok()?;
        let mut scene = Scene::<N>::new(Settings::new(60).ok()?);
        scene.read_in_place(reader)?;
        // Moving it would put a second copy on the stack.
        unsafe { (&raw mut (*place).scene).copy_from_nonoverlapping(&scene, 1) };
        unsafe { (&raw mut (*place).tag).write(Self::TAG) };
        Some(())
    }
}

pub(super) enum Either<Small, Large> {
    Small(Small),
    Large(Large),
}

/// How many bytes a scene has, by its tag.
pub(super) unsafe fn size_of_scene(scene: *const c_void) -> Attempt<usize> {
    match *unsafe { deref(scene.cast()) }? {
        Tagged::<16>::TAG => Ok(SMALL),
        Tagged::<128>::TAG => Ok(LARGE),
        _ => Err(must_be("scene", "made first")),
    }
}

pub(super) unsafe fn open<'a>(scene: *const c_void) -> Attempt<Either<&'a Scene<16>, &'a Scene<128>>> {
    Ok(match unsafe { size_of_scene(scene) }? {
        SMALL => Either::Small(&unsafe { deref::<Tagged<16>>(scene.cast()) }?.scene),
        _ => Either::Large(&unsafe { deref::<Tagged<128>>(scene.cast()) }?.scene),
    })
}

pub(super) unsafe fn open_mut<'a>(scene: *mut c_void) -> Attempt<Either<&'a mut Scene<16>, &'a mut Scene<128>>> {
    Ok(match unsafe { size_of_scene(scene) }? {
        SMALL => Either::Small(&mut unsafe { deref_mut::<Tagged<16>>(scene.cast()) }?.scene),
        _ => Either::Large(&mut unsafe { deref_mut::<Tagged<128>>(scene.cast()) }?.scene),
    })
}

/// `bytes` has passed [`is_scene_size`].
pub(super) unsafe fn make(memory: *mut c_void, bytes: usize, settings: Settings) -> Attempt {
    unsafe { if bytes == SMALL { Tagged::<16>::make(memory, settings) } else { Tagged::<128>::make(memory, settings) } }
}

pub(crate) fn is_scene_size(bytes: usize) -> bool {
    matches!(bytes, SMALL | LARGE)
}

/// The whole of an opaque struct. It is stored as an `Option<Scene>`, which is `None` unless its tag fits its size.
pub(crate) struct StoredScene<'a>(pub &'a [u8]);

impl Serialize for StoredScene<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (scene, bytes) = (self.0.as_ptr().cast(), self.0.len());
        let is_made = is_scene_size(bytes) && unsafe { size_of_scene(scene) }.ok() == Some(bytes);
        match is_made.then(|| unsafe { open(scene) }) {
            Some(Ok(scene)) => either!(scene, |scene| serializer.serialize_some(scene)),
            _ => serializer.serialize_none(),
        }
    }
}

/// Reads what a [`StoredScene`] wrote, and checks it in full. If that fails, `bytes` stay as they were.
pub(crate) fn read_scene(bytes: &mut [u8], reader: &mut Reader<'_>) -> Option<()> {
    let is_made = bool::deserialize(&mut *reader).ok()?;
    match (bytes.len(), is_made) {
        (SMALL, true) => unsafe { Tagged::<16>::read(bytes.as_mut_ptr(), reader) },
        (LARGE, true) => unsafe { Tagged::<128>::read(bytes.as_mut_ptr(), reader) },
        (length, _) => is_scene_size(length).then(|| bytes.fill(0)),
    }
}
