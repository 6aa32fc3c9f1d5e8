//! Rigid bodies, through the calls that a user has.

mod drawing;
mod events;
mod formulas;
mod joints;
mod levels;
mod queries;
mod random;
mod refusals;
mod setup;
mod shapes;
mod stacks;
mod state;
