//! A tyre's grip across its rolling direction, and its drive or brake along it. Neither depends on its load.

use super::chassis::Chassis;
use super::drive::Drive;
use super::wheels::{ImpulseSum, Wheels};
use crate::contact::Motion;
use crate::math::proved::{Fixed, Format, Gain, Scalar, Unit, Vec3, WideScalar, cosecant, interpolate, small_sin_cos};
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
    fn direction(self) -> Vec3<Unit> {
        Vec3::Y
    }

    fn dot<F: Format>(self, vector: Vec3<Fixed<F>>) -> Fixed<F> {
        vector.y
    }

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
    fn direction(self) -> Vec3<Unit> {
        Vec3::new(-self.sine, self.cosine, Unit::ZERO)
    }

    fn dot<F: Format>(self, vector: Vec3<Fixed<F>>) -> Fixed<F> {
        vector.dot(self.direction())
    }

    fn cross_from<F: Format>(self, vector: Vec3<Fixed<F>>) -> Vec3<Fixed<F>> {
        vector.wide_cross(self.direction()).floor()
    }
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
    fn slip(self, axle: impl Axle, velocity: Vec3) -> Scalar {
        let sliding = axle.dot(velocity).abs();
        if sliding > LEAST_SLIDE { sliding.over(sliding + velocity.dot(self.vector).abs()) } else { Scalar::ZERO }
    }
}

impl Chassis<'_> {
    /// A wheel's λ and its sideways speed in uu/s, when it is steered by `angle` on ground with this world normal.
    pub(crate) fn slip(&self, wheel: usize, angle: Gain, normal: Vec3<Unit>) -> (Scalar, Scalar) {
        let (axes, (sine, cosine)) = (self.axes(), small_sin_cos(angle.convert()));
        let mount = axes.to_world(Vec3 { z: self.model.offset.z, ..self.model.lever(wheel, Scalar::ZERO) });
        let (axle, velocity) = (Steered { sine, cosine }, axes.to_local(self.motion.at(mount)));
        (Rolling::new(axle, axes.to_local(normal)).slip(axle, velocity), axle.dot(velocity).abs())
    }
}

/// What all four tyres go by, and what they add up to.
struct Tyres<'a> {
    drive: &'a Drive,
    preset: &'a Preset,
    /// What each adds to the car's speed, in uu/s.
    engine: Scalar,
    /// Whether neither a powerslide nor a slope weakens any of them, and all four touch.
    have_full_hold: bool,
    linear: Vec3,
    angular: Vec3<WideScalar>,
}

/// What a tyre does along its rolling direction, and how well it holds across it.
struct Traction {
    /// In uu/s.
    along: Scalar,
    side_grip: Gain,
}

