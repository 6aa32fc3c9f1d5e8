//! Any bytes are refused as a snapshot, or are the one encoding of a world that can be played on.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use lockball::conformance::RandomPlay;
use lockball::{Game, Roster};

static GAME: LazyLock<Game> = LazyLock::new(Game::standard);

fuzz_target!(
    init: lockball_fuzz::plant("snapshot", (0..20).map(|seed| {
        let case = [seed];
        let mut play = RandomPlay::resume(&case, GAME.clone(), GAME.kickoff(Roster::teams_of(usize::from(seed) % 5), 0));
        play.run(100 * u32::from(seed));
        play.world().snapshot()
    })),
    |bytes: &[u8]| {
        let Ok(world) = GAME.restore(bytes) else { return };
        // After the magic and the version. A snapshot of an earlier version is converted.
        assert!(*world.snapshot() == *bytes || world.snapshot()[..6] != bytes[..6]);
        let mut play = RandomPlay::resume(&[], GAME.clone(), world);
        // A snapshot may have a body outside the arena, as one from an arena with holes can.
        play.run(12);
        assert_eq!(GAME.restore(&play.world().snapshot()).as_ref(), Ok(play.world()));
    }
);
