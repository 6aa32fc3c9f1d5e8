//! A state's fields by name, and those in which two states differ.
//!
//! Nothing here lists the fields. They are found by the same `Serialize` that makes the hash and the snapshot, so a
//! field that can cause a desync is always a field that can be named.

mod build;
mod ends;
mod misread;
#[cfg(test)]
mod tests;
mod walk;

use core::borrow::Borrow;
use core::fmt::{self, Display, Formatter};
use core::hash::Hash;
use core::ops::Range;

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

pub(crate) use self::ends::{for_each_end, random_end};
pub use self::misread::Misread;
pub(crate) use self::misread::ShortName;
pub(crate) use self::walk::encoded_size;
use self::walk::find;
use crate::math::{Gain, Scalar, Unit};

/// One number, flag or choice in a state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    name: Name,
    value: Value,
    bytes: Range<usize>,
}

/// A field that two states disagree about. It displays as `ball.position.x: 12.5 != 13.5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldDifference {
    name: Name,
    ours: Value,
    theirs: Value,
}

/// What lies deeper than this can name is one field, whose value is a hash.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Name(heapless::Vec<Step, 16, u8>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Member(&'static str),
    Index(usize),
    /// The two halves of a map's entry with this index.
    Key(usize),
    Value(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Value {
    Scalar(Scalar),
    Gain(Gain),
    Unit(Unit),
    Signed(i64),
    Unsigned(u64),
    Word(&'static str),
    Char(char),
    /// The bits of an `f32` or an `f64`.
    Float(u64),
    /// The hash of what is too long to hold: text, a 128-bit integer, or a value nested too deeply.
    Hash(u64),
}

/// The value of a field that only the other state has, such as an item past the end of a list.
const ABSENT: Value = Value::Word("absent");

/// Shows `visit` every field of `state`, in the order of its postcard bytes.
pub fn for_each_field(state: &impl Serialize, mut visit: impl FnMut(&Field)) {
    find(state, |field| {
        visit(field);
        false
    });
}

/// The first `f32` or `f64` in `state`. Machines compute floats differently, so a state should have none.
pub fn first_float(state: &impl Serialize) -> Option<Field> {
    find(state, Field::is_float)
}

/// The fields in which two states differ. This is for diagnosis: each one that it finds costs many walks of both.
pub fn diff<'a, T: Serialize>(ours: &'a T, theirs: &'a T) -> impl Iterator<Item = FieldDifference> + 'a {
    differences::<T>(ours, theirs)
}

pub(crate) fn nth(state: &impl Serialize, index: usize) -> Option<Field> {
    let mut indices = 0..;
    find(state, |_| indices.next() == Some(index))
}

/// Fields are paired by name, since a list of another length shifts everything after it. Those that only `theirs` has
/// come last.
pub(crate) fn differences<T: Serialize>(
    ours: impl Borrow<T>,
    theirs: impl Borrow<T>,
) -> impl Iterator<Item = FieldDifference> {
    let (mut our_rest, mut their_rest) = (0..count(ours.borrow()), 0..count(theirs.borrow()));
    core::iter::from_fn(move || {
        let (ours, theirs) = (ours.borrow(), theirs.borrow());
        while let Some(Field { name, value, .. }) = next_unmatched(ours, theirs, &mut our_rest) {
            let theirs = value_of(theirs, &name).unwrap_or(ABSENT);
            if value != theirs {
                return Some(FieldDifference { name, ours: value, theirs });
            }
        }
        let mut unmatched = core::iter::from_fn(|| next_unmatched(theirs, ours, &mut their_rest));
        let Field { name, value, .. } = unmatched.find(|field| value_of(ours, &field.name).is_none())?;
        Some(FieldDifference { name, ours: ABSENT, theirs: value })
    })
}

/// Whether some flag, option or enum differs between `before` and `middle`, and again between `middle` and `after`.
pub(crate) fn has_choice_that_changes_twice<T: Serialize>(before: &T, middle: &T, after: &T) -> bool {
    let changes_twice = |field: &Field| {
        matches!(field.value, Value::Word(_))
            && [before, after].into_iter().all(|other| value_of(other, &field.name) != Some(field.value))
    };
    find(middle, changes_twice).is_some()
}

fn value_of(state: &impl Serialize, name: &Name) -> Option<Value> {
    find(state, |field| field.name == *name).map(|field| field.value)
}

fn count(state: &impl Serialize) -> usize {
    let mut count = 0;
    for_each_field(state, |_| count += 1);
    count
}

/// The first field of `state` in `rest` that `other` does not have at the same index. There is no memory to list the
/// fields in, so this is a galloping search on the hashes of ranges of them.
fn next_unmatched<T: Serialize>(state: &T, other: &T, rest: &mut Range<usize>) -> Option<Field> {
    let mut width = 1;
    while rest.start < rest.end {
        let range = rest.start..rest.start + width;
        if hash_of_fields(state, &range) == hash_of_fields(other, &range) {
            (rest.start, width) = (range.end, 2 * width);
        } else if width > 1 {
            width /= 2;
        } else {
            return nth(state, rest.next()?);
        }
    }
    None
}

fn hash_of_fields(state: &impl Serialize, range: &Range<usize>) -> u64 {
    let (mut hasher, mut index) = (Xxh3Default::new(), 0);
    find(state, |field| {
        if index >= range.start {
            (&field.name, field.value).hash(&mut hasher);
        }
        index += 1;
        index == range.end
    });
    hasher.digest()
}

impl Field {
    /// Its path from the state, such as `cars[2].velocity.z`. Names can change with the physics revision.
    pub fn name(&self) -> impl Display + '_ {
        &self.name
    }

    /// Its value. A fixed-point number is the shortest decimal that reads back as the same bits.
    pub fn value(&self) -> impl Display + use<> {
        self.value
    }

    /// Where it stands in the state's postcard bytes or, if it is from `World::fields`, in the snapshot.
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }

    /// Whether it is an `f32` or an `f64`, which no deterministic state should hold.
    fn is_float(&self) -> bool {
        matches!(self.value, Value::Float(_))
    }

    pub(crate) fn shifted(self, bytes: usize) -> Self {
        Self { bytes: self.bytes.start + bytes..self.bytes.end + bytes, ..self }
    }
}

impl FieldDifference {
    /// As [`Field::name`].
    pub fn name(&self) -> impl Display + '_ {
        &self.name
    }

    /// Its value in the first state, or `absent`.
    pub fn ours(&self) -> impl Display + use<> {
        self.ours
    }

    /// Its value in the second state, or `absent`.
    pub fn theirs(&self) -> impl Display + use<> {
        self.theirs
    }
}

impl Display for FieldDifference {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} != {}", self.name, self.ours, self.theirs)
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Member(member) if depth == 0 => f.write_str(member),
            Step::Member(member) => write!(f, ".{member}"),
            Step::Index(index) => write!(f, "[{index}]"),
            Step::Key(index) => write!(f, "[{index}].key"),
            Step::Value(index) => write!(f, "[{index}].value"),
        })
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(number) => number.fmt(f),
            Self::Gain(number) => number.fmt(f),
            Self::Unit(number) => number.fmt(f),
            Self::Signed(number) => number.fmt(f),
            Self::Unsigned(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Char(character) => write!(f, "{character:?}"),
            Self::Float(bits) => write!(f, "float {bits:#x}"),
            Self::Hash(hash) => write!(f, "hash {hash:016x}"),
        }
    }
}
