//! The differences between two states, with no memory to list their fields in. Each one costs many walks of both.

use core::borrow::Borrow;
use core::hash::Hash;
use core::ops::Range;

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use super::walk::find;
use super::{Field, FieldDifference, Value, for_each_field, nth};

pub(crate) fn differences<T: Serialize>(
    ours: impl Borrow<T>,
    theirs: impl Borrow<T>,
) -> impl Iterator<Item = FieldDifference> {
    let (mut forth, mut back) = (Pairing::new(ours.borrow()), Pairing::new(theirs.borrow()));
    core::iter::from_fn(move || {
        let (ours, theirs) = (ours.borrow(), theirs.borrow());
        while let Some((field, other)) = forth.next(ours, theirs) {
            if let Some((ours, theirs)) = field.value.against(other) {
                return Some(FieldDifference { name: field.name, ours, theirs });
            }
        }
        let (field, _) = core::iter::from_fn(|| back.next(theirs, ours)).find(|(_, other)| other.is_none())?;
        Some(FieldDifference::only_theirs(field.name, field.value))
    })
}

/// Goes through one state's fields, and finds each in the other state.
struct Pairing {
    rest: Range<usize>,
    /// Where the other state's next field is, after the last that was found.
    expected: usize,
}

impl Pairing {
    fn new(state: &impl Serialize) -> Self {
        let mut count = 0;
        for_each_field(state, |_| count += 1);
        Self { rest: 0..count, expected: 0 }
    }

    /// The next field that `other` does not have unchanged where it is expected, and the value that it has there.
    fn next<T: Serialize>(&mut self, state: &T, other: &T) -> Option<(Field, Option<Value>)> {
        self.skip_equal(state, other);
        let (field, mut index) = (nth(state, self.rest.next()?)?, 0);
        let is_entry = field.value == Value::PRESENT;
        let found = find(other, |other| {
            index += 1;
            other.name == field.name && (other.value == Value::PRESENT) == is_entry
        });
        let Some(found) = found else {
            if is_entry {
                for_each_field(state, |inner| {
                    self.rest.start += usize::from(inner.name.steps.starts_with(&field.name.steps));
                });
                // That counted the entry itself again.
                self.rest.start -= 1;
            }
            return Some((field, None));
        };
        let has_moved = is_entry && index <= self.expected;
        self.expected = index;
        Some((field, Some(if has_moved { Value::MOVED } else { found.value })))
    }

    /// A galloping search on the hashes of ranges of fields.
    fn skip_equal<T: Serialize>(&mut self, state: &T, other: &T) {
        let mut width = 1;
        while width > 0 && !self.rest.is_empty() {
            width = width.min(self.rest.len());
            if hash_of_fields(state, self.rest.start, width) == hash_of_fields(other, self.expected, width) {
                (self.rest.start, self.expected, width) = (self.rest.start + width, self.expected + width, 2 * width);
            } else {
                width /= 2;
            }
        }
    }
}

fn hash_of_fields(state: &impl Serialize, start: usize, count: usize) -> u64 {
    let (mut hasher, mut index) = (Xxh3Default::new(), 0);
    find(state, |field| {
        if index >= start {
            (&field.name, field.value).hash(&mut hasher);
        }
        index += 1;
        index == start + count
    });
    hasher.digest()
}
