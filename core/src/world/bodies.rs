//! The rigid bodies that a tick works on. They are built from the world when it begins, and written back when it ends.

use super::ranks::Ranks;
use crate::MAX_CARS;
use crate::ball::BallBody;
use crate::car::Chassis;

pub(super) struct Bodies<'a> {
    pub(super) ball: BallBody,
    /// Of the cars that are on the field, by rank.
    pub(super) chassis: heapless::Vec<Chassis<'a>, MAX_CARS, u8>,
    /// The broad phase: for each car, the others that its wheels or its hitbox might reach.
    pub(super) neighbours: [Ranks; MAX_CARS],
}
