//! The public getters and setters reach every bit of a world.

use lockball::conformance::RandomPlay;
use lockball::math::Random;
use lockball::{Game, Roster, Seat, StateError, World};

/// A fresh world that is given all that `from` shows.
fn moved(game: &Game<'_>, from: &World) -> Result<World, StateError> {
    let mut roster = Roster::new();
    from.cars().iter().for_each(|_| roster.push(Seat::default()).unwrap());
    let mut world = game.kickoff(roster, 99);
    for (slot, car) in from.cars().iter().enumerate() {
        game.set_full_car(&mut world, slot, car.full_state())?;
    }
    for (pad, ticks) in from.pad_cooldowns().enumerate() {
        game.set_pad_cooldown(&mut world, pad, ticks)?;
    }
    game.set_full_ball(&mut world, from.full_ball_state())?;
    game.set_match(&mut world, from.match_state())?;
    Ok(world)
}

#[test]
fn a_world_that_is_moved_at_a_random_tick_has_the_same_future() {
    for seed in 0..200_u64 {
        let case = seed.to_le_bytes();
        let mut play = RandomPlay::new(&case);
        play.run(Random::new(seed).below(600));
        let copy = moved(play.game(), play.world()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        let mut plays = [play.world().clone(), copy].map(|world| RandomPlay::resume(&case, play.game().clone(), world));
        for tick in 0..=240 {
            assert_eq!(plays[0].world().hash(), plays[1].world().hash(), "seed {seed}, {tick} ticks later");
            plays.iter_mut().for_each(|play| _ = play.step());
        }
    }
}

#[test]
fn setting_what_was_read_changes_no_bit_on_any_tick() {
    for seed in 200..260_u64 {
        let case = seed.to_le_bytes();
        let mut play = RandomPlay::new(&case);
        for tick in 1..=600 {
            play.step();
            assert_eq!(moved(play.game(), play.world()).as_ref(), Ok(play.world()), "seed {seed}, tick {tick}");
        }
    }
}
