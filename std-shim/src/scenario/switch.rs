//! A button or a flag, as people and scripts write it.

use std::fmt::{self, Formatter};

use serde::de::{self, Deserialize, Deserializer, Unexpected};

/// `true` or `1`, `false` or `0`.
#[derive(Clone, Copy, Default)]
pub(super) struct Switch(pub(super) bool);

impl<'de> Deserialize<'de> for Switch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Visitor).map(Self)
    }
}

struct Visitor;

impl de::Visitor<'_> for Visitor {
    type Value = bool;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("true, false, 0 or 1")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<bool, E> {
        Ok(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<bool, E> {
        (value <= 1).then_some(value == 1).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(value), &self))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<bool, E> {
        let is_switch = value == 0.0 || value == 1.0;
        is_switch.then_some(value == 1.0).ok_or_else(|| E::invalid_value(Unexpected::Float(value), &self))
    }
}
