//! Eight lanes of AVX2. `pulp` finds whether the processor has it, and makes its instructions safe to call.

use core::arch::x86_64::__m256i;

use pulp::cast;
use pulp::x86::V3;

use super::{Lanes, Record, inlined};

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Avx2([i32; 8], V3);

/// The even lanes and the odd ones, since that is how the processor multiplies.
#[derive(Clone, Copy)]
pub(crate) struct Long([__m256i; 2], V3);

/// Applies an instruction to some lanes.
macro_rules! instruction {
    ($name:ident $(::<$constant:literal>)? ($first:expr $(, $other:expr)*)) => {
        Avx2(cast($first.1.avx2.$name $(::<$constant>)? (cast($first.0) $(, cast($other.0))*)), $first.1)
    };
}

impl Avx2 {
    /// Zeros, if the processor has the instructions.
    pub(crate) fn detect() -> Option<Self> {
        V3::try_new().map(|token| Self([0; 8], token))
    }

    /// Compiles `work`, and all that is inlined in it, with the instructions.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.1.vectorize(work)
    }

    /// Transposes the 4×4 matrix in each half of four vectors.
    #[inline(always)]
    fn transposed([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let (low, high) = (instruction!(_mm256_unpacklo_epi32(a, b)), instruction!(_mm256_unpackhi_epi32(a, b)));
        let (next_low, next_high) =
            (instruction!(_mm256_unpacklo_epi32(c, d)), instruction!(_mm256_unpackhi_epi32(c, d)));
        [
            instruction!(_mm256_unpacklo_epi64(low, next_low)),
            instruction!(_mm256_unpackhi_epi64(low, next_low)),
            instruction!(_mm256_unpacklo_epi64(high, next_high)),
            instruction!(_mm256_unpackhi_epi64(high, next_high)),
        ]
    }

    /// The lower halves of two vectors, and their upper halves.
    #[inline(always)]
    fn halves(self, other: Self) -> [Self; 2] {
        [
            instruction!(_mm256_permute2x128_si256::<0x20>(self, other)),
            instruction!(_mm256_permute2x128_si256::<0x31>(self, other)),
        ]
    }
}

impl Lanes for Avx2 {
    const COUNT: usize = 8;
    type Long = Long;
    /// Widening on each use would cost more than the memory does.
    type Short = Self;

    inlined! {
        fn lanes(&self) -> &[i32] { &self.0 }
        fn lanes_mut(&mut self) -> &mut [i32] { &mut self.0 }
        fn splat(self, number: i32) -> Self { Self(cast(self.1.avx._mm256_set1_epi32(number)), self.1) }
        fn shorten(self) -> Self { self }
        fn lengthen(short: Self) -> Self { short }
        fn plus(self, other: Self) -> Self { instruction!(_mm256_add_epi32(self, other)) }
        fn minus(self, other: Self) -> Self { instruction!(_mm256_sub_epi32(self, other)) }
        fn least(self, other: Self) -> Self { instruction!(_mm256_min_epi32(self, other)) }
        fn greatest(self, other: Self) -> Self { instruction!(_mm256_max_epi32(self, other)) }
        fn shifted(self, down: u32) -> Self { instruction!(_mm256_srav_epi32(self, self.splat(down as i32))) }
        fn negatives(self) -> u32 { self.1.avx._mm256_movemask_ps(cast(self.0)) as u32 }

        fn if_positive(self, then: Self, otherwise: Self) -> Self {
            instruction!(_mm256_blendv_epi8(otherwise, then, instruction!(_mm256_cmpgt_epi32(self, self.splat(0)))))
        }

        fn times(self, other: Self) -> Long {
            let odd = instruction!(_mm256_shuffle_epi32::<0xf5>(self));
            let odd = instruction!(_mm256_mul_epi32(odd, instruction!(_mm256_shuffle_epi32::<0xf5>(other))));
            Long([cast(instruction!(_mm256_mul_epi32(self, other)).0), cast(odd.0)], self.1)
        }

        fn long_plus(one: Long, other: Long) -> Long {
            let (Long([even, odd], token), Long([other_even, other_odd], _)) = (one, other);
            Long([token.avx2._mm256_add_epi64(even, other_even), token.avx2._mm256_add_epi64(odd, other_odd)], token)
        }

        fn long_minus(one: Long, other: Long) -> Long {
            let (Long([even, odd], token), Long([other_even, other_odd], _)) = (one, other);
            Long([token.avx2._mm256_sub_epi64(even, other_even), token.avx2._mm256_sub_epi64(odd, other_odd)], token)
        }

        fn narrow(long: Long, offset: i64, down: u32) -> Self {
            let V3 { avx, avx2, .. } = long.1;
            let (Long([even, odd], token), first) = (Self::long_plus(long, Long([avx._mm256_set1_epi64x(offset); 2], long.1)), down.min(32));
            let even = avx2._mm256_srlv_epi64(even, avx._mm256_set1_epi64x(first.into()));
            let odd = avx2._mm256_sllv_epi64(odd, avx._mm256_set1_epi64x((32 - first).into()));
            Self(cast(avx2._mm256_blend_epi32::<0xaa>(even, odd)), token).shifted(down - first)
        }
    }

    #[inline(always)]
    fn gather<'a>(self, record: impl Fn(usize) -> &'a Record) -> [Self; 6] {
        let (mut lower, mut upper) = ([self; 4], [self; 4]);
        for lane in 0..4 {
            [lower[lane], upper[lane]] = Self(*record(lane), self.1).halves(Self(*record(lane + 4), self.1));
        }
        let ([a, b, c, d], [e, f, ..]) = (Self::transposed(lower), Self::transposed(upper));
        [a, b, c, d, e, f]
    }

    #[inline(always)]
    fn scatter([a, b, c, d, e, f]: [Self; 6], mut store: impl FnMut(usize, Record)) {
        let (lower, upper) = (Self::transposed([a, b, c, d]), Self::transposed([e, f, a.splat(0), a.splat(0)]));
        for lane in 0..4 {
            let [early, late] = lower[lane].halves(upper[lane]);
            store(lane, early.0);
            store(lane + 4, late.0);
        }
    }
}
