//! Finds a game's determinism bugs on one machine, as GGPO's sync test does.

use core::fmt::{self, Display, Formatter};

use super::random_inputs::{RandomInputs, Slots, slot_count};
use super::read_back::{InputError, check_input};
use super::{ForEach, MAX_EVENTS, MAX_INPUT_BYTES, Simulation};
use crate::fields::{Field, FieldDifference, Misread, diff, encoded_size, first_float, for_each_end};

/// Runs every tick twice, on the live state and on one that was rolled back through bytes, and compares the two.
///
/// It finds state that a snapshot leaves out, floats, hash-map order, clocks and unseeded randomness, and inputs that are
/// too long or do not read back from their bytes. A dependence on `usize` or byte order shows only between processors:
/// `lockball fuzz` finds those.
///
/// ```
/// use lockball_core::simulation::{Simulation, SyncTest};
/// use lockball_core::{Game, Roster};
///
/// let game = Game::standard();
/// let buffer = &mut [0; Game::MAX_SNAPSHOT_BYTES];
/// SyncTest::new(&game, game.kickoff(Roster::teams_of(1), 7), 7, buffer).run(1000)?;
/// # Ok::<(), lockball_core::simulation::SyncError>(())
/// ```
pub struct SyncTest<'a, S: Simulation> {
    simulation: &'a S,
    start: S::State,
    /// Never restored, so it keeps whatever a snapshot loses.
    state: S::State,
    ticks: u32,
    players: RandomInputs,
    /// Those of the last tick of [`run`](Self::run).
    inputs: Slots<S::Input>,
    has_tried_ends: bool,
    buffer: &'a mut [u8],
}

/// What a [`SyncTest`] found. It displays with the likely cause.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("at tick {tick}, {kind}")]
#[non_exhaustive]
pub struct SyncError {
    /// How many steps had been taken. 0 is the start.
    pub tick: u32,
    /// What is wrong with the state of that tick.
    pub kind: SyncErrorKind,
}

/// The kinds of [`SyncError`]. A difference is the first field that differs, with the live value first.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyncErrorKind {
    /// The state or an input holds a float.
    #[error("{} is a float, and machines compute floats differently. Use `math` or integers", .0.name())]
    Float(Field),
    /// The snapshot cannot be written in this many bytes: `MAX_SNAPSHOT_BYTES`, or without the `alloc` feature the
    /// buffer's size if that is less.
    #[error(
        "the snapshot cannot be written in {0} bytes. Raise MAX_SNAPSHOT_BYTES, and without `alloc` the buffer's size"
    )]
    Unwritable(usize),
    /// The state has a shape that postcard cannot write or read, or the game refuses its own snapshot.
    #[error("the state does not read back: {0}")]
    Unreadable(Misread),
    /// An input would reach the other machines as another value, or not at all.
    #[error("an input does not read back: {0}")]
    InputUnreadable(Misread),
    /// A value of the input type takes this many bytes, which would end its player's session.
    #[error(
        "an input can take {0} bytes, and MAX_INPUT_BYTES is {MAX_INPUT_BYTES}. postcard takes up to 3 bytes for a \
         number of 16 bits, 5 for 32 and 10 for 64. Use fewer or smaller numbers, or `postcard::fixint`"
    )]
    InputTooLong(usize),
    /// The snapshot reads back as another state.
    #[error("a snapshot reads back differently ({0}). Is there a hash map or a hash set?")]
    Restored(FieldDifference),
    /// The step gives another state after a rollback.
    #[error(
        "a rollback changes the result ({0}). `step` reads something that the snapshot leaves out, such as a \
         #[serde(skip)] field, or `step_with_impacts` does not do the same as `step`"
    )]
    RolledBack(FieldDifference),
    /// The step gives another state each time, even with no rollback.
    #[error(
        "the same step gives two results ({0}). `step` reads a clock, unseeded randomness, a hash map's order, or \
         something mutable outside the state"
    )]
    Unrepeatable(FieldDifference),
    /// The states are the same after a rollback, but the events or the hashes are not.
    #[error("a rollback changes the events or the hash. They read something that the snapshot leaves out")]
    EventsOrHash,
}

#[expect(clippy::result_large_err, reason = "there is no heap to put a field's name on")]
impl<'a, S: Simulation> SyncTest<'a, S> {
    /// `seed` chooses the inputs of [`run`](Self::run). With the `alloc` feature, `buffer` is not used and can
    /// be `&mut []`. Without it, `buffer` must hold one snapshot.
    pub fn new(simulation: &'a S, start: S::State, seed: u64, buffer: &'a mut [u8]) -> Self {
        let slots = slot_count(simulation, &start);
        let (state, players) = (start.clone(), RandomInputs::new(seed, slots));
        let inputs = core::iter::repeat_n(S::Input::default(), slots).collect();
        Self { simulation, start, state, ticks: 0, players, inputs, has_tried_ends: false, buffer }
    }

    /// The state after the steps so far.
    pub fn state(&self) -> &S::State {
        &self.state
    }

    /// [Plays](Self::play) this many ticks. Each slot changes between the game's bot and random values of the input type.
    ///
    /// The first call begins by trying the ends of each range in that type, and its longest value, on copies of the state.
    pub fn run(&mut self, ticks: u32) -> Result<(), SyncError> {
        if !self.has_tried_ends {
            self.try_ends()?;
            self.has_tried_ends = true;
        }
        (0..ticks).try_for_each(|_| {
            self.players.advance(self.simulation, &self.state, &mut self.inputs);
            self.play(&self.inputs.clone())
        })
    }

