//! What is wrong with one field of a scenario.

use std::fmt::Display;

/// A cause and the path of the field that has it.
#[derive(Clone, Debug)]
pub(super) struct FieldError {
    pub(super) field: String,
    pub(super) cause: String,
}

impl FieldError {
    pub(super) fn new(field: &str, cause: impl Display) -> Self {
        Self { field: field.to_owned(), cause: cause.to_string() }
    }

    pub(super) fn inside(self, parent: impl Display) -> Self {
        Self { field: format!("{parent}.{}", self.field), ..self }
    }
}
