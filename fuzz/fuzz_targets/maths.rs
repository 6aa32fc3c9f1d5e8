//! Every public operation of the maths agrees with exact arithmetic, and saturates where that does not fit.
#![no_main]

#[path = "../../tests/tests/determinism/exact_maths.rs"]
mod exact_maths;

use libfuzzer_sys::fuzz_target;

fuzz_target!(|words: [(i32, u8); 9]| exact_maths::check(words.map(|(word, shape)| exact_maths::operand(word, shape))));
