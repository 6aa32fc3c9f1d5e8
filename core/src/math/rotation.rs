//! Orientations: stored as quaternions, used as three axes.

use serde::{Deserialize, Serialize};

use super::{Fixed, Format, Gain, Unit, Vec3, sin_cos};

/// A unit quaternion that turns a car's axes into the world's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Quat {
    x: Unit,
    y: Unit,
    z: Unit,
    w: Unit,
}

/// A body's axes in the world: the columns of its rotation matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axes {
    /// Local x.
    pub forward: Vec3<Unit>,
    /// Local y.
    pub right: Vec3<Unit>,
    /// Local z.
    pub up: Vec3<Unit>,
}

impl Quat {
    /// Upright and facing +x.
    pub const IDENTITY: Self = Self { x: Unit::ZERO, y: Unit::ZERO, z: Unit::ZERO, w: Unit::ONE };

    /// From `[x, y, z, w]` as they are, if their length is within 10⁻⁴ of 1.
    pub fn from_array([x, y, z, w]: [Unit; 4]) -> Option<Self> {
        Some(Self { x, y, z, w }).filter(|quat| quat.is_unit())
    }

    /// Upright, with a heading in rad from +x towards +y.
    pub fn from_yaw(heading: Gain) -> Self {
        let (z, w) = sin_cos(heading.half());
        Self { z, w, ..Self::IDENTITY }
    }

    /// `[x, y, z, w]`.
    pub const fn to_array(self) -> [Unit; 4] {
        [self.x, self.y, self.z, self.w]
    }

    /// This orientation after exactly half a turn about the world's z axis.
    pub fn half_turned(self) -> Self {
        Self { x: -self.y, y: self.x, z: self.w, w: -self.z }
    }

    /// The axes, each component within half a step of this quaternion's exact matrix.
    #[inline]
    pub fn axes(self) -> Axes {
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
        let (vector, one) = (Vec3::new(self.x, self.y, self.z), Unit::ONE);
        // The series of cos(θ/2) and sin(θ/2)/θ in θ², which need no root.
        let squared: Unit = angle.dot(angle);
        let series = |first: Unit, second: Unit, third: Unit| -> Unit {
            (first.wide(one) - squared.wide(second) + (squared * third).wide(squared)).round()
        };
        let cosine = series(one, const { Unit::fraction(1, 8) }, const { Unit::fraction(1, 384) });
        let sine_per_angle = series(one.half(), const { Unit::fraction(1, 48) }, const { Unit::fraction(1, 3840) });
        // One Newton step makes up for the length that the last turn left, so that nothing here waits for the result.
        let shortfall: Unit = (one.squared() - vector.wide_dot(vector) - self.w.squared()).round();
        let kept = cosine + shortfall.half();

        let product: Vec3<Unit> = (angle.wide_times(self.w) + angle.wide_cross(vector)).round();
        let Vec3 { x, y, z } = (vector.wide_times(kept) + product.wide_times(sine_per_angle)).round();
        Self { x, y, z, w: (self.w.wide(kept) - angle.dot(vector).wide(sine_per_angle)).round() }
    }

    pub(crate) fn is_unit(self) -> bool {
        const LONGEST: Unit = Unit::lit("1.0001");
        const SHORTEST: Unit = Unit::lit("0.9999");
        let vector = Vec3::new(self.x, self.y, self.z);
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

impl Axes {
    pub(crate) const WORLD: Self = Self { forward: Vec3::X, right: Vec3::Y, up: Vec3::Z };

    /// A world vector's parts along these axes.
    #[inline]
    pub fn to_local<F: Format>(&self, world: Vec3<Fixed<F>>) -> Vec3<Fixed<F>> {
        Vec3::new(world.dot(self.forward), world.dot(self.right), world.dot(self.up))
    }

    /// The world vector that has these parts along the axes.
    #[inline]
    pub fn to_world<F: Format>(&self, local: Vec3<Fixed<F>>) -> Vec3<Fixed<F>> {
        (self.forward.wide_times(local.x) + self.right.wide_times(local.y) + self.up.wide_times(local.z)).round()
    }

    #[inline]
    pub(crate) fn to_array(self) -> [Vec3<Unit>; 3] {
        [self.forward, self.right, self.up]
    }
}
