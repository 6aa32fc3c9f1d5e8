//! The files that this run reads. Not even `--force` lets it write over one of them.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::ensure;

/// Options that read and options that write are shared out among the commands, so they meet only here.
static SOURCES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Notes a file that is about to be read, or an arena's folder of `.cmf` files.
pub(crate) fn note(path: &Path) -> &Path {
    let entries = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let meshes = entries.filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("cmf")));
    SOURCES.lock().unwrap_or_else(PoisonError::into_inner).extend(meshes.chain([path.to_owned()]));
    path
}

/// Refuses to write to a source, under whatever name or link.
pub(crate) fn protect(out: &Path) -> anyhow::Result<()> {
    for source in SOURCES.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        // Comparing opens both, which for a pipe could wait for ever.
        let is_same = source.is_file() && out.is_file() && same_file::is_same_file(source, out).unwrap_or(false);
        ensure!(!is_same, "writing {} would destroy the input {}: name another file", out.display(), source.display());
    }
    Ok(())
}
