//! A body while it is solved.
//!
//! Its spin is held as a speed: about each principal axis, times the radius of gyration. Then the kinetic energy is
//! ½m(v² + u²), a row's Jacobian is also its response, and a marble and a house have numbers of one size. Impulses are
//! for each unit of a pair's reduced mass, so they are speeds too, and each body takes its *share* of one.

use super::{Pass, Substep};
use crate::math::lanes::Record;
use crate::math::proved::{Axes, Gain, Moment, Scalar, Unit, Vec3};
use crate::rigid::body::{Body, BodyKind, Motion};
use crate::rigid::settings::Constants;

/// No component of a velocity or a spin passes this, in uu/s, even in a pinch. The sum over 128 substeps still fits.
pub(super) const FASTEST: Moment = Moment::from_int(15_000);

/// A velocity and a spin, both in uu/s.
#[derive(Clone, Copy, Default)]
pub(super) struct Twist(pub(super) Record);

#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub(super) motion: Twist,
    /// The motion with which the last substep moved it, and the sum of those so far.
    pub(super) last: Twist,
    pub(super) sum: Twist,
    /// What gravity, forces and the contacts' impulses add in a substep. A contact's Jacobian holds for the whole tick,
    /// so adding this warm starts all the body's contacts at once.
    pub(super) gain: Twist,
    /// The principal axes, each over its radius of gyration, in 1/uu.
    pub(super) axes: Axes,
    /// Of its substeps, in seconds.
    length: Unit,
    pub(super) is_kinematic: bool,
}

/// The part of a pair's impulse that changes the first body's velocity, and the second's. One with no mass takes none.
#[inline]
pub(super) fn shares(first: Scalar, second: Scalar) -> [Unit; 2] {
    let own = if second.is_positive() { second.over(first + second) } else { Unit::ONE };
    if first.is_positive() { [own, Unit::ONE - own] } else { [Unit::ZERO, Unit::ONE] }
}

impl Twist {
    pub(super) const REST: Self = Self([0; 8]);

    #[inline]
    pub(super) fn new(linear: Vec3<Moment>, angular: Vec3<Moment>) -> Self {
        let ([a, b, c], [d, e, f]) = (linear.map(Moment::to_bits).to_array(), angular.map(Moment::to_bits).to_array());
        Self([a, b, c, d, e, f, 0, 0])
    }

    /// `axes` are the body's principal ones.
    #[inline]
    pub(super) fn of(motion: &Motion, axes: &Axes, radii: Vec3) -> Self {
        Self::new(motion.velocity.map(Scalar::convert), axes.to_local(motion.spin).wide_each(radii).round())
    }

    #[inline]
    pub(super) fn linear(&self) -> Vec3<Moment> {
        Vec3::new(self.0[0], self.0[1], self.0[2]).map(Moment::from_bits)
    }

    #[inline]
    pub(super) fn angular(&self) -> Vec3<Moment> {
        Vec3::new(self.0[3], self.0[4], self.0[5]).map(Moment::from_bits)
    }

    /// Combines each of its numbers with another's, which compiles to a vector instruction.
    #[inline(always)]
    pub(super) fn change(&mut self, other: Self, function: impl Fn(Moment, Moment) -> Moment) {
        for index in 0..self.0.len() {
            self.0[index] = function(Moment::from_bits(self.0[index]), Moment::from_bits(other.0[index])).to_bits();
        }
    }
}

impl Mover {
    pub(super) const REST: Self = Self {
        motion: Twist::REST,
        last: Twist::REST,
        sum: Twist::REST,
        gain: Twist::REST,
        axes: Axes { forward: Vec3::ZERO, right: Vec3::ZERO, up: Vec3::ZERO },
        length: Unit::ZERO,
        is_kinematic: false,
    };

    #[inline]
    pub(crate) fn new(body: &Body, axes: &Axes) -> Self {
        if body.is_asleep || body.kind == BodyKind::Fixed {
            return Self::REST;
        }
        let over = |axis: Vec3<Unit>, radius: Scalar| axis.wide_times(radius.reciprocal() as Unit).floor();
        let Vec3 { x, y, z } = body.radii;
        Self {
            motion: Twist::of(&body.motion, axes, body.radii),
            gain: body.push.map_or(Twist::REST, |push| Twist::of(&push, axes, body.radii)),
            axes: Axes { forward: over(axes.forward, x), right: over(axes.right, y), up: over(axes.up, z) },
            is_kinematic: body.kind == BodyKind::Kinematic,
            ..Self::REST
        }
    }

    /// Until now, the gain is that of the forces over the whole tick.
    #[inline]
    pub(super) fn begin(&mut self, body: &Body, settings: &Constants, substep: &Substep) {
        (self.sum, self.length) = (Twist::REST, substep.length);
        if body.is_dynamic() {
            let fall = Twist::new(settings.gravity.wide_times(substep.length * body.gravity_scale).round(), Vec3::ZERO);
            let share =
                if body.push.is_some() { Unit::fraction(1, substep.count as i32) } else { return self.gain = fall };
            self.gain.change(fall, |push, fall| push.wide(share).round() + fall);
        }
    }

    /// During a springy pass the gain is less the motion, so that adding that back gives it what the pass changed.
    #[inline(always)]
    pub(super) fn begin_pass(&mut self, pass: Pass) {
        self.last = self.motion;
        if pass == Pass::Springy {
            self.motion.change(self.gain, |motion, gain| (motion + gain).clamped(FASTEST));
            self.gain.change(self.motion, |gain, motion| gain - motion);
        }
    }

    #[inline(always)]
    pub(super) fn end_substep(&mut self) {
        self.gain.change(self.motion, |gain, motion| (gain + motion).clamped(FASTEST));
        self.sum.change(self.motion, |sum, motion| sum + motion);
    }

    /// Takes a joint's impulse, which stays out of the gain, since joints turn during a tick.
    pub(super) fn take(&mut self, change: Twist) {
        self.gain.change(self.motion, |gain, motion| gain + motion);
        self.motion.change(change, |motion, change| (motion + change).clamped(FASTEST));
        self.gain.change(self.motion, |gain, motion| gain - motion);
    }

    #[inline]
    pub(crate) fn motion(&self) -> Motion {
        Motion {
            velocity: self.motion.linear().map(Moment::convert),
            spin: self.in_radians(self.motion.angular().map(Moment::convert)),
        }
    }

    /// Of the centre of mass since the tick began, in uu.
    #[inline]
    pub(crate) fn shift(&self) -> Vec3 {
        self.sum.linear().wide_times(self.length).round()
    }

    /// About the world's axes since the tick began, in rad.
    #[inline]
    pub(crate) fn turn(&self) -> Vec3<Gain> {
        self.in_radians(self.sum.angular().wide_times(self.length).round())
    }

    #[inline]
    fn in_radians(&self, angular: Vec3) -> Vec3<Gain> {
        const MOST: Gain = Gain::from_int(256);
        let Axes { forward, right, up } = self.axes;
        (forward.wide_times(angular.x) + right.wide_times(angular.y) + up.wide_times(angular.z))
            .map(|sum| sum.round_clamped(MOST))
    }
}
