//! The lists of a scene: in place with room for `EACH` items a body, or on the heap.
//!
//! The choice is in the type and not in a cargo feature, so that a scene is full at the same moment in every build.

use core::fmt;
use core::ops::{Deref, DerefMut, Range};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::GROWING;

/// A list on the heap holds this many items for each of `EACH`.
const MOST_GROWN: usize = 1 << 18;

#[derive(Clone)]
pub(super) struct Pool<T, const N: usize, const EACH: usize = 1> {
    /// Stable Rust cannot multiply two sizes. The last array is filled up with copies.
    held: heapless::Vec<[T; EACH], N>,
    length: usize,
    #[cfg(feature = "alloc")]
    grown: alloc::vec::Vec<T>,
}

impl<T: Copy, const N: usize, const EACH: usize> Pool<T, N, EACH> {
    const CAPACITY: usize = EACH * if N == GROWING { MOST_GROWN } else { N };

    /// As a constant, it leaves no copies on the stack.
    pub(super) const EMPTY: Self = {
        assert!(N != GROWING || cfg!(feature = "alloc"), "a scene can only grow with the `alloc` feature");
        Self {
            held: heapless::Vec::new(),
            length: 0,
            #[cfg(feature = "alloc")]
            grown: alloc::vec::Vec::new(),
        }
    };

    /// How many more items fit.
    pub(super) fn room(&self) -> usize {
        Self::CAPACITY - self.len()
    }

    /// Adds an item if there is room, which the caller has seen to.
    #[inline]
    pub(super) fn push(&mut self, item: T) {
        debug_assert!(self.room() > 0, "a pool is full");
        #[cfg(feature = "alloc")]
        if N == GROWING {
            return self.grown.push(item);
        }
        if let Some(place) = self.held.as_flattened_mut().get_mut(self.length) {
            *place = item;
        } else if self.held.push([item; EACH]).is_err() {
            return;
        }
        self.length += 1;
    }

    /// Makes room on the heap for this many more at once.
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub(super) fn reserve(&mut self, count: usize) {
        #[cfg(feature = "alloc")]
        if N == GROWING {
            self.grown.reserve(count);
        }
    }

    /// Adds items for which the caller has seen to room, and returns all.
    #[inline]
    pub(super) fn extend(&mut self, items: impl Iterator<Item = T>) -> &mut [T] {
        #[cfg(feature = "alloc")]
        if N == GROWING {
            self.grown.extend(items);
            return self;
        }
        items.for_each(|item| self.push(item));
        self
    }

    /// The same for copies of one item.
    #[inline]
    pub(super) fn fill(&mut self, item: T, count: usize) -> &mut [T] {
        self.extend((0..count).map(|_| item))
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
        #[cfg(feature = "alloc")]
        self.grown.truncate(length);
    }

    /// The rest keep their order.
    pub(super) fn remove(&mut self, range: Range<usize>) {
        self.copy_within(range.end.., range.start);
        self.truncate(self.len() - range.len());
    }

    /// The last items fill the gaps.
    pub(super) fn retain_unordered(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let (items, mut index) = (&mut **self, 0);
        let mut length = items.len();
        while index < length {
            if keep(&mut items[index]) {
                index += 1;
            } else {
                length -= 1;
                items[index] = items[length];
            }
        }
        self.truncate(length);
    }
}

impl<T, const N: usize, const EACH: usize> Deref for Pool<T, N, EACH> {
    type Target = [T];
    #[inline]
    fn deref(&self) -> &[T] {
        #[cfg(feature = "alloc")]
        if N == GROWING {
            return &self.grown;
        }
        &self.held.as_flattened()[..self.length]
    }
}

impl<T, const N: usize, const EACH: usize> DerefMut for Pool<T, N, EACH> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        #[cfg(feature = "alloc")]
        if N == GROWING {
            return &mut self.grown;
        }
        &mut self.held.as_flattened_mut()[..self.length]
    }
}

impl<T: PartialEq, const N: usize, const EACH: usize> PartialEq for Pool<T, N, EACH> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq, const N: usize, const EACH: usize> Eq for Pool<T, N, EACH> {}

impl<T: fmt::Debug, const N: usize, const EACH: usize> fmt::Debug for Pool<T, N, EACH> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

impl<T: Serialize, const N: usize, const EACH: usize> Serialize for Pool<T, N, EACH> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

impl<'de, T: Copy + Deserialize<'de>, const N: usize, const EACH: usize> Deserialize<'de> for Pool<T, N, EACH> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut pool = Self::EMPTY;
        deserializer.deserialize_seq(&mut pool)?;
        Ok(pool)
    }
}

impl<'de, T: Copy + Deserialize<'de>, const N: usize, const EACH: usize> de::Visitor<'de> for &mut Pool<T, N, EACH> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "up to {} items", Pool::<T, N, EACH>::CAPACITY)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        // The count comes from outside, so it is only trusted with a little memory.
        self.reserve(items.size_hint().unwrap_or(0).min(8192));
        while let Some(item) = items.next_element()? {
            if self.room() == 0 {
                return Err(de::Error::invalid_length(self.len() + 1, &self));
            }
            self.push(item);
        }
        Ok(())
    }
}
