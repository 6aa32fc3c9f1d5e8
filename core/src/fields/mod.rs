//! A world's fields by name, and those in which two worlds differ.
//!
//! Nothing here lists the fields. They are found by the same `Serialize` that makes the hash and the snapshot, so a
//! field that can cause a desync is always a field that can be named.

#[cfg(test)]
mod tests;
mod walk;

use core::borrow::Borrow;
use core::fmt::{self, Display, Formatter};
use core::ops::Range;

use crate::World;
use crate::math::{Gain, Scalar, Unit};

/// One number, flag or choice in a [`World`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    name: Name,
    value: Value,
    bytes: Range<usize>,
}

/// A field that two worlds disagree about. It displays as `ball.position.x: 12.5 != 13.5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldDifference {
    name: Name,
    ours: Value,
    theirs: Value,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Name(heapless::Vec<Step, 8, u8>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Member(&'static str),
    Index(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Value {
    Scalar(Scalar),
    Gain(Gain),
    Unit(Unit),
    Signed(i64),
    Unsigned(u64),
    Word(&'static str),
}

/// The value of a field that only the other world has, such as one of a car that this one lacks.
const ABSENT: Value = Value::Word("absent");

impl World {
    /// Every field, in the order of the snapshot. This is for diagnosis, and costs as much as hundreds of ticks.
    pub fn fields(&self) -> impl Iterator<Item = Field> + '_ {
        let header_bytes = self.snapshot().len() - walk::size(self);
        (0..).map_while(move |index| {
            let Field { name, value, bytes } = walk::nth(self, index)?;
            Some(Field { name, value, bytes: header_bytes + bytes.start..header_bytes + bytes.end })
        })
    }

    /// The fields in which `theirs` differs.
    ///
    /// ```
    /// use lockball_core::{BallState, Game, Roster, math::Vec3};
    ///
    /// let game = Game::standard();
    /// let [mut ours, mut theirs] = [(); 2].map(|()| game.free_play(Roster::teams_of(1)));
    /// game.set_ball(&mut ours, BallState::at(Vec3::from_ints(0, 0, 500)))?;
    /// game.set_ball(&mut theirs, BallState::at(Vec3::from_ints(0, 0, 501)))?;
    /// let report: Vec<String> = ours.diff(&theirs).map(|field| field.to_string()).collect();
    /// assert_eq!(report, ["ball.position.z: 500 != 501"]);
    /// # Ok::<(), lockball_core::StateError>(())
    /// ```
    pub fn diff<'a>(&'a self, theirs: &'a Self) -> impl Iterator<Item = FieldDifference> + 'a {
        differences(self, theirs)
    }

    /// As [`diff`](Self::diff), for another machine's snapshot. Unlike [`Game::restore`](crate::Game::restore), it
    /// accepts the impossible values that a faulty machine can give. `None` means that the bytes are no world at all.
    pub fn diff_snapshot<'a>(&'a self, theirs: &[u8]) -> Option<impl Iterator<Item = FieldDifference> + use<'a>> {
        Self::decode_unchecked(theirs).ok().map(|theirs| differences(self, theirs))
    }
}

/// Fields are paired by name, since a different number of cars shifts everything after it.
fn differences(ours: &World, theirs: impl Borrow<World>) -> impl Iterator<Item = FieldDifference> {
    let our_count = walk::count(ours);
    (0..our_count + walk::count(theirs.borrow())).filter_map(move |index| {
        let theirs = theirs.borrow();
        if let Some(their_index) = index.checked_sub(our_count) {
            let Field { name, value, .. } = walk::nth(theirs, their_index)?;
            return walk::value_of(ours, &name).is_none().then_some(FieldDifference {
                name,
                ours: ABSENT,
                theirs: value,
            });
        }
        let Field { name, value, .. } = walk::nth(ours, index)?;
        let theirs = walk::value_of(theirs, &name).unwrap_or(ABSENT);
        (value != theirs).then_some(FieldDifference { name, ours: value, theirs })
    })
}

impl Field {
    /// Its path from the world, such as `cars[2].velocity.z`. Names can change with the physics revision.
    pub fn name(&self) -> impl Display + '_ {
        &self.name
    }

    /// Its value. A fixed-point number is the shortest decimal that reads back as the same bits.
    pub fn value(&self) -> impl Display + use<> {
        self.value
    }

    /// Where it stands in [`World::snapshot`].
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }
}

impl FieldDifference {
    /// As [`Field::name`].
    pub fn name(&self) -> impl Display + '_ {
        &self.name
    }

    /// Its value in the first world, or `absent`.
    pub fn ours(&self) -> impl Display + use<> {
        self.ours
    }

    /// Its value in the second world, or `absent`.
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
        }
    }
}
