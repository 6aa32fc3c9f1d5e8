//! Tables of what a session keeps in its storage.
//!
//! A part can be made only from its [`Room`], and rooms come only from a table, which also adds up their bytes. So the
//! size that a caller is told always matches what is then allocated.

use core::marker::PhantomData;

/// The right to make `count` values.
pub struct Room<T> {
    pub(super) count: usize,
    of: PhantomData<T>,
}

impl<T> Room<T> {
    /// Only for [`rooms`].
    pub(super) const fn new(count: usize) -> Self {
        Self { count, of: PhantomData }
    }

    /// For a match that needs less than the capacity allows.
    pub(super) fn at_most(self, count: usize) -> Self {
        Self::new(self.count.min(count))
    }

    /// The bytes that the values take, wherever they start.
    pub(super) const fn bytes(&self) -> usize {
        self.count * size_of::<T>() + align_of::<T>() - 1
    }
}

/// Declares a struct with a [`Room`] for each line `name: [Type; count]`, and gives it `new` and `bytes`.
macro_rules! rooms {
    ($(#[$doc:meta])* $vis:vis struct $name:ident<$game:ident>($capacity:ident) {
        $($part:ident: [$type:ty; $count:expr],)*
    }) => {
        $(#[$doc])*
        $vis struct $name<$game: SessionTypes> {
            $($vis $part: $crate::net::room::Room<$type>,)*
            game: core::marker::PhantomData<$game>,
        }

        impl<$game: SessionTypes> $name<$game> {
            $vis const fn new($capacity: Capacity) -> Self {
                Self { $($part: $crate::net::room::Room::new($count),)* game: core::marker::PhantomData }
            }

            $vis const fn bytes(&self) -> usize {
                0 $(+ self.$part.bytes())*
            }
        }
    };
}
pub(super) use rooms;
