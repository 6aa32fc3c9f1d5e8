//! Short seeded versions of the soak run and the fuzzers, and what they have found.

mod findings;
mod random_play;
mod small_arena;
