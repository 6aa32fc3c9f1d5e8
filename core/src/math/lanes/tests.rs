//! Every lane of every width gets what one number gets alone.

use super::{Avx2, Lanes};
use crate::math::Random;

/// Every operation, on numbers whose results fit.
#[inline(always)]
fn work<L: Lanes>([a, b, c]: [L; 3]) -> [L; 9] {
    let (small, product) = (b.shifted(16), a.times(b));
    [
        a.plus(b).minus(c),
        a.least(b).greatest(c),
        a.if_positive(b, c),
        L::lengthen(small.shorten()),
        L::narrow(L::long_plus(product, b.times(c)), 1 << 29, 30),
        L::narrow(L::long_minus(product, b.times(c)), 0, 32),
        L::narrow(product, 1 << 33, 34),
        L::narrow(small.times(c.shifted(8)), 1 << 11, 12),
        a.splat(-7),
    ]
}

#[test]
fn eight_lanes_give_what_each_would_alone() {
    // Without the instructions there is nothing to compare, and nothing that uses them.
    let Some(zeros) = Avx2::detect() else { return };
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let records = [(); 8].map(|()| [(); 8].map(|()| random.next_u32().cast_signed() >> (2 + random.below(30))));
        let fields = zeros.gather(|lane| &records[lane]);
        let together = work([fields[0], fields[3], fields[5]]);
        for (lane, record) in records.iter().enumerate() {
            assert_eq!(together.map(|result| result.lanes()[lane]), work([record[0], record[3], record[5]]));
            assert_eq!(fields[1].negatives() >> lane & 1, record[1].negatives());
        }
        let mut scattered = [[1; 8]; 8];
        Avx2::scatter(fields, |lane, record| scattered[lane] = record);
        assert_eq!(scattered, records.map(|[a, b, c, d, e, f, ..]| [a, b, c, d, e, f, 0, 0]));
    }
}
