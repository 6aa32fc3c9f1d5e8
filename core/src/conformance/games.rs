//! The cases that play the game.
//!
//! Each holds one game and one world, and lends them on. To move either would leave a copy on a small machine's stack.

use super::checkpoints::Trace;
use super::dice::Dice;
use super::driver::chase;
use super::players::{Players, seat};
use super::random_play::arena_and_cars;
use super::{odd_rules, small_arena};
use crate::arena::Arena;
use crate::ball::BallState;
use crate::game::Game;
use crate::input::Input;
use crate::math::Vec3;
use crate::roster::{Roster, Seat, Team};
use crate::rules::PresetId;
use crate::world::Phase;
use crate::{MAX_CARS, TICK_RATE};

/// Plays under the standard rules with these settings.
fn under(
    arena: Arena<'static>,
    settings: &[(&str, &str)],
    play: &mut dyn FnMut(&Game<'_>) -> Option<()>,
) -> Option<()> {
    let game = &mut Game::standard();
    game.remake(arena, &mut |rules| settings.iter().try_for_each(|(name, value)| rules.set(name, value))).ok()?;
    play(game)
}

/// Four against four, with every preset.
pub(super) fn full_roster() -> Option<Roster> {
    let mut roster = Roster::new();
    for (slot, team) in (0..8).zip([Team::Blue, Team::Orange].into_iter().cycle()) {
        roster.push(Seat { team, preset: PresetId::new(slot % 6) }).ok()?;
    }
    Some(roster)
}

/// Round the corner, bouncing and rolling, and then a short drop to rest.
pub(super) fn ball(trace: &mut dyn Trace) -> Option<()> {
    let game = Game::standard();
    let mut world = game.free_play(Roster::new());
    for (height, velocity) in [(300, Vec3::from_ints(2500, 2200, -400)), (100, Vec3::from_ints(20, 0, 0))] {
        game.set_ball(&mut world, BallState { velocity, ..BallState::at(Vec3::from_ints(2000, 1000, height)) }).ok()?;
        for _ in 0..4 * TICK_RATE {
            let events = game.step(&mut world, &[]);
            trace.stepped(&world, &events);
        }
    }
    Some(())
}

pub(super) fn random_play(trace: &mut dyn Trace) -> Option<()> {
    brawl(trace, b"standard", &Game::standard())
}

pub(super) fn random_play_plane_friction(trace: &mut dyn Trace) -> Option<()> {
    under(Arena::built_in(), &[("hit-friction", "plane"), ("hit-timing", "exact")], &mut |game| {
        brawl(trace, b"plane", game)
    })
}

pub(super) fn random_play_mesh(trace: &mut dyn Trace) -> Option<()> {
    under(small_arena()?, &[("hit-friction", "plane")], &mut |game| brawl(trace, b"mesh", game))
}

pub(super) fn random_play_mesh_exact_timing(trace: &mut dyn Trace) -> Option<()> {
    under(small_arena()?, &[("hit-timing", "exact")], &mut |game| brawl(trace, b"exact", game))
}

pub(super) fn heatseeker(trace: &mut dyn Trace) -> Option<()> {
    match_and_brawl(trace, "heatseeker")
}

pub(super) fn hoops(trace: &mut dyn Trace) -> Option<()> {
    match_and_brawl(trace, "hoops")
}

pub(super) fn snowday(trace: &mut dyn Trace) -> Option<()> {
    match_and_brawl(trace, "snowday")
}

pub(super) fn dropshot(trace: &mut dyn Trace) -> Option<()> {
    match_and_brawl(trace, "dropshot")
}

fn match_and_brawl(trace: &mut dyn Trace, mode: &str) -> Option<()> {
    let settings = [("mode", mode), ("match-seconds", "10"), ("overtime-seconds", "0"), ("countdown-seconds", "0.1")];
    under(Arena::built_in(), &settings, &mut |game| {
        bot_match(trace, game, 2)?;
        brawl_for(trace, mode.as_bytes(), game, 10 * TICK_RATE)
    })
}

fn brawl(trace: &mut dyn Trace, seed: &[u8], game: &Game<'_>) -> Option<()> {
    brawl_for(trace, seed, game, 20 * TICK_RATE)
}

#[inline(never)]
pub(super) fn brawl_for(trace: &mut dyn Trace, seed: &[u8], game: &Game<'_>, ticks: u32) -> Option<()> {
    let mut players = Players::new(Dice::new(seed)).with_scene_interval(90);
    players.play(trace, game, &mut game.free_play(full_roster()?), ticks);
    Some(())
}

/// Two seconds under each of forty sets of rules.
pub(super) fn random_rules(trace: &mut dyn Trace) -> Option<()> {
    (0..40).try_for_each(|seed| {
        let case = [seed];
        let mut dice = Dice::new(&case);
        let (arena, cars) = arena_and_cars(&mut dice);
        let game = &mut Game::standard();
        odd_rules::apply(&mut dice, game, arena).ok()?;
        trace.record(game.fingerprint());
        let world = &mut seat(&mut dice, game, cars);
        Players::new(dice).with_scene_interval(60).play(trace, game, world, 2 * TICK_RATE);
        Some(())
    })
}

/// A whole 3v3 match.
pub(super) fn bots(trace: &mut dyn Trace) -> Option<()> {
    under(Arena::built_in(), &[("match-seconds", "30"), ("overtime-seconds", "5")], &mut |game| {
        bot_match(trace, game, 3)
    })
}

/// Too short for a goal, so it goes to overtime.
pub(super) fn bots_overtime_mesh(trace: &mut dyn Trace) -> Option<()> {
    under(small_arena()?, &[("match-seconds", "1"), ("overtime-seconds", "12")], &mut |game| bot_match(trace, game, 1))
}

#[inline(never)]
fn bot_match(trace: &mut dyn Trace, game: &Game<'_>, team_size: usize) -> Option<()> {
    let mut world = game.kickoff(Roster::teams_of(team_size), 1);
    // Bounded, so that a faulty build reports and does not hang.
    for _ in 0..120 * TICK_RATE {
        let inputs: heapless::Vec<Input, MAX_CARS> = (0..world.cars().len()).map(|slot| chase(&world, slot)).collect();
        let events = game.step(&mut world, &inputs);
        trace.stepped(&world, &events);
        if world.phase() == Phase::Ended {
            return Some(());
        }
    }
    None
}
