//! The Rust half of scripts/build.ts and scripts/ship.ts. It runs in `ports/web`.

mod package;
mod source;
mod types;

use std::path::Path;

use quote::quote;

fn main() -> anyhow::Result<()> {
    let core = source::items(Path::new("../../core/src/lib.rs"))?;
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [verb, module] if verb == "package" => package::write(module, &types::declarations(&core)?)?,
        [verb] if verb == "code" => {
            let bindings = source::items(Path::new("wasm/lib.rs"))?;
            let packaging = source::items(Path::new("bindgen/package.rs"))?;
            println!("{}", source::without_comments(quote!(#(#core)* #(#bindings)* #(#packaging)*)));
        }
        _ => anyhow::bail!("`package MODULE.wasm` writes pkg/, and `code` prints the module's Rust without comments"),
    }
    Ok(())
}
