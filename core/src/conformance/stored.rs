//! Bytes that another machine wrote. A build that read and wrote them in its own byte order would agree with itself,
//! and fail here.

use super::checkpoints::{Trace, fold};
use super::{RandomPlay, games};
use crate::TICK_RATE;
use crate::arena::Arena;
use crate::game::Game;
use crate::rules::Rules;

const RULES: &[u8] = include_bytes!("pinned/stored.rules");
const SNAPSHOT: &[u8] = include_bytes!("pinned/stored.snapshot");

pub(super) fn rules(trace: &mut dyn Trace) -> Option<()> {
    play_rules(trace, RULES)
}

pub(super) fn snapshot(trace: &mut dyn Trace) -> Option<()> {
    play_snapshot(trace, SNAPSHOT)
}

pub(super) fn play_rules(trace: &mut dyn Trace, bytes: &[u8]) -> Option<()> {
    let game = Game::new(Rules::decode(bytes).ok()?, Arena::built_in()).ok()?;
    trace.record(fold(game.fingerprint(), game.rules().encode()));
    let world = game.free_play(games::full_roster()?);
    games::follow(trace, RandomPlay::resume(b"rules", game, world), TICK_RATE)
}

pub(super) fn play_snapshot(trace: &mut dyn Trace, bytes: &[u8]) -> Option<()> {
    let game = Game::standard();
    let world = game.restore(bytes).ok()?;
    trace.record(fold(world.hash(), world.snapshot()));
    games::follow(trace, RandomPlay::resume(b"snapshot", game, world), TICK_RATE)
}
