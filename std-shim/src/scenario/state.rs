//! The `state` of a ball or a car, and the `match`: the core's full states, less what a line shows under other names.

use lockball_core::{FullBallState, FullCarState, MatchState, Patch};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::error::FieldError;

/// Many times the longest real one. Parsed JSON takes far more memory than its text.
const MAX_BYTES: usize = 16 << 10;

pub(super) trait State: Serialize + Patch + Sized {
    /// Its key in a line.
    const KEY: &str = "state";
    const SHOWN_ELSEWHERE: &[&str];

    /// The fields that stand under `KEY`.
    fn rest(&self) -> Map<String, Value> {
        let Ok(Value::Object(mut fields)) = serde_json::to_value(self) else {
            unreachable!("a state is a struct of plain values")
        };
        fields.retain(|name, _| !Self::SHOWN_ELSEWHERE.contains(&name.as_str()));
        fields
    }

    /// Sets one of the fields that a line shows elsewhere, under the same name.
    fn set_from_json(&mut self, name: &str, value: &RawValue) -> Result<(), FieldError> {
        let value: Value =
            serde_json::from_str(within_limit(name, value)?).map_err(|cause| FieldError::new(name, cause))?;
        self.set_field(name, value).map_err(|cause| FieldError::new(name, cause))
    }

    /// This state with the fields that an object gives, if there is one.
    fn changed_by(mut self, changes: Option<&RawValue>) -> Result<Self, FieldError> {
        let Some(changes) = changes else { return Ok(self) };
        let changes = within_limit(Self::KEY, changes)?;
        let changes: Map<_, _> =
            serde_json::from_str(changes).map_err(|_| FieldError::new(Self::KEY, "needs an object"))?;
        let rest = self.rest();
        for (name, value) in changes {
            let Some(old) = rest.get(&name) else {
                let known = rest.keys().cloned().collect::<Vec<_>>().join(", ");
                return Err(FieldError::new(Self::KEY, format!("unknown field {name:?}, expected one of {known}")));
            };
            let value = tidied(value, old.is_boolean());
            self.set_field(&name, value).map_err(|cause| FieldError::new(&name, cause).inside(Self::KEY))?;
        }
        Ok(self)
    }
}

impl State for FullBallState {
    const SHOWN_ELSEWHERE: &[&str] = &["position", "velocity", "spin", "orientation", "charge_team", "charge"];
}

impl State for FullCarState {
    const SHOWN_ELSEWHERE: &[&str] = &["team", "preset", "position", "orientation", "velocity", "spin", "boost"];
}

impl State for MatchState {
    const KEY: &str = "match";
    const SHOWN_ELSEWHERE: &[&str] = &["tick", "tiles"];
}

fn within_limit<'a>(field: &str, value: &'a RawValue) -> Result<&'a str, FieldError> {
    let too_long = || FieldError::new(field, format!("longer than the limit of {MAX_BYTES} bytes"));
    Some(value.get()).filter(|text| text.len() <= MAX_BYTES).ok_or_else(too_long)
}

/// As elsewhere in a scenario, `9.0` is a whole number, and `0` and `1` are switches.
fn tidied(value: Value, is_switch: bool) -> Value {
    match (value.as_f64(), value) {
        (Some(number @ (0.0 | 1.0)), _) if is_switch => Value::Bool(number == 1.0),
        (Some(number), _) if number == number as i64 as f64 => Value::from(number as i64),
        (_, Value::Array(items)) => items.into_iter().map(|item| tidied(item, false)).collect(),
        (_, other) => other,
    }
}
