//! Long lists, read in little memory. An item of three bytes can become a struct of hundreds.

use std::fmt::{self, Formatter};

use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

use super::InputChange;
use super::error::FieldError;
use super::fields::InputFields;

/// No list of a scenario has use for more items, but for a car's inputs.
const MOST_ITEMS: usize = 64;
/// Nor has any string use for more bytes, but for the name. An error would quote it, several times as long.
const MOST_STRING_BYTES: usize = 64 << 10;
/// The JSON parser refuses deeper nesting itself.
const MOST_DEPTH: usize = 128;

/// Refuses any other long list or string before it is parsed. Whether the line is good JSON is left to the parser.
pub(super) fn check_lengths(line: &[u8]) -> Result<(), FieldError> {
    // For each open bracket: the field that it belongs to, and its commas so far.
    let mut open: Vec<(&[u8], usize)> = Vec::new();
    let mut last_string: &[u8] = &[];
    let mut bytes = line.iter().enumerate();
    while let Some((start, byte)) = bytes.next().filter(|_| open.len() <= MOST_DEPTH) {
        match (byte, open.last_mut()) {
            (b'"', _) => {
                let mut is_escaped = false;
                let end = bytes.find(|&(_, &byte)| {
                    let is_end = byte == b'"' && !is_escaped;
                    is_escaped = byte == b'\\' && !is_escaped;
                    is_end
                });
                let string = end.map_or(&[][..], |(end, _)| &line[start + 1..end]);
                let is_name =
                    open.len() == 1 && last_string == b"name" && line[..start].trim_ascii_end().ends_with(b":");
                if string.len() > MOST_STRING_BYTES && !is_name {
                    let cause = format!(
                        "the string at column {} is longer than the limit of {MOST_STRING_BYTES} bytes",
                        start + 1
                    );
                    return Err(FieldError::new("", cause));
                }
                last_string = string;
            }
            (b'[' | b'{', _) => open.push((std::mem::take(&mut last_string), 0)),
            (b']' | b'}', _) => drop(open.pop()),
            (b',', Some((field, commas))) if *field != b"inputs" => {
                *commas += 1;
                if *commas == MOST_ITEMS {
                    let cause =
                        format!("longer than the limit of {MOST_ITEMS} items, which holds for all lists but inputs");
                    return Err(FieldError::new(&String::from_utf8_lossy(field), cause));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// A car's inputs, each checked and packed as it is read. Of those for one tick only the last is kept.
pub(super) struct Script(pub(super) Result<Vec<InputChange>, FieldError>);

impl Default for Script {
    fn default() -> Self {
        Self(Ok(Vec::new()))
    }
}

impl<'de> Deserialize<'de> for Script {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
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
