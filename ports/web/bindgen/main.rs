//! The Rust half of scripts/build.ts and scripts/ship.ts. It runs in `ports/web`.

mod source;
mod types;

use std::fs;
use std::path::Path;

use quote::quote;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let core = source::items(Path::new("../../core/src/lib.rs"))?;
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [verb, module] if verb == "package" => write_package(module, &types::declarations(&core)?)?,
        [verb] if verb == "code" => {
            let bindings = source::items(Path::new("wasm/lib.rs"))?;
            println!("{}", source::without_comments(quote!(#(#core)* #(#bindings)*)));
        }
        _ => anyhow::bail!("`package MODULE.wasm` writes pkg/, and `code` prints the module's Rust without comments"),
    }
    Ok(())
}

/// The module with its JavaScript glue and TypeScript types.
fn write_package(module: &str, core_types: &str) -> anyhow::Result<()> {
    Bindgen::new()
        .input_path(module)
        .out_name("lockball")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate("pkg")?;
    Ok(fs::write("pkg/lockball.d.ts", fs::read_to_string("pkg/lockball.d.ts")? + core_types)?)
}
