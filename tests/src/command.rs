//! What the commands of this crate share.

use std::io::{self, Write};
use std::process::ExitCode;

/// Prints a check's verdict, good or bad, or what kept it from reaching one, and gives the status for that.
pub fn conclude(outcome: anyhow::Result<Result<String, String>>) -> ExitCode {
    // A closed pipe must not change the status.
    let (_, status) = match outcome {
        Ok(Ok(verdict)) => (writeln!(io::stdout(), "{verdict}"), 0),
        Ok(Err(verdict)) => (writeln!(io::stdout(), "{verdict}"), 1),
        Err(error) => (writeln!(io::stderr(), "error: {error:#}"), 2),
    };
    ExitCode::from(status)
}
