//! What `lockball fuzz` refuses before it builds anything. tests/targets/planted checks what it finds.

use std::path::Path;

use crate::run::Scratch;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/fuzz-1");

/// With a crate in the folder `game`, which would not even build.
fn with_game() -> Scratch {
    let scratch = Scratch::new();
    std::fs::create_dir_all(scratch.path("game/src")).unwrap();
    scratch.write("game/Cargo.toml", "package = { name = 'game', edition = '2024' }\n[workspace]");
    scratch.write("game/src/lib.rs", "not Rust");
    scratch
}

#[test]
fn bad_arguments_are_refused() {
    let scratch = with_game();
    scratch.assert_refused("fuzz game/src", &["game/src", "Cargo.toml"]);
    scratch.assert_refused("fuzz game --targets powerpc,vax", &["vax", "s390x"]);
    scratch.assert_refused("fuzz game --shard 0/8", &["a part from 1"]);
    scratch.assert_refused("fuzz game --shard 9/8", &["a part from 1"]);
    scratch.assert_refused("fuzz game --repeat finding.lockball --seconds 5", &["--seconds"]);
    scratch.assert_refused("fuzz game --features fast", &["game has no feature \"fast\""]);
    scratch.write("Cargo.toml", "[workspace]");
    scratch.assert_refused("fuzz .", &["is a workspace"]);
}

#[test]
fn bad_files_are_refused() {
    let scratch = with_game();
    scratch.assert_refused("fuzz game --replays game", &["game has no .lockball file"]);
    scratch.assert_refused("fuzz game --repeat game/Cargo.toml", &["Cargo.toml", "not a"]);
    scratch.assert_refused("fuzz game --corpus game/Cargo.toml", &["not a folder"]);
    let case = std::fs::read(Path::new(SAMPLES).join("corpus.case")).unwrap();
    scratch.write("cut.CASE", &case[..case.len() - 1]);
    scratch.assert_refused("fuzz game --corpus .", &["cut.CASE", "cut short"]);
    scratch.write("cut.CASE", [&case[..8], &[2], &case[9..]].concat());
    scratch.assert_refused("fuzz game --corpus .", &["cut.CASE", "version 2"]);
}

#[test]
#[cfg(target_os = "linux")]
fn missing_tools_are_named_with_the_commands_that_install_them() {
    let scratch = with_game();
    let mut command = scratch.command("fuzz game --targets s390x,WASM32");
    let output = command.env("PATH", Path::new(env!("CARGO")).parent().unwrap()).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(message.contains("s390x needs qemu-s390x") && message.contains("wasm32 needs node"), "{message}");
    assert!(
        message.contains("apt-get install gcc-s390x-linux-gnu libc6-dev-s390x-cross nodejs qemu-user"),
        "{message}"
    );
    assert!(!message.contains("Building"), "{message}");
}

#[test]
fn a_stored_finding_names_its_field() {
    let scratch = Scratch::new();
    let mut command = scratch.command("replay diff");
    let files = ["finding.lockball", "finding.powerpc.lockball"].map(|name| Path::new(SAMPLES).join(name));
    let report = String::from_utf8(command.args(files).output().unwrap().stdout).unwrap();
    assert!(report.contains("heroes[1].luck: 1801680236 != 1819632491"), "{report}");
}
