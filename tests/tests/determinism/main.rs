//! Short seeded versions of the soak run and the fuzzers, and what they have found.

#[path = "../../../core/src/conformance/bless.rs"]
mod bless;
mod casts;
mod exact_maths;
mod findings;
mod full_state;
mod input_types;
mod maths;
mod random_play;
mod small_arena;
mod sync_test;
