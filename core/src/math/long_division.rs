//! 64 bits by 32, for processors that can only divide 32 by 32. Their library routine, which is for any 64, is slow.
//!
//! It is Knuth's algorithm D with two digits of 16 bits, as in Warren's *Hacker's Delight*.

/// `dividend / divisor` for a positive divisor, cut towards zero.
#[inline(never)]
pub(super) const fn quotient(dividend: i64, divisor: i32) -> i64 {
    let (size, shift) = (dividend.unsigned_abs(), divisor.leading_zeros());
    let (high, low) = ((size >> 32) as u32, size as u32);
    if divisor <= 0 || high >= divisor as u32 {
        return dividend.wrapping_div(if divisor > 0 { divisor as i64 } else { 1 });
    }
    // With its top bit set, the divisor's first digit gives a guess that is at most 2 too large.
    let (divisor, high, low) = ((divisor as u32) << shift | 1 << 31, high << shift | low >> (32 - shift), low << shift);
    let (first, rest) = digit(high, low >> 16, divisor);
    let (second, _) = digit(rest, low & 0xffff, divisor);
    let size = (first << 16 | second) as i64;
    if dividend < 0 { -size } else { size }
}

/// The quotient and the remainder of `rest`·2¹⁶ + `next`, where `rest` is less than the divisor.
#[inline(always)]
const fn digit(rest: u32, next: u32, divisor: u32) -> (u32, u32) {
    let guess = rest / (divisor >> 16);
    let remainder = ((rest as i64) << 16 | next as i64) - guess as i64 * divisor as i64;
    // The compiler would turn a loop here into the very routine that this replaces.
    let excess = if remainder >= 0 { 0 } else { 1 + (remainder + (divisor as i64) < 0) as u32 };
    (guess - excess, (remainder as u32).wrapping_add(excess.wrapping_mul(divisor)))
}

#[cfg(test)]
mod tests {
    use crate::math::Random;

    #[test]
    fn it_agrees_with_the_processor_at_every_size_and_next_to_every_multiple() {
        let mut random = Random::new(1);
        for _ in 0..200_000 {
            let mut number = || match random.below(4) {
                0 => u32::MAX >> random.below(32),
                1 => 1 << random.below(32),
                _ => random.next_u32() >> random.below(32),
            };
            let (divisor, times, any) = ((number() >> 1).max(1) as i32, i64::from(number()), i64::from(number()));
            let multiple = times * i64::from(divisor);
            for dividend in [multiple - 1, multiple, multiple + 1, -multiple, times << 32 | any] {
                assert_eq!(super::quotient(dividend, divisor), dividend / i64::from(divisor), "{dividend} / {divisor}");
            }
        }
    }
}
