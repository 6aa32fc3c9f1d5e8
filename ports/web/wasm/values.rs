//! Plain values on their way to JavaScript. types.ts gives their shapes.

use std::fmt::Display;

use js_sys::{Object, Reflect};
use lockball_core::Event;
use serde::Serialize;
use wasm_bindgen::prelude::*;

pub(crate) fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect_throw("the value holds nothing that JavaScript lacks")
}

pub(crate) fn error(cause: impl Display) -> JsError {
    JsError::new(&cause.to_string())
}

/// A hash does not fit in a JavaScript number, and this is how the command prints it.
pub(crate) fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// JavaScript would silently wrap or cut a number that is passed as an integer.
pub(crate) fn whole(name: &str, number: f64, most: u64) -> Result<u64, JsError> {
    let fits = number.fract() == 0.0 && (0.0..=most as f64).contains(&number);
    fits.then_some(number as u64).ok_or_else(|| error(format_args!("{name} must be a whole number from 0 to {most}")))
}

/// An object with these members, added to those of `base`.
pub(crate) fn object<const N: usize>(base: Object, members: [(&str, JsValue); N]) -> JsValue {
    for (key, value) in members {
        Reflect::set(&base, &key.into(), &value).unwrap_throw();
    }
    base.into()
}

pub(crate) fn event(event: Event) -> JsValue {
    object(to_js(&event.kind.tagged()).unchecked_into(), [("tick", event.tick.into())])
}
