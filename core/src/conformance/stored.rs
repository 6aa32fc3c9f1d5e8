//! Bytes that another machine wrote. A build that read and wrote them in its own byte order would agree with itself,
//! and fail here.

use super::checkpoints::{Trace, fold};
use super::dice::Dice;
use super::games;
use super::players::Players;
use crate::TICK_RATE;
use crate::arena::Arena;
use crate::game::Game;
use crate::rules::Rules;
use crate::world::World;

const RULES: &[u8] = include_bytes!("pinned/stored.rules");
const SNAPSHOT: &[u8] = include_bytes!("pinned/stored.snapshot");

pub(super) fn rules(trace: &mut dyn Trace) -> Option<()> {
    play_rules(trace, RULES)
}

pub(super) fn snapshot(trace: &mut dyn Trace) -> Option<()> {
    play_snapshot(trace, SNAPSHOT)
}

pub(super) fn play_rules(trace: &mut dyn Trace, bytes: &[u8]) -> Option<()> {
    let game = &mut Game::standard();
    game.remake(Arena::built_in(), &mut |rules| rules.read_over_defaults(bytes)).ok()?;
    trace.record(write_again(game.rules()));
    trace.record(game.fingerprint());
    games::brawl_for(trace, b"rules", game, TICK_RATE)
}

#[inline(never)]
fn write_again(rules: &Rules) -> u64 {
    fold(0, rules.encode())
}

pub(super) fn play_snapshot(trace: &mut dyn Trace, bytes: &[u8]) -> Option<()> {
    let game = Game::standard();
    let mut world = game.restore(bytes);
    let world = world.as_mut().ok()?;
    trace.record(digest(world));
    Players::new(Dice::new(b"snapshot")).play(trace, &game, world, TICK_RATE);
    Some(())
}

#[inline(never)]
fn digest(world: &World) -> u64 {
    fold(world.hash(), world.snapshot())
}
