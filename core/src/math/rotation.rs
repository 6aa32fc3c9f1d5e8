//! Quaternions as the physics holds them. No unit quaternion makes these formulas overflow.

use core::ops::Mul;

use serde::{Deserialize, Serialize};

use super::proved::{Axes, Gain, Unit, Vec3};
use super::trig::sin_cos;

/// A unit quaternion that turns a car's axes into the world's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Quat {
    x: Unit,
    y: Unit,
    z: Unit,
    w: Unit,
}

impl Quat {
    /// Upright and facing +x.
    pub(crate) const IDENTITY: Self = Self { x: Unit::ZERO, y: Unit::ZERO, z: Unit::ZERO, w: Unit::ONE };

    /// The caller sees to the length.
    pub(super) const fn new(Vec3 { x, y, z }: Vec3<Unit>, w: Unit) -> Self {
        Self { x, y, z, w }
    }

    const fn vector(self) -> Vec3<Unit> {
        Vec3::new(self.x, self.y, self.z)
    }

    /// From `[x, y, z, w]` as they are, if their length is within 10⁻⁴ of 1.
    pub(crate) fn from_array([x, y, z, w]: [Unit; 4]) -> Option<Self> {
        Some(Self { x, y, z, w }).filter(|quat| quat.is_unit())
    }

    /// Upright, with a heading in rad from +x towards +y.
    pub(crate) fn from_yaw(heading: Gain) -> Self {
        let (z, w) = sin_cos(heading.half());
        Self { z, w, ..Self::IDENTITY }
    }

    /// `[x, y, z, w]`.
    pub(crate) const fn to_array(self) -> [Unit; 4] {
        [self.x, self.y, self.z, self.w]
    }

    /// The turn that undoes this one.
    pub(crate) fn inverse(self) -> Self {
        Self::new(-self.vector(), self.w)
    }

    /// This orientation after exactly half a turn about the world's z axis.
    pub(crate) fn half_turned(self) -> Self {
        Self { x: -self.y, y: self.x, z: self.w, w: -self.z }
    }

    /// The axes, each component within half a step of this quaternion's exact matrix.
    #[apply(hottest)]
    pub(crate) fn axes(self) -> Axes {
        let Self { x, y, z, w } = self;
        // The usual diagonal, 1 − 2(y² + z²), would round differently after half a turn.
        let (xx, yy, zz, ww) = (x.squared(), y.squared(), z.squared(), w.squared());
        let (xy, xz, yz) = (x.wide(y).doubled(), x.wide(z).doubled(), y.wide(z).doubled());
        let (wx, wy, wz) = (w.wide(x).doubled(), w.wide(y).doubled(), w.wide(z).doubled());
        Axes {
            forward: Vec3::new(ww + xx - yy - zz, xy + wz, xz - wy).round(),
            right: Vec3::new(xy - wz, ww - xx + yy - zz, yz + wx).round(),
            up: Vec3::new(xz + wy, yz - wx, ww - xx - yy + zz).round(),
        }
    }

    /// Turned about the world axis `angle` by its length in rad, which is at most 1.2.
    /// Each component is within 10⁻⁸ for turns up to 0.1 rad, and within 10⁻⁴ for the rest.
    #[apply(hot)]
    pub(crate) fn turned(self, angle: Vec3<Unit>) -> Self {
        // The series of cos(θ/2) and sin(θ/2)/θ in (θ/2)², which need no root.
        let squared: Unit = angle.wide_dot(angle).quartered().floor();
        let fourth = squared * squared;
        let series =
            |first: Unit, second: Unit, third: Unit| first + (fourth.wide(third) - squared.wide(second)).floor();
        let cosine = series(Unit::ONE, Unit::ONE.half(), const { Unit::fraction(1, 24) });
        let sine_per_angle =
            series(Unit::ONE.half(), const { Unit::fraction(1, 12) }, const { Unit::fraction(1, 240) });
        // This makes up for the length that the last turn left, so that nothing here waits for the result.
        let growth = self.shortfall().half();
        Self::new(angle * sine_per_angle, cosine + growth).product(self)
    }

    /// The Hamilton product.
    fn product(self, first: Self) -> Self {
        let (a, b) = (self.vector(), first.vector());
        let vector = a.wide_times(first.w) + b.wide_times(self.w) + a.wide_cross(b);
        Self::new(vector.round(), (self.w.wide(first.w) - a.wide_dot(b)).round())
    }

    /// 1 − |q|². Growing by half of it is one Newton step towards a length of 1.
    fn shortfall(self) -> Unit {
        (Unit::ONE.squared() - self.vector().wide_dot(self.vector()) - self.w.squared()).round()
    }

    pub(crate) fn renormalised(self) -> Self {
        let scale = Unit::ONE + self.shortfall().half();
        Self::new(self.vector().wide_times(scale).round(), self.w.wide(scale).round())
    }

    pub(crate) fn is_unit(self) -> bool {
        const LONGEST: Unit = Unit::lit("1.0001");
        const SHORTEST: Unit = Unit::lit("0.9999");
        let vector = self.vector();
        vector.is_within(LONGEST)
            && self.w.is_within(LONGEST)
            && (SHORTEST.squared()..=LONGEST.squared()).contains(&(vector.wide_dot(vector) + self.w.squared()))
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// The turn by `first`, and then by `self`.
impl Mul for Quat {
    type Output = Self;
    fn mul(self, first: Self) -> Self {
        // So that no chain of products drifts.
        self.product(first).renormalised()
    }
}
