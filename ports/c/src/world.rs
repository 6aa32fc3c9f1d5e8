//! Making, stepping, saving and restoring a world.

use core::ffi::c_void;

use lockball_core::{Game, Input, MAX_CARS, Phase, PresetId, Roster, Seat, Snapshot, Team, World};

use crate::event::LockballEvents;
use crate::game::LockballGame;
use crate::memory::{LOCKBALL_WORLD_SIZE, Object, Out, array, construct, deref, deref_mut, write_bytes, write_out};
use crate::plain::Plain;
use crate::status::{LockballStatus, Outcome, require, status};
use crate::text::{LockballText, Why};

/// The most bytes that `lockball_world_snapshot` writes.
pub const LOCKBALL_MAX_SNAPSHOT_BYTES: usize = 2048;
const _: () = assert!(Snapshot::MAX_BYTES <= LOCKBALL_MAX_SNAPSHOT_BYTES);

/// The team that defends -y.
pub const LOCKBALL_BLUE: u8 = 0;
/// The team that defends +y.
pub const LOCKBALL_ORANGE: u8 = 1;

/// Jumps or dodges on the press, and lifts a jump higher while held.
pub const LOCKBALL_JUMP: u8 = 1;
/// Boosts while held.
pub const LOCKBALL_BOOST: u8 = 2;
/// Powerslides while held.
pub const LOCKBALL_HANDBRAKE: u8 = 4;

/// All that changes in a match. Use it only with the game that made it.
#[cfg_attr(not(cbindgen), repr(transparent))]
pub struct LockballWorld(pub(crate) World);

impl Object for LockballWorld {
    const SIZE: usize = LOCKBALL_WORLD_SIZE;
}

/// One car of a match. Its place in the array of seats is its slot.
#[repr(C)]
pub struct LockballSeat {
    /// LOCKBALL_BLUE or LOCKBALL_ORANGE.
    pub team: u8,
    /// 0 to 5 are octane, dominus, plank, breakout, hybrid and merc.
    pub preset: u8,
}

/// One player's controls for one tick. An axis runs from -128 to 127, and all zero is hands off.
#[repr(C)]
pub struct LockballInput {
    /// Positive drives forward.
    pub throttle: i8,
    /// Positive turns right, on the ground.
    pub steer: i8,
    /// Positive lifts the nose, in the air. A forward dodge is negative.
    pub pitch: i8,
    /// Positive turns the nose right, in the air.
    pub yaw: i8,
    /// Positive drops the right side, in the air.
    pub roll: i8,
    /// Any of LOCKBALL_JUMP, LOCKBALL_BOOST and LOCKBALL_HANDBRAKE.
    pub buttons: u8,
}

/// Where a match stands.
#[repr(u32)]
pub enum LockballPhase {
    /// There is no clock, and a goal resets nothing.
    FreePlay = 0,
    /// The cars wait for a kickoff.
    Countdown = 1,
    /// The clock runs.
    Playing = 2,
    /// A goal has just been scored.
    GoalPause = 3,
    /// The match is over.
    Ended = 4,
}

impl From<Phase> for LockballPhase {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::FreePlay => Self::FreePlay,
            Phase::Countdown => Self::Countdown,
            Phase::GoalPause => Self::GoalPause,
            Phase::Ended => Self::Ended,
            _ => Self::Playing,
        }
    }
}

/// The scoreboard.
#[repr(C)]
pub struct LockballWorldInfo {
    /// Bit n is set while pad n has boost to give.
    pub ready_pads: u64,
    /// Steps taken so far.
    pub tick: u32,
    /// Where the match stands.
    pub phase: LockballPhase,
    /// Ticks left, or in overtime ticks played.
    pub clock: u32,
    /// Ticks left of a countdown or a goal pause.
    pub pause_ticks: u32,
    /// How many cars there are.
    pub car_count: u32,
    /// Blue's goals, then orange's.
    pub score: [u16; 2],
    /// Whether the next goal wins.
    pub is_overtime: bool,
}

impl LockballInput {
    pub(crate) fn checked(&self) -> Outcome<Input> {
        let [throttle, steer, pitch, yaw, roll] =
            [self.throttle, self.steer, self.pitch, self.yaw, self.roll].map(i8::cast_unsigned);
        Input::from_bytes([throttle, steer, pitch, yaw, roll, self.buttons]).ok_or(LockballStatus::Argument)
    }
}

impl From<Input> for LockballInput {
    fn from(input: Input) -> Self {
        let (Input { throttle, steer, pitch, yaw, roll, .. }, [.., buttons]) = (input, input.to_bytes());
        Self { throttle, steer, pitch, yaw, roll, buttons }
    }
}

