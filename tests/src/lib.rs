//! Helpers shared by the tests and benchmarks that cross crates.
