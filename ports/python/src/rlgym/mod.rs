//! Episodes as RLGym sees them. Its engine and the vector environment both play these, and so cannot differ.

mod ball;
pub(crate) mod car;
pub(crate) mod engine;
pub(crate) mod episode;
pub(crate) mod fields;
mod memory;
pub(crate) mod mend;
pub(crate) mod physics;
pub(crate) mod state;
pub(crate) mod tape;
