//! Lists of what differs between two worlds, two ticks' inputs, or two matches' rules.

use std::fmt::{self, Display, Formatter};
use std::io::{Read, Seek};

use lockball_core::{Input, Preset, Rules, Snapshot};
use serde::Serialize;

use super::Replay;

/// Something that has two different values. It displays as `name: first != second`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Such as `cars[2].velocity.z`, `inputs[0].jump` or `gravity`.
    pub name: String,
    /// The value on each side.
    pub values: [String; 2],
}

impl Difference {
    pub(super) fn of(name: impl Display, values: [impl Display; 2]) -> Option<Self> {
        let values = values.map(|value| value.to_string());
        (values[0] != values[1]).then(|| Self { name: name.to_string(), values })
    }

    pub(super) fn of_fields(first: &[u8], second: &[u8]) -> Vec<Self> {
        let fields = Snapshot::diff(first, second).into_iter().flatten();
        fields
            .filter_map(|field| Self::of(field.name(), [field.ours().to_string(), field.theirs().to_string()]))
            .collect()
    }

    pub(super) fn of_inputs(first: &[Input], second: &[Input]) -> Vec<Self> {
        let mut found = Vec::new();
        for (slot, (first, second)) in first.iter().zip(second).enumerate().filter(|(_, (a, b))| a != b) {
            let [first, second] = [first, second].map(|input| serde_json::json!(input));
            for (control, value) in first.as_object().into_iter().flatten() {
                found.extend(Self::of(format_args!("inputs[{slot}].{control}"), [value, &second[control]]));
            }
        }
        found
    }

    /// All that two recordings were set up with differently.
    pub(super) fn of_setups(first: &Replay<impl Read + Seek>, second: &Replay<impl Read + Seek>) -> Vec<Self> {
        let headers = [&first.header, &second.header];
        let arenas = headers.map(|header| header.arena.map_or("built-in".to_owned(), |arena| format!("{arena:016x}")));
        let mut found = Vec::from_iter(Self::of("physics revision", headers.map(|header| header.physics_revision)));
        found.extend(Self::of("arena", arenas));
        let rules = first.rules().ok().zip(second.rules().ok());
        // Two format versions give the same rules different bytes.
        if rules.as_ref().map_or(first.header.rules != second.header.rules, |(a, b)| a != b) {
            let named = rules.map(|(a, b)| Self::of_rules([&a, &b]));
            let checksums = headers.map(|header| format!("{:08x}", crc32fast::hash(&header.rules)));
            let unnamed = || Vec::from_iter(Self::of("checksum of the rules and presets", checksums));
            found.extend(named.filter(|named| !named.is_empty()).unwrap_or_else(unnamed));
        }
        found
    }

    fn of_rules(rules: [&Rules; 2]) -> Vec<Self> {
        let settings = Rules::SETTINGS.iter().map(|setting| setting.name());
        let mut found: Vec<Self> =
            settings.filter_map(|name| Self::of(name, [rules[0].get(name)?, rules[1].get(name)?])).collect();
        for (first, second) in rules[0].presets().iter().zip(rules[1].presets()) {
            found.extend(Preset::SETTINGS.iter().map(|setting| setting.name()).filter_map(|name| {
                Self::of(format_args!("{}.{name}", first.name()), [first.get(name)?, second.get(name)?])
            }));
        }
        found
    }
}

impl Display for Difference {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} != {}", self.name, self.values[0], self.values[1])
    }
}
