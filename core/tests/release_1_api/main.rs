//! A program that uses all that release 1 of this crate offered. The test is that it compiles.
//!
//! Never edit it to make it compile. Keep the old name as a deprecated alias instead.

#[allow(warnings, clippy::all, reason = "nothing in it is called, and it may use what is deprecated")]
#[rustfmt::skip]
mod program;
