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

    #[apply(hot)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.bytes[usize::from(self.length)] = byte;
        self.length = self.length.wrapping_add(1);
        Ok(())
    }

    #[apply(hot)]
    fn finalize(self) -> postcard::Result<u8> {
        Ok(self.length)
    }
}

/// Room for the longest world, and for a whole `Part` after the start of its last car.
pub(super) type Buffer = [u8; 1408];

#[apply(hot)]
fn append(part: &impl Serialize, buffer: &mut Buffer, start: usize) -> usize {
    let bytes = buffer.get_mut(start..).and_then(|rest| rest.first_chunk_mut());
    let length = bytes.and_then(|bytes| postcard::serialize_with_flavor(part, Part { bytes, length: 0 }).ok());
    debug_assert!(length.is_some(), "the buffer is too small");
    start + usize::from(length.unwrap_or(0))
}

impl World {
    /// Writes what `postcard::to_slice` would, from `start` on, and returns where that ends.
    pub(super) fn encode(&self, buffer: &mut Buffer, start: usize) -> usize {
        let Self { tick, random, referee, ball, pads, cars } = self;
        let start = append(&(tick, random, referee, ball, pads, cars.len() as u8), buffer, start);
        cars.iter().fold(start, |start, car| append(car, buffer, start))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Bot, Game, Roster, World};

    #[test]
    fn changing_any_one_field_changes_the_hash() {
        let world = Game::standard().kickoff(Roster::teams_of(4), 1);
        let mut touched = world.clone();
        touched.referee.last_touches[1] = Some(0);
        assert_ne!(touched.hash(), world.hash());
        let mut undecodable = 0;
        for field in world.fields() {
            let mut bytes = world.snapshot().to_vec();
            bytes[field.bytes().start] ^= 1;
            match World::decode_unchecked(&bytes) {
                Ok(changed) => assert!(changed != world && changed.hash() != world.hash(), "{} is lost", field.name()),
                Err(_) => undecodable += 1,
            }
        }
        assert!(undecodable <= 4, "only the two options and the two lengths cannot change alone");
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
