//! The order in which a tick takes the cars. A car's place in it is its *rank*.
//!
//! Sequential impulses favour whoever comes first or last, so the order comes from the scene and never from the slots.
//! The sort keys are unchanged by a 180° rotation about z, so neither team is favoured.

use super::World;
use crate::MAX_CARS;
use crate::math::proved::Random;

/// The slot of the car with each rank.
pub(super) type Order = heapless::Vec<u8, MAX_CARS, u8>;

impl World {
    /// The highest car comes first, so that a load passes down a stack within one tick. Of cars at one height, the
    /// nearest to the centre spot does.
    #[inline]
    pub(super) fn order(&self) -> Order {
        let (mut keys, mut order) = ([0; MAX_CARS], Order::new());
        // An insertion sort is the quickest and the smallest for so few.
        for (slot, car) in (0..).zip(self.cars()) {
            // The squared distance goes by steps of 1/16 uu², which keeps it within 32 bits.
            let key =
                (-i64::from(car.position.z.to_bits()) << 32) + (car.position.wide_dot(car.position).to_bits() >> 28);
            order.push(slot).ok();
            let mut rank = order.len() - 1;
            while rank > 0
                && key <= keys[rank - 1]
                && (key < keys[rank - 1] || self.tie_break(slot) < self.tie_break(order[rank - 1]))
            {
                (keys[rank], order[rank]) = (keys[rank - 1], order[rank - 1]);
                rank -= 1;
            }
            (keys[rank], order[rank]) = (key, slot);
        }
        order
    }

    /// Breaks an exact tie by chance. It leaves the generator as it is, so a tie that changes nothing has no effect.
    ///
    /// The scene is part of the seed, since every world in free play starts with the same generator. The slot only
    /// tells apart two cars that are each other's image under the half turn.
    #[cold]
    fn tie_break(&self, slot: u8) -> (u32, u32) {
        let car = &self.cars[usize::from(slot)];
        let (position, velocity) = (car.position, car.velocity);
        let scene = [position.wide_dot(position), position.x.wide(position.y), position.wide_dot(velocity)];
        let mix = |seed: u64, value: u64| u64::from(Random::new(seed ^ value).next_u32()) ^ seed.rotate_left(32);
        let start = mix(self.random.state(), self.tick().into());
        let seed = scene.into_iter().fold(start, |seed, value| mix(seed, value.to_bits().cast_unsigned()));
        (mix(seed, 0) as u32, mix(seed, u64::from(slot) + 1) as u32)
    }
}

type Bits = u8;
const _: () = assert!(MAX_CARS <= Bits::BITS as usize, "a set needs a bit for each car");

/// A set of ranks, which is also an iterator over them, lowest first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Ranks(Bits);

impl Ranks {
    pub(super) fn insert(&mut self, rank: usize) {
        self.0 |= 1 << rank;
    }

    pub(super) fn contains(self, rank: usize) -> bool {
        self.0 & 1 << rank != 0
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// Puts each of two cars in the other's set.
pub(super) fn link(sets: &mut [Ranks; MAX_CARS], first: usize, second: usize) {
    sets[first].insert(second);
    sets[second].insert(first);
}

impl Iterator for Ranks {
    type Item = usize;
    fn next(&mut self) -> Option<usize> {
        let rank = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(rank)
    }
}
