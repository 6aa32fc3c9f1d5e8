//! Helpers shared by the tests and benchmarks that cross crates.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

mod bot_match;
mod command;
pub mod differential;
pub mod network;
pub mod soak;

pub use bot_match::BotMatch;
pub use command::conclude;

#[cfg(doctest)]
#[doc = include_str!("../../docs/world.md")]
struct WorldGuide;
