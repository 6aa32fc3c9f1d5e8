//! Where a tick lets in bodies that are no part of the world.

use super::World;
use super::bodies::Bodies;
use crate::car::{Chassis, WheelContacts};

/// A tick calls these in this order. They change nothing of a body that touches none of theirs.
pub(super) trait Surroundings {
    /// Whether the world's ball is in play.
    fn has_ball(&self) -> bool;

    /// Adds what a car's wheel rays hit. If any wheel is then on something of theirs, it returns true, and leaves the
    /// chassis with its motion as seen from there.
    fn carry(&mut self, chassis: &mut Chassis<'_>, contacts: &mut WheelContacts) -> bool;

    /// Once such a car's controls and wheels have acted: gives it back its motion, and the ground its reaction.
    fn release(&mut self, chassis: &mut Chassis<'_>, contacts: &WheelContacts);

    /// Once the world's own contacts are solved, and before its bodies move.
    fn step(&mut self, world: &mut World, bodies: &mut Bodies<'_>);
}

/// What a world has round it, if anything.
pub(super) type Around<'a, 'b> = Option<&'a mut (dyn Surroundings + 'b)>;
