//! Helpers shared by the tests and benchmarks that cross crates.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[path = "../../std-shim/examples/air_hockey/game.rs"]
mod air_hockey;
#[path = "../../std-shim/examples/armies/game.rs"]
#[allow(dead_code, reason = "the tests use only part of the example")]
mod armies;
mod bot_match;
mod command;
pub mod differential;
#[path = "../../std-shim/examples/magnets/game.rs"]
mod magnets;
pub mod network;
pub mod soak;

pub use bot_match::BotMatch;
pub use command::conclude;

#[cfg(doctest)]
#[doc = include_str!("../../docs/world.md")]
struct WorldGuide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/math.md")]
struct MathGuide;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rigid-bodies.md")]
struct RigidBodyGuide;

#[cfg(all(doctest, feature = "host"))]
#[doc = include_str!("../../docs/hosting.md")]
struct HostingGuide;
