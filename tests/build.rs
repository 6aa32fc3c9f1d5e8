//! Joins the Rust blocks of the guide into the program that its reader ends up with, for tests/guide.rs.

use std::{env, fs, path::Path};

fn main() {
    const GUIDE: &str = "../docs/own-game.md";
    println!("cargo::rerun-if-changed={GUIDE}");
    let guide = fs::read_to_string(GUIDE).unwrap();
    let program: String = guide.split("```").filter_map(|block| block.strip_prefix("rust")).collect();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("guide.rs"), program).unwrap();
}
