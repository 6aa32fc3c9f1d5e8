//! A TOML value that knows its name and line. Numbers stay text until they become fixed point, so no float rounds them.

use std::fmt::Display;

use lockball_core::RuleError;
use lockball_core::math::{Fixed, Format};
use toml::Spanned;
use toml::de::DeValue;

use super::{Error, canonical_name};

#[derive(Clone)]
pub(super) struct Item<'a> {
    /// Its key, or that of the list that it is in.
    pub(super) name: String,
    value: &'a Spanned<DeValue<'a>>,
    file: &'a str,
}

impl<'a> Item<'a> {
    pub(super) fn root(value: &'a Spanned<DeValue<'a>>, file: &'a str) -> Self {
        Self { name: String::new(), value, file }
    }

    /// An error on this item's line.
    fn error(&self, cause: impl Display) -> Error {
        error_at(self.file, self.value.span().start, cause)
    }

    /// An error that names this item too.
    pub(super) fn named_error(&self, cause: impl Display) -> Error {
        self.error(format_args!("{}: {cause}", self.name))
    }

    /// An error from the core. One that gives a range already names the setting.
    pub(super) fn rule_error(&self, cause: RuleError) -> Error {
        match cause {
            RuleError::OutOfRange(_) | RuleError::CurveOutOfRange(_) => self.error(cause),
            _ => self.named_error(cause),
        }
    }

    fn expected(&self, wanted: impl Display) -> Error {
        self.named_error(format_args!("expected {wanted}, not this {}", self.value.get_ref().type_str()))
    }

    /// The entries of a table, in the file's order.
    pub(super) fn entries(&self) -> Result<Vec<Self>, Error> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        let mut names = std::collections::HashSet::new();
        let entry = |(key, value): (&Spanned<toml::de::DeString<'_>>, _)| {
            let entry = Self { name: canonical_name(key.get_ref()), value, file: self.file };
            if names.insert(entry.name.clone()) { Ok(entry) } else { Err(entry.named_error("is given twice")) }
        };
        table.iter().map(entry).collect()
    }

    /// The entries of a table that has just these.
    pub(super) fn fields<const N: usize>(&self, names: [&str; N]) -> Result<[Self; N], Error> {
        let entries = self.entries()?;
        let wrong = || self.named_error(format_args!("each has these fields and no others: {}", names.join(", ")));
        let found = names.iter().filter_map(|&name| entries.iter().find(|entry| entry.name == name).cloned());
        found.collect::<Vec<_>>().try_into().ok().filter(|_| entries.len() == N).ok_or_else(wrong)
    }

    pub(super) fn list<T>(&self, read: impl Fn(Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let array = self.value.get_ref().as_array().ok_or_else(|| self.expected("a list"))?;
        array.iter().map(|value| read(Self { value, ..self.clone() })).collect()
    }

    pub(super) fn tuple<const N: usize>(&self) -> Result<[Self; N], Error> {
        let wrong = |found: Vec<_>| self.named_error(format_args!("needs {N} numbers, not {}", found.len()));
        self.list(Ok)?.try_into().map_err(wrong)
    }

    /// A number or a word, as `--rule` would be given it.
    pub(super) fn text(&self) -> Result<String, Error> {
        match self.value.get_ref() {
            DeValue::String(word) => Ok(word.trim().to_ascii_lowercase()),
            DeValue::Integer(number) => Ok(number.to_string()),
            DeValue::Float(number) => Ok(number.to_string()),
            DeValue::Boolean(is_on) => Ok(if *is_on { "on" } else { "off" }.to_owned()),
            _ => Err(self.expected("a number or a word")),
        }
    }

    pub(super) fn number<F: Format>(&self) -> Result<Fixed<F>, Error> {
        let text = self.text()?;
        text.parse().map_err(|_| self.named_error(format_args!("{text} is no decimal number, or far out of range")))
    }
}

pub(super) fn error_at(file: &str, offset: usize, cause: impl Display) -> Error {
    let line = 1 + file.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    Error { line: Some(line), ..Error::new(cause) }
}
