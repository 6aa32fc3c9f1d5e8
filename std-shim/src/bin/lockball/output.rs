//! Where a command's one result goes, and its remarks.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};

/// The exit status for bad input, and for any other error.
pub(crate) const ERROR_STATUS: u8 = 2;

/// A reader that has seen enough, such as `head`, is not a failure.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut kinds = error.chain().filter_map(|cause| {
        let from_json = || cause.downcast_ref::<serde_json::Error>()?.io_error_kind();
        cause.downcast_ref::<io::Error>().map(io::Error::kind).or_else(from_json)
    });
    kinds.any(|kind| kind == io::ErrorKind::BrokenPipe)
}

/// Prints to standard error. A closed pipe does not stop the match.
pub(crate) fn log(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

#[derive(clap::Args)]
pub(crate) struct OutputArgs {
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl OutputArgs {
    pub(crate) fn write_binary(&self, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        ensure!(self.out.is_some() || !io::stdout().is_terminal(), "the result is binary: name a file with --out");
        self.write(bytes)
    }

    pub(crate) fn write(&self, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        self.write_with(|out| Ok(out.write_all(bytes.as_ref()).and_then(|()| out.flush())?))
    }

    pub(crate) fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let Some(path) = &self.out else { return fill(&mut io::stdout().lock()) };
        crate::sources::protect(path)?;
        ensure!(self.force || !path.is_file(), "{} exists; add --force to replace it", path.display());
        let cannot_write = || format!("cannot write {}", path.display());
        lockball::files::write_with(path, fill).with_context(cannot_write)?.map_err(|error| {
            // Any other error is about what `fill` reads, and names that file already.
            let is_ours = error.is::<io::Error>() || error.is::<serde_json::Error>();
            if is_ours { error.context(cannot_write()) } else { error }
        })
    }
}
