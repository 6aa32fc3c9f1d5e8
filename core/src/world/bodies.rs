//! The rigid bodies that a tick works on. They are built from the world when it begins, and written back when it ends.

use super::ranks::Ranks;
use crate::MAX_CARS;
use crate::ball::BallBody;
use crate::car::{Car, Chassis};
use crate::math::proved::{Scalar, Vec3};
use crate::shortcut::shortcut;

pub(super) struct Bodies<'a> {
    pub(super) ball: BallBody,
    /// Of the cars that are on the field, by rank.
    pub(super) chassis: heapless::Vec<Chassis<'a>, MAX_CARS, u8>,
    /// The broad phase: the cars whose wheels or hitbox might reach the ball, and for each car the others that they might.
    pub(super) near_ball: Ranks,
    pub(super) neighbours: [Ranks; MAX_CARS],
    /// For each car, the others that it has a contact with, by the hitbox or by a wheel of either.
    pub(super) in_contact: [Ranks; MAX_CARS],
}

impl Bodies<'_> {
    /// Whether no body is near enough to touch another.
    pub(super) fn are_all_apart(&self) -> bool {
        self.near_ball.is_empty() && self.neighbours == [Ranks::default(); MAX_CARS]
    }

    /// Holds still the cars that have come to rest against each other. A pile in mid-air is left to fall.
    pub(super) fn settle_piles(&mut self, cars: &[Car]) {
        let car = |chassis: &Chassis<'_>| &cars[usize::from(chassis.slot)];
        let in_piles = || self.chassis.iter().zip(self.in_contact).filter(|(_, others)| !others.is_empty());
        if !in_piles().any(|(chassis, _)| car(chassis).is_on_arena()) {
            return;
        }
        let is_settling: [bool; MAX_CARS] =
            core::array::from_fn(|rank| self.chassis.get(rank).is_some_and(Chassis::is_settling));
        for (rank, (chassis, mut others)) in self.chassis.iter_mut().zip(self.in_contact).enumerate() {
            if is_settling[rank] && !others.is_empty() && others.all(|other| is_settling[other]) {
                chassis.lie_in_pile(car(chassis));
            }
        }
    }
}

/// Whether what is in two spheres might touch. Each is a centre and a radius.
pub(super) fn may_meet(first: (Vec3, Scalar), second: (Vec3, Scalar)) -> bool {
    let (apart, reach) = (first.0 - second.0, first.1 + second.1);
    !shortcut(apart.y.abs() > reach || apart.longer_than(reach))
}
