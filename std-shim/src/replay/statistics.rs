//! A replay's shots, saves, assists and own goals.

use std::io::{Read, Seek};

use lockball_core::{Arena, Statistics};

use super::error::ReplayError;
use super::reader::Replay;

impl<R: Read + Seek> Replay<R> {
    /// Counts what each car did, by simulating the whole replay again. That takes its arena and its physics revision.
    pub fn statistics(&mut self, arena: Arena) -> Result<Statistics, ReplayError> {
        let (game, mut statistics) = (self.game(arena)?, Statistics::new());
        for span in self.file.index.spans.clone() {
            let segment = self.segment(span)?;
            let mut world = game.restore(&segment.snapshot).map_err(|_| ReplayError::Diverged(segment.tick))?;
            for inputs in segment.inputs() {
                segment.step(&game, &mut world, inputs);
                statistics.record(&game, &world);
            }
            if segment.hashes.last() != Some(&world.hash()) {
                return Err(ReplayError::Diverged(world.tick()));
            }
        }
        Ok(statistics)
    }
}
