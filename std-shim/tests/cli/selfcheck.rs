//! `lockball selfcheck`.

use crate::run::Scratch;

#[test]
fn this_build_passes() {
    // The command was built with the pins that are about to be replaced.
    if !crate::bless::is_blessing() {
        let verdict = Scratch::new().output("selfcheck");
        assert!(verdict.starts_with("ok: ") && verdict.contains("digest"), "{verdict}");
    }
}
