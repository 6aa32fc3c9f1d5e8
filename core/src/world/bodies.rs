//! The rigid bodies that a tick works on. They are built from the world when it begins, and written back when it ends.

use super::slots::Slots;
use crate::MAX_CARS;
use crate::ball::BallBody;
use crate::car::Chassis;

pub(super) struct Bodies<'a> {
    pub(super) ball: BallBody,
    /// By slot. Those of demolished cars are not used.
    pub(super) chassis: heapless::Vec<Chassis<'a>, MAX_CARS, u8>,
    /// The cars that are on the field.
    pub(super) present: Slots,
    /// The broad phase: for each car, the others that its wheels or its hitbox might reach.
    pub(super) neighbours: [Slots; MAX_CARS],
}
