//! Usage: `lockball-bindgen MODULE.wasm OUT-DIR`. Writes the module with its JavaScript glue and TypeScript types.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [_, module, out] = &std::env::args().collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: lockball-bindgen MODULE.wasm OUT-DIR");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("lockball")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(out)
}
