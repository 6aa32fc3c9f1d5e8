//! Running the command in a scratch folder.

use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// An empty working directory, removed when the test ends.
pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// `lockball` with these space-separated arguments, not yet started.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lockball"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command.env_remove("LOCKBALL_LINK").env_remove("LOCKBALL_TICKET");
        command
    }

    /// The standard output of a run that must succeed.
    pub(crate) fn output(&self, arguments: &str) -> String {
        String::from_utf8(self.run(arguments, 0).stdout).unwrap()
    }

    /// Asserts that a run is refused with a message that holds all of `words`.
    pub(crate) fn assert_refused(&self, arguments: &str, words: &[&str]) {
        let message = String::from_utf8(self.run(arguments, 2).stderr).unwrap();
        for word in words {
            assert!(message.contains(word), "`lockball {arguments}` should mention {word:?}, but said: {message}");
        }
    }

    /// A run that must end with `status`.
    pub(crate) fn run(&self, arguments: &str, status: i32) -> Output {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "`lockball {arguments}` said: {message}");
        output
    }
}

#[test]
fn help_names_the_exit_statuses() {
    assert!(Scratch::new().output("--help").contains("Exit status"));
}

#[test]
fn a_file_name_is_not_a_command() {
    let scratch = Scratch::new();
    scratch.write("shot.jsonl", "");
    scratch.assert_refused("shot.jsonl", &["shot.jsonl", "Usage"]);
}
