//! A wheel's spring, damper and hard stop.

use super::wheels::Patch;
use super::{CarModel, Footing, Tread};
use crate::math::{Gain, Scalar, Unit, Vec3};

/// The figure is in 1/s².
const STIFFNESS: Gain = Gain::per_tick("500");
/// The figures are in 1/s.
const SQUEEZE_DAMPING: Gain = Gain::per_tick("25");
const RELEASE_DAMPING: Gain = Gain::per_tick("40");
/// The hard stop begins at this compression, in uu, and pushes out at this rate, in 1/s.
const STOP_DEPTH: Scalar = Scalar::lit("2.5");
const STOP_RATE: Scalar = Scalar::from_int(12);
/// Ground that is more oblique to the ray than this cosine counts as just so oblique, and gives no damping.
const GRAZING: Unit = Unit::lit("0.1");
/// A spring that extends faster than this, in uu/s, belongs to a car that is taking off.
const LEAVING: Scalar = Scalar::from_int(50);
const SPEED_LIMIT: Scalar = Scalar::from_int(20_000);
const IMPULSE_LIMIT: Scalar = Scalar::from_int(2000);

pub(super) struct Spring {
    /// Along the ground's normal.
    pub(super) impulse: Scalar,
    pub(super) is_leaving: bool,
}

/// κ: how far a spring moves for each uu along the ground's normal, which is given in the car's axes.
#[inline]
pub(super) fn obliqueness(normal: Vec3<Unit>) -> Gain {
    normal.z.max(GRAZING).reciprocal()
}

#[inline]
pub(super) fn push(model: &CarModel, wheel: usize, tread: &mut Tread, patch: &Patch, obliqueness: Gain) -> Spring {
    let compression = model.compression(wheel, tread.surface.distance);
    let rising = patch.velocity.dot(patch.normal);
    let extending =
        if patch.normal.z > GRAZING { rising.wide(obliqueness).round_within(SPEED_LIMIT) } else { Scalar::ZERO };
    let damping = if extending.is_negative() { SQUEEZE_DAMPING } else { RELEASE_DAMPING };
    let force: Scalar = (compression.wide(STIFFNESS * obliqueness) - extending.wide(damping)).round();

    if compression > STOP_DEPTH && tread.footing != Footing::Ball {
        let (ground_speed, ground_compliance) = match tread.footing {
            Footing::Car { speed, compliance, .. } => (speed, compliance),
            _ => (Scalar::ZERO, Gain::ZERO),
        };
        let shortfall = ((compression - STOP_DEPTH) * STOP_RATE + ground_speed - rising).max(Scalar::ZERO);
        let compliance = model.compliance(patch.lever.cross(patch.normal)) + ground_compliance;
        // Each of the four wheels does a quarter.
        tread.hard_stop = (shortfall / compliance).half().half().min(IMPULSE_LIMIT);
    }
    // A spring never pulls, and without it the hard stop does nothing to this car either.
    let impulse =
        if force.is_positive() { force * model.load_shares[wheel / 2] + tread.hard_stop } else { Scalar::ZERO };
    Spring { impulse: impulse.min(IMPULSE_LIMIT), is_leaving: extending > LEAVING }
}
