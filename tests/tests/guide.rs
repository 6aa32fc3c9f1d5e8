//! The program of docs/own-game.md, with its test.

include!(concat!(env!("OUT_DIR"), "/guide.rs"));
