//! Structs that start with their own size, so that a later release can add fields at the end.

use crate::memory::{deref, write_out};
use crate::status::{LockballStatus, Outcome, require};

/// What `size` is in a struct that this release has filled in.
pub(crate) const fn size<T>() -> u32 {
    size_of::<T>() as u32
}

/// Gives the caller's `size`. Only that is read, as the rest may be uninitialised or missing.
pub(crate) unsafe fn check_size<T>(pointer: *const T) -> Outcome<u32> {
    let given = *unsafe { deref(pointer.cast::<u32>()) }?;
    require(pointer.is_aligned(), LockballStatus::Misaligned)?;
    require(given >= size::<T>(), LockballStatus::Short).map(|()| given)
}

pub(crate) unsafe fn deref_sized<'a, T>(pointer: *const T) -> Outcome<&'a T> {
    unsafe { check_size(pointer).and_then(|_| deref(pointer)) }
}

pub(crate) unsafe fn write_sized<T>(pointer: *mut T, value: T) -> Outcome {
    unsafe { check_size(pointer).and_then(|_| write_out(pointer, value)) }
}
