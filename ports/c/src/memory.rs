//! The caller's memory. Every pointer is checked here before it is used.

use core::ffi::{CStr, c_char, c_void};
use core::slice;

use crate::status::{LockballStatus, Outcome, require};

/// Memory for any object must be aligned to this many bytes, as `malloc` and arrays of `uint64_t` are.
pub const LOCKBALL_ALIGNMENT: usize = 8;
/// Bytes for a `LockballRules`.
pub const LOCKBALL_RULES_SIZE: usize = 6144;
/// Bytes for a `LockballGame`.
pub const LOCKBALL_GAME_SIZE: usize = 10240;
/// Bytes for a `LockballWorld`.
pub const LOCKBALL_WORLD_SIZE: usize = 2048;
/// Bytes for a `LockballBot`.
pub const LOCKBALL_BOT_SIZE: usize = 128;
/// Bytes for any `LockballSession`. One with a `LockballCapacity` needs fewer.
pub const LOCKBALL_SESSION_SIZE: usize = 90112;
/// Bytes for a `LockballNetwork`.
pub const LOCKBALL_NETWORK_SIZE: usize = 2048;

/// Bytes before each handle, where the portable C keeps the host's pointers to what the object borrows.
pub(crate) const LOANS_BYTES: usize = if cfg!(feature = "portable") { 16 } else { 0 };

/// The most bytes that a `T` takes from the start of the caller's memory.
pub(crate) const fn footprint<T>() -> usize {
    LOANS_BYTES + size_of::<T>() + align_of::<T>().saturating_sub(LOCKBALL_ALIGNMENT)
}

/// Some types want more alignment than C can portably ask for.
pub(crate) fn place<T>(memory: *mut c_void) -> *mut T {
    memory.map_addr(|address| (address + LOANS_BYTES).next_multiple_of(align_of::<T>())).cast()
}

/// A type that lives in the caller's memory. `SIZE` is the same on every target, and leaves it room to grow.
pub(crate) trait Object: Sized {
    const SIZE: usize;
}

/// For a result's `size` field.
pub(crate) const fn size<T>() -> u32 {
    size_of::<T>() as u32
}

fn check<T>(pointer: *const T) -> Outcome {
    require(!pointer.is_null(), LockballStatus::Null)?;
    require(pointer.is_aligned(), LockballStatus::Misaligned)
}

/// Checks an array and returns its start. An impossibly large length is most likely a negative number.
pub(crate) fn check_array<T>(first: *const T, length: usize) -> Outcome<*mut T> {
    require(length <= isize::MAX.cast_unsigned() / size_of::<T>(), LockballStatus::Argument)?;
    if length == 0 { Ok(core::ptr::dangling_mut()) } else { check(first).map(|()| first.cast_mut()) }
}

pub(crate) fn check_memory(memory: *mut c_void) -> Outcome {
    check(memory)?;
    require(memory.addr().is_multiple_of(LOCKBALL_ALIGNMENT), LockballStatus::Misaligned)
}

pub(crate) unsafe fn deref<'a, T>(pointer: *const T) -> Outcome<&'a T> {
    check(pointer).map(|()| unsafe { &*pointer })
}

pub(crate) unsafe fn deref_mut<'a, T>(pointer: *mut T) -> Outcome<&'a mut T> {
    check(pointer).map(|()| unsafe { &mut *pointer })
}

pub(crate) unsafe fn array<'a, T>(first: *const T, length: usize) -> Outcome<&'a [T]> {
    check_array(first, length).map(|first| unsafe { slice::from_raw_parts(first, length) })
}

/// An array of numbers for the library to write. It is never read, so the caller need not clear it.
pub(crate) unsafe fn buffer_at<'a, T>(first: *mut T, length: usize) -> Outcome<&'a mut [T]> {
    check_array(first, length).map(|first| unsafe { slice::from_raw_parts_mut(first, length) })
}

pub(crate) unsafe fn string<'a>(text: *const c_char) -> Outcome<&'a str> {
    check(text)?;
    unsafe { CStr::from_ptr(text) }.to_str().map_err(|_| LockballStatus::Argument)
}

/// A place for a result. It may be uninitialised, so it is never a reference.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub(crate) unsafe fn new(pointer: *mut T) -> Outcome<Self> {
        check(pointer).map(|()| Self(pointer))
    }

    pub(crate) unsafe fn optional(pointer: *mut T) -> Outcome<Option<Self>> {
        (!pointer.is_null()).then(|| unsafe { Self::new(pointer) }).transpose()
    }

    pub(crate) fn put(self, value: T) {
        unsafe { self.0.write(value) }
    }
}

/// Writes a result, unless `pointer` is null or misaligned.
pub(crate) unsafe fn write_out<T>(pointer: *mut T, value: T) -> Outcome {
    unsafe { Out::new(pointer) }.map(|out| out.put(value))
}

/// Fills an array, which may be uninitialised.
pub(crate) unsafe fn fill<'a, T>(first: *mut T, length: usize, mut next: impl FnMut() -> T) -> Outcome<&'a mut [T]> {
    let first = check_array(first, length)?;
    (0..length).for_each(|index| unsafe { first.add(index).write(next()) });
    Ok(unsafe { slice::from_raw_parts_mut(first, length) })
}

/// Fills untyped memory with `count` copies of `value`.
pub(crate) unsafe fn fill_memory<'a, T: Clone>(memory: *mut c_void, count: usize, value: &T) -> Outcome<&'a mut [T]> {
    if count > 0 {
        check_memory(memory)?;
    }
    unsafe { fill(memory.cast(), count, || value.clone()) }
}

pub(crate) unsafe fn write_bytes(bytes: &[u8], buffer: *mut u8, capacity: usize, length: *mut usize) -> Outcome {
    let length = unsafe { Out::new(length) }?;
    check(buffer)?;
    require(bytes.len() <= capacity, LockballStatus::Short)?;
    unsafe { buffer.copy_from(bytes.as_ptr(), bytes.len()) };
    length.put(bytes.len());
    Ok(())
}

/// Makes an object in `memory`, and gives its handle. `make` runs only if both pointers pass their checks.
pub(crate) unsafe fn construct<T: Object>(
    memory: *mut c_void,
    size: usize,
    handle: *mut *mut T,
    make: impl FnOnce() -> Outcome<T>,
) -> Outcome {
    const { assert!(footprint::<T>() <= T::SIZE) };
    let handle = unsafe { Out::new(handle) }?;
    check_memory(memory)?;
    require(size >= T::SIZE, LockballStatus::Short)?;
    let object = place::<T>(memory);
    unsafe { object.write(make()?) };
    handle.put(object);
    Ok(())
}
