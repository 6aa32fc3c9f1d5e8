//! Car soccer as one [`Simulation`](crate::simulation::Simulation) among others.

mod fields;
mod simulation;
#[cfg(test)]
mod tests;
