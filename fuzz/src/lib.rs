//! What the fuzz targets share.

use std::path::Path;

/// Puts valid inputs into a target's corpus, so that fuzzing starts behind the magic numbers and length checks.
///
/// They are made afresh on each run, and so never fall behind a format. Call this from `fuzz_target!`'s `init`.
pub fn plant(target: &str, inputs: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    std::fs::create_dir_all(&corpus).expect("the corpus folder is writable");
    for (index, input) in inputs.into_iter().enumerate() {
        std::fs::write(corpus.join(format!("valid-{index}")), input).expect("the corpus folder is writable");
    }
}
