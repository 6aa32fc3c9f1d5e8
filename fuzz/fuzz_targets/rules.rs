//! Any bytes are refused as rules, or give rules that encode and decode to themselves, and that can be played under.
#![no_main]

use libfuzzer_sys::fuzz_target;
use lockball::conformance::RandomPlay;
use lockball::{Arena, Game, PresetId, Roster, Rules, Seat, Team};

fuzz_target!(
    init: lockball_fuzz::plant("rules", (0..20).map(|seed| RandomPlay::new(&[seed]).game().rules().encode())),
    |bytes: &[u8]| {
        let Ok(rules) = Rules::decode(bytes) else { return };
        assert_eq!(Rules::decode(&rules.encode()).as_ref(), Ok(&rules));
        let Ok(game) = Game::new(rules, Arena::built_in()) else { return };
        let mut roster = Roster::new();
        for (index, team) in (0..6).zip([Team::Blue, Team::Orange].into_iter().cycle()) {
            roster.push(Seat { team, preset: PresetId::new(index) }).unwrap();
        }
        let case = game.fingerprint().to_le_bytes();
        let world = game.free_play(roster);
        lockball_fuzz::play_inside(&mut RandomPlay::resume(&case, game, world), 40);
    }
);
