//! The computer player.

use core::ffi::c_void;

use lockball_core::{Bot, MAX_CARS};

use crate::game::LockballGame;
use crate::memory::{LOCKBALL_BOT_SIZE, Object, Out, construct, deref, deref_mut};
use crate::status::{LockballStatus, require, status};
use crate::world::{LockballInput, LockballWorld};

/// A computer player. The same slot, seed and worlds give the same inputs on every machine.
pub struct LockballBot(Bot);

impl Object for LockballBot {
    const SIZE: usize = LOCKBALL_BOT_SIZE;
}

/// Makes a bot for the car in `slot`. The bots of a match can share a seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_bot_init(
    memory: *mut c_void,
    size: usize,
    slot: usize,
    seed: u64,
    bot: *mut *mut LockballBot,
) -> LockballStatus {
    status(|| unsafe {
        require(slot < MAX_CARS, LockballStatus::Argument)?;
        construct(memory, size, bot, || Ok(LockballBot(Bot::new(slot, seed))))
    })
}

/// The bot's input for the next step. Call it once a tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_bot_play(
    bot: *mut LockballBot,
    game: *const LockballGame,
    world: *const LockballWorld,
    input: *mut LockballInput,
) -> LockballStatus {
    status(|| unsafe {
        Out::new(input)?.put(deref_mut(bot)?.0.play(&deref(game)?.0, &deref(world)?.0).into());
        Ok(())
    })
}
