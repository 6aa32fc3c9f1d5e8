//! Writes lockball.c and lockball.h into a folder: `cargo run -p lockball-portable -- FOLDER`.
//!
//! The library is built for WebAssembly, and wasm2c turns that into C. `machine.c` runs that C in the caller's memory,
//! and `calls.c` with the generated glue gives it the functions of lockball.h.

mod glue;
mod module;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

const TARGET: &str = "wasm32-unknown-unknown";
const BY_HAND: &str = concat!(include_str!("../by_hand.c"), "\n", include_str!("../own_game.c"));

fn main() -> Result<()> {
    let [folder] = &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] else {
        bail!("usage: cargo run -p lockball-portable -- FOLDER");
    };
    let port = &Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let parts = [
        include_str!("../machine.c"),
        &module::without_its_runtime(&translate(port)?).context("this is not the C of wasm2c 1.0.39")?,
        include_str!("../calls.c"),
        &glue::generate(port, BY_HAND)?,
        BY_HAND,
    ];
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    fs::write(folder.join("lockball.c"), parts.join("\n"))?;
    fs::copy(port.join("include/lockball.h"), folder.join("lockball.h"))?;
    Ok(())
}

fn translate(port: &Path) -> Result<String> {
    let build = "rustc --locked --profile portable --no-default-features --features portable --crate-type cdylib";
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(port).args(build.split(' ')).args(["--target", TARGET, "--target-dir", "target"]);
    ensure!(cargo.status()?.success(), "the library did not build. It needs `rustup target add {TARGET}`");

    let module = port.join("target").join(TARGET).join("portable/lockball.wasm");
    let source = module.with_extension("c");
    let mut wasm2c = Command::new("wasm2c");
    wasm2c.arg(module).args(["--no-debug-names", "--module-name", "core", "--output"]).arg(&source);
    ensure!(wasm2c.status().context("cannot run wasm2c, which is part of wabt")?.success(), "wasm2c failed");
    Ok(fs::read_to_string(source)?)
}
