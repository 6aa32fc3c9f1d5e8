//! What the fuzz targets share.

pub mod meshes;

use std::path::Path;

use lockball::conformance::RandomPlay;
use lockball::math::Scalar;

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

/// Plays, and asserts after each tick that no body's centre is more than 30 uu beyond the arena's surface.
pub fn play_inside(play: &mut RandomPlay<'_>, ticks: u32) {
    for tick in 1..=ticks {
        play.step();
        let (.., clearance) = play.deepest_body();
        assert!(clearance >= Scalar::from_int(-30), "tick {tick}: a body is {} uu outside", -clearance);
    }
}
