//! The `lockball` command, run as a user runs it.

#![cfg(feature = "cli")]

mod run;
