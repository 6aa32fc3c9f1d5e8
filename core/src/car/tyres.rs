//! A tyre's grip across its rolling direction, and its drive or brake along it. Neither depends on its load.

use super::drive::Drive;
use super::wheels::Patch;
use super::{CarModel, Footing, Tread};
use crate::contact::Motion;
use crate::math::{Gain, Scalar, Unit, Vec3, interpolate, sin_cos};
use crate::rules::Preset;

/// The share of the impulse that would stop a sideways slide, which a tyre with full grip gives in a tick.
const SIDE_SHARE: Unit = Unit::lit("0.1");
/// The same for a braked wheel's rolling.
const BRAKE_SHARE: Unit = Unit::lit("0.315943");
/// A slower sideways slide, in uu/s, is no slip.
const LEAST_SLIDE: Scalar = Scalar::from_int(5);
/// G: the grip of an idle tyre, by the z of the ground's normal.
const GRIP_ON_SLOPES: [(Unit, Unit); 3] =
    [(Unit::ZERO, Unit::lit("0.1")), (Unit::lit("0.707"), Unit::lit("0.5")), (Unit::ONE, Unit::ONE)];
const IMPULSE_LIMIT: Scalar = Scalar::from_int(2000);

/// An axle on some ground, in the car's axes.
#[derive(Clone, Copy, Default)]
struct Bearing {
    normal: Vec3<Unit>,
    axle: Vec3<Unit>,
    /// The way the wheel rolls, and the sine between its axle and the normal.
    rolling: Vec3<Unit>,
    sine: Unit,
}

/// What the four tyres have in common on one tick.
pub(super) struct Tyres<'a> {
    drive: &'a Drive,
    engine: Scalar,
    preset: &'a Preset,
    model: &'a CarModel,
    /// Before the springs, and after them.
    start_spin: Vec3<Gain>,
    sprung: Motion,
    /// Front and rear. The two wheels of an axle mostly share their ground, so the last one is kept.
    bearings: [Bearing; 2],
}

impl<'a> Tyres<'a> {
    #[inline]
    pub(super) fn new(
        drive: &'a Drive,
        wheels_touching: u8,
        preset: &'a Preset,
        model: &'a CarModel,
        start_spin: Vec3<Gain>,
        sprung: Motion,
    ) -> Self {
        let (sine, cosine) = sin_cos(drive.steering);
        let bearings =
            [Vec3::new(-sine, cosine, Unit::ZERO), Vec3::Y].map(|axle| Bearing { axle, ..Bearing::default() });
        let engine = if wheels_touching < 3 { drive.engine.half().half() } else { drive.engine };
        Self { drive, engine, preset, model, start_spin, sprung, bearings }
    }

    #[inline]
    pub(super) fn impulse(&mut self, wheel: usize, tread: &Tread, patch: &Patch) -> Vec3 {
        let bearing = &mut self.bearings[wheel / 2];
        if bearing.normal != patch.normal {
            bearing.normal = patch.normal;
            (bearing.rolling, bearing.sine) =
                bearing.axle.cross(patch.normal).direction_and_length().unwrap_or_default();
        }
        let Bearing { axle, rolling, sine, .. } = *bearing;

        // λ goes by the velocity of the mount, not of the patch.
        let drop = Vec3::new(Scalar::ZERO, Scalar::ZERO, self.model.blind_length + tread.surface.distance);
        let mount_velocity = patch.velocity + self.start_spin.wide_cross(drop).round();
        let (sliding, running) = (mount_velocity.dot(axle).abs(), mount_velocity.dot(rolling).abs() * sine);
        let slip: Scalar = if sliding > LEAST_SLIDE { sliding.over(sliding + running) } else { Scalar::ZERO };

        let (mut side_grip, mut rolling_grip) = (self.preset.side_grip_curve().at(slip), Unit::ONE);
        if self.drive.powerslide.is_positive() {
            side_grip = side_grip * (Unit::ONE - self.drive.powerslide * const { Unit::lit("0.9") });
            rolling_grip -= self.drive.powerslide * (Unit::ONE.half() - const { Unit::lit("0.4") } * slip);
        }
        if self.drive.is_idle || tread.footing != Footing::Arena {
            let slope_grip = interpolate(&GRIP_ON_SLOPES, tread.surface.normal.z);
            (side_grip, rolling_grip) = (side_grip * slope_grip, rolling_grip * slope_grip);
        }

        let arm = patch.lever.cross(axle);
        let side_speed = self.sprung.velocity.dot(axle) + self.sprung.spin.wide_dot(arm).round();
        let side = (-side_speed * (side_grip * SIDE_SHARE) / self.model.compliance(arm)).within(IMPULSE_LIMIT);
        let along = if self.engine == Scalar::ZERO {
            (-patch.velocity.dot(rolling) * BRAKE_SHARE).within(self.drive.brake)
        } else {
            self.engine
        };
        (axle.wide_times(side) + rolling.wide_times(along * rolling_grip)).round()
    }
}
