//! Whether a test may replace what it pins. The tests of the other crates include this file.

/// Raise this at each release. Players hold builds of this revision, so its hashes can never change.
const LAST_RELEASED_REVISION: u16 = 1;

/// Whether `LOCKBALL_BLESS` is set. It panics if `revision`, which is this build's, has been released.
pub(crate) fn is_blessing(revision: u16) -> bool {
    let is_asked = std::env::var_os("LOCKBALL_BLESS").is_some();
    assert!(
        !is_asked || revision > LAST_RELEASED_REVISION,
        "physics revision {revision} is released: raise PHYSICS_REVISION before you pin other hashes"
    );
    is_asked
}
