//! A world's fields by name, and those in which two worlds differ.

use crate::fields::{Field, FieldDifference, differences, encoded_size, for_each_field, nth};
use crate::world::{Snapshot, World};

impl World {
    /// Every field, in the order of the snapshot. This is for diagnosis, and costs as much as hundreds of ticks.
    pub fn fields(&self) -> impl Iterator<Item = Field> + '_ {
        let header_bytes = self.snapshot().len() - encoded_size(self);
        (0..).map_while(move |index| Some(nth(self, index)?.shifted(header_bytes)))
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
        differences::<Self>(self, theirs)
    }

    /// As [`diff`](Self::diff), for another machine's snapshot. Unlike [`Game::restore`](crate::Game::restore), it
    /// accepts the impossible values that a faulty machine can give. `None` means that the bytes are no world at all.
    pub fn diff_snapshot<'a>(&'a self, theirs: &[u8]) -> Option<impl Iterator<Item = FieldDifference> + use<'a>> {
        Self::decode_unchecked(theirs).ok().map(|theirs| differences::<Self>(self, theirs))
    }
}

impl Snapshot {
    /// Shows `visit` every field of a snapshot, even one with the impossible values that a faulty machine can give.
    #[doc(hidden)]
    pub fn for_each_field(snapshot: &[u8], visit: impl FnMut(&Field)) {
        if let Ok(world) = World::decode_unchecked(snapshot) {
            for_each_field(&world, visit);
        }
    }
}
