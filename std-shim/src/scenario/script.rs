//! A car's inputs, the one list of a scenario that may be long.

use std::fmt::{self, Formatter};

use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

use super::InputChange;
use super::error::FieldError;
use super::fields::InputFields;

/// Each is checked and packed as it is read. Of those for one tick only the last is kept.
pub(super) struct Script(pub(super) Result<Vec<InputChange>, FieldError>);

impl Default for Script {
    fn default() -> Self {
        Self(Ok(Vec::new()))
    }
}

impl<'de> Deserialize<'de> for Script {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(usize::MAX, Self::default())
    }
}

impl<'de> Visitor<'de> for Script {
    type Value = Self;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a list of inputs")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        let mut index = 0;
        while let Some(entry) = entries.next_element::<InputFields>()? {
            self.0 = self.0.and_then(|mut changes| {
                let change = entry.change(changes.last().map_or(0, |last| last.tick));
                let change = change.map_err(|error| error.inside(format_args!("inputs[{index}]")))?;
                changes.pop_if(|last| last.tick == change.tick);
                changes.push(change);
                Ok(changes)
            });
            index += 1;
        }
        Ok(self)
    }
}
