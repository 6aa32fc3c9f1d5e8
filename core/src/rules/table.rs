//! One table gives the settings' types, defaults, checks, getters, setters and documentation.

use super::choice::Choice;
use crate::math::{Scalar, proved};

/// A field of a table, which stored rules hold as a number.
pub(super) trait Stored: Sized {
    fn to_number(self) -> Scalar;
    /// The number has been checked against the setting's range.
    fn from_number(number: Scalar) -> Self;
}

impl Stored for proved::Scalar {
    fn to_number(self) -> Scalar {
        self.public()
    }

    fn from_number(number: Scalar) -> Self {
        number.proved()
    }
}

impl<T: Choice> Stored for T {
    fn to_number(self) -> Scalar {
        Scalar::from_int(self.place())
    }

    fn from_number(number: Scalar) -> Self {
        T::VALUES[number.to_int() as usize]
    }
}

/// Declares a struct of values with one field a line, and gives its owner the calls that read and change them.
///
/// A line is `getter setter "name"`, then `= default in least..=greatest` for a number or `: Type = default` for a
/// [`Choice`], and then the description. After a choice, `=> method` is called with the old value whenever a user
/// sets it. After the struct's name, `=> method` is called with the place of whatever a user sets by name or number.
macro_rules! settings {
    ($Owner:ident, $Values:ident $(=> $note:ident)?: $(
        $field:ident $setter:ident $name:literal
        $(= $default:literal in $least:literal..=$greatest:literal)? $(: $Choice:ty = $choice:expr $(=> $after:ident)?)?,
        $description:literal;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $Values {
            $(pub(crate) $field: settings!(@type $($Choice)?),)*
        }

        impl $Values {
            const COUNT: usize = [$($name),*].len();
            pub(crate) const DEFAULT: Self = Self {
                $($field: $($choice)? $($crate::math::proved::Scalar::lit(concat!($default)))?,)*
            };

            pub(crate) fn to_array(self) -> [Scalar; Self::COUNT] {
                [$($crate::rules::table::Stored::to_number(self.$field)),*]
            }
        }

        impl $Owner {
            /// Everything that [`Self::set`] can change. Later releases may add to it.
            pub const SETTINGS: &'static [Setting] = &[$(Setting {
                name: $name,
                description: $description,
                range: $(SettingRange::Choice(<$Choice as $crate::rules::choice::Choice>::WORDS))?
                    $(SettingRange::Number { least: Scalar::lit(concat!($least)), greatest: Scalar::lit(concat!($greatest)) })?,
            }),*];

            /// Sets one of [`Self::SETTINGS`] from text, or on an error changes nothing.
            pub fn set(&mut self, name: &str, value: &str) -> Result<(), RuleError> {
                let (index, setting) = Setting::find(Self::SETTINGS, name).ok_or(RuleError::UnknownName)?;
                self.change(index, setting.parse(value)?)
            }

            /// Sets one of [`Self::SETTINGS`] from a number, a `bool` or what [`Self::get`] gave, or on an error
            /// changes nothing.
            pub fn set_value(&mut self, name: &str, value: impl Into<SettingValue>) -> Result<(), RuleError> {
                let (index, setting) = Setting::find(Self::SETTINGS, name).ok_or(RuleError::UnknownName)?;
                self.change(index, setting.number(value.into())?)
            }

            /// The value of one of [`Self::SETTINGS`].
            pub fn get(&self, name: &str) -> Option<SettingValue> {
                let (index, setting) = Setting::find(Self::SETTINGS, name)?;
                setting.value(self.values.to_array()[index])
            }

            fn change(&mut self, index: usize, number: Scalar) -> Result<(), RuleError> {
                $($($(let $after = self.values.$field;)?)?)*
                self.set_number(index, number)?;
                $(self.$note(index);)?
                $($($(self.$after($after);)?)?)*
                Ok(())
            }

            /// Stores one value and no other. A setting goes by its place in `SETTINGS`, and a choice by its place among the words.
            pub(crate) fn set_number(&mut self, index: usize, number: Scalar) -> Result<(), RuleError> {
                let setting = Self::SETTINGS.get(index).ok_or(RuleError::UnknownName)?;
                setting.value(number).ok_or(RuleError::OutOfRange(setting))?;
                let mut places = 0..;
                $(if places.next() == Some(index) {
                    self.values.$field = $crate::rules::table::Stored::from_number(number);
                })*
                Ok(())
            }

            $(settings!(@calls $field $setter $name $description $(: $Choice $(=> $after)?)? $(= $least, $greatest)?);)*
        }
    };
    (@type) => { $crate::math::proved::Scalar };
    (@type $Choice:ty) => { $Choice };
    (@calls $field:ident $setter:ident $name:literal $description:literal : $Choice:ty $(=> $after:ident)?) => {
        #[doc = concat!("`", $name, "`. ", $description)]
        pub const fn $field(&self) -> $Choice {
            self.values.$field
        }

        settings!(@setter $field $setter $Choice $(=> $after)?);
    };
    (@setter $field:ident $setter:ident $Choice:ty) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        pub const fn $setter(&mut self, choice: $Choice) {
            self.values.$field = choice;
        }
    };
    (@setter $field:ident $setter:ident $Choice:ty => $after:ident) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), "), and with it what that says.")]
        pub fn $setter(&mut self, choice: $Choice) {
            let old = core::mem::replace(&mut self.values.$field, choice);
            self.$after(old);
        }
    };
    (@calls $field:ident $setter:ident $name:literal $description:literal = $least:literal, $greatest:literal) => {
        #[doc = concat!("`", $name, "`. ", $description)]
        pub const fn $field(&self) -> Scalar {
            self.values.$field.public()
        }

        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), "), if the number is from ", $least, " to ", $greatest, ".")]
        pub fn $setter(&mut self, number: Scalar) -> Result<(), RuleError> {
            self.set_value($name, number)
        }
    };
}
pub(super) use settings;
