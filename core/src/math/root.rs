//! Square roots, from a table of reciprocal roots and two Newton steps.

use fixed::types::extra::U30;

use super::number::{Fixed, Format};
use super::overflow::{Overflow, Proved, narrow, round_shift};
use super::wide::Wide;

/// 1/√m in Q16 at the middle of each 1/64 of m from 1 to 4.
const FIRST_GUESS: [u16; 192] = {
    let mut table = [0; 192];
    let mut index = 0;
    while index < table.len() {
        let m_in_128ths = 2 * (index as u64 + 64) + 1;
        table[index] = ((128 << 32) / m_in_128ths).isqrt() as u16;
        index += 1;
    }
    table
};

/// The root of a sum of squares, in a form that both gives a length and divides by it.
#[derive(Clone, Copy)]
pub(super) struct Root {
    /// The square, shifted up into [1, 4), in Q30. Shifting first keeps short vectors accurate.
    mantissa: u32,
    /// 1/√mantissa, in Q31.
    reciprocal: u32,
    /// Half the shift.
    scale: u32,
}

impl Root {
    pub(super) fn of(square: u64) -> Option<Self> {
        if square == 0 {
            return None;
        }
        let scale = square.leading_zeros() / 2;
        let mantissa = ((square << (2 * scale)) >> 32) as u32;
        let newton = |guess: u32| {
            let guess_squared = ((u64::from(guess) * u64::from(guess)) >> 31) as u32;
            let nearly_one = ((u64::from(mantissa) * u64::from(guess_squared)) >> 31) as u32;
            ((u64::from(guess) * u64::from((3 << 30) - nearly_one)) >> 31) as u32
        };
        let guess = u32::from(*FIRST_GUESS.get((mantissa >> 24) as usize - 64)?) << 15;
        Some(Self { mantissa, reciprocal: newton(newton(guess)), scale })
    }

    pub(super) fn value<F: Format, O: Overflow>(self) -> Fixed<F, O> {
        let root = i64::from(self.mantissa) * i64::from(self.reciprocal);
        Fixed::from_bits(narrow::<O>(round_shift(root, 30 + self.scale)))
    }

    /// One of the squared terms, divided by the root.
    pub(super) fn share<F: Format, O: Overflow>(self, term: Fixed<F, O>) -> Fixed<U30, O> {
        let shifted = i64::from(term.to_bits()) << self.scale;
        Fixed::from_bits(narrow::<Proved>(round_shift(shifted * i64::from(self.reciprocal), 32)))
    }
}

impl<F: Format, O: Overflow> Wide<F, F, O> {
    /// The square root, within one step plus 3 parts in 10⁹. It is zero for a negative number.
    #[inline]
    pub fn sqrt(self) -> Fixed<F, O> {
        Root::of(self.0.max(0) as u64).map_or(Fixed::ZERO, Root::value)
    }
}

impl<F: Format, O: Overflow> Fixed<F, O> {
    /// The square root, within one step plus 3 parts in 10⁹. It is zero for a negative number.
    pub fn sqrt(self) -> Self {
        self.wide(Self::ONE).sqrt()
    }
}
