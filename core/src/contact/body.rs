//! What the solver needs to know of a car or the ball.

use core::ops::{Add, Sub};

use crate::math::proved::{Axes, Gain, Moment, Scalar, Symmetric, Unit, Vec3};

/// A body's linear and angular velocity, or a change to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Motion {
    /// In uu/s.
    pub(crate) velocity: Vec3,
    /// In rad/s.
    pub(crate) spin: Vec3<Gain>,
}

impl Motion {
    pub(crate) const REST: Self = Self { velocity: Vec3::ZERO, spin: Vec3::ZERO };
    /// No component of a velocity passes this, in uu/s, even in a pinch. The difference of two still fits its format.
    pub(crate) const SPEED_LIMIT: Scalar = Scalar::from_int(16_000);
    /// No component of a spin passes this, in rad/s.
    pub(crate) const SPIN_LIMIT: Gain = Gain::from_int(100);
    /// No component of a point's velocity passes this, in uu/s. The difference of two is then at most √3·18,000 =
    /// 31,177 long, so its part along any direction fits a `Scalar`.
    const POINT_SPEED_LIMIT: Scalar = Scalar::from_int(9000);

    /// The velocity of the point at `lever` from the centre of mass.
    #[inline]
    pub(crate) fn at(&self, lever: Vec3) -> Vec3 {
        self.spin.wide_cross(lever).added_clamped(self.velocity, Self::POINT_SPEED_LIMIT)
    }

    pub(crate) fn times(self, share: Unit) -> Self {
        Self { velocity: self.velocity * share, spin: self.spin * share }
    }
}

impl Add for Motion {
    type Output = Self;
    fn add(self, change: Self) -> Self {
        Self { velocity: self.velocity + change.velocity, spin: self.spin + change.spin }
    }
}

impl Sub for Motion {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { velocity: self.velocity - other.velocity, spin: self.spin - other.spin }
    }
}

/// A body's inverse mass and inverse inertia tensor.
#[derive(Clone, Copy)]
pub(crate) struct Inertia {
    /// 1 for a car.
    pub(crate) inverse_mass: Gain,
    /// In world axes, in 1/uu².
    inverse_moments: Symmetric<Unit>,
}

impl Inertia {
    /// With these inverse moments about a body's own axes.
    #[inline]
    pub(crate) fn along(axes: &Axes, inverse_mass: Gain, inverse_moments: Vec3<Unit>) -> Self {
        Self { inverse_mass, inverse_moments: Symmetric::along(axes, inverse_moments) }
    }

    pub(crate) fn of_sphere(inverse_mass: Gain, inverse_moment: Unit) -> Self {
        Self {
            inverse_mass,
            inverse_moments: Symmetric { diagonal: Vec3::splat(inverse_moment), off_diagonal: Vec3::ZERO },
        }
    }

    /// I⁻¹·(r × n): the spin, in rad/s, from one unit of impulse whose angular Jacobian, r × n, is `angular`.
    pub(crate) fn spin_per_impulse(&self, angular: Vec3) -> Vec3<Unit> {
        self.inverse_moments.wide_apply(angular).round()
    }

    /// K = 1/m + (ρ × d)·I⁻¹(ρ × d): the speed along d that one unit of impulse along d at ρ gives to that point.
    pub(crate) fn inverse_effective_mass(&self, lever: Vec3, direction: Vec3<Unit>) -> Gain {
        let angular = lever.cross(direction);
        self.inverse_mass + angular.wide_dot(self.spin_per_impulse(angular)).floor()
    }

    /// Applies an impulse at `lever`.
    pub(crate) fn apply_impulse(&self, motion: &mut Motion, lever: Vec3, impulse: Vec3) {
        motion.velocity = impulse.wide_times(self.inverse_mass).added_clamped(motion.velocity, Motion::SPEED_LIMIT);
        let moment = lever.wide_cross(impulse).added_clamped(Vec3::ZERO, Moment::LIMIT);
        motion.spin = self.inverse_moments.wide_apply(moment).added_clamped(motion.spin, Motion::SPIN_LIMIT);
    }
}

/// A body while its contacts are solved.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub(crate) inertia: Inertia,
    /// Without this tick's gravity and other deferred changes. Restitution goes by this.
    pub(super) before_deferred: Motion,
    pub(crate) motion: Motion,
    /// What moves it out of its overlaps without adding velocity (Bullet's split impulse). Its unit of time is the tick,
    /// so its velocity is a translation in uu and its spin a rotation in rad.
    pub(crate) correction: Motion,
}

impl Body {
    pub(crate) fn new(inertia: Inertia, motion: Motion, deferred: Motion) -> Self {
        Self { inertia, before_deferred: motion, motion: motion + deferred, correction: Motion::REST }
    }
}
