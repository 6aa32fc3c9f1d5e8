//! Lists of what differs between two states, two ticks' inputs, or two matches' rules.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use lockball_core::simulation::diff;
use lockball_core::{Preset, Rules};
use serde::Serialize;

use super::header::{Header, Identity};
use super::shape::Shaped;

/// The value of a field that only the other side has.
const ABSENT: &str = "absent";
/// A file can hold many more fields than there is memory to name.
const MOST_FIELDS: usize = 100_000;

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
    /// It is public only for the command.
    #[doc(hidden)]
    pub fn of(name: impl Display, values: [impl Display; 2]) -> Option<Self> {
        let values = values.map(|value| value.to_string());
        (values[0] != values[1]).then(|| Self { name: name.to_string(), values })
    }

    /// There are none if either side cannot be read.
    pub(super) fn of_shaped([first, second]: &[Shaped; 2]) -> Vec<Self> {
        let second = &second.named_as(first);
        let found = diff(first, second).take(MOST_FIELDS).map(|field| Self {
            name: plain(&field.name().to_string()),
            values: [field.ours().to_string(), field.theirs().to_string()].map(|value| plain(&value)),
        });
        let found = found.collect();
        if first.has_failed() || second.has_failed() { Vec::new() } else { found }
    }

    /// Takes two listings, and pairs their fields by name, since a list of another length shifts everything after it.
    pub(super) fn of_lines(listings: &[String; 2]) -> Vec<Self> {
        let [first, second] = listings.each_ref().map(|text| text.lines().filter_map(|line| line.split_once('\t')));
        let mut unpaired: HashMap<&str, &str> = second.clone().collect();
        let mut pairs: Vec<_> =
            first.map(|(name, value)| (name, [value, unpaired.remove(name).unwrap_or(ABSENT)])).collect();
        pairs.extend(
            second.filter(|(name, _)| unpaired.contains_key(name)).map(|(name, value)| (name, [ABSENT, value])),
        );
        pairs.into_iter().filter_map(|(name, values)| Self::of(plain(name), values.map(plain))).collect()
    }

    /// All that two recordings were set up with differently. `None` means that only one of them is of car soccer.
    pub(super) fn of_setups(headers: [&Header; 2]) -> Option<Vec<Self>> {
        let (revisions, hex) =
            (headers.map(|header| header.revision), |fingerprint: u64| format!("{fingerprint:016x}"));
        let (builds, rules) = match headers.map(|header| &header.game) {
            [&Identity::CarSoccer { arena: a, .. }, &Identity::CarSoccer { arena: b, .. }] => {
                let arenas = [a, b].map(|arena| arena.map_or("built-in".to_owned(), hex));
                let rules = Self::of_encoded_rules(headers.map(|header| &header.rules[..]));
                ([Self::of("physics revision", revisions), Self::of("arena", arenas)], rules)
            }
            [&Identity::Simulation { fingerprint: a }, &Identity::Simulation { fingerprint: b }] => {
                ([Self::of("revision", revisions), Self::of("fingerprint", [a, b].map(hex))], Vec::new())
            }
            _ => return None,
        };
        Some(builds.into_iter().flatten().chain(rules).collect())
    }

    fn of_encoded_rules(bytes: [&[u8]; 2]) -> Vec<Self> {
        let named = match bytes.map(Rules::decode) {
            // Two format versions give the same rules different bytes.
            [Ok(first), Ok(second)] if first == second => return Vec::new(),
            [Ok(first), Ok(second)] => Self::of_rules([&first, &second]),
            _ => Vec::new(),
        };
        let checksums = bytes.map(|bytes| format!("{:08x}", crc32fast::hash(bytes)));
        if named.is_empty() { Vec::from_iter(Self::of("checksum of the rules and presets", checksums)) } else { named }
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

/// Text from a file must not steer a terminal.
fn plain(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

impl Display for Difference {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} != {}", self.name, self.values[0], self.values[1])
    }
}
