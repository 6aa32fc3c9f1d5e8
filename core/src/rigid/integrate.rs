//! A body's move at the end of a tick.

use super::body::{Body, BodyKind, Motion};
use super::frame::Frame;
use super::limits::FARTHEST;
use super::solver::Mover;
use crate::math;
use crate::math::proved::{Axes, Gain, Quat, Scalar, Unit, Vec3};

impl Body {
    /// Takes the solver's answer, or moves on by itself.
    #[inline]
    pub(super) fn finish(&mut self, frame: &Frame, mover: &Mover, tick: Unit, tick_rate: u32) {
        /// A body whose surface is slower than this, in uu/s, is still.
        const STILL: Scalar = Scalar::from_int(2);
        (self.travel, self.push) = (Scalar::ZERO, None);
        match self.kind {
            BodyKind::Kinematic if self.motion != Motion::default() => {
                self.move_by(frame.shift, self.motion.spin * tick)
            }
            BodyKind::Dynamic if !self.is_asleep => {
                self.motion = self.limited(mover.motion(), tick_rate);
                let (start, mut turn) = (self.position, mover.turn());
                self.precess(&frame.axes, &mut turn, tick, tick_rate);
                self.damp(tick);
                self.move_by(frame.shift, turn);
                let is_still = !(self.position - start).longer_than(STILL * tick)
                    && !turn.longer_than(STILL.over(self.size.reach.max(Scalar::ONE)) * tick);
                self.still_ticks = if is_still { self.still_ticks.saturating_add(1) } else { 0 };
            }
            _ => {}
        }
    }

    /// Its orientation after a turn about a world axis, by that vector's length in rad.
    #[inline]
    pub(super) fn turned(&self, turn: Vec3<Gain>) -> Quat {
        if turn == Vec3::ZERO {
            self.orientation
        } else if !turn.longer_than(Gain::ONE.half()) {
            self.orientation.turned(turn.map(Gain::convert))
        } else {
            math::Quat::from_axis_angle(turn.public(), turn.length().public()).proved() * self.orientation
        }
    }

    /// In uu and rad. At the edge of the world it stops.
    #[inline]
    fn move_by(&mut self, shift: Vec3, turn: Vec3<Gain>) {
        self.orientation = self.turned(turn);
        self.position += shift;
        if !self.position.is_within(FARTHEST) {
            let stop = |speed: Scalar, at: Scalar| if at.is_within(FARTHEST) { speed } else { Scalar::ZERO };
            self.motion.velocity = self.motion.velocity.zip(self.position, stop);
            self.position = self.position.clamped(FARTHEST);
        }
        self.travel = shift.length_bound() + self.size.swing * turn.clamped(Gain::ONE).length_bound().min(Gain::ONE);
    }

    /// `tick` is in seconds.
    #[inline]
    fn damp(&mut self, tick: Unit) {
        let kept = |rate: Gain| -> Unit { (Gain::ONE + rate * tick).reciprocal() };
        if self.damping.is_positive() {
            self.motion.velocity = self.motion.velocity * kept(self.damping);
        }
        if self.spin_damping.is_positive() {
            self.motion.spin = self.motion.spin * kept(self.spin_damping);
        }
    }

    /// Euler's equations over a tick, by the implicit midpoint rule, which keeps both energy and angular momentum. It
    /// changes the spin, and adds to the tick's turn.
    #[inline]
    fn precess(&mut self, axes: &Axes, turn: &mut Vec3<Gain>, tick: Unit, tick_rate: u32) {
        /// In rad a tick. At less, a tick's change is under a millionth of the spin.
        const SLOW: Gain = Gain::lit("0.001");
        let Vec3 { x, y, z } = self.radii;
        if (x != y || y != z) && (self.motion.spin * tick).longer_than(SLOW) {
            self.tumble(axes, turn, tick);
            self.motion = self.limited(self.motion, tick_rate);
        }
    }

    #[inline(never)]
    fn tumble(&mut self, axes: &Axes, turn: &mut Vec3<Gain>, tick: Unit) {
        // (I₂ − I₃)/I₁ and so on, which for any real body is within ±1.
        let Vec3 { x, y, z } = self.radii;
        let factor = |own: Scalar, (next, last): (Scalar, Scalar)| -> Unit {
            let (excess, own) = ((next.squared() - last.squared()).to_bits(), own.squared().to_bits());
            Unit::from_bits((excess.clamp(-own, own) / (own >> 16)) as i32 * (1 << 14))
        };
        let factors = self.radii.zip(Vec3::new((y, z), (z, x), (x, y)), factor);
        let start = axes.to_local(self.motion.spin);
        let change = |spin: Vec3<Gain>| {
            let angles: Vec3<Unit> = spin.wide_times(tick).added_clamped(Vec3::ZERO, Unit::ONE);
            Vec3::new(spin.y * angles.z, spin.z * angles.x, spin.x * angles.y).wide_each(factors).round()
        };
        let half = |change: Vec3<Gain>| change.map(Gain::half);
        let middle = start + half(change(start + half(change(start))));
        let free_turn = axes.to_world(middle * tick);
        *turn += free_turn - self.motion.spin * tick;
        let end = (start + change(middle).clamped(Gain::from_int(250))).clamped_length(Gain::from_int(256));
        self.motion.spin = self.turned(free_turn).axes().to_world(end);
    }
}
