//! A state's fields by name, and those in which two states differ.
//!
//! Nothing here lists the fields. They are found by the same `Serialize` that makes the hash and the snapshot, so a
//! field that can cause a desync is always a field that can be named.

mod build;
mod ends;
mod key;
mod misread;
mod name;
#[cfg(any(test, not(feature = "alloc")))]
mod search;
#[cfg(test)]
mod tests;
#[cfg(feature = "alloc")]
mod tree;
mod vary;
mod walk;

use core::fmt::{self, Display, Formatter};
use core::ops::Range;

use serde::Serialize;

pub(crate) use self::ends::{for_each_end, random_end};
pub use self::misread::Misread;
pub(crate) use self::misread::ShortName;
use self::name::{Name, Step};
#[cfg(not(feature = "alloc"))]
pub(crate) use self::search::differences;
#[cfg(feature = "alloc")]
pub(crate) use self::tree::differences;
pub(crate) use self::vary::vary;
pub(crate) use self::walk::encoded_size;
use self::walk::{find, find_by_position};
use crate::math::{Gain, Scalar, Unit};

/// One number, flag or choice in a state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    name: Name,
    value: Value,
    bytes: Range<usize>,
    /// How many steps of its name the walk has not left since the field before.
    shared_steps: u8,
}

/// A field that two states disagree about. It displays as `ball.position.x: 12.5 != 13.5`.
///
/// An entry that only one of two maps has is a single difference, such as `units[970]: present != absent`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldDifference {
    name: Name,
    ours: Value,
    theirs: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Value {
    Word(&'static str),
    Number(Format, u64),
}

/// What a number's bits stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Format {
    Scalar,
    Gain,
    Unit,
    Signed,
    Unsigned,
    Char,
    /// An `f32` or an `f64`.
    Float,
    /// The hash of what is too long to hold: text, a 128-bit integer, or a value nested too deeply.
    Hash,
    /// The length of a map.
    Entries,
    /// One of [`PLACES`].
    Place,
}

const PLACES: [&str; 4] = ["absent", "present", "in order", "out of order"];

impl Value {
    /// Of a field that only the other state has, such as an item past the end of a list.
    const ABSENT: Self = Self::Number(Format::Place, 0);
    /// Of a map's entry itself. The fields of what it holds follow.
    const PRESENT: Self = Self::Number(Format::Place, 1);
    const IN_ORDER: Self = Self::Number(Format::Place, 2);
    /// Of an entry that the other map has before an earlier one. The order is hashed, so it is a difference.
    const MOVED: Self = Self::Number(Format::Place, 3);

    /// The two values to report, if the other state's makes a difference. A map's entries account for its length.
    fn against(self, other: Option<Self>) -> Option<(Self, Self)> {
        match (self, other.unwrap_or(Self::ABSENT)) {
            (Self::Number(Format::Entries, _), Self::Number(Format::Entries, _)) => None,
            (_, Self::MOVED) => Some((Self::IN_ORDER, Self::MOVED)),
            (ours, theirs) => (ours != theirs).then_some((ours, theirs)),
        }
    }
}

/// Shows `visit` every field of `state`, in the order of its postcard bytes.
pub fn for_each_field(state: &impl Serialize, mut visit: impl FnMut(&Field)) {
    find(state, |field| {
        visit(field);
        false
    });
}

/// As [`for_each_field`], with a map's entries named by position, as version 1 of a simulation's replay has them.
#[doc(hidden)]
pub fn for_each_field_by_position(state: &impl Serialize, mut visit: impl FnMut(&Field)) {
    find_by_position(state, |field| {
        visit(field);
        false
    });
}

/// The first `f32` or `f64` in `state`. Machines compute floats differently, so a state should have none.
pub fn first_float(state: &impl Serialize) -> Option<Field> {
    // Only a walk by position goes into the keys.
    find_by_position(state, Field::is_float).map(|field| find(state, Field::is_float).unwrap_or(field))
}

/// The fields in which two states differ. They are paired by name, and those that only `theirs` has come last.
///
/// With the `alloc` feature it takes linear time. Without it, each difference costs many walks of both states.
pub fn diff<'a, T: Serialize>(ours: &'a T, theirs: &'a T) -> impl Iterator<Item = FieldDifference> + 'a {
    differences::<T>(ours, theirs)
}

pub(crate) fn nth(state: &impl Serialize, index: usize) -> Option<Field> {
    let mut indices = 0..;
    find(state, |_| indices.next() == Some(index))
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

impl Field {
    /// Its path from the state, such as `cars[2].velocity.z`, or `units[970].health` in a map with the key 970.
    /// Names can change with the physics revision.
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

    /// For `lockball fuzz`: a number that is the same for alike values of this field, in any item of a list or a map.
    #[doc(hidden)]
    pub fn likeness(&self) -> u32 {
        let mix = |sum: u32, part: u32| (sum ^ part).wrapping_mul(0x9e37_79b1).rotate_left(15);
        // Three letters and the length tell a struct's members apart, in a fraction of the time.
        let spelt = |sum, word: &str| {
            let letter = |index: usize| word.as_bytes().get(index).copied().unwrap_or(0);
            let (length, last) = (word.len(), word.len().wrapping_sub(1));
            mix(sum, u32::from_le_bytes([letter(0), letter(length / 2), letter(last), length as u8]))
        };
        let place = self.name.steps.iter().fold(1, |sum, step| match *step {
            Step::Member(member) => spelt(sum, member),
            // A tuple's items differ in meaning.
            Step::Index(index) => mix(sum, index.min(2) as u32),
            _ => sum,
        });
        // A count or a stage matters exactly, and anything larger by its two leading bits.
        let size = |n: u64| if n <= 32 { n as u32 } else { 32 + 2 * n.ilog2() + (n >> (n.ilog2() - 1) & 1) as u32 };
        match self.value {
            Value::Word(word) => spelt(place, word),
            Value::Number(Format::Unsigned | Format::Entries, bits) => mix(place, size(bits)),
            Value::Number(Format::Signed, bits) => mix(place, size(bits.cast_signed().unsigned_abs())),
            Value::Number(Format::Scalar, bits) => mix(place, ((bits as i32).unsigned_abs() >> 16).leading_zeros()),
            Value::Number(..) => place,
        }
    }

    /// Whether it is an `f32` or an `f64`, which no deterministic state should hold.
    fn is_float(&self) -> bool {
        matches!(self.value, Value::Number(Format::Float, _))
    }

    pub(crate) fn shifted(self, bytes: usize) -> Self {
        Self { bytes: self.bytes.start + bytes..self.bytes.end + bytes, ..self }
    }
}

impl FieldDifference {
    fn only_theirs(name: Name, theirs: Value) -> Self {
        Self { name, ours: Value::ABSENT, theirs }
    }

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

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (format, bits) = match *self {
            Self::Word(word) => return word.fmt(f),
            Self::Number(format, bits) => (format, bits),
        };
        match format {
            Format::Scalar => Scalar::from_bits(bits as i32).fmt(f),
            Format::Gain => Gain::from_bits(bits as i32).fmt(f),
            Format::Unit => Unit::from_bits(bits as i32).fmt(f),
            Format::Signed => bits.cast_signed().fmt(f),
            Format::Unsigned | Format::Entries => bits.fmt(f),
            Format::Char => write!(f, "{:?}", char::from_u32(bits as u32).unwrap_or_default()),
            Format::Float => write!(f, "float {bits:#x}"),
            Format::Hash => write!(f, "hash {bits:016x}"),
            Format::Place => PLACES[bits as usize % PLACES.len()].fmt(f),
        }
    }
}
