//! Writes the module into `pkg/`, with its JavaScript glue and TypeScript types.

use std::fs;

use wasm_bindgen_cli_support::Bindgen;

pub fn write(module: &str, core_types: &str) -> anyhow::Result<()> {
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
