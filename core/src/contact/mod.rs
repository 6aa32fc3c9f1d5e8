//! Rigid bodies, and the impulses that keep them apart.
//!
//! A car has mass 1 here, so an impulse is the change that it would make to a car's velocity, in uu/s.

mod block;
mod body;
mod row;
mod solver;
mod start;
#[cfg(test)]
mod tests;

pub(crate) use body::{Body, Inertia, Motion};
pub(crate) use solver::{CORRECTION_TURN_SHARE, Contact, Friction, Material, OVERLAP_RECOVERY, Solver};
pub(crate) use start::{cut_spin, cut_velocity, round_position};