pub(crate) unsafe fn checked_inputs(inputs: *const LockballInput, count: usize) -> Outcome<[Input; MAX_CARS]> {
    require(count <= MAX_CARS, LockballStatus::Argument)?;
    let mut checked = [Input::NEUTRAL; MAX_CARS];
    for (checked, input) in checked.iter_mut().zip(unsafe { array(inputs, count) }?) {
        *checked = input.checked()?;
    }
    Ok(checked)
}

fn roster(game: &Game<'_>, seats: &[LockballSeat]) -> Outcome<Roster> {
    let mut roster = Roster::new();
    for seat in seats {
        let team = Team::from_c(seat.team).ok_or(LockballStatus::Argument)?;
        require(usize::from(seat.preset) < game.rules().presets().len(), LockballStatus::Argument)?;
        roster.push(Seat { team, preset: PresetId::new(seat.preset) }).map_err(|_| LockballStatus::Argument)?;
    }
    Ok(roster)
}

/// A stick's position from -1 to 1 as an axis of a `LockballInput`, rounded as the game does.
#[unsafe(no_mangle)]
pub extern "C" fn lockball_axis(position: f32) -> i8 {
    Input::axis(position.into())
}

/// Makes a world at a match's first countdown. `seed` chooses the kickoff and respawn spots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_kickoff(
    memory: *mut c_void,
    size: usize,
    game: *const LockballGame,
    seats: *const LockballSeat,
    seat_count: usize,
    seed: u64,
    world: *mut *mut LockballWorld,
) -> LockballStatus {
    status(|| unsafe {
        let game = &deref(game)?.0;
        construct(memory, size, world, || {
            Ok(LockballWorld(game.kickoff(roster(game, array(seats, seat_count)?)?, seed)))
        })
    })
}

/// Makes a world with no clock, in which a goal resets nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_free_play(
    memory: *mut c_void,
    size: usize,
    game: *const LockballGame,
    seats: *const LockballSeat,
    seat_count: usize,
    world: *mut *mut LockballWorld,
) -> LockballStatus {
    status(|| unsafe {
        let game = &deref(game)?.0;
        construct(memory, size, world, || Ok(LockballWorld(game.free_play(roster(game, array(seats, seat_count)?)?))))
    })
}

/// Makes a copy of a world, which is all that saving or going back takes. `memory` may already hold a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_copy(
    memory: *mut c_void,
    size: usize,
    original: *const LockballWorld,
    world: *mut *mut LockballWorld,
) -> LockballStatus {
    status(|| unsafe { construct(memory, size, world, || Ok(LockballWorld(deref(original)?.0.clone()))) })
}

/// Makes a world from a snapshot, which is checked in full first. `memory` may already hold a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_restore(
    memory: *mut c_void,
    size: usize,
    game: *const LockballGame,
    snapshot: *const u8,
    length: usize,
    world: *mut *mut LockballWorld,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        construct(memory, size, world, || {
            deref(game)?
                .0
                .restore(array(snapshot, length)?)
                .map(LockballWorld)
                .map_err(why.because(LockballStatus::Snapshot))
        })
    })
}

/// Writes a world as bytes that any machine can restore.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_snapshot(
    world: *const LockballWorld,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> LockballStatus {
    status(|| unsafe { write_bytes(deref(world)?.0.snapshot().as_ref(), buffer, capacity, length) })
}

/// Takes one step. `inputs` are by slot, and cars past the last get none. `events` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_step(
    world: *mut LockballWorld,
    game: *const LockballGame,
    inputs: *const LockballInput,
    input_count: usize,
    events: *mut LockballEvents,
) -> LockballStatus {
    status(|| unsafe {
        let (events, checked) = (Out::optional(events)?, checked_inputs(inputs, input_count)?);
        let happened = deref(game)?.0.step(&mut deref_mut(world)?.0, &checked);
        if let Some(events) = events {
            events.put((&happened).into());
        }
        Ok(())
    })
}

/// The hash of the whole state, which is the same on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_hash(world: *const LockballWorld, hash: *mut u64) -> LockballStatus {
    status(|| unsafe { write_out(hash, deref(world)?.0.hash()) })
}

/// The tick, clock, score and pads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_info(
    world: *const LockballWorld,
    info: *mut LockballWorldInfo,
) -> LockballStatus {
    status(|| unsafe {
        let world = &deref(world)?.0;
        let facts = LockballWorldInfo {
            ready_pads: (0..64).map(|index| u64::from(world.pad_is_ready(index)) << index).sum(),
            tick: world.tick(),
            phase: world.phase().into(),
            clock: world.clock(),
            pause_ticks: world.pause_ticks(),
            car_count: world.cars().len() as u32,
            score: world.score(),
            is_overtime: world.is_overtime(),
        };
        write_out(info, facts)
    })
}