impl Wheels<'_> {
    #[apply(hot)]
    pub(super) fn tyres(&self, drive: &Drive, preset: &Preset) -> ImpulseSum {
        let support = self.stance.support;
        let mut tyres = Tyres {
            drive,
            preset,
            engine: drive.engine(preset, support.wheels),
            have_full_hold: shortcut(
                self.stance.is_even
                    && drive.powerslide == Unit::ZERO
                    && (!self.is_idle || support.normal.z >= Unit::ONE),
            ),
            linear: Vec3::ZERO,
            angular: Vec3::default(),
        };
        let steering = drive.steering(preset);
        if shortcut(steering == Gain::ZERO) {
            self.add_axle(true, Straight, &mut tyres);
        } else {
            let (sine, cosine) = small_sin_cos(steering.convert());
            self.add_axle(true, Steered { sine, cosine }, &mut tyres);
        }
        self.add_axle(false, Straight, &mut tyres);
        ImpulseSum { linear: tyres.linear, angular: tyres.angular.floor() }
    }

    #[inline(never)]
    fn add_axle(&self, is_front: bool, axle: impl Axle, tyres: &mut Tyres<'_>) {
        let (left, right) = if is_front { (0, 1) } else { (2, 3) };
        let Vec3 { x: ahead, y: aside, .. } = self.model.rays[left / 2].start;
        let left_rolling = Rolling::new(axle, self.normals[left]);
        let right_rolling =
            if shortcut(self.stance.is_even) { left_rolling } else { Rolling::new(axle, self.normals[right]) };

        // λ goes by the velocity of the mount, not of the place that the wheel touches.
        let Motion { velocity, spin } = self.start;
        let middle = velocity + spin.wide_cross(Vec3::new(ahead, Scalar::ZERO, self.model.offset.z)).floor();
        let outward = spin.wide_cross(Vec3::new(Scalar::ZERO, aside, Scalar::ZERO)).floor();
        let left_traction = self.traction(left, axle, left_rolling, middle - outward, tyres);
        let right_traction = self.traction(right, axle, right_rolling, middle + outward, tyres);

        let left = self.impulse(Vec3::new(ahead, -aside, self.heights[left]), axle, left_rolling, left_traction);
        let right = self.impulse(Vec3::new(ahead, aside, self.heights[right]), axle, right_rolling, right_traction);
        // They act at the height of the centre of mass, so that cornering makes no body roll.
        let (both, imbalance) = (left + right, right - left);
        tyres.linear += both;
        tyres.angular +=
            Vec3::new(aside.wide(imbalance.z), -ahead.wide(both.z), ahead.wide(both.y) - aside.wide(imbalance.x));
    }

    #[apply(hot)]
    fn traction(
        &self,
        wheel: usize,
        axle: impl Axle,
        rolling: Rolling,
        mount_velocity: Vec3,
        tyres: &Tyres<'_>,
    ) -> Traction {
        let slip = rolling.slip(axle, mount_velocity);
        let side_grip = match self.model.side_grip_line {
            Some((at_no_slip, slope)) => at_no_slip + slope * slip,
            None => tyres.preset.side_grip_at(slip),
        };
        let along = if tyres.engine == Scalar::ZERO {
            let from_mount = Vec3 { z: self.heights[wheel] - self.model.offset.z, ..Vec3::ZERO };
            let speed = (mount_velocity + self.start.spin.wide_cross(from_mount).floor()).dot(rolling.vector);
            (-speed * (rolling.inverse_length * BRAKE_SHARE)).clamped(tyres.drive.brake)
        } else {
            tyres.engine
        };
        let traction = Traction { along, side_grip };
        if tyres.have_full_hold { traction } else { self.weakened(wheel, traction, slip, tyres.drive) }
    }

    #[apply(hot)]
    fn weakened(
        &self,
        wheel: usize,
        Traction { mut along, mut side_grip }: Traction,
        slip: Scalar,
        drive: &Drive,
    ) -> Traction {
        let Some(hit) = &self.contacts.hits[wheel] else {
            return Traction { along: Scalar::ZERO, side_grip: Gain::ZERO };
        };
        if drive.powerslide.is_positive() {
            side_grip = side_grip * (Unit::ONE - drive.powerslide * const { Unit::lit("0.9") });
            along = along * (Unit::ONE - drive.powerslide * (Unit::ONE.half() - const { Unit::lit("0.4") } * slip));
        }
        if hit.normal.z < Unit::ONE && (self.is_idle || self.contacts.bodies[wheel].is_some()) {
            let slope_grip = interpolate(&GRIP_ON_SLOPES, hit.normal.z);
            (side_grip, along) = (side_grip * slope_grip, along * slope_grip);
        }
        Traction { along, side_grip }
    }

    /// Its sideways part is under 4,000 uu/s at the limits of the motion and of the grip, so the sum of four is in range.
    #[apply(hot)]
    fn impulse(&self, lever: Vec3, axle: impl Axle, rolling: Rolling, Traction { along, side_grip }: Traction) -> Vec3 {
        let angular = axle.cross_from(lever);
        let side_speed = axle.dot(self.motion.velocity) + self.motion.spin.wide_dot(angular).floor();
        let side = side_speed.wide(side_grip * -SIDE_SHARE).over(self.model.inverse_effective_mass(angular));
        (axle.direction().wide_times(side) + rolling.vector.wide_times(along * rolling.inverse_length)).floor()
    }
}
