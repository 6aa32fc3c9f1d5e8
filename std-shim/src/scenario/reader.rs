//! Reading scenarios a line at a time.

use std::io::{BufRead, BufReader, Read};

use lockball_core::Game;

use super::Scenario;
use super::bounded::Bounded;
use super::error::FieldError;
use super::fields::ScenarioFields;
use crate::files;

/// The longest line that is read: room for eight cars whose inputs change on every tick of a match.
const MAX_LINE_BYTES: usize = 64 << 20;

/// An iterator over the scenarios of a file. It holds one line at a time, and ends after the first error.
pub struct Reader<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    game: &'a Game<'a>,
    line: Vec<u8>,
    line_number: u64,
    failed: bool,
}

impl<'a> Reader<'a> {
    /// Reads scenarios for `game`, whose rules say which presets exist and which states are in range.
    pub fn new(source: impl Read + 'a, game: &'a Game<'a>) -> Self {
        let source = BufReader::new(Box::new(files::as_utf8(source)) as Box<dyn Read>);
        Self { source, game, line: Vec::new(), line_number: 0, failed: false }
    }

    fn read_scenario(&mut self) -> Result<Option<Scenario>, FieldError> {
        while self.read_line()? {
            if !self.line.trim_ascii().is_empty() {
                return parse(self.line.trim_ascii_end())?.into_scenario(self.game).map(Some);
            }
        }
        Ok(None)
    }

    /// Returns false at the end of the file.
    fn read_line(&mut self) -> Result<bool, FieldError> {
        self.line.clear();
        self.line_number += 1;
        let mut limited = self.source.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        match limited.read_until(b'\n', &mut self.line) {
            Ok(length) if length > MAX_LINE_BYTES => {
                Err(FieldError::new("", format!("longer than the limit of {MAX_LINE_BYTES} bytes")))
            }
            Ok(length) => Ok(length > 0),
            Err(error) => Err(FieldError::new("", error)),
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Scenario, ScenarioError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let outcome = self.read_scenario();
        self.failed = outcome.is_err();
        outcome.map_err(|error| ScenarioError { line: self.line_number, error }).transpose()
    }
}

fn parse(line: &[u8]) -> Result<ScenarioFields, FieldError> {
    if !line.trim_ascii_start().starts_with(b"{") {
        return Err(FieldError::new("", "each line must be one JSON object, with no comments and no list round them"));
    }
    let mut json = serde_json::Deserializer::from_slice(line);
    let fields = serde_path_to_error::deserialize(Bounded::new(&mut json)).map_err(|error| {
        let field = if error.inner().is_eof() { String::new() } else { error.path().to_string() };
        FieldError::new(field.trim_matches(['.', '?']), describe(error.inner()))
    })?;
    json.end()
        .map_err(|_| FieldError::new("", "text follows the scenario; each must end its line, with LF or CRLF"))?;
    Ok(fields)
}

/// The parser sees one line only, so the line number in its message would mislead.
fn describe(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return "the line ends in the middle of a scenario; each scenario must be on one line".to_owned();
    }
    error.to_string().replace(" at line 1 column ", " at column ")
}

/// What is wrong with a scenario, and where.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {}{}", self.field().map(|field| format!("{field}: ")).unwrap_or_default(), error.cause)]
pub struct ScenarioError {
    line: u64,
    error: FieldError,
}

impl ScenarioError {
    /// The line of the file, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The path to the field, such as `cars[1].quat`, unless the line as a whole is at fault.
    pub fn field(&self) -> Option<&str> {
        Some(self.error.field.as_str()).filter(|field| !field.is_empty())
    }
}
