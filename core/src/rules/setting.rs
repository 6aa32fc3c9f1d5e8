//! Named values with ranges.

use core::fmt;

use super::RuleError;
use crate::math::Scalar;

/// A value of [`Rules`](crate::Rules) or of a [`Preset`](crate::Preset) that can be set by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub(super) name: &'static str,
    pub(super) description: &'static str,
    pub(super) range: SettingRange,
}

/// What a [`Setting`] accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SettingRange {
    /// A decimal number.
    Number {
        /// It is allowed itself.
        least: Scalar,
        /// It is allowed itself.
        greatest: Scalar,
    },
    /// One of these words.
    Choice(&'static [&'static str]),
}

/// What a [`Setting`] is set to. It displays as text that sets the same again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SettingValue {
    /// For a [`SettingRange::Number`].
    Number(Scalar),
    /// For a [`SettingRange::Choice`].
    Choice(&'static str),
}

impl Setting {
    /// In lower case, with hyphens.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// A sentence or two, with the unit.
    pub const fn description(&self) -> &'static str {
        self.description
    }

    /// What it accepts.
    pub const fn range(&self) -> SettingRange {
        self.range
    }

    /// Letter case, and underscores for hyphens, make no difference.
    pub(super) fn find(settings: &'static [Self], name: &str) -> Option<(usize, &'static Self)> {
        let plain = || name.trim().bytes().map(|byte| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() });
        settings.iter().enumerate().find(|(_, setting)| plain().eq(setting.name.bytes()))
    }

    /// A choice is held as its place in the list.
    pub(super) fn parse(&'static self, text: &str) -> Result<Scalar, RuleError> {
        let number = match self.range {
            SettingRange::Number { .. } => text.trim().parse().ok(),
            SettingRange::Choice(words) => {
                let is_text = |word: &str| word.eq_ignore_ascii_case(text.trim());
                let is_meant = |&word: &&str| match word {
                    "on" => is_text(word) || is_text("true"),
                    "off" => is_text(word) || is_text("false"),
                    _ => is_text(word),
                };
                words.iter().position(is_meant).map(|place| Scalar::from_int(place as i16))
            }
        };
        number.ok_or(RuleError::OutOfRange(self))
    }

    /// The number that holds a value of the right kind.
    pub(super) fn number(&'static self, value: SettingValue) -> Result<Scalar, RuleError> {
        match (self.range, value) {
            (SettingRange::Number { .. }, SettingValue::Number(number)) => Ok(number),
            (SettingRange::Choice(_), SettingValue::Choice(word)) => self.parse(word),
            _ => Err(RuleError::OutOfRange(self)),
        }
    }

    pub(super) fn value(&self, number: Scalar) -> Option<SettingValue> {
        match self.range {
            SettingRange::Number { least, greatest } => {
                (least..=greatest).contains(&number).then_some(SettingValue::Number(number))
            }
            SettingRange::Choice(words) => {
                let mut numbered = (0..).map(Scalar::from_int).zip(words);
                numbered.find(|&(index, _)| index == number).map(|(_, word)| SettingValue::Choice(word))
            }
        }
    }
}

impl From<Scalar> for SettingValue {
    fn from(number: Scalar) -> Self {
        Self::Number(number)
    }
}

/// `on` or `off`.
impl From<bool> for SettingValue {
    fn from(is_on: bool) -> Self {
        Self::Choice(if is_on { "on" } else { "off" })
    }
}

impl fmt::Display for SettingRange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number { least, greatest } => write!(formatter, "a number from {least} to {greatest}"),
            Self::Choice(words) => words.iter().enumerate().try_for_each(|(index, word)| {
                let before = match index {
                    0 => "",
                    _ if index + 1 == words.len() => " or ",
                    _ => ", ",
                };
                write!(formatter, "{before}{word}")
            }),
        }
    }
}

impl fmt::Display for SettingValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Choice(word) => formatter.write_str(word),
        }
    }
}
