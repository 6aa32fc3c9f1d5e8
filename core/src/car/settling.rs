//! Coming to rest on the hitbox.
//!
//! The game finds few contact points, and those between cars only once they overlap. A car on its roof or on another
//! car then falls from one point on to the next, and rocks for ever. So a car that is nearly still and not driven gets
//! every point that is within the contact threshold, and does not bounce.
//!
//! That is not enough for a pile, which can propel itself: wheel impulses between cars are not equal and opposite.
//! So cars that have lain nearly still against each other for a second are held until something disturbs them. So is a
//! car that lies on its hitbox: its springs would otherwise fight the solver, or its corners slip in and out of the
//! threshold.

use super::Car;
use super::chassis::Chassis;
use crate::contact::{Material, Motion};
use crate::math::proved::{Gain, Scalar, Unit, Vec3};

/// Above the fastest rocking, in uu/s and rad/s.
const SETTLING_SPEED: Scalar = Scalar::from_int(70);
const SETTLING_SPIN: Gain = Gain::lit("2");
const HELD_AFTER_TICKS: u8 = 120;

impl Car {
    /// Whether a wheel or the hitbox is on the arena.
    pub(crate) fn is_on_arena(&self) -> bool {
        self.support.normal != Vec3::ZERO
    }
}

impl Chassis<'_> {
    pub(crate) fn is_settling(&self) -> bool {
        let Motion { velocity, spin } = self.motion;
        self.is_idle && !velocity.longer_than(SETTLING_SPEED) && !spin.longer_than(SETTLING_SPIN)
    }

    /// For a tick on which its hitbox touches the arena and no other body. It comes after the solver.
    pub(crate) fn settle_on_arena(&mut self, car: &Car) {
        /// In uu/s: above what is left of the shaking, and below a car that is tipping over.
        const CREEP_SPEED: Scalar = Scalar::from_int(5);
        /// Friction holds a hitbox on ground whose normal is within this cosine of straight against gravity.
        const LEVEL: Unit = Unit::lit("0.96");
        let is_level = car.support.normal.z.negated_if(self.deferred.velocity.z.is_positive()) > LEVEL;
        let is_supported = car.support.wheels_on_arena > 0 || (is_level && !self.has_air_input);
        if is_supported && self.is_settling() && !self.motion.velocity.longer_than(CREEP_SPEED) {
            self.lie_in_pile(car);
        }
    }

    /// For a tick on which it and all the cars that it touches are settling. It comes after the solver.
    pub(crate) fn lie_in_pile(&mut self, car: &Car) {
        self.pile_ticks = car.pile_ticks.saturating_add(1).min(HELD_AFTER_TICKS);
        if self.pile_ticks == HELD_AFTER_TICKS {
            (self.motion, self.correction) = (Motion::REST, None);
        }
    }
}

impl Material {
    pub(crate) fn without_bounce_if(self, is_settling: bool) -> Self {
        if is_settling { Self { restitution: Unit::ZERO, ..self } } else { self }
    }
}
