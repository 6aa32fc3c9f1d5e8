//! lockball for C, C++ and engines' native plug-ins. The doc comments here become `include/lockball.h`.
//!
//! # Safety
//! Every function has the same contract, which the header states for C. A pointer is null, misaligned, or valid for
//! its type and stated length; a handle came from this library and its memory is untouched since; and what a call
//! writes overlaps none of its other arguments.

#![no_std]
#![allow(clippy::missing_safety_doc, reason = "the contract is the crate's")]

#[cfg(feature = "std")]
extern crate std;

#[cfg(all(lockball_soccer_only, feature = "replays"))]
compile_error!("replays need every mode, so build only soccer with `--no-default-features --features std`");

pub mod bodies;
pub mod bot;
pub mod capacity;
pub mod command;
pub mod conformance;
pub mod desync;
pub mod drawing;
pub mod dropshot;
pub mod effects;
pub mod event;
#[cfg(not(feature = "std"))]
mod freestanding;
pub mod full_state;
pub mod game;
pub mod impact;
pub mod math;
pub mod memory;
pub mod network;
pub mod notice;
pub mod options;
pub mod own;
mod plain;
pub mod players;
pub mod puck;
pub mod queries;
#[cfg(feature = "replays")]
pub mod replay;
pub mod rigid;
mod role;
pub mod rules;
pub mod session;
pub mod session_view;
#[cfg(feature = "sockets")]
pub mod sockets;
pub mod start;
pub mod statistics;
pub mod status;
pub mod text;
pub mod vector;
pub mod world;
