//! `lockball selfcheck`.

use std::io::{self, Write};
use std::process::ExitCode;

pub(crate) fn run() -> anyhow::Result<ExitCode> {
    match lockball::conformance::run() {
        Ok(report) => {
            writeln!(io::stdout(), "ok: {report}")?;
            Ok(ExitCode::SUCCESS)
        }
        Err(mismatch) => {
            // A closed pipe must not turn the failure into success.
            let _ = writeln!(io::stdout(), "FAILED: {mismatch}. This build cannot play with others.");
            Ok(ExitCode::FAILURE)
        }
    }
}
