//! The `lockball` command, run as a user runs it.

#![cfg(feature = "cli")]

mod arena;
mod handling;
mod matches;
mod play;
mod replay;
mod rules;
mod run;
mod selfcheck;
mod sim;
mod sockets;
