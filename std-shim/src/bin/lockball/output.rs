//! Where a command's one result goes.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};

#[derive(clap::Args)]
pub(crate) struct OutputArgs {
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl OutputArgs {
    pub(crate) fn is_file(&self) -> bool {
        self.out.is_some()
    }

    pub(crate) fn write_binary(&self, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        ensure!(self.is_file() || !io::stdout().is_terminal(), "the result is binary: name a file with --out");
        self.write(bytes)
    }

    pub(crate) fn write(&self, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let Some(path) = &self.out else {
            let mut stdout = io::stdout().lock();
            stdout.write_all(bytes.as_ref())?;
            return Ok(stdout.flush()?);
        };
        ensure!(self.force || !path.is_file(), "{} exists; add --force to replace it", path.display());
        lockball::files::write(path, bytes.as_ref()).with_context(|| format!("cannot write {}", path.display()))
    }
}
