//! Reading a replay of car soccer or of a game of the caller's own.

use core::ffi::{c_char, c_void};
use std::boxed::Box;

use lockball_core::Game;
use lockball_std::replay::{Replay, ReplayError, Verification};

use super::{in_file, path_at};
use crate::game::{LockballGame, open_arena};
use crate::memory::{Out, construct, deref, deref_mut, write_out};
use crate::own::Pool;
use crate::own::description::LockballSimulation;
use crate::own::simulation::Own;
use crate::status::{LockballStatus, Outcome, status};
use crate::text::{LockballText, Why};
use crate::world::LockballWorld;

/// An open replay file.
pub struct LockballReplay(Replay);

/// What a replay holds.
#[repr(C)]
pub struct LockballReplayInfo {
    /// The first tick.
    pub first_tick: u32,
    /// The last tick.
    pub last_tick: u32,
    /// Ticks in a second.
    pub tick_rate: u32,
    /// How many slots the match had.
    pub players: u32,
    /// Whether it is of car soccer, and not of a game of your own.
    pub is_car_soccer: bool,
    /// Whether ticks are missing or the file is cut short.
    pub is_partial: bool,
}

fn refusal(why: &mut Why) -> impl FnOnce(ReplayError) -> LockballStatus {
    |error| why.because(if let ReplayError::Io(_) = error { LockballStatus::Io } else { LockballStatus::Replay })(error)
}

fn passed(outcome: Result<Verification, ReplayError>, why: &mut Why) -> Outcome {
    let verification = outcome.map_err(refusal(why))?;
    if verification.passed() { Ok(()) } else { Err(why.because(LockballStatus::Replay)(verification)) }
}

/// Lends `work` the game, with its states on the heap.
fn with_states(game: &'static LockballSimulation, work: impl FnOnce(&Own) -> Outcome) -> Outcome {
    let size = Pool::bytes(game, 0).ok_or(LockballStatus::Argument)?;
    let mut memory = Box::<[u64]>::new_uninit_slice(size.div_ceil(size_of::<u64>()));
    let pool = unsafe { Pool::new(game, memory.as_mut_ptr().cast(), size) };
    let outcome = work(&Own(pool));
    unsafe { pool.release() };
    pool.check().and(outcome)
}

/// Opens a replay of any game. One that is cut short or damaged opens too. End it with `lockball_replay_close`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_replay_open(
    path: *const c_char,
    replay: *mut *mut LockballReplay,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let (out, path) = (Out::new(replay)?, path_at(path)?);
        let opened = Replay::open(path).map_err(|error| {
            let code = if let ReplayError::Io(_) = error { LockballStatus::Io } else { LockballStatus::Replay };
            in_file(path, code, why)(error)
        })?;
        out.put(Box::into_raw(Box::new(LockballReplay(opened))));
        Ok(())
    })
}

/// Closes a replay, whose handle is then no longer good.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_replay_close(replay: *mut LockballReplay) -> LockballStatus {
    status(|| unsafe { deref_mut(replay).map(|replay| drop(Box::from_raw(replay))) })
}

/// What a replay holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_replay_info(
    replay: *const LockballReplay,
    info: *mut LockballReplayInfo,
) -> LockballStatus {
    status(|| unsafe {
        let replay = &deref(replay)?.0;
        let facts = LockballReplayInfo {
            first_tick: replay.first_tick(),
            last_tick: replay.last_tick(),
            tick_rate: replay.tick_rate(),
            players: replay.names().len() as u32,
            is_car_soccer: replay.fingerprint().is_none(),
            is_partial: replay.is_partial(),
        };
        write_out(info, facts)
    })
}

/// The name of a slot's last player. It may hold markup.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_replay_name(
    replay: *const LockballReplay,
    slot: usize,
    name: *mut LockballText,
) -> LockballStatus {
    status(|| unsafe {
        write_out(name, LockballText::of(deref(replay)?.0.names().get(slot).ok_or(LockballStatus::Argument)?))
    })
}

/// Makes the game of car soccer that a replay was recorded in. A replay holds its rules but only identifies its arena,
/// so `arena` is as for `lockball_game_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_replay_game(
    memory: *mut c_void,
    size: usize,
    replay: *const LockballReplay,
    arena: *const u8,
    arena_length: usize,
    game: *mut *mut LockballGame,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        construct(memory, size, game, || {
            let arena = open_arena(arena, arena_length, why)?;
            deref(replay)?.0.game(arena).map(LockballGame).map_err(refusal(why))
        })
    })
}

/// Makes the exact world of a tick, which is simulated from the nearest snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_replay_seek(
    memory: *mut c_void,
    size: usize,
    replay: *mut LockballReplay,
    game: *const LockballGame,
    tick: u32,
    world: *mut *mut LockballWorld,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        construct(memory, size, world, || {
            deref_mut(replay)?.0.seek::<Game>(&deref(game)?.0, tick).map(LockballWorld).map_err(refusal(why))
        })
    })
}

/// Simulates the whole replay again. It fails, with the report in `why`, unless every tick agrees and nothing is lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_replay_verify(
    replay: *mut LockballReplay,
    game: *const LockballGame,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe { passed(deref_mut(replay)?.0.verify(&deref(game)?.0), why) })
}

/// Writes one HTML file that plays a replay of car soccer in 3D, and replaces any that is there. It simulates nothing,
/// so the replay may be of any release. `arena` is as for `lockball_game_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_replay_write_page(
    replay: *mut LockballReplay,
    arena: *const u8,
    arena_length: usize,
    path: *const c_char,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let (path, arena) = (path_at(path)?, open_arena(arena, arena_length, why)?);
        if Replay::open(path).is_ok() {
            return Err(in_file(path, LockballStatus::Io, why)("a page must not replace a replay"));
        }
        let page = deref_mut(replay)?.0.page(arena).map_err(refusal(why))?;
        lockball_std::files::write(path, page.as_bytes()).map_err(in_file(path, LockballStatus::Io, why))
    })
}

/// As `lockball_replay_seek`, for a game of your own. One that saves itself loads into `state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_replay_seek_own(
    replay: *mut LockballReplay,
    simulation: *const LockballSimulation,
    tick: u32,
    state: *mut c_void,
    state_size: usize,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let (replay, game) = (&mut deref_mut(replay)?.0, deref(simulation)?);
        let place = game.state_at_mut(state, state_size)?;
        with_states(game, |own| {
            replay.seek(own, tick).map(|found| own.0.copy(found.bytes(), place)).map_err(refusal(why))
        })
    })
}

/// As `lockball_replay_verify`, for a game of your own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_replay_verify_own(
    replay: *mut LockballReplay,
    simulation: *const LockballSimulation,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let replay = &mut deref_mut(replay)?.0;
        with_states(deref(simulation)?, |own| passed(replay.verify(own), why))
    })
}
