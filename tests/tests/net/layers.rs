//! Imports point one way, and the netcode, with all that it stands on, knows no car, ball or bot.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// For each module, by a path such as `net/peer/send`, the modules that it names. The crate's root is the empty path.
type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../core/src");
/// All that the generic layers may take from `lib.rs`: the defaults of their type parameters.
const DEFAULTS: [&str; 3] = ["DefaultGame", "DefaultState", "DefaultEvent"];

fn file_of(module: &Path) -> Option<PathBuf> {
    let path = Path::new(SOURCE).join(module);
    [path.with_extension("rs"), path.join("mod.rs")].into_iter().find(|file| file.is_file())
}

/// The module that a path in the code of `module` leads into.
fn resolve(module: &Path, path: &str) -> PathBuf {
    let mut target = module.to_owned();
    for name in path.split("::") {
        match name {
            "crate" => target.clear(),
            "super" => _ = target.pop(),
            "self" => {}
            _ if name.starts_with(char::is_lowercase) && file_of(&target.join(name)).is_some() => target.push(name),
            _ => break,
        }
    }
    target
}

/// Adds `module` and those inside it, without their tests.
fn collect(module: &Path, imports: &mut Imports) {
    let text = fs::read_to_string(file_of(module).unwrap()).unwrap();
    let code =
        text.split("#[cfg(test)]\nmod tests").next().unwrap().lines().filter(|line| !line.trim().starts_with("//"));
    let is_default = |line: &str| DEFAULTS.iter().any(|alias| line.contains(&format!("use crate::{alias};")));
    let mut named = BTreeSet::new();
    for line in code.filter(|line| !is_default(line)) {
        assert!(DEFAULTS.iter().all(|alias| !line.contains(alias) || line.contains(" = Default")), "{line}");
        if let Some(inner) = line.strip_prefix("mod ").and_then(|rest| rest.strip_suffix(';')) {
            collect(&module.join(inner), imports);
        }
        let paths = line.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
        let paths = paths.filter(|path| ["crate::", "super::", "self::"].iter().any(|root| path.starts_with(root)));
        named.extend(paths.filter(|_| !line.contains("pub(in ")).map(|path| resolve(module, path)));
    }
    named.remove(module);
    imports.insert(module.to_owned(), named);
}

fn imports_of(modules: &[&str]) -> Imports {
    let mut imports = Imports::new();
    modules.iter().for_each(|module| collect(module.as_ref(), &mut imports));
    imports
}

/// The modules that are in a circle of imports, or import one.
fn circles(mut imports: Imports) -> Vec<PathBuf> {
    while let Some((lowest, _)) =
        imports.iter().find(|(_, named)| named.iter().all(|other| !imports.contains_key(other)))
    {
        imports.remove(&lowest.clone());
    }
    imports.into_keys().collect()
}

#[test]
fn the_netcode_imports_nothing_of_car_soccer() {
    const GENERIC: [&str; 7] = ["net", "simulation", "fields", "encode", "few", "hash", "math"];
    let foreign = |modules| {
        let named = imports_of(modules).into_values().flatten();
        Vec::from_iter(named.filter(|module| !GENERIC.iter().any(|generic| module.starts_with(generic))))
    };
    assert_eq!(foreign(&GENERIC[..6]), Vec::<PathBuf>::new());
    assert!(foreign(&["soccer"]).contains(&"world".into()), "the check finds nothing even where there is much");
}

#[test]
fn no_files_of_the_netcode_import_each_other() {
    let mut imports = imports_of(&["net"]);
    assert!(
        !imports.values().any(|named| named.contains(Path::new("net"))),
        "import from the file that defines a name"
    );
    assert_eq!(circles(imports.clone()), Vec::<PathBuf>::new());
    imports.get_mut(Path::new("net/tick")).unwrap().insert("net/session".into());
    assert!(circles(imports).contains(&"net/timeline".into()), "the check misses a circle");
}
