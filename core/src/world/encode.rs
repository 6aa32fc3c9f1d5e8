//! A world's postcard bytes, quickly.
//!
//! postcard hands over full-width integers a byte at a time, and its own buffer checks for room before each. Here each
//! part of the world goes into a buffer that cannot be overrun, so the compiler can turn all that into a few copies.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

use super::World;

/// No part of a world is longer than 255 bytes.
struct Part<'a> {
    bytes: &'a mut [u8; 256],
    length: u8,
}

impl Flavor for Part<'_> {
    type Output = u8;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.bytes[usize::from(self.length)] = byte;
        self.length = self.length.wrapping_add(1);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u8> {
        Ok(self.length)
    }
}

/// Room for the longest world, and for a whole `Part` after the end of its last car.
pub(super) type Buffer = [u8; 1536];

fn append(part: &impl Serialize, buffer: &mut Buffer, start: usize) -> usize {
    let bytes = buffer.get_mut(start..).and_then(|rest| rest.first_chunk_mut());
    let length = bytes.and_then(|bytes| postcard::serialize_with_flavor(part, Part { bytes, length: 0 }).ok());
    debug_assert!(length.is_some(), "the buffer is too small");
    start + usize::from(length.unwrap_or(0))
}

impl World {
    /// Writes what `postcard::to_slice` would, from `start` on, and returns where that ends.
    pub(super) fn encode(&self, buffer: &mut Buffer, start: usize) -> usize {
        let Self { tick, random, referee, ball, pads, cars, mode } = self;
        let start = append(&(tick, random, referee, ball, pads, cars.len() as u8), buffer, start);
        let start = cars.iter().fold(start, |start, car| append(car, buffer, start));
        append(mode, buffer, start)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::format;

    use super::World;
    use crate::bot::Bot;
    use crate::game::Game;
    use crate::mode::Charge;
    use crate::roster::{Roster, Team};
    use crate::rules::Mode;

    /// `Debug` is the oracle, since it also shows a field that serde leaves out.
    #[test]
    fn every_value_in_a_world_is_a_field_that_the_hash_covers() {
        for mode in [Mode::Soccar, Mode::Heatseeker, Mode::Hoops, Mode::Snowday, Mode::Dropshot] {
            let mut world = Game::standard().kickoff(Roster::teams_of(1), 1);
            (world.referee.last_touches, world.mode) = ([Some(0), Some(1)], mode.model().state);
            let charge = Some(Charge { team: Team::Blue, amount: Default::default() });
            world.mode.dropshot_mut().into_iter().for_each(|dropshot| dropshot.charge = charge);
            assert_hash_covers(world);
        }
    }

    fn assert_hash_covers(world: World) {
        // A lost value would differ in every changed world below, and so seem to be reached.
        assert_eq!(World::decode_unchecked(&world.snapshot()).unwrap(), world);
        let listing = format!("{world:#?}");
        // A variant's tag cannot change alone, and the ball's `seeking` only repeats what its mode holds.
        let is_value = |line: &str| {
            !line.ends_with(['{', '[', '('])
                && !line.trim().starts_with(['}', ']', ')'])
                && !["mode: Soccar,", "seeking: None,"].contains(&line.trim())
        };
        let mut unreached: BTreeMap<usize, &str> =
            listing.lines().enumerate().filter(|line| is_value(line.1)).collect();
        assert!(unreached.len() > 100);
        for field in world.fields() {
            let mut bytes = world.snapshot().to_vec();
            bytes[field.bytes().start] ^= 1;
            // A length or an option's tag cannot change alone.
            let Ok(mut changed) = World::decode_unchecked(&bytes) else { continue };
            changed.ball.seeking = None;
            assert_ne!(changed.hash(), world.hash(), "the hash misses {}", field.name());
            let changed = format!("{changed:#?}");
            assert_eq!(changed.lines().count(), listing.lines().count(), "{} shifts the lines", field.name());
            for (number, _) in changed.lines().zip(listing.lines()).enumerate().filter(|(_, (new, old))| new != old) {
                unreached.remove(&number);
            }
        }
        assert_eq!(unreached, BTreeMap::new(), "no field holds these lines of {listing}");
    }

    #[test]
    fn the_parts_make_up_postcards_own_encoding() {
        let game = Game::standard();
        let mut world = game.kickoff(Roster::teams_of(4), 1);
        let mut bots: [Bot; 8] = core::array::from_fn(|slot| Bot::new(slot, 1));
        for _ in 0..1500 {
            let inputs = bots.each_mut().map(|bot| bot.play(&game, &world));
            game.step(&mut world, &inputs);
            assert_eq!(world.snapshot()[6..], *postcard::to_slice(&world, &mut [0; 2000]).unwrap());
        }
    }
}