    /// Takes a [`step`](Self::step). After one past the end of a match it goes back to the start, so no tick is wasted.
    pub fn play(&mut self, inputs: &[S::Input]) -> Result<(), SyncError> {
        let was_over = self.simulation.is_over(&self.state);
        self.step(inputs)?;
        if was_over {
            self.state = self.start.clone();
        }
        Ok(())
    }

    /// Takes one step with inputs of your own, one for each player.
    pub fn step(&mut self, inputs: &[S::Input]) -> Result<(), SyncError> {
        let restored = self.roll_back(inputs).map_err(|kind| SyncError { tick: self.ticks, kind })?;
        self.ticks = self.ticks.wrapping_add(1);
        self.step_both(restored, inputs).map_err(|kind| SyncError { tick: self.ticks, kind })
    }

    fn try_ends(&mut self) -> Result<(), SyncError> {
        let (tick, mut longest) = (self.ticks, 0);
        let mut try_input = |input: Result<S::Input, Misread>| {
            let input = input.map_err(|misread| SyncError { tick, kind: SyncErrorKind::InputUnreadable(misread) })?;
            // Once one is too long, the search goes on only to say by how much.
            longest = longest.max(encoded_size(&input));
            if longest > MAX_INPUT_BYTES {
                return Ok(());
            }
            let trial = SyncTest::new(self.simulation, self.state.clone(), 0, self.buffer);
            let inputs: Slots<_> = core::iter::repeat_n(input, slot_count(self.simulation, &self.state)).collect();
            SyncTest { ticks: tick, ..trial }.step(&inputs)
        };
        try_input(Ok(S::Input::default()))?;
        for_each_end(try_input)?;
        (longest <= MAX_INPUT_BYTES).then_some(()).ok_or(SyncError { tick, kind: SyncErrorKind::InputTooLong(longest) })
    }

    fn roll_back(&mut self, inputs: &[S::Input]) -> Result<S::State, SyncErrorKind> {
        if let Some(field) = first_float(&self.state).or_else(|| first_float(&Inputs { inputs })) {
            return Err(SyncErrorKind::Float(field));
        }
        inputs.iter().try_for_each(check_input).map_err(|error| match error {
            InputError::TooLong(bytes) => SyncErrorKind::InputTooLong(bytes),
            InputError::Misread(misread) => SyncErrorKind::InputUnreadable(misread),
        })?;
        #[cfg(feature = "alloc")]
        let (room, snapshot) = (S::MAX_SNAPSHOT_BYTES, super::snapshot(self.simulation, &self.state));
        #[cfg(not(feature = "alloc"))]
        let room = self.buffer.len().min(S::MAX_SNAPSHOT_BYTES);
        #[cfg(not(feature = "alloc"))]
        let snapshot = self.simulation.write_snapshot(&self.state, &mut self.buffer[..room]);
        let Some(snapshot) = &snapshot else {
            return Err(
                Misread::of_writing(&self.state).map_or(SyncErrorKind::Unwritable(room), SyncErrorKind::Unreadable)
            );
        };
        let restored = self.simulation.read_snapshot(snapshot);
        let restored = restored.ok_or_else(|| SyncErrorKind::Unreadable(Misread::of(&self.state, snapshot, None)))?;
        first_difference(&self.state, &restored).map_or(Ok(restored), |field| Err(SyncErrorKind::Restored(field)))
    }

    fn step_both(&mut self, mut restored: S::State, inputs: &[S::Input]) -> Result<(), SyncErrorKind> {
        let simulation = self.simulation;
        // A session steps with impacts and a replay without, so the two must agree as well.
        let step = |state: &mut S::State, with_impacts| {
            let mut events = heapless::Vec::<_, MAX_EVENTS>::new();
            let sink = &mut ForEach(|event| _ = events.push(event));
            match with_impacts {
                true => simulation.step_with_impacts(state, inputs, sink, &mut ForEach(drop)),
                false => simulation.step(state, inputs, sink),
            }
            (events, simulation.hash(state))
        };
        let mut repeated = self.state.clone();
        let is_same = step(&mut self.state, false) == step(&mut restored, true);
        let Some(field) = first_difference(&self.state, &restored) else {
            return is_same.then_some(()).ok_or(SyncErrorKind::EventsOrHash);
        };
        step(&mut repeated, false);
        Err(first_difference(&self.state, &repeated)
            .map_or(SyncErrorKind::RolledBack(field), SyncErrorKind::Unrepeatable))
    }
}

/// Gives the inputs' fields names such as `inputs[1].steer`.
#[derive(serde::Serialize)]
struct Inputs<'a, I> {
    inputs: &'a [I],
}

/// Comparing hashes first is far quicker than naming the fields.
fn first_difference<T: serde::Serialize>(ours: &T, theirs: &T) -> Option<FieldDifference> {
    (crate::hash::hash(ours) != crate::hash::hash(theirs)).then(|| diff(ours, theirs).next())?
}

/// As `Display`, since a test's `unwrap` or `?` shows this.
impl fmt::Debug for SyncError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
