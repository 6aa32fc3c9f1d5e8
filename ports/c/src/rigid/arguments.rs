//! Checks of arguments that several calls share.

use core::mem::MaybeUninit;

use lockball_core::math::Quat;

use super::refusal::{Attempt, must_be};
use crate::math::rotation::LockballQuaternion;
use crate::memory::{Out, check_array};
use crate::status::{LockballStatus, require};

/// C can put any number in a field of an enum's type. `kinds` has every variant, in order.
pub(super) unsafe fn kind_of<T: Copy>(field: MaybeUninit<T>, kinds: &[T]) -> Attempt<T> {
    const { assert!(size_of::<T>() == size_of::<u32>()) };
    let number = unsafe { field.as_ptr().cast::<u32>().read() };
    kinds.get(number as usize).copied().ok_or(must_be("kind", "one of its enum's values"))
}

/// Zero is no turn, so that a struct need not name its orientation.
pub(super) fn orientation_of(given: LockballQuaternion, field: &'static str) -> Attempt<Quat> {
    let is_zero = [given.x, given.y, given.z, given.w] == [0; 4];
    given.if_unit().or(is_zero.then_some(Quat::IDENTITY)).ok_or(must_be(field, "a unit quaternion, or zero"))
}

/// The caller's array for results, which may be uninitialised, and the place for their number.
pub(super) struct OutList<T> {
    first: *mut T,
    capacity: usize,
    count: Out<usize>,
}

impl<T> OutList<T> {
    pub(super) unsafe fn new(first: *mut T, capacity: usize, count: *mut usize) -> Attempt<Self> {
        Ok(Self { first: check_array(first, capacity)?, capacity, count: unsafe { Out::new(count) }? })
    }

    pub(super) fn put(self, items: impl Iterator<Item = T>) -> Attempt {
        let mut count = 0;
        for item in items {
            require(count < self.capacity, LockballStatus::Short)?;
            unsafe { self.first.add(count).write(item) };
            count += 1;
        }
        self.count.put(count);
        Ok(())
    }
}
