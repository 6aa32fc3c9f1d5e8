//! Shots, saves, assists and own goals.

use core::ffi::c_void;

use lockball_core::{CarStatistics, Statistics};

use crate::game::LockballGame;
use crate::memory::{Object, construct, deref, deref_mut, size, write_out};
use crate::status::{LockballStatus, status};
use crate::world::LockballWorld;

/// Bytes for a `LockballStatistics`.
pub const LOCKBALL_STATISTICS_SIZE: usize = 1024;

/// Counts what each car does in a match.
pub struct LockballStatistics(Statistics);

impl Object for LockballStatistics {
    const SIZE: usize = LOCKBALL_STATISTICS_SIZE;
}

/// What one car has done. docs/world.md defines each count.
#[repr(C)]
pub struct LockballCarStatistics {
    /// Never read, so you need not set it. In a result it is `sizeof` this struct.
    pub size: u32,
    /// Goals whose event names it as the scorer.
    pub goals: u32,
    /// Plays that put the ball on target.
    pub shots: u32,
    /// Plays that took the ball off target for its own goal.
    pub saves: u32,
    /// Goals of a teammate within five seconds of its touch.
    pub assists: u32,
    /// Goals against its team that it touched last, and that were not on target before.
    pub own_goals: u32,
}

/// Makes statistics with nothing counted yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_statistics_init(
    memory: *mut c_void,
    size: usize,
    statistics: *mut *mut LockballStatistics,
) -> LockballStatus {
    status(|| unsafe { construct(memory, size, statistics, || Ok(LockballStatistics(Statistics::new()))) })
}

/// Takes the world after one more tick. It is never rolled back, so in a session give it only confirmed worlds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_statistics_record(
    statistics: *mut LockballStatistics,
    game: *const LockballGame,
    world: *const LockballWorld,
) -> LockballStatus {
    status(|| unsafe {
        deref_mut(statistics)?.0.record(&deref(game)?.0, &deref(world)?.0);
        Ok(())
    })
}

/// The counts of a car of the last world that was recorded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_statistics_car(
    statistics: *const LockballStatistics,
    slot: usize,
    counts: *mut LockballCarStatistics,
) -> LockballStatus {
    status(|| unsafe {
        let CarStatistics { goals, shots, saves, assists, own_goals, .. } =
            *deref(statistics)?.0.cars().get(slot).ok_or(LockballStatus::Argument)?;
        write_out(
            counts,
            LockballCarStatistics { size: size::<LockballCarStatistics>(), goals, shots, saves, assists, own_goals },
        )
    })
}
