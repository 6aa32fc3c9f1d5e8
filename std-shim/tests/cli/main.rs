//! The `lockball` command, run as a user runs it.

#![cfg(feature = "cli")]

mod arena;
#[path = "../../../core/src/conformance/bless.rs"]
mod bless;
mod fuzz;
mod handling;
mod host;
mod joining;
mod matches;
mod mesh_contacts;
mod meshes;
mod modelling;
mod nets;
mod own_game;
mod peers;
mod play;
mod relay;
mod releases;
mod replay;
mod rules;
mod run;
mod scenery;
mod selfcheck;
mod series;
mod sim;
mod sim_full;
mod sockets;
mod statistics;
mod statuses;
