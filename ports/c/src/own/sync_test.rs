//! The sync test for a game of the caller's own, with inputs that are drawn field by field.

use core::ffi::c_void;
use core::fmt::{self, Display, Formatter};

use lockball_core::math::Random;
use lockball_core::simulation::{BotMemory, DEFAULT_PLAYERS, Simulation, SyncError, SyncErrorKind, SyncTest};

use super::description::LockballSimulation;
use super::host::store;
use super::input::Input;
use super::pool::{Pool, State};
use super::simulation::Own;
use crate::memory::{buffer_at, check_memory, deref, write_out};
use crate::status::{LockballStatus, Outcome, require, status};
use crate::text::{LockballText, Why};

/// The start, the live state, the one that was rolled back, and one to repeat the step on.
const STATES: usize = 4;

/// The bytes for its pool, and for a snapshot after that.
fn sizes(game: &LockballSimulation) -> Outcome<(usize, usize)> {
    let state = if game.saves_itself() { game.description.saved_bytes } else { game.description.state.bytes };
    Ok((Pool::bytes(game, STATES).ok_or(LockballStatus::Argument)?, 2 * state))
}

/// Changes a few fields: to a small number, to one at an end of a range, or to any.
fn mutated(own: Own, input: Input, random: &mut Random) -> Input {
    let game = own.0.simulation;
    own.changed(input, |bytes| {
        game.input.for_each_leaf(game.nodes(), 0, &mut |_, place| {
            let sign = 1_u64 << (8 * place.len() - 1);
            let bits = match random.below(32) {
                0 => 0,
                1 => random.below(8).into(),
                2 => [sign, sign - 1, u64::MAX][random.below(3) as usize],
                3 => u64::from(random.next_u32()) << 32 | u64::from(random.next_u32()),
                _ => return Some(()),
            };
            store(&mut bytes[place], bits);
            Some(())
        });
    })
}

/// Random inputs reach every button, and the bot reaches what takes skill.
#[expect(clippy::result_large_err, reason = "there is no heap to put a field's name on")]
fn run(own: Own, start: State, seed: u64, ticks: u32, buffer: &mut [u8]) -> Result<(), SyncError> {
    let (players, mut random) = (own.players(&start), Random::new(seed));
    let (mut inputs, mut is_bot) = ([Input::default(); DEFAULT_PLAYERS], [false; DEFAULT_PLAYERS]);
    let mut test = SyncTest::new(&own, start, seed, buffer);
    (0..ticks).try_for_each(|_| {
        for (slot, (input, is_bot)) in inputs[..players].iter_mut().zip(&mut is_bot).enumerate() {
            *is_bot ^= random.below(2 * own.tick_rate()) == 0;
            *input = match is_bot {
                true => own.bot_input(test.state(), slot, &mut BotMemory::default()),
                false => mutated(own, *input, &mut random),
            };
        }
        test.play(&inputs[..players])
    })
}

/// The core's messages name the causes that Rust has.
struct Finding(SyncError);

impl Display for Finding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "at tick {}, ", self.0.tick)?;
        match &self.0.kind {
            SyncErrorKind::Unreadable(_) => f.write_str("the game refuses its own state, in is_valid or load"),
            SyncErrorKind::Restored(field) => write!(f, "a state that was saved and loaded differs ({field})"),
            SyncErrorKind::RolledBack(field) => {
                write!(
                    f,
                    "a rollback changes the result ({field}). The step reads a member that is not described or saved"
                )
            }
            SyncErrorKind::Unrepeatable(field) => write!(
                f,
                "the same step gives two results ({field}). It reads a clock, unseeded randomness, or something that \
                 changes outside the state"
            ),
            other => other.fmt(f),
        }
    }
}

/// The bytes of memory for `lockball_sync_test`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_sync_test_size(
    simulation: *const LockballSimulation,
    size: *mut usize,
) -> LockballStatus {
    status(|| unsafe { sizes(deref(simulation)?).and_then(|(pool, snapshot)| write_out(size, pool + snapshot)) })
}

/// Looks for what would desync, on one machine. It plays `ticks` of random inputs and the bot's from `start`, and steps
/// each twice: once live, and once after a rollback through bytes. A match that ends begins again. `why` names the
/// first field that differs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_sync_test(
    scratch: *mut c_void,
    size: usize,
    simulation: *const LockballSimulation,
    start: *const c_void,
    start_size: usize,
    seed: u64,
    ticks: u32,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        let game = deref(simulation)?;
        let (start, (pool_bytes, snapshot_bytes)) = (game.state_at(start, start_size)?, sizes(game)?);
        check_memory(scratch)?;
        require(size >= pool_bytes + snapshot_bytes, LockballStatus::Short)?;
        let buffer = buffer_at(scratch.byte_add(pool_bytes).cast(), snapshot_bytes)?;
        let pool = Pool::new(game, scratch.cast(), pool_bytes);
        let outcome = run(Own(pool), pool.copy_of(start), seed, ticks, buffer);
        pool.release();
        pool.check().and_then(|()| outcome.map_err(Finding).map_err(why.because(LockballStatus::Nondeterministic)))
    })
}
