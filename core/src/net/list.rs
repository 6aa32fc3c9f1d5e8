//! A list whose room is chosen when a session is made.

use core::ops::{Index, IndexMut};

use super::room::Room;
use super::storage::{Many, Storage};

/// `N` is its room with the default sizes.
pub(super) struct List<M: Storage, T: 'static, const N: usize> {
    /// The first `length` are taken.
    places: Many<M, Option<T>, N>,
    length: usize,
}

impl<M: Storage, T, const N: usize> List<M, T, N> {
    pub(super) fn new(storage: &M, room: Room<Option<T>>) -> Self {
        Self { places: storage.many(room, |_| None), length: 0 }
    }

    pub(super) fn room(&self) -> usize {
        self.places.len()
    }

    pub(super) fn len(&self) -> usize {
        self.length
    }

    pub(super) fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.places[..self.length].iter().filter_map(Option::as_ref)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.places[..self.length].iter_mut().filter_map(Option::as_mut)
    }

    /// The items after the last one that fails the test.
    pub(super) fn tail_while(&self, test: impl Fn(&T) -> bool) -> impl Iterator<Item = &T> {
        let count = self.iter().rev().take_while(|item| test(item)).count();
        self.places[self.length - count..self.length].iter().filter_map(Option::as_ref)
    }

    /// Doubles its room, if the storage allows.
    pub(super) fn grow_if_full(&mut self) {
        if self.length == self.room() {
            M::grow(&mut self.places, (0..self.length.max(1)).map(|_| None));
        }
    }

    pub(super) fn position(&self, test: impl FnMut(&T) -> bool) -> Option<usize> {
        self.iter().position(test)
    }

    /// Says whether there was room.
    #[must_use]
    pub(super) fn push(&mut self, item: T) -> bool {
        self.insert(self.length, item)
    }

    /// Says whether there was room.
    #[must_use]
    pub(super) fn insert(&mut self, index: usize, item: T) -> bool {
        let Some(last) = self.places.get_mut(self.length) else { return false };
        *last = Some(item);
        (index..self.length).rev().for_each(|place| self.places.swap(place, place + 1));
        self.length += 1;
        true
    }

    pub(super) fn remove(&mut self, index: usize) -> Option<T> {
        let item = self.places.get_mut(index)?.take()?;
        self.length -= 1;
        (index..self.length).for_each(|place| self.places.swap(place, place + 1));
        Some(item)
    }

    pub(super) fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        for index in 0..core::mem::take(&mut self.length) {
            if self.places[index].take_if(|item| !keep(item)).is_none() {
                self.places.swap(self.length, index);
                self.length += 1;
            }
        }
    }

    pub(super) fn clear(&mut self) {
        self.retain(|_| false);
    }
}

impl<M: Storage, T, const N: usize> Index<usize> for List<M, T, N> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.places[index].as_ref().expect("the index is below the length")
    }
}

impl<M: Storage, T, const N: usize> IndexMut<usize> for List<M, T, N> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.places[index].as_mut().expect("the index is below the length")
    }
}
