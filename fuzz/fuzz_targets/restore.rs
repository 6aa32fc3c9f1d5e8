//! A world restored from bytes is the same world and has the same future.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lockball::conformance::RandomPlay;
use lockball::{Game, Rules};

fuzz_target!(|input: (u8, &[u8])| {
    let (ticks, case) = input;
    let mut play = RandomPlay::new(case);
    for _ in 0..ticks {
        play.step();
    }
    let (game, world) = (play.game(), play.world());

    // The other side has only bytes, for the rules too.
    let other_game = Game::new(Rules::decode(game.rules().encode().as_ref()).unwrap(), game.arena()).unwrap();
    let restored = other_game.restore(&world.snapshot()).unwrap();
    assert_eq!(&restored, world);
    let future = RandomPlay::resume(case, game.clone(), world.clone()).run(40);
    assert_eq!(RandomPlay::resume(case, other_game, restored).run(40), future);
});
