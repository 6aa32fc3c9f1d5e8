//! Reading and writing whole files, the same way for every format. It is public only for the command and the ports.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Reads a whole file, and stops at once if it holds more than `max_bytes`.
pub fn read(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::new(io::ErrorKind::FileTooLarge, format!("larger than the limit of {max_bytes} bytes"));
    let file = File::open(path)?;
    if file.metadata()?.len() > max_bytes {
        return Err(too_large());
    }
    // Pipes and devices have no length to check in advance.
    let mut bytes = Vec::new();
    file.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Whether a file has just these bytes, so that writing them would destroy nothing.
pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    read(path, bytes.len() as u64).is_ok_and(|old| old == bytes)
}

/// Replaces a file in one step, so that a failure leaves the old one as it was. It keeps the file's mode, and writes
/// through a symbolic link.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, |file| file.write_all(bytes))?
}

/// As [`write()`], for contents that are made bit by bit. The outer error is the file's, and the inner one is `fill`'s.
pub fn write_with<E>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<(), E>) -> io::Result<Result<(), E>> {
    // A device, a pipe or a link to nothing has no contents to protect, and must not be replaced by a file.
    if !path.is_file() && path.symlink_metadata().is_ok() {
        return Ok(fill(&mut File::create(path)?));
    }
    let target = if path.is_symlink() { &path.canonicalize()? } else { path };
    let mut file = atomic_write_file::AtomicWriteFile::open(target)?;
    match fill(&mut file) {
        Ok(()) => file.commit().map(Ok),
        failure => Ok(failure),
    }
}

/// Text as UTF-8, whether it was saved as that or, behind a byte-order mark, as UTF-16.
pub fn as_utf8<R: Read>(source: R) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(source)
}

/// A whole file's text. Bytes of another encoding, which can only matter in comments, become U+FFFD.
pub(crate) fn text(bytes: &[u8]) -> String {
    let mut text = Vec::with_capacity(bytes.len());
    as_utf8(bytes).read_to_end(&mut text).expect("reading from memory cannot fail");
    String::from_utf8(text).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}
