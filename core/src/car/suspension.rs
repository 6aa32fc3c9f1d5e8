//! The wheels' springs, dampers and bump stops.

use core::ops::Range;

use super::impulse_sum::ImpulseSum;
use super::model::CarModel;
use super::wheel_contacts::{BodyUnderWheel, WheelContacts};
use crate::arena::Plane;
use crate::contact::Motion;
use crate::math::proved::{Axes, Gain, Moment, Scalar, Unit, Vec3, WideScalar};
use crate::shortcut::shortcut;

/// The spring's rate for each unit of mass, written in 1/s².
const STIFFNESS: Gain = Gain::per_tick("500");
/// The damper's rates for each unit of mass, written in 1/s.
const COMPRESSION_DAMPING: Gain = Gain::per_tick("25");
const RELAXATION_DAMPING: Gain = Gain::per_tick("40");
/// The bump stop begins at this compression, in uu, and pushes out at this rate, in 1/s.
const STOP_DEPTH: Scalar = Scalar::lit("2.5");
const STOP_RATE: Scalar = Scalar::from_int(12);
/// Ground that is more oblique to the ray than this cosine counts as just so oblique, and gives no damping.
const GRAZING: Unit = Unit::lit("0.1");
/// A spring that extends faster than this, in uu/s, belongs to a car that is taking off.
const TAKE_OFF_SPEED: Scalar = Scalar::from_int(50);
/// In uu/s. It keeps the sum of four in range, and only a ray that grazes a surface comes near it.
const IMPULSE_LIMIT: Scalar = Scalar::from_int(2000);

#[derive(Default)]
pub(super) struct Springs {
    pub(super) impulses: ImpulseSum,
    /// The part of each wheel's impulse that its bump stop asks for, in uu/s.
    pub(super) bump_stops: [Scalar; 4],
    /// Whether a wheel is on something that it is not leaving fast.
    pub(super) is_landing: bool,
    /// Of the ground under each wheel, in the car's axes.
    pub(super) normals: [Vec3<Unit>; 4],
}

/// The plane that a wheel ray hit, in the car's axes. Mostly all four wheels are on the same one.
struct ContactPlane {
    normal: Vec3<Unit>,
    /// The spring's and the dampers' rates along the normal. A spring moves κ = 1/(n·u) for each uu of that.
    stiffness: Gain,
    compression_damping: Gain,
    relaxation_damping: Gain,
    /// A point at a lever ρ moves off it at `normal_speed` + ρ·`normal_speed_per_lever`, in uu/s.
    normal_speed: Scalar,
    normal_speed_per_lever: Vec3<Gain>,
}

impl ContactPlane {
    #[apply(hot)]
    fn new(normal: Vec3<Unit>, motion: &Motion) -> Self {
        let obliqueness: Gain = normal.z.max(GRAZING).reciprocal();
        let damped = if normal.z > GRAZING { obliqueness } else { Gain::ZERO };
        Self {
            normal,
            stiffness: STIFFNESS * obliqueness,
            compression_damping: COMPRESSION_DAMPING * damped,
            relaxation_damping: RELAXATION_DAMPING * damped,
            normal_speed: motion.velocity.dot(normal),
            normal_speed_per_lever: -motion.spin.cross(normal),
        }
    }

    /// One wheel's impulse along the normal, its bump stop's, and how fast the hit point moves off the plane; all in uu/s.
    #[apply(hot)]
    fn spring(
        &self,
        model: &CarModel,
        wheel: usize,
        distance: Scalar,
        body: &Option<BodyUnderWheel>,
    ) -> (Scalar, Scalar, Scalar) {
        let (lever, compression) = (model.lever(wheel, distance), model.compression(wheel, distance));
        let normal_speed = self.normal_speed + lever.dot(self.normal_speed_per_lever);
        let damping = if normal_speed.is_negative() { self.compression_damping } else { self.relaxation_damping };
        let force: Scalar = (compression.wide(self.stiffness) - normal_speed.wide(damping)).round();
        let bump_stop = if compression > STOP_DEPTH {
            bump_stop(model, lever.cross(self.normal), (compression - STOP_DEPTH) * STOP_RATE - normal_speed, body)
        } else {
            Scalar::ZERO
        };
        // A spring never pulls, and without it the bump stop does nothing to this car either.
        let impulse = if force.is_positive() { force * model.load_shares[wheel / 2] + bump_stop } else { Scalar::ZERO };
        (impulse.min(IMPULSE_LIMIT), bump_stop, normal_speed)
    }

