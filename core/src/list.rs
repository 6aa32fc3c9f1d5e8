//! A short list that is copied as one block of memory. It holds a world's cars and pads, and a contact's points.
//!
//! With `heapless::Vec` there, a world takes twice as long to copy, a fifth longer to hash, and up to 6 % longer to step.

use core::fmt;
use core::ops::{Deref, DerefMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// What fills the unused places of a [`List`].
pub(crate) trait Filler: Copy {
    const FILLER: Self;
}

#[derive(Clone, Copy)]
pub(crate) struct List<T, const N: usize> {
    items: [T; N],
    length: u8,
}

impl<T, const N: usize> List<T, N> {
    /// The unused places too, for work that is quicker on a whole array and leaves a filler as it is.
    pub(crate) fn all_places(&mut self) -> &mut [T; N] {
        &mut self.items
    }

    /// The item in a place that is known to be used, with no check.
    #[apply(hottest)]
    pub(crate) fn at(&mut self, index: u8) -> &mut T {
        debug_assert!(index < self.length, "no such item");
        &mut self.items[usize::from(index) % N]
    }
}

impl<T: Filler, const N: usize> List<T, N> {
    pub(crate) const EMPTY: Self = Self { items: [T::FILLER; N], length: 0 };
}

impl<T: Filler, const N: usize> Default for List<T, N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Takes the first `N`.
impl<T: Filler, const N: usize> FromIterator<T> for List<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::EMPTY;
        for (place, item) in list.items.iter_mut().zip(items) {
            (*place, list.length) = (item, list.length + 1);
        }
        list
    }
}

impl<T, const N: usize> Deref for List<T, N> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.items[..self.length.into()]
    }
}

impl<T, const N: usize> DerefMut for List<T, N> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.length.into()]
    }
}

impl<T: PartialEq, const N: usize> PartialEq for List<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq, const N: usize> Eq for List<T, N> {}

impl<T: fmt::Debug, const N: usize> fmt::Debug for List<T, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

impl<T: Serialize, const N: usize> Serialize for List<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

impl<'de, T: Filler + Deserialize<'de>, const N: usize> Deserialize<'de> for List<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut list = Self::EMPTY;
        deserializer.deserialize_seq(&mut list)?;
        Ok(list)
    }
}

/// Reading in place keeps copies of a world's cars off the stack.
impl<'de, T: Deserialize<'de>, const N: usize> de::Visitor<'de> for &mut List<T, N> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "up to {N} items")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            let Some(place) = self.items.get_mut(usize::from(self.length)) else {
                return Err(de::Error::invalid_length(N + 1, &self));
            };
            (*place, self.length) = (item, self.length + 1);
        }
        Ok(())
    }
}
