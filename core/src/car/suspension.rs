//! The wheels' springs, dampers and bump stops.

use super::wheel_contacts::BodyUnderWheel;
use super::wheels::{ImpulseSum, Wheels};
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

/// The axles. The wheels of axle a are 2a on the left and 2a + 1 on the right.
const FRONT: usize = 0;
const REAR: usize = 1;

/// Which of an axle's wheels are on a plane.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
    Both,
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
    /// The impulses of the springs on it are parallel, and so add up as numbers.
    total: Scalar,
    weighted_levers: Vec3<WideScalar>,
    /// Of the wheel that leaves it slowest, in uu/s.
    least_normal_speed: Scalar,
}

impl ContactPlane {
    fn new(normal: Vec3<Unit>, motion: &Motion) -> Self {
        let obliqueness: Gain = normal.z.max(GRAZING).reciprocal();
        let damped = if normal.z > GRAZING { obliqueness } else { Gain::ZERO };
        Self {
            normal,
            stiffness: STIFFNESS * obliqueness,
            compression_damping: COMPRESSION_DAMPING * damped,
            relaxation_damping: RELAXATION_DAMPING * damped,
            normal_speed: motion.velocity.dot(normal),
            normal_speed_per_lever: normal.wide_cross(motion.spin).floor(),
            total: Scalar::ZERO,
            weighted_levers: Vec3::default(),
            least_normal_speed: Scalar::MAX,
        }
    }
}

impl Wheels<'_> {
    #[apply(hot)]
    pub(super) fn springs(&mut self, axes: &Axes) -> ImpulseSum {
        if !self.stance.is_even {
            return self.springs_on_separate_planes(axes);
        }
        let normal = self.stance.support.normal;
        let normal = if shortcut(normal == Vec3::Z) { Plane::Floor.normal_in(axes) } else { axes.to_local(normal) };
        let (mut plane, mut sum) = (ContactPlane::new(normal, &self.start), ImpulseSum::default());
        self.load_axle(FRONT, Side::Both, &mut plane);
        self.load_axle(REAR, Side::Both, &mut plane);
        self.add_plane(&plane, &mut sum);
        sum
    }

    #[inline(never)]
    fn springs_on_separate_planes(&mut self, axes: &Axes) -> ImpulseSum {
        let mut sum = ImpulseSum::default();
        for axle in [FRONT, REAR] {
            match self.normals_under(axle) {
                (None, None) => {}
                (Some(left), None) => self.stand_on(left, axle, Side::Left, axes, &mut sum),
                (None, Some(right)) => self.stand_on(right, axle, Side::Right, axes, &mut sum),
                // On a ramp the two wheels of an axle are mostly on one facet.
                (Some(left), Some(right)) if left == right => self.stand_on(left, axle, Side::Both, axes, &mut sum),
                (Some(left), Some(right)) => {
                    self.stand_on(left, axle, Side::Left, axes, &mut sum);
                    self.stand_on(right, axle, Side::Right, axes, &mut sum);
                }
            }
        }
        sum
    }

    /// Under the left wheel and the right one, in the world's axes.
    fn normals_under(&self, axle: usize) -> (Option<Vec3<Unit>>, Option<Vec3<Unit>>) {
        let normal = |wheel: usize| self.contacts.hits[wheel].map(|hit| hit.normal);
        (normal(2 * axle), normal(2 * axle + 1))
    }

    /// Adds the springs of one axle that are on the plane with this world normal.
    fn stand_on(&mut self, normal: Vec3<Unit>, axle: usize, side: Side, axes: &Axes, sum: &mut ImpulseSum) {
        let mut plane = ContactPlane::new(axes.to_local(normal), &self.start);
        self.load_axle(axle, side, &mut plane);
        self.add_plane(&plane, sum);
    }

    /// Puts an axle's left spring on a plane, or its right one, or both.
    #[apply(hot)]
    fn load_axle(&mut self, axle: usize, side: Side, plane: &mut ContactPlane) {
        let (Vec3 { x: ahead, y: aside, .. }, per_lever) = (self.model.rays[axle].start, plane.normal_speed_per_lever);
        let (middle, outward) = (plane.normal_speed + ahead * per_lever.x, aside * per_lever.y);
        let left = if side != Side::Right { self.spring(2 * axle, middle - outward, plane) } else { Scalar::ZERO };
        let right = if side != Side::Left { self.spring(2 * axle + 1, middle + outward, plane) } else { Scalar::ZERO };
        plane.total += left + right;
        plane.weighted_levers += Vec3::new(
            ahead.wide(left + right),
            aside.wide(right - left),
            self.heights[2 * axle].wide(left) + self.heights[2 * axle + 1].wide(right),
        );
    }

    /// One wheel's impulse along the normal, in uu/s. `level_speed` is its normal speed at the height of the centre of mass.
    #[apply(hot)]
    fn spring(&mut self, wheel: usize, level_speed: Scalar, plane: &mut ContactPlane) -> Scalar {
        let (model, distance) = (self.model, self.contacts.hits[wheel].map_or(Scalar::ZERO, |hit| hit.distance));
        let (height, compression) = (model.lever(wheel, distance).z, model.compression(wheel, distance));
        (self.normals[wheel], self.heights[wheel]) = (plane.normal, height);
        let normal_speed = level_speed + height * plane.normal_speed_per_lever.z;
        plane.least_normal_speed = plane.least_normal_speed.min(normal_speed);

        let damping = if normal_speed.is_negative() { plane.compression_damping } else { plane.relaxation_damping };
        let force: Scalar = (compression.wide(plane.stiffness) - normal_speed.wide(damping)).floor();
        let mut impulse = force * model.load_shares[wheel / 2];
        if compression > STOP_DEPTH {
            impulse += self.bump_stop(wheel, distance, (compression - STOP_DEPTH) * STOP_RATE - normal_speed);
        }
        // A spring never pulls, and without it the bump stop does nothing to this car either.
        if force.is_positive() { impulse.min(IMPULSE_LIMIT) } else { Scalar::ZERO }
    }

    /// The impulse by which one of four wheels makes up its share of a `shortfall` in speed, in uu/s.
    #[inline(never)]
    fn bump_stop(&mut self, wheel: usize, distance: Scalar, shortfall: Scalar) -> Scalar {
        let (shortfall, others_share) = match self.contacts.bodies[wheel] {
            None => (shortfall, Gain::ZERO),
            Some(BodyUnderWheel::Ball | BodyUnderWheel::MarkedBall) => return Scalar::ZERO,
            Some(BodyUnderWheel::Car { speed, inverse_effective_mass, .. }) => {
                (shortfall + speed, inverse_effective_mass)
            }
        };
        let angular = self.model.lever(wheel, distance).wide_cross(self.normals[wheel]).floor();
        let whole = shortfall.max(Scalar::ZERO) / (self.model.inverse_effective_mass(angular) + others_share);
        self.bump_stops[wheel] = whole.half().half().min(IMPULSE_LIMIT);
        self.bump_stops[wheel]
    }

    fn add_plane(&mut self, plane: &ContactPlane, sum: &mut ImpulseSum) {
        let (normal, weighted_levers): (_, Vec3<Moment>) = (plane.normal, plane.weighted_levers.floor());
        sum.linear += normal.wide_times(plane.total).floor();
        sum.angular += weighted_levers.wide_cross(normal).floor();
        self.is_landing |= normal.z <= GRAZING || plane.least_normal_speed <= TAKE_OFF_SPEED * normal.z;
    }
}
