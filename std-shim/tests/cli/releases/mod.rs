//! Each release's files still open, and its command lines still work.

mod command_line;
mod files;
mod replays;
pub(crate) mod tug;

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::run::Scratch;

/// Each has the physics revision of its number.
const RELEASES: [u16; 2] = [1, 2];

/// A working directory with a copy of a release's samples.
fn with_samples(release: u16) -> Scratch {
    with_folder(&format!("release-{release}"))
}

fn with_folder(name: &str) -> Scratch {
    let scratch = Scratch::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/samples/{name}"))).unwrap() {
        let entry = entry.unwrap();
        scratch.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    scratch
}

fn text(scratch: &Scratch, name: &str) -> String {
    fs::read_to_string(scratch.path(name)).unwrap()
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Asserts that `today` has all that `then` has, with the same values. Its objects may have more members.
fn assert_keeps(today: &Value, then: &Value, path: &str) {
    match (today, then) {
        (Value::Object(today), Value::Object(then)) => then.iter().for_each(|(name, value)| {
            let path = format!("{path}.{name}");
            assert_keeps(today.get(name).unwrap_or_else(|| panic!("{path} is gone")), value, &path);
        }),
        (Value::Array(today), Value::Array(then)) if today.len() == then.len() => {
            (0..then.len()).for_each(|index| assert_keeps(&today[index], &then[index], &format!("{path}[{index}]")));
        }
        _ => assert_eq!(today, then, "{path}"),
    }
}
