//! A body while it is solved.
//!
//! Its spin is held as a speed: about each principal axis, times the radius of gyration. Then the kinetic energy is
//! ½m(v² + u²), a row's Jacobian is also its response, and a marble and a house have numbers of one size. Impulses are
//! for each unit of a pair's reduced mass, so they are speeds too, and each body takes its *share* of one.

use core::ops::{Add, Sub};

use fixed::types::extra::{U10, U12};

use super::Substep;
use crate::math::proved::{Axes, Gain, Scalar, Unit, Vec3, Wide};
use crate::rigid::Settings;
use crate::rigid::body::{Body, BodyKind, Motion};

/// No component of a twist passes this, in uu/s, even in a pinch. The difference of two still fits.
const LIMIT: Scalar = Scalar::from_int(16_000);

/// A velocity and a spin, both in uu/s, or a move and a turn, both in uu.
#[derive(Clone, Copy, Default)]
pub(crate) struct Twist {
    pub(crate) linear: Vec3,
    pub(crate) angular: Vec3,
}

/// A Jacobian times an impulse, in uu/s. No component passes 2²¹.
#[derive(Clone, Copy, Default)]
pub(super) struct Wrench {
    pub(super) linear: Vec3<Wide<U12, U10>>,
    pub(super) angular: Vec3<Wide<U12, U10>>,
}

/// The part of a pair's impulse that changes one body's velocity, in Q18: the other's mass over both.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Share(i32);

#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub(crate) motion: Twist,
    /// Since the tick began.
    pub(crate) moved: Twist,
    /// What gravity, forces and the contacts' impulses add in a substep. Jacobians hold for the tick, so this sum warm
    /// starts all its contacts at once.
    pub(super) gain: Twist,
    /// The motion before the contacts' pass.
    before: Twist,
    /// The principal axes, each over its radius of gyration, in 1/uu.
    pub(super) axes: Axes,
    pub(super) is_kinematic: bool,
}

impl Share {
    const BITS: u32 = 18;

    /// Of the first body and of the second. One that has no mass takes nothing.
    pub(super) fn of(first: Scalar, second: Scalar) -> [Self; 2] {
        let own = match (first.is_positive(), second.is_positive()) {
            (true, true) if first == second => 1 << (Self::BITS - 1),
            (true, true) => ((second.over(first + second) as Unit).to_bits() + (1 << 11)) >> (30 - Self::BITS),
            (is_dynamic, _) => i32::from(is_dynamic) << Self::BITS,
        };
        [Self(own), Self((1 << Self::BITS) - own)]
    }

    /// It times some steps of any format.
    #[apply(hot)]
    pub(super) fn of_steps(self, steps: i64) -> i64 {
        (steps * i64::from(self.0)) >> Self::BITS
    }
}

impl Twist {
    pub(super) const REST: Self = Self { linear: Vec3::ZERO, angular: Vec3::ZERO };

    /// `axes` are the body's principal ones.
    pub(super) fn of(motion: &Motion, axes: &Axes, radii: Vec3) -> Self {
        Self { linear: motion.velocity, angular: axes.to_local(motion.spin).wide_each(radii).floor() }
    }

    /// Takes its share of a wrench, or as the second body, of the opposite.
    #[apply(hot)]
    pub(super) fn take(&mut self, wrench: &Wrench, share: Share, is_second: bool) {
        let share = i64::from(if is_second { -share.0 } else { share.0 });
        let add = |own: Scalar, change: Wide<U12, U10>| {
            own.plus_clamped((change.to_bits() * share) >> (Share::BITS + 6), LIMIT)
        };
        *self = Self { linear: self.linear.zip(wrench.linear, add), angular: self.angular.zip(wrench.angular, add) };
    }

    #[apply(hot)]
    fn zip(self, other: Self, function: impl Fn(Scalar, Scalar) -> Scalar) -> Self {
        Self { linear: self.linear.zip(other.linear, &function), angular: self.angular.zip(other.angular, &function) }
    }
}

/// Sums and differences stay within the limit.
impl Add for Twist {
    type Output = Self;
    #[apply(hot)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |own, other| (own + other).clamped(LIMIT))
    }
}

impl Sub for Twist {
    type Output = Self;
    #[apply(hot)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |own, other| (own - other).clamped(LIMIT))
    }
}

impl Default for Mover {
    fn default() -> Self {
        let rest = Twist::REST;
        Self { motion: rest, moved: rest, gain: rest, before: rest, axes: Axes::WORLD, is_kinematic: false }
    }
}

impl Mover {
    pub(crate) fn new(body: &Body, axes: &Axes) -> Self {
        if body.is_asleep || body.kind == BodyKind::Fixed {
            return Self::default();
        }
        let Vec3 { x, y, z } = body.radii;
        let over_x: Unit = x.reciprocal();
        let over = |radius: Scalar| if radius == x { over_x } else { radius.reciprocal() };
        Self {
            motion: Twist::of(&body.motion, axes, body.radii),
            gain: body.push.map_or(Twist::REST, |push| Twist::of(&push, axes, body.radii)),
            axes: Axes { forward: axes.forward * over_x, right: axes.right * over(y), up: axes.up * over(z) },
            is_kinematic: body.kind == BodyKind::Kinematic,
            ..Self::default()
        }
    }

    /// Until now, the gain is that of the forces over the whole tick.
    pub(super) fn begin(&mut self, body: &Body, settings: &Settings, substep: &Substep) {
        self.moved = Twist::REST;
        if body.push.is_some() {
            let share = Unit::fraction(1, substep.count as i32);
            self.gain = Twist { linear: self.gain.linear * share, angular: self.gain.angular * share };
        }
        if body.is_dynamic() {
            self.gain.linear =
                (self.gain.linear + settings.gravity * (substep.length * body.gravity_scale)).clamped(LIMIT);
        }
    }

    #[inline]
    pub(super) fn accelerate(&mut self) {
        self.motion = self.motion + self.gain;
        self.before = self.motion;
    }

    /// Joints turn during a tick, so their impulses are not part of the gain.
    #[inline]
    pub(super) fn forget_joints(&mut self) {
        self.before = self.motion;
    }

    /// `length` is that of the substep, in seconds.
    #[inline]
    pub(super) fn advance(&mut self, length: Unit) {
        self.gain = self.gain + (self.motion - self.before);
        self.moved = self.moved.zip(self.motion, |moved, speed| moved + speed.wide(length).round());
    }

    /// The spin in rad/s about the world's axes that a twist's angular part stands for, or the turn in rad.
    #[inline]
    pub(crate) fn in_radians(&self, angular: Vec3) -> Vec3<Gain> {
        let Axes { forward, right, up } = self.axes;
        let sum = forward.wide_times(angular.x) + right.wide_times(angular.y) + up.wide_times(angular.z);
        sum.added_clamped(Vec3::ZERO, Gain::from_int(256))
    }
}
