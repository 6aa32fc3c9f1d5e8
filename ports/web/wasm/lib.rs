//! `lockball-core` for JavaScript. The doc comments here become the package's TypeScript documentation.

mod game;
mod inputs;
mod members;
mod notices;
mod queries;
mod requests;
mod session;
mod state;
mod values;

use wasm_bindgen::prelude::*;

// bindgen/types.rs adds those of the core.
#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.ts");

/// Turns a stick's deflection, from -1 to 1, into an axis of an `Input`.
#[wasm_bindgen]
pub fn axis(deflection: f64) -> i8 {
    lockball_core::Input::axis(deflection)
}
