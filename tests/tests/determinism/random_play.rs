//! What must hold however violent the play. `.ci/long` runs the soak over many more seeds.

use lockball::Arena;
use lockball::conformance::RandomPlay;
use lockball_tests::soak::{baked_field, soak};

#[test]
fn nothing_overflows_or_leaves_the_built_in_arena() {
    (0..40).for_each(|seed| _ = soak(Arena::built_in(), seed, 1200).unwrap());
}

#[test]
fn nothing_overflows_or_leaves_a_mesh() {
    let baked = baked_field();
    let arena = Arena::from_baked(&baked).unwrap();
    (100..120).for_each(|seed| _ = soak(arena, seed, 1200).unwrap());
}

#[test]
fn every_world_that_play_reaches_is_restored_as_it_was() {
    for seed in 0..100_u64 {
        let case = seed.to_le_bytes();
        let mut play = RandomPlay::new(&case);
        for tick in 1..=600 {
            play.step();
            let restored = play.game().restore(&play.world().snapshot());
            assert!(
                restored.as_ref().is_ok_and(|world| world == play.world()),
                "seed {seed}, tick {tick}: {restored:?}"
            );
        }
    }
}
