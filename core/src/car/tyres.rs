//! A tyre's grip across its rolling direction, and its drive or brake along it. Neither depends on its load.

use super::chassis::Chassis;
use super::drive::Drive;
use super::impulse_sum::ImpulseSum;
use super::model::CarModel;
use super::wheel_contacts::WheelContacts;
use crate::contact::Motion;
use crate::math::proved::{Fixed, Format, Gain, Scalar, Unit, Vec3, WideScalar, cosecant, interpolate, sin_cos};
use crate::rules::Preset;
use crate::shortcut::shortcut;

/// The share of the impulse that would stop a sideways slide, which a tyre with full grip gives in a tick.
const SIDE_SHARE: Unit = Unit::lit("0.1");
/// The share of its rolling speed that a braked wheel takes from the car in a tick, as RocketSim calibrated it.
const BRAKE_SHARE: Unit = Unit::lit("0.315943");
/// A slower sideways slide, in uu/s, is no slip.
const LEAST_SLIDE: Scalar = Scalar::from_int(5);
/// G: the grip of an idle tyre, by the z of the ground's normal.
const GRIP_ON_SLOPES: [(Unit, Unit); 3] =
    [(Unit::ZERO, Unit::lit("0.1")), (Unit::lit("0.707"), Unit::lit("0.5")), (Unit::ONE, Unit::ONE)];
/// In uu/s. It keeps the sum of four in range, and no standard car comes near it.
const IMPULSE_LIMIT: Scalar = Scalar::from_int(2000);

/// The direction a of an axle, in the car's axes. For one that is not steered, products with it are free.
trait Axle: Copy {
    fn direction(self) -> Vec3<Unit>;
    /// v·a.
    fn dot<F: Format>(self, vector: Vec3<Fixed<F>>) -> Fixed<F>;
    /// v × a.
    fn cross_from<F: Format>(self, vector: Vec3<Fixed<F>>) -> Vec3<Fixed<F>>;
}

#[derive(Clone, Copy)]
struct Straight;

impl Axle for Straight {
    #[apply(hot)]
    fn direction(self) -> Vec3<Unit> {
        Vec3::Y
    }

    #[apply(hot)]
    fn dot<F: Format>(self, vector: Vec3<Fixed<F>>) -> Fixed<F> {
        vector.y
    }

    #[apply(hot)]
    fn cross_from<F: Format>(self, vector: Vec3<Fixed<F>>) -> Vec3<Fixed<F>> {
        Vec3::new(-vector.z, Fixed::ZERO, vector.x)
    }
}

#[derive(Clone, Copy)]
struct Steered {
    sine: Unit,
    cosine: Unit,
}

impl Axle for Steered {
    #[apply(hot)]
    fn direction(self) -> Vec3<Unit> {
        Vec3::new(-self.sine, self.cosine, Unit::ZERO)
    }

    #[apply(hot)]
    fn dot<F: Format>(self, vector: Vec3<Fixed<F>>) -> Fixed<F> {
        vector.dot(self.direction())
    }

    #[apply(hot)]
    fn cross_from<F: Format>(self, vector: Vec3<Fixed<F>>) -> Vec3<Fixed<F>> {
        vector.cross(self.direction())
    }
}

/// The four tyres on one tick. Motions and normals are in the car's axes.
pub(super) struct Tyres<'a> {
    pub(super) model: &'a CarModel,
    pub(super) preset: &'a Preset,
    pub(super) drive: &'a Drive,
    pub(super) contacts: &'a WheelContacts,
    pub(super) normals: &'a [Vec3<Unit>; 4],
    /// Before the springs, and after them.
    pub(super) start: &'a Motion,
    pub(super) sprung: &'a Motion,
}

/// The way in which a wheel rolls on some ground.
#[derive(Clone, Copy)]
struct Rolling {
    /// a × n.
    vector: Vec3<Unit>,
    /// One over the length of that.
    inverse_length: Gain,
}

impl Rolling {
    #[apply(hot)]
    fn new(axle: impl Axle, normal: Vec3<Unit>) -> Self {
        let cosine = axle.dot(normal);
        Self { vector: axle.cross_from(-normal), inverse_length: cosecant(cosine) }
    }

    /// λ: the sideways share of a wheel's motion.
    #[apply(hot)]
    fn slip(self, axle: impl Axle, velocity: Vec3) -> Scalar {
        let sliding = axle.dot(velocity).abs();
        if sliding > LEAST_SLIDE { sliding.over(sliding + velocity.dot(self.vector).abs()) } else { Scalar::ZERO }
    }
}

