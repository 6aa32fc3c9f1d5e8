//! Car soccer as one [`Simulation`](crate::simulation::Simulation) among others.

mod commands;
mod fields;
mod sessions;
mod simulation;
#[cfg(test)]
mod tests;
