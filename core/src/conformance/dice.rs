//! Turns any bytes into an endless run of choices.

use crate::math::{Fixed, Format, Quat, Random, Unit, Vec3};

/// A seeded generator whose first rolls can be steered.
///
/// The first eight bytes are the seed. Each later byte shifts one roll, and zero leaves it alone, so a fuzzer that
/// changes one byte changes one choice.
#[derive(Clone)]
pub(super) struct Dice<'a> {
    random: Random,
    shifts: &'a [u8],
}

impl<'a> Dice<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let (head, shifts) = bytes.split_at(bytes.len().min(8));
        let seed = head.iter().rev().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        Self { random: Random::new(seed), shifts }
    }

    /// A number from 0 up to but not including `count`, which is not zero.
    pub(super) fn below(&mut self, count: u32) -> u32 {
        let roll = self.random.below(count);
        let Some(&shift) = self.shifts.split_off_first() else { return roll };
        ((u64::from(roll) + u64::from(shift) * u64::from(count.div_ceil(256))) % u64::from(count)) as u32
    }

    pub(super) fn one_in(&mut self, count: u32) -> bool {
        self.below(count) == 0
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// A number from `least` to `greatest`, both included.
    pub(super) fn between(&mut self, least: i32, greatest: i32) -> i32 {
        least.wrapping_add_unsigned(self.below(greatest.abs_diff(least).saturating_add(1)))
    }

    /// As `between`, but two times in three at one of the ends.
    pub(super) fn extreme(&mut self, least: i32, greatest: i32) -> i32 {
        let inside = self.between(least, greatest);
        self.pick(&[least, greatest, inside])
    }

    /// A number within ±`limit`.
    pub(super) fn within<F: Format>(&mut self, limit: Fixed<F>) -> Fixed<F> {
        Fixed::from_bits(self.between(-limit.to_bits(), limit.to_bits()))
    }

    /// A vector with each component within ±`limit`.
    pub(super) fn vector<F: Format>(&mut self, limit: Fixed<F>) -> Vec3<Fixed<F>> {
        Vec3::splat(limit).map(|limit| self.within(limit))
    }

    /// Any orientation, and often one that is square to the arena, where the geometry has its ties.
    pub(super) fn orientation(&mut self) -> Quat {
        const QUARTER_TURN: Unit = Unit::lit("1.57079632679");
        let is_square = self.one_in(3);
        let turned = (0..4).fold(Quat::IDENTITY.proved(), |orientation, _| {
            let half_of_turn = if is_square {
                self.pick(&[Vec3::<Unit>::X, Vec3::Y, Vec3::Z]).times(QUARTER_TURN.half())
            } else {
                self.vector(const { Unit::lit("0.65") })
            };
            // In small parts, for which `turned` is accurate.
            let part = half_of_turn * const { Unit::lit("0.25") };
            (0..8).fold(orientation, |orientation, _| orientation.turned(part.proved()))
        });
        turned.public()
    }
}
