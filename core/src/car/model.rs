//! A preset's constants, worked out once.

use crate::geometry::RayPair;
use crate::math::proved::{Gain, Scalar, Unit, Vec3};
use crate::rules::Preset;

/// How far a wheel's ray reaches past the relaxed spring, in uu.
const DROOP: Scalar = Scalar::from_int(12);

#[derive(Clone)]
pub(crate) struct CarModel {
    /// Half the hitbox's size, in uu.
    pub(super) half: Vec3,
    /// The hitbox's centre from the centre of mass, in uu.
    pub(super) offset: Vec3,
    /// The radius of the hitbox's edges, in uu.
    pub(crate) edge_radius: Scalar,
    /// A corner that is nearer than this to a plane touches it, in uu. Bullet's contact breaking threshold: 2 % of its size.
    pub(crate) contact_threshold: Scalar,
    /// No corner, threshold or wheel ray reaches further from the hitbox's centre, in uu.
    pub(crate) bounding_radius: Scalar,
    /// m/I about the car's own axes, in 1/uu².
    pub(crate) inverse_moments: Vec3<Unit>,
    /// The front wheels' and the rear ones'. A ray starts some way below its mount, since the game ignores nearer hits.
    pub(super) rays: [RayPair; 2],
    /// σ: the share of the car's weight on a front wheel and on a rear one.
    pub(super) load_shares: [Unit; 2],
    /// The grip at no slip and its slope, if the curve is one straight line, as the standard ones are.
    pub(super) side_grip_line: Option<(Gain, Gain)>,
}

impl CarModel {
    pub(crate) fn new(preset: &Preset) -> Self {
        let (size, offset) = (preset.hitbox_size().proved(), preset.hitbox_centre().proved());
        let wheels = preset.wheels().map(|wheel| (wheel.mount.proved(), wheel.rest_length.proved()));
        let half = size.map(Scalar::half);
        let threshold = (half.length() + offset.length()) * const { Unit::lit("0.02") };
        let blind_length = half.z - const { Scalar::lit("2.25") };
        let rays = [wheels[1], wheels[3]].map(|(mount, rest_length)| RayPair {
            start: Vec3 { z: mount.z - blind_length, ..mount },
            length: rest_length + DROOP - blind_length,
        });
        let [front_reach, rear_reach] =
            rays.map(|RayPair { start, length }| (Vec3 { z: start.z - length, ..start } - offset).length());

        // A solid box's I/m is (a² + b²)/12, which is a third of the same for the half sizes.
        let squares = half.map(|half| half * half);
        let moments = Vec3::new(squares.y + squares.z, squares.z + squares.x, squares.x + squares.y);
        let [front, _, rear, _] = wheels.map(|(mount, _)| mount);
        let front_share: Unit = (-rear.x).half().over(front.x - rear.x);
        let rake = wheels[0].1 - wheels[2].1;
        let moments = moments.zip(least_moments(front, rear, front_share, rake) * Scalar::from_int(3), Scalar::max);
        Self {
            half,
            offset,
            edge_radius: (half.z * const { Unit::lit("0.1") }).min(Scalar::from_int(2)),
            contact_threshold: threshold,
            bounding_radius: (half.length() + threshold).max(front_reach).max(rear_reach) + Scalar::ONE,
            inverse_moments: moments.map(|moment| Scalar::from_int(3).over(moment)),
            rays,
            side_grip_line: preset.side_grip_line(),
            load_shares: [front_share, Unit::ONE.half() - front_share],
        }
    }

    /// How far a wheel's spring is compressed when its ray hits at `distance`, in uu.
    #[apply(hottest)]
    pub(crate) fn compression(&self, wheel: usize, distance: Scalar) -> Scalar {
        self.rays[wheel / 2].length - DROOP - distance
    }

    /// From the centre of mass to where a wheel's ray hits at `distance`, in the car's axes.
    #[apply(hottest)]
    pub(super) fn lever(&self, wheel: usize, distance: Scalar) -> Vec3 {
        let start = self.rays[wheel / 2].start_of(wheel);
        Vec3 { z: start.z - distance, ..start }
    }

    /// K, the inverse of the effective mass: how much speed one unit of impulse gives to a point, where `angular` is its lever crossed with the direction.
    pub(super) fn inverse_effective_mass(&self, angular: Vec3) -> Gain {
        let turn: Vec3<Unit> = angular.wide_each(self.inverse_moments).floor();
        Gain::ONE + angular.wide_dot(turn).floor()
    }
}

/// The least I/m, in uu², at which the wheels leave a parked car at rest. The standard presets all have more.
///
/// A damper takes a third of its wheel's speed in a tick, and a brake nearly as much of the car's. With a body that is
/// small for its wheelbase, the long levers would turn that into more than all of the spin, and the car would shake.
/// `rake` is how much longer the front springs are than the rear ones, in uu. It gives the brakes a lever in pitch.
fn least_moments(front: Vec3, rear: Vec3, front_share: Unit, rake: Scalar) -> Vec3 {
    let by_load =
        |front: Scalar, rear: Scalar| front * front * front_share + rear * rear * (Unit::ONE.half() - front_share);
    // Summed over four wheels, stability needs I/m ≥ Σσr²/2, which is `by_load`, in roll and pitch, and I/m ≥ Σy²/2.5 in yaw.
    let yaw = (front.y * front.y + rear.y * rear.y) * const { Unit::lit("0.8") };
    Vec3::new(by_load(front.y, rear.y), by_load(front.x, rear.x) + rake * rake, yaw)
}
