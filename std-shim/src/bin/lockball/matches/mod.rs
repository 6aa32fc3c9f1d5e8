//! The commands that play a match: `match` over a simulated network, and `serve`, `host`, `join` and `peer` over a real one.

mod commentary;
#[cfg(feature = "host")]
pub(crate) mod host;
pub(crate) mod join;
mod listening;
mod live;
mod machine;
mod options;
pub(crate) mod peer;
mod recording;
mod series;
pub(crate) mod serve;
pub(crate) mod simulate;
mod summary;
mod tally;
