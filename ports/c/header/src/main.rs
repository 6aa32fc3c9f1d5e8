//! Prints the header: `cargo run -p lockball-header > include/lockball.h`.

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut config = cbindgen::Config::from_file(here.join("cbindgen.toml"))?;
    config.trailer = Some(include_str!("../macros.h").trim_end().to_owned());
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(here.join("../src/lib.rs"))
        .generate()?
        .write(std::io::stdout());
    Ok(())
}
