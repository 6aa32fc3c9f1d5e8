//! Replay files: recording a session, and reading one back.

pub mod reader;
pub mod recording;

use core::ffi::c_char;
use core::fmt::Display;
use std::path::Path;

use crate::memory::string;
use crate::status::{LockballStatus, Outcome};
use crate::text::Why;

unsafe fn path_at<'a>(path: *const c_char) -> Outcome<&'a Path> {
    unsafe { string(path) }.map(Path::new)
}

/// For `map_err`: the cause, with the file's name.
fn in_file<E: Display>(path: &Path, code: LockballStatus, why: &mut Why) -> impl FnOnce(E) -> LockballStatus {
    move |cause| why.because(code)(format_args!("{cause}: {}", path.display()))
}
