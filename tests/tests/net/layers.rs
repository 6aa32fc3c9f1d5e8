//! The netcode, and all that it stands on, knows no car, ball or bot.

use std::fs;
use std::path::Path;

/// The modules that make up the generic layers, and the aliases that `lib.rs` declares as their default parameters.
const GENERIC: [&str; 4] = ["net", "simulation", "fields", "hash"];
const ALSO_ALLOWED: [&str; 4] = ["math", "DefaultGame", "DefaultState", "DefaultEvent"];

/// The lines that reach out of the generic layers. `depth` is how many modules below the crate's root `path` is.
fn trespasses(path: &Path, depth: usize) -> Vec<String> {
    let name = path.file_stem().unwrap();
    if name == "tests" {
        return Vec::new();
    }
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
        return entries.flat_map(|entry| trespasses(&entry, depth + usize::from(!entry.ends_with("mod.rs")))).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let roots = ["crate::".to_owned(), "super::".repeat(depth)];
    let is_foreign = |rest: &str| {
        let first = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
        !GENERIC.contains(&first) && !ALSO_ALLOWED.contains(&first)
    };
    let is_trespass = |line: &&str| {
        let is_default_misused = ALSO_ALLOWED[1..].iter().any(|alias| line.contains(alias))
            && !line.starts_with("use ")
            && !line.contains(" = Default");
        is_default_misused || roots.iter().any(|root| line.split(root).skip(1).any(is_foreign))
    };
    let code = code.filter(|line| !line.trim_start().starts_with("//"));
    code.filter(is_trespass).map(|line| format!("{}: {line}", path.display())).collect()
}

#[test]
fn the_netcode_imports_nothing_of_car_soccer() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/src");
    let module =
        |name| Some(source.join(name)).filter(|path| path.is_dir()).unwrap_or(source.join(name).with_extension("rs"));
    assert_eq!(GENERIC.map(|name| trespasses(&module(name), 1)).concat(), [""; 0]);
    assert!(!trespasses(&module("soccer"), 1).is_empty(), "the check finds nothing even where there is much");
}
