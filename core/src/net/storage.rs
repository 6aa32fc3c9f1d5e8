//! Where a session keeps its larger parts: inside itself, or in memory that the caller lends.

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

use bump_into::BumpInto;

use super::session::SettingsError;

/// Gives each part its place, once, when a session is made.
pub trait Storage {
    /// One value.
    type One<T: 'static>: DerefMut<Target = T>;
    /// A number of values that is chosen at the start, and is at most `N`.
    type Many<T: 'static, const N: usize>: DerefMut<Target = [T]>;

    fn one<T>(&self, make: impl FnOnce() -> T) -> Self::One<T>;

    fn many<T, const N: usize>(&self, count: usize, make: impl FnMut(usize) -> T) -> Self::Many<T, N>;
}

/// Every part is inside the session, at its greatest size.
pub struct Inline;

/// A part inside the session.
pub struct Own<T>(T);

impl<T> Deref for Own<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Own<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl Storage for Inline {
    type One<T: 'static> = Own<T>;
    type Many<T: 'static, const N: usize> = heapless::Vec<T, N>;

    fn one<T: 'static>(&self, make: impl FnOnce() -> T) -> Own<T> {
        Own(make())
    }

    fn many<T: 'static, const N: usize>(&self, count: usize, make: impl FnMut(usize) -> T) -> heapless::Vec<T, N> {
        // `collect` would leave several copies on the stack of an unoptimised build.
        let mut values = heapless::Vec::new();
        values.extend((0..count.min(N)).map(make));
        values
    }
}

/// Every part is in the caller's memory.
pub struct Lent<'m>(BumpInto<'m>);

impl<'m> Lent<'m> {
    /// `needed` is the sum of [`room_for`] over all the parts.
    pub(super) fn new(memory: &'m mut [MaybeUninit<u8>], needed: usize) -> Result<Self, SettingsError> {
        SettingsError::check_storage(memory.len(), needed).map(|()| Self(BumpInto::from_slice(memory)))
    }
}

/// The bytes that `count` values take, wherever they start.
pub(super) const fn room_for<T>(count: usize) -> usize {
    count * size_of::<T>() + align_of::<T>() - 1
}

impl<'m> Storage for Lent<'m> {
    type One<T: 'static> = &'m mut T;
    type Many<T: 'static, const N: usize> = &'m mut [T];

    // Not inlined, so that the stack holds one part at a time.
    #[inline(never)]
    fn one<T: 'static>(&self, make: impl FnOnce() -> T) -> &'m mut T {
        self.0.alloc_with(make).unwrap_or_else(|_| unreachable!("the storage was measured"))
    }

    #[inline(never)]
    fn many<T: 'static, const N: usize>(&self, count: usize, make: impl FnMut(usize) -> T) -> &'m mut [T] {
        self.0.alloc_n_with(count.min(N), (0..).map(make)).unwrap_or_else(|_| unreachable!("the storage was measured"))
    }
}

pub(super) type One<M, T> = <M as Storage>::One<T>;
pub(super) type Many<M, T, const N: usize> = <M as Storage>::Many<T, N>;

/// A session's hold on its simulation.
pub trait Holder<S> {
    fn held(&self) -> &S;
}

impl<S> Holder<S> for S {
    fn held(&self) -> &S {
        self
    }
}

/// A simulation that stays with the caller.
pub enum Borrowed<'m, S> {
    Shared(&'m S),
    Unique(&'m mut S),
}

impl<S> Holder<S> for Borrowed<'_, S> {
    fn held(&self) -> &S {
        match self {
            Self::Shared(simulation) => simulation,
            Self::Unique(simulation) => simulation,
        }
    }
}
