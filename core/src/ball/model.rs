//! The ball's constants, worked out once from the rules.

use crate::contact::{Inertia, Material};
use crate::math::proved::{Gain, Scalar, TICK, Unit};
use crate::rules::Rules;

const CAR_MASS: Scalar = Scalar::from_int(180);

#[derive(Clone)]
pub(crate) struct BallModel {
    /// In uu.
    pub(crate) radius: Scalar,
    /// The radius and the contact threshold: what is nearer than this to the centre touches the ball.
    pub(crate) contact_radius: Scalar,
    pub(crate) inertia: Inertia,
    /// Against the arena.
    pub(crate) material: Material,
    /// In uu/s.
    pub(super) max_speed: Scalar,
    /// The share of the velocity that is left after a tick.
    pub(super) drag: Unit,
    /// What gravity adds to the downward speed in a tick, in uu/s.
    pub(super) gravity_per_tick: Scalar,
    /// 2.5/R: the spin in rad/s from 1 uu/s of friction at the surface of a solid sphere.
    pub(crate) spin_per_friction: Unit,
}

impl BallModel {
    pub(crate) fn new(rules: &Rules) -> Self {
        let rules = &rules.values;
        let radius = rules.ball_radius;
        let inverse_mass: Gain = CAR_MASS.over(rules.ball_mass);
        let spin_per_friction: Unit = const { Scalar::lit("2.5") }.over(radius);
        Self {
            radius,
            // Bullet's contact breaking threshold, 2 % of the size. The 4 uu make the standard ball rest at Rocket League's 93.15.
            contact_radius: radius + (radius + Scalar::from_int(4)) * const { Unit::lit("0.02") },
            inertia: Inertia::of_sphere(inverse_mass, spin_per_friction * inverse_mass / radius),
            material: Material { friction: rules.ball_friction.convert(), restitution: rules.ball_bounce.convert() },
            max_speed: rules.ball_max_speed,
            drag: left_after_a_tick(rules.ball_drag.convert()),
            gravity_per_tick: rules.gravity.wide(TICK).round(),
            spin_per_friction,
        }
    }
}

/// (1 − `lost_in_a_second`)^h, from the series of the logarithm and of the exponential. At most half is lost.
fn left_after_a_tick(lost_in_a_second: Unit) -> Unit {
    let minus_log = (1..=30).rev().fold(Unit::ZERO, |rest, power| (Unit::fraction(1, power) + rest) * lost_in_a_second);
    let rate = minus_log * TICK;
    Unit::ONE - rate + (rate * rate).half()
}
