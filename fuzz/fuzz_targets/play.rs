//! Any valid rules, state and inputs never panic, overflow or leave the arena.
//!
//! This target's corpus is also what tests/targets/differ plays on other processors.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lockball::conformance::RandomPlay;

fuzz_target!(|case: &[u8]| {
    let mut play = RandomPlay::new(case);
    lockball_fuzz::play_inside(&mut play, 240);
    assert!(play.game().predict_ball(play.world()).nth(30).is_some());
});
