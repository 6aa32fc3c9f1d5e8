//! Angles and orientations as a user meets them.

use core::fmt;
use core::ops::Mul;

use serde::{Deserialize, Serialize};

use super::axes::Axes;
use super::number::{Fixed, Format, Gain, Unit};
use super::vector::Vec3;
use super::{rotation, trig};

/// The sine and cosine of any angle in rad, each within 10⁻⁸. The sine is exactly odd and the cosine exactly even.
#[inline]
pub fn sin_cos(angle: Gain) -> (Unit, Unit) {
    let (sine, cosine) = trig::sin_cos(angle.proved());
    (sine.public(), cosine.public())
}

/// The angle of (x, y) from +x towards +y, in rad from −π to π, within 4·10⁻⁷. That of (0, 0) is zero.
#[inline]
pub fn atan2<F: Format>(y: Fixed<F>, x: Fixed<F>) -> Gain {
    trig::atan2(y.proved(), x.proved()).public()
}

/// A unit quaternion that turns a car's axes into the world's.
///
/// `a * b` is the turn by `b` and then by `a`, brought back to a length of 1, with each component within 10⁻⁷.
///
/// Only deserialising can give one of another length. A world refuses it, and the maths takes it for the identity.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Quat(rotation::Quat);

/// An orientation as the game gives it, in rad: a car yaws first, then pitches, then rolls, each about its own axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Euler {
    /// The heading, from +x towards +y.
    pub yaw: Gain,
    /// Positive lifts the nose.
    pub pitch: Gain,
    /// Positive lowers the right side.
    pub roll: Gain,
}

impl rotation::Quat {
    /// The same orientation for a user.
    #[inline]
    pub(crate) const fn public(self) -> Quat {
        Quat(self)
    }
}

impl Quat {
    /// Upright and facing +x.
    pub const IDENTITY: Self = Self(rotation::Quat::IDENTITY);

    /// The same orientation for the physics, once its length has been checked.
    #[inline]
    pub(crate) const fn proved(self) -> rotation::Quat {
        self.0
    }

    /// The formulas rely on the length.
    #[inline]
    fn unit(self) -> rotation::Quat {
        if self.0.is_unit() { self.0 } else { rotation::Quat::IDENTITY }
    }

    /// From `[x, y, z, w]` as they are, if their length is within 10⁻⁴ of 1.
    pub fn from_array(parts: [Unit; 4]) -> Option<Self> {
        rotation::Quat::from_array(parts.map(Unit::proved)).map(Self)
    }

    /// Upright, with a heading in rad from +x towards +y.
    pub fn from_yaw(heading: Gain) -> Self {
        Self(rotation::Quat::from_yaw(heading.proved()))
    }

    /// The turn by `angle` in rad about an axis of any length, in the sense of a spin along it. A zero axis gives none.
    /// Each component is within 2·10⁻⁷.
    pub fn from_axis_angle<F: Format>(axis: Vec3<Fixed<F>>, angle: Gain) -> Self {
        Self::from_half_angle(axis, angle.half())
    }

    fn from_half_angle<F: Format>(axis: Vec3<Fixed<F>>, half_angle: Gain) -> Self {
        let (sine, cosine) = sin_cos(half_angle);
        axis.direction()
            .map_or(Self::IDENTITY, |axis| Self(rotation::Quat::new((axis * sine).proved(), cosine.proved())))
    }

    /// From any three angles, with each component within 4·10⁻⁷.
    pub fn from_euler(Euler { yaw, pitch, roll }: Euler) -> Self {
        let about = Self::from_axis_angle::<fixed::types::extra::U30>;
        about(Vec3::Z, yaw) * about(-Vec3::Y, pitch) * about(-Vec3::X, roll)
    }

    /// Angles that give this orientation again, with each component within 4·10⁻⁶.
    ///
    /// The pitch is within ±π/2 and the others within ±π. With the nose straight up or down, the roll is zero.
    pub fn to_euler(self) -> Euler {
        // The direct method of Bernardes and Viollet (2022), which stays accurate where the nose nears the vertical.
        const VERTICAL: Unit = Unit::lit("0.000001");
        let [x, y, z, w] = Self(self.unit()).to_array();
        let polar = |across: Unit, along: Unit| ((across.squared() + along.squared()).sqrt(), atan2(across, along));
        let ((level_or_down, half_sum), (level_or_up, half_difference)) = (polar(z - x, w + y), polar(z + x, w - y));
        let half_sum = if level_or_down < VERTICAL { half_difference } else { half_sum };
        let half_difference = if level_or_up < VERTICAL { half_sum } else { half_difference };
        let wrapped = |angle: Gain| match angle.abs() > Gain::PI {
            true => angle - (Gain::PI + Gain::PI).negated_if(angle.is_negative()),
            false => angle,
        };
        Euler {
            yaw: wrapped(half_sum + half_difference),
            pitch: atan2(level_or_up, level_or_down) - atan2(level_or_down, level_or_up),
            roll: wrapped(half_sum - half_difference),
        }
    }

    /// `[x, y, z, w]`.
    pub const fn to_array(self) -> [Unit; 4] {
        let [x, y, z, w] = self.0.to_array();
        [x.public(), y.public(), z.public(), w.public()]
    }

    /// This orientation after exactly half a turn about the world's z axis.
    #[doc(hidden)]
    pub fn half_turned(self) -> Self {
        Self(self.unit().half_turned())
    }

    /// The turn that undoes this one.
    pub fn inverse(self) -> Self {
        Self(self.unit().inverse())
    }

    /// The orientation `fraction` of the way to `end`, by the shorter turn at a steady rate. Outside 0 to 1 the turn
    /// goes on. Each component is within 2·10⁻⁶.
    pub fn slerp(self, end: Self, fraction: Unit) -> Self {
        let [x, y, z, w] = (self.inverse() * end).to_array();
        // A quaternion and its negative are one orientation, and the one with positive w is the shorter turn.
        let axis = Vec3::new(x, y, z).negated_if(w.is_negative());
        self * Self::from_half_angle(axis, atan2(axis.length(), w.abs()) * fraction)
    }

    /// The axes, each component within half a step of this quaternion's exact matrix.
    #[inline]
    pub fn axes(self) -> Axes {
        let Axes { forward, right, up } = self.unit().axes();
        Axes { forward: forward.public(), right: right.public(), up: up.public() }
    }
}

impl Mul for Quat {
    type Output = Self;
    fn mul(self, first: Self) -> Self {
        Self(self.unit() * first.unit())
    }
}

impl fmt::Debug for Quat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
