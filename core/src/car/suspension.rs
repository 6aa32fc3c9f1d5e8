//! The wheels' springs, dampers and hard stops.

use core::ops::Range;

use super::wheels::Push;
use super::{CarModel, Perch, Treads};
use crate::Plane;
use crate::contact::Motion;
use crate::math::{Axes, Gain, Moment, Scalar, Unit, Vec3, WideScalar};
use crate::shortcut::shortcut;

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
const IMPULSE_LIMIT: Scalar = Scalar::from_int(2000);

#[derive(Default)]
pub(super) struct Springs {
    pub(super) push: Push,
    /// Whether a wheel is on something that it is not leaving fast.
    pub(super) is_landing: bool,
    /// Of the ground under each wheel, in the car's axes.
    pub(super) normals: [Vec3<Unit>; 4],
}

/// A flat piece of ground, in the car's axes. Mostly all four wheels are on one.
struct Ground {
    normal: Vec3<Unit>,
    /// The spring's and the dampers' rates along the normal. A spring moves κ = 1/(n·u) for each uu of that.
    stiffness: Gain,
    squeeze_damping: Gain,
    release_damping: Gain,
    /// A point at a lever ρ rises from it at `rising` + ρ·`tipping`, in uu/s.
    rising: Scalar,
    tipping: Vec3<Gain>,
}

impl Ground {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn new(normal: Vec3<Unit>, motion: &Motion) -> Self {
        let obliqueness: Gain = normal.z.max(GRAZING).reciprocal();
        let damped = if normal.z > GRAZING { obliqueness } else { Gain::ZERO };
        Self {
            normal,
            stiffness: STIFFNESS * obliqueness,
            squeeze_damping: SQUEEZE_DAMPING * damped,
            release_damping: RELEASE_DAMPING * damped,
            rising: motion.velocity.dot(normal),
            tipping: -motion.spin.cross(normal),
        }
    }

    /// One wheel's impulse along the normal, and how fast its place on the car rises, in uu/s.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn spring(&self, model: &CarModel, wheel: usize, distance: Scalar, perch: &mut Option<Perch>) -> (Scalar, Scalar) {
        let (lever, compression) = (model.lever(wheel, distance), model.compression(wheel, distance));
        let rising = self.rising + lever.dot(self.tipping);
        let damping = if rising.is_negative() { self.squeeze_damping } else { self.release_damping };
        let force: Scalar = (compression.wide(self.stiffness) - rising.wide(damping)).round();
        let hard_stop = if compression > STOP_DEPTH {
            hard_stop(model, lever.cross(self.normal), (compression - STOP_DEPTH) * STOP_RATE - rising, perch)
        } else {
            Scalar::ZERO
        };
        // A spring never pulls, and without it the hard stop does nothing to this car either.
        let impulse = if force.is_positive() { force * model.load_shares[wheel / 2] + hard_stop } else { Scalar::ZERO };
        (impulse.min(IMPULSE_LIMIT), rising)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn is_left_at(&self, rising: Scalar) -> bool {
        rising.wide(Unit::ONE) > LEAVING.wide(self.normal.z) && self.normal.z > GRAZING
    }
}

/// The impulse by which one of four wheels makes up its share of a `shortfall` in speed, in uu/s.
fn hard_stop(model: &CarModel, arm: Vec3, shortfall: Scalar, perch: &mut Option<Perch>) -> Scalar {
    let quarter = |speed: Scalar, compliance: Gain| {
        ((shortfall + speed).max(Scalar::ZERO) / (model.compliance(arm) + compliance)).half().half().min(IMPULSE_LIMIT)
    };
    match perch {
        None => quarter(Scalar::ZERO, Gain::ZERO),
        Some(Perch::Ball) => Scalar::ZERO,
        Some(Perch::Car { speed, compliance, hard_stop, .. }) => {
            *hard_stop = quarter(*speed, *compliance);
            *hard_stop
        }
    }
}

/// All four springs, for a motion in the car's axes.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn push(model: &CarModel, axes: &Axes, motion: &Motion, treads: &mut Treads) -> Springs {
    let Some(normal) = treads.common_normal() else { return Springs::one_by_one(model, axes, motion, treads) };
    let mut springs = Springs::default();
    let normal = if shortcut(normal == Vec3::Z) { Plane::Floor.normal_in(axes) } else { axes.to_local(normal) };
    springs.add(model, &Ground::new(normal, motion), treads, 0..4);
    springs
}

impl Springs {
    #[inline(never)]
    fn one_by_one(model: &CarModel, axes: &Axes, motion: &Motion, treads: &mut Treads) -> Self {
        let mut springs = Self::default();
        for wheel in 0..4 {
            if let Some(hit) = treads.hits[wheel] {
                springs.add(model, &Ground::new(axes.to_local(hit.normal), motion), treads, wheel..wheel + 1);
            }
        }
        springs
    }

    /// Adds some wheels that are on one ground, where their impulses are parallel and so add up as numbers.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn add(&mut self, model: &CarModel, ground: &Ground, treads: &mut Treads, wheels: Range<usize>) {
        let (mut total, mut weighted_levers) = (Scalar::ZERO, Vec3::<WideScalar>::default());
        for wheel in wheels {
            let distance = treads.hits[wheel].map_or(Scalar::ZERO, |hit| hit.distance);
            let (impulse, rising) = ground.spring(model, wheel, distance, &mut treads.perches[wheel]);
            total += impulse;
            weighted_levers += model.lever(wheel, distance).wide_times(impulse);
            self.is_landing = self.is_landing || !ground.is_left_at(rising);
            self.normals[wheel] = ground.normal;
        }
        let weighted_levers: Vec3<Moment> = weighted_levers.round();
        self.push.impulse += ground.normal.times(total);
        self.push.moment += weighted_levers.cross(ground.normal);
    }
}
