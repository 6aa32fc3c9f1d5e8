//! The simulation through its public API.

#![allow(clippy::disallowed_types, reason = "floats are the oracle here")]

mod ball;
mod crashes;
mod driving;
mod dropshot;
mod effects;
mod facets;
mod fairness;
mod full_state;
mod hits;
mod impacts;
mod jumping;
mod matches;
mod modes;
mod props;
mod resting;
mod rules;
mod scene;
mod seats;
mod snowday;
mod state;
mod statistics;
mod wheels;
