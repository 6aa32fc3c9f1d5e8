//! Sine, cosine and arc tangent, from their power series.

use fixed::types::extra::U22;

use super::overflow::{Overflow, Proved, narrow, round_shift};
use super::proved::{Fixed, Format, Gain, Unit, Vec3};

impl<O: Overflow> super::Fixed<U22, O> {
    /// π.
    pub const PI: Self = Self::lit("3.14159265359");
}

const QUARTER_TURN: Unit = Unit::lit("1.57079632679490");

/// `1 − x²·(c₀ − x²·(c₁ − …))`.
fn alternating_series<const N: usize>(x_squared: Unit, coefficients: [Unit; N]) -> Unit {
    let term = |rest: Unit, &coefficient: &Unit| (coefficient - rest).wide(x_squared).round();
    Unit::ONE - coefficients.iter().rev().fold(Unit::ZERO, term)
}

const fn reciprocals<const N: usize>(denominators: [i32; N]) -> [Unit; N] {
    let mut result = [Unit::ZERO; N];
    let mut index = 0;
    while index < N {
        result[index] = Unit::fraction(1, denominators[index]);
        index += 1;
    }
    result
}

/// See [`super::sin_cos`]. No angle makes it overflow.
pub(crate) fn sin_cos(angle: Gain) -> (Unit, Unit) {
    const QUARTER_TURN_Q52: i64 = fixed::types::I12F52::FRAC_PI_2.to_bits();
    const QUARTERS_PER_RAD: Unit = Unit::lit("0.636619772368");
    let quarters = round_shift(angle.wide(QUARTERS_PER_RAD).0, 52);
    let rest =
        Unit::from_bits(narrow::<Proved>(round_shift(angle.wide(Unit::ONE).0 - quarters * QUARTER_TURN_Q52, 22)));

    let squared = rest.squared().round();
    let sine: Unit = rest.wide(alternating_series(squared, const { reciprocals([6, 120, 5040, 362_880]) })).round();
    let cosine = alternating_series(squared, const { reciprocals([2, 24, 720, 40_320, 3_628_800]) });
    match quarters & 3 {
        0 => (sine, cosine),
        1 => (cosine, -sine),
        2 => (-sine, -cosine),
        _ => (-cosine, sine),
    }
}

/// The sine and cosine of a steering angle: within 3·10⁻⁵ up to 1 rad, and 3·10⁻⁷ up to 0.55.
pub(crate) fn small_sin_cos(angle: Unit) -> (Unit, Unit) {
    const SINE: Vec3<Unit> = Vec3::from_array(reciprocals([6, -120, 5040]));
    const COSINE: Vec3<Unit> = Vec3::from_array(reciprocals([2, -24, 720]));
    let squared = angle * angle;
    let fourth = squared * squared;
    let powers = Vec3::new(squared, fourth, fourth * squared);
    (angle - angle * powers.dot(SINE), Unit::ONE - powers.dot(COSINE))
}

/// One over the sine of the angle that has this cosine, but at most 16, within 3 parts in 10⁶.
pub(crate) fn cosecant(cosine: Unit) -> Gain {
    let squared: Gain = cosine.squared().floor();
    if squared < const { Gain::lit("0.0025") } {
        return Gain::ONE + squared.half();
    }
    (Unit::ONE.squared() - cosine.squared()).sqrt().max(const { Unit::fraction(1, 16) }).reciprocal()
}

/// See [`super::atan2`]. No point makes it overflow.
pub(crate) fn atan2<F: Format>(y: Fixed<F>, x: Fixed<F>) -> Gain {
    let (across, along) = (i64::from(y.to_bits()).abs(), i64::from(x.to_bits()).abs());
    let (small, large) = (across.min(along), across.max(along));
    if large == 0 {
        return Gain::ZERO;
    }
    // The series is short only below tan 22.5°, about 5/12, so steeper slopes are measured from 45°.
    let (base, rise, run) = if 12 * small > 5 * large {
        (QUARTER_TURN.half(), small - large, small + large)
    } else {
        (Unit::ZERO, small, large)
    };
    let slope = Unit::from_bits(narrow::<Proved>((rise << Unit::FRACTION_BITS) / run));
    let series = alternating_series(slope.squared().round(), const { reciprocals([3, 5, 7, 9, 11, 13, 15]) });
    let in_octant = base + slope.wide(series).round();
    let in_quadrant: Gain = if across > along { QUARTER_TURN - in_octant } else { in_octant }.convert();
    if x.is_negative() { Gain::PI - in_quadrant } else { in_quadrant }.negated_if(y.is_negative())
}
