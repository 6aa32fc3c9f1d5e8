//! Keeps what wasm2c made of the module's code and data, and drops what belongs to its own runtime.

use anyhow::{Context, Result, ensure};

/// The starts of the functions that set up an instance, or export something other than a function.
const DROPPED: [&str; 5] =
    ["static void init_", "void wasm2c_", "wasm_rt_func_type_t wasm2c_", "/* export: 'memory'", "/* export: '__"];

pub fn without_its_runtime(source: &str) -> Result<String> {
    let first_declaration = source.find("\nstatic void w2c_core_f").context("it declares no function")?;
    let mut kept = format!("#define DATA_ADDRESS {}u\n", data_address(source)?);
    let mut lines = source[first_declaration..].lines();
    while let Some(line) = lines.next() {
        if DROPPED.iter().any(|start| line.starts_with(start)) {
            lines.find(|&line| line == "}");
        } else if line.starts_with("static void wrap_") {
            // ISO C does not let it return the call.
            kept.extend([line, &lines.next().unwrap_or_default().replace("return ", ""), "\n"]);
        } else if let Some((name, _)) = line.strip_prefix("FUNC_TYPE_T(").and_then(|rest| rest.split_once(')')) {
            // Rust has checked the type of every indirect call.
            kept += &format!("#define {name} NULL\n");
        } else if line.starts_with("/* export") {
            kept += "static ";
        } else if let Some(pointer) = line.trim().strip_prefix("instance->w2c_g0 = ") {
            kept += &format!("  set_stack_pointer(instance, {});\n", pointer.trim_end_matches(';'));
        } else {
            kept.extend([line, "\n"]);
        }
    }
    Ok(kept)
}

/// Calls share the module's data, so there must be just the one segment, of constants.
fn data_address(source: &str) -> Result<u32> {
    let after = |label| source.split_once(label).and_then(|(_, rest)| rest.lines().next()).context(label);
    let number = |text: &str| text.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u32>();
    let segment: Vec<_> = after("  LOAD_DATA(instance->w2c_memory, ")?.split(", ").collect();
    let [address, _, length] = segment[..] else { anyhow::bail!("the data segment is {segment:?}") };
    let end = number(after("instance->w2c_0x5F_data_end = ")?)?;
    ensure!(number(address)? + number(length)? == end, "the library has static data that can change");
    Ok(number(address)?)
}