impl Chassis<'_> {
    /// A wheel's λ and its sideways speed in uu/s, when it is steered by `angle` on ground with this world normal.
    pub(crate) fn slip(&self, wheel: usize, angle: Gain, normal: Vec3<Unit>) -> (Scalar, Scalar) {
        let (axes, (sine, cosine)) = (self.axes(), sin_cos(angle));
        let mount = axes.to_world(Vec3 { z: self.model.offset.z, ..self.model.ray_starts[wheel] });
        let (axle, velocity) = (Steered { sine, cosine }, axes.to_local(self.motion.at(mount)));
        (Rolling::new(axle, axes.to_local(normal)).slip(axle, velocity), axle.dot(velocity).abs())
    }
}

#[derive(Default)]
struct Sums {
    linear: Vec3,
    angular: Vec3<WideScalar>,
}

impl Tyres<'_> {
    #[apply(hot)]
    pub(super) fn impulses(&self) -> ImpulseSum {
        let (engine, steering) =
            (self.drive.engine(self.preset, self.contacts.count()), self.drive.steering(self.preset));
        let mut sums = Sums::default();
        for (is_front, steering) in [(true, steering), (false, Gain::ZERO)] {
            if shortcut(steering == Gain::ZERO) {
                self.add_axle(is_front, Straight, engine, &mut sums);
            } else {
                let (sine, cosine) = sin_cos(steering);
                self.add_axle(is_front, Steered { sine, cosine }, engine, &mut sums);
            }
        }
        ImpulseSum { linear: sums.linear, angular: sums.angular.round() }
    }

    #[inline(never)]
    fn add_axle(&self, is_front: bool, axle: impl Axle, engine: Scalar, sums: &mut Sums) {
        let left = if is_front { 0 } else { 2 };
        let mut rolling = Rolling::new(axle, self.normals[left]);
        let left_impulse = self.impulse(left, axle, rolling, engine);
        if self.normals[left + 1] != self.normals[left] {
            rolling = Rolling::new(axle, self.normals[left + 1]);
        }
        let right_impulse = self.impulse(left + 1, axle, rolling, engine);

        // They act at the height of the centre of mass, so that cornering makes no body roll.
        let (both, imbalance) = (left_impulse + right_impulse, right_impulse - left_impulse);
        let Vec3 { x: ahead, y: aside, .. } = self.model.ray_starts[left + 1];
        sums.linear += both;
        sums.angular +=
            Vec3::new(aside.wide(imbalance.z), -ahead.wide(both.z), ahead.wide(both.y) - aside.wide(imbalance.x));
    }

    #[apply(hot)]
    fn impulse(&self, wheel: usize, axle: impl Axle, rolling: Rolling, engine: Scalar) -> Vec3 {
        let Some(hit) = &self.contacts.hits[wheel] else { return Vec3::ZERO };
        let velocity_at = |lever: Vec3| self.start.velocity + self.start.spin.wide_cross(lever).round();
        let lever = self.model.lever(wheel, hit.distance);

        // λ goes by the velocity of the mount, not of the place that the wheel touches.
        let mount_velocity = velocity_at(Vec3 { z: self.model.offset.z, ..lever });
        let slip = rolling.slip(axle, mount_velocity);

        let mut side_grip = self.preset.side_grip_at(slip);
        let mut along = if engine == Scalar::ZERO {
            (-velocity_at(lever).dot(rolling.vector) * (rolling.inverse_length * BRAKE_SHARE)).clamped(self.drive.brake)
        } else {
            engine
        };
        let powerslide = self.drive.powerslide;
        if powerslide.is_positive() {
            side_grip = side_grip * (Unit::ONE - powerslide * const { Unit::lit("0.9") });
            along = along * (Unit::ONE - powerslide * (Unit::ONE.half() - const { Unit::lit("0.4") } * slip));
        }
        if hit.normal.z < Unit::ONE && (self.drive.is_idle || self.contacts.bodies[wheel].is_some()) {
            let slope_grip = interpolate(&GRIP_ON_SLOPES, hit.normal.z);
            (side_grip, along) = (side_grip * slope_grip, along * slope_grip);
        }

        let angular = axle.cross_from(lever);
        let side_speed = axle.dot(self.sprung.velocity) + self.sprung.spin.wide_dot(angular).round();
        let side =
            (-side_speed * SIDE_SHARE * side_grip / self.model.inverse_effective_mass(angular)).clamped(IMPULSE_LIMIT);
        (axle.direction().wide_times(side) + rolling.vector.wide_times(along * rolling.inverse_length)).round()
    }
}
