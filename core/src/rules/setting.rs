//! Named values with ranges. One table gives their defaults, their checks and their documentation.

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
            SettingRange::Choice(words) => words
                .iter()
                .position(|word| word.eq_ignore_ascii_case(text.trim()))
                .map(|index| Scalar::from_int(index as i16)),
        };
        number.ok_or(RuleError::OutOfRange(self))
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

/// Declares a struct of values with one field a line, and gives its owner `SETTINGS`, `set` and `get`.
macro_rules! settings {
    ($Owner:ident, $Values:ident: $(
        $field:ident $name:literal = $(one of $words:tt)? $($default:literal in $least:literal..=$greatest:literal)?,
        $description:literal;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $Values {
            $(pub(crate) $field: Scalar,)*
        }

        impl $Values {
            const COUNT: usize = [$($name),*].len();
            pub(super) const DEFAULT: Self = Self {
                $($field: $({ let _ = $words; Scalar::ZERO })? $(Scalar::lit(concat!($default)))?,)*
            };

            pub(super) fn to_array(self) -> [Scalar; Self::COUNT] {
                [$(self.$field),*]
            }
        }

        impl $Owner {
            /// Everything that [`Self::set`] can change. Later releases may add to it.
            pub const SETTINGS: &'static [Setting] = &[$(Setting {
                name: $name,
                description: $description,
                range: $(SettingRange::Choice(&$words))?
                    $(SettingRange::Number { least: Scalar::lit(concat!($least)), greatest: Scalar::lit(concat!($greatest)) })?,
            }),*];

            /// Sets one of [`Self::SETTINGS`] from text, or on an error changes nothing.
            pub fn set(&mut self, name: &str, value: &str) -> Result<(), RuleError> {
                let (index, setting) = Setting::find(Self::SETTINGS, name).ok_or(RuleError::UnknownName)?;
                self.set_number(index, setting.parse(value)?)
            }

            /// The value of one of [`Self::SETTINGS`].
            pub fn get(&self, name: &str) -> Option<SettingValue> {
                let (index, setting) = Setting::find(Self::SETTINGS, name)?;
                setting.value(self.values.to_array()[index])
            }

            /// A setting goes by its place in `SETTINGS`, and a choice by its place among the words.
            pub(crate) fn set_number(&mut self, index: usize, number: Scalar) -> Result<(), RuleError> {
                let setting = Self::SETTINGS.get(index).ok_or(RuleError::UnknownName)?;
                setting.value(number).ok_or(RuleError::OutOfRange(setting))?;
                *[$(&mut self.values.$field),*][index] = number;
                Ok(())
            }
        }
    };
}
pub(super) use settings;
