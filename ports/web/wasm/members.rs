//! The core's structs as JavaScript objects, and objects that give only some of a struct's fields.

use js_sys::{Array, Object, Reflect};
use lockball_core::math::{Fixed, Format, Vec3};
use lockball_core::{Patch, StateError};
use serde::Serialize;
use serde_wasm_bindgen::{Deserializer, from_value};
use wasm_bindgen::prelude::*;

use crate::values::{error, to_js};

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..])
}

fn entries(object: &JsValue) -> impl Iterator<Item = (String, JsValue)> + use<> {
    let pairs = Object::entries(object.unchecked_ref()).into_iter().map(JsCast::unchecked_into::<Array>);
    pairs.map(|pair| (pair.get(0).as_string().unwrap_or_default(), pair.get(1)))
}

/// A struct, with its fields' names in camel case. A field with no value is `null`, since `undefined` would not be set.
pub(crate) fn to_object(value: &impl Serialize) -> JsValue {
    let object = Object::new().into();
    for (name, value) in entries(&to_js(value)) {
        let value = if value.is_undefined() { JsValue::NULL } else { value };
        Reflect::set(&object, &camel_case(&name).into(), &value).unwrap_throw();
    }
    object
}

/// `base` with the members of `changes` in the place of its own. An error names the member.
pub(crate) fn changed<T: Serialize + Patch>(mut base: T, changes: &JsValue) -> Result<T, JsError> {
    if !changes.is_object() {
        return Err(error("expected an object"));
    }
    let (old, length) = (to_js(&base), |value: &JsValue| value.dyn_ref::<Array>().map(Array::length));
    for (member, value) in entries(changes).filter(|(_, value)| !value.is_undefined()) {
        let name = T::FIELDS.iter().find(|name| camel_case(name) == member);
        let &name = name.ok_or_else(|| error(format_args!("there is no field {member:?}")))?;
        // Serde would pass over what is too many.
        let count = length(&Reflect::get(&old, &name.into()).unwrap_throw());
        if let Some(count) = count.filter(|&count| count > 0 && Some(count) != length(&value)) {
            return Err(error(format_args!("{member} must be an array of {count}")));
        }
        base.set_field(name, Deserializer::from(value)).map_err(|cause| error(format_args!("{member}: {cause}")))?;
    }
    Ok(base)
}

/// The core's message, with the field's name as JavaScript has it.
pub(crate) fn refused(cause: StateError) -> JsError {
    error(cause.to_string().replacen(cause.field(), &camel_case(cause.field()), 1))
}

pub(crate) fn number<F: Format>(name: &str, value: f64) -> Result<Fixed<F>, JsError> {
    Fixed::from_f64(value).ok_or_else(|| error(format_args!("{name} is missing, out of range or not a number")))
}

pub(crate) fn vector<F: Format>(name: &str, parts: &[f64]) -> Result<Vec3<Fixed<F>>, JsError> {
    let &[x, y, z] = parts else { return Err(error(format_args!("{name} must be an array of 3"))) };
    Ok(Vec3::new(number(name, x)?, number(name, y)?, number(name, z)?))
}

/// A vector that is an argument of its own.
pub(crate) fn triple(name: &str, value: JsValue) -> Result<Vec3, JsError> {
    vector(name, &from_value::<Vec<f64>>(value).map_err(|cause| error(format_args!("{name}: {cause}")))?)
}
