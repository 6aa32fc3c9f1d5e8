//! Release 1's files still open, and its command lines still work.

mod command_line;
mod files;
mod replays;

use std::fs;
use std::path::Path;

use lockball::PHYSICS_REVISION;
use serde_json::Value;

use crate::run::Scratch;

/// Whether this build simulates as release 1 did.
const HAS_SAME_PHYSICS: bool = PHYSICS_REVISION == 1;

/// A working directory with a copy of every sample.
fn with_samples() -> Scratch {
    let scratch = Scratch::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/release-1")).unwrap() {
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
