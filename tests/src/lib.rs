//! Helpers shared by the tests and benchmarks that cross crates.

mod bot_match;
pub mod network;

pub use bot_match::BotMatch;