    #[apply(hot)]
    fn is_taking_off_at(&self, normal_speed: Scalar) -> bool {
        normal_speed.wide(Unit::ONE) > TAKE_OFF_SPEED.wide(self.normal.z) && self.normal.z > GRAZING
    }
}

/// The impulse by which one of four wheels makes up its share of a `shortfall` in speed, in uu/s.
fn bump_stop(model: &CarModel, angular: Vec3, shortfall: Scalar, body: &Option<BodyUnderWheel>) -> Scalar {
    let quarter = |speed: Scalar, inverse_effective_mass: Gain| {
        ((shortfall + speed).max(Scalar::ZERO) / (model.inverse_effective_mass(angular) + inverse_effective_mass))
            .half()
            .half()
            .min(IMPULSE_LIMIT)
    };
    match body {
        None => quarter(Scalar::ZERO, Gain::ZERO),
        Some(BodyUnderWheel::Ball) => Scalar::ZERO,
        Some(BodyUnderWheel::Car { speed, inverse_effective_mass, .. }) => quarter(*speed, *inverse_effective_mass),
    }
}

/// All four springs, for a motion in the car's axes.
#[apply(hottest)]
pub(super) fn impulses(model: &CarModel, axes: &Axes, motion: &Motion, contacts: &WheelContacts) -> Springs {
    let Some(normal) = contacts.common_normal() else {
        return Springs::on_separate_planes(model, axes, motion, contacts);
    };
    let mut springs = Springs::default();
    let normal = if shortcut(normal == Vec3::Z) { Plane::Floor.normal_in(axes) } else { axes.to_local(normal) };
    springs.add(model, &ContactPlane::new(normal, motion), contacts, 0..4);
    springs
}

impl Springs {
    #[inline(never)]
    fn on_separate_planes(model: &CarModel, axes: &Axes, motion: &Motion, contacts: &WheelContacts) -> Self {
        let mut springs = Self::default();
        let mut wheel = 0;
        while let Some(hit) = contacts.hits.get(wheel) {
            // On a ramp the two wheels of an axle are mostly on one facet.
            let normal = hit.map(|hit| hit.normal);
            let count = 1 + usize::from(wheel % 2 == 0 && contacts.hits[wheel | 1].map(|hit| hit.normal) == normal);
            if let Some(normal) = normal {
                springs.add(model, &ContactPlane::new(axes.to_local(normal), motion), contacts, wheel..wheel + count);
            }
            wheel += count;
        }
        springs
    }

    /// Adds some wheels that are on one ground, where their impulses are parallel and so add up as numbers.
    #[apply(hot)]
    fn add(&mut self, model: &CarModel, plane: &ContactPlane, contacts: &WheelContacts, wheels: Range<usize>) {
        let (mut total, mut weighted_levers) = (Scalar::ZERO, Vec3::<WideScalar>::default());
        for wheel in wheels {
            let distance = contacts.hits[wheel].map_or(Scalar::ZERO, |hit| hit.distance);
            let (impulse, bump_stop, normal_speed) = plane.spring(model, wheel, distance, &contacts.bodies[wheel]);
            self.bump_stops[wheel] = bump_stop;
            total += impulse;
            weighted_levers += model.lever(wheel, distance).wide_times(impulse);
            self.is_landing = self.is_landing || !plane.is_taking_off_at(normal_speed);
            self.normals[wheel] = plane.normal;
        }
        let weighted_levers: Vec3<Moment> = weighted_levers.round();
        self.impulses.linear += plane.normal.times(total);
        self.impulses.angular += weighted_levers.cross(plane.normal);
    }
}
