//! Inputs on their way from JavaScript. Reading them member by member, as serde does, takes longer than their tick.

use lockball_core::{Input, MAX_CARS, World};
use wasm_bindgen::prelude::*;

use crate::values::error;

const MEMBERS: &str = "five axes, each an i8 from -128 to 127, and three buttons, each true or false";

#[wasm_bindgen(module = "/wasm/inputs.js")]
extern "C" {
    fn packed(inputs: &JsValue, slot: usize) -> f64;
}

/// For the cars of `world`, by slot. Missing ones are neutral.
pub(crate) fn read(given: &JsValue, world: &World) -> Result<[Input; MAX_CARS], JsError> {
    let mut inputs = [Input::NEUTRAL; MAX_CARS];
    for (slot, input) in inputs.iter_mut().enumerate().take(world.cars().len()) {
        // -1 has buttons that no input has.
        let [bytes @ .., _, _] = (packed(given, slot) as i64).to_le_bytes();
        *input = Input::from_bytes(bytes).ok_or_else(|| error(format_args!("inputs[{slot}] must have {MEMBERS}")))?;
    }
    Ok(inputs)
}
