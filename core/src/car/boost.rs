//! The rocket and its tank.

use super::{Car, CarRules, Chassis, FULL_TANK};
use crate::math::proved::Scalar;

/// Even a tap fires for this long.
const SHORTEST_BURN_TICKS: u8 = 12;

impl Car {
    /// The first tick of a burn is free. Each later one pays before it fires.
    pub(super) fn fire_boost(&mut self, chassis: &mut Chassis<'_>, is_held: bool, rules: &CarRules) {
        let wants_to_fire = if self.is_boosting() {
            self.boost = (self.boost - rules.boost_use).max(Scalar::ZERO);
            is_held || self.boost_ticks < SHORTEST_BURN_TICKS
        } else {
            is_held
        };
        if wants_to_fire && self.boost.is_positive() {
            self.boost_ticks = self.boost_ticks.saturating_add(1);
            chassis.accelerate(chassis.axes().forward, rules.boost_push);
        } else {
            self.boost_ticks = 0;
            self.refuel(rules.boost_refill);
        }
    }

    pub(crate) fn refuel(&mut self, amount: Scalar) {
        self.boost = (self.boost + amount).min(FULL_TANK);
    }
}
