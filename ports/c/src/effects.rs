//! Pushing bodies, and cars that join, leave or change, between two steps.

use lockball_core::math::Vec3;
use lockball_core::{Game, Seat, StateError, World};

use crate::bodies::LockballCarState;
use crate::game::LockballGame;
use crate::memory::{deref, deref_mut};
use crate::plain::from_c;
use crate::status::{LockballStatus, Outcome};
use crate::text::{LockballText, Why};
use crate::world::{LockballSeat, LockballWorld};

/// Runs a change. Its outer error is about the arguments as C gave them, and its inner one is the core's.
pub(crate) unsafe fn change_world(
    world: *mut LockballWorld,
    game: *const LockballGame,
    why: *mut LockballText,
    change: impl FnOnce(&Game<'_>, &mut World, &mut Why) -> Outcome<Result<(), StateError>>,
) -> LockballStatus {
    unsafe { Why::at(why).status(|why| change(&deref(game)?.0, &mut deref_mut(world)?.0, why)?.map_err(refused(why))) }
}

/// For `map_err`. A slot or a pad that is not there is a wrong argument.
pub(crate) fn refused(why: &mut Why) -> impl FnOnce(StateError) -> LockballStatus {
    |error| {
        let is_missing = matches!(error, StateError::NoSuchCar { .. } | StateError::NoSuchPad { .. });
        why.because(if is_missing { LockballStatus::Argument } else { LockballStatus::State })(error)
    }
}

pub(crate) unsafe fn vector(field: &str, parts: *const f64, why: &mut Why) -> Outcome<Vec3> {
    from_c(field, *unsafe { deref(parts.cast()) }?, why)
}

unsafe fn point_or_centre(point: *const f64, why: &mut Why) -> Outcome<Option<Vec3>> {
    (!point.is_null()).then(|| unsafe { vector("point", point, why) }).transpose()
}

fn checked_seat(LockballSeat { team, preset }: &LockballSeat, why: &mut Why) -> Outcome<Seat> {
    Ok(Seat { team: from_c("team", *team, why)?, preset: from_c("preset", *preset, why)? })
}

/// Pushes the ball and wakes it. `impulse` is x, y and z of the change of velocity, in uu/s. It acts at `point`, three
/// world coordinates, or if that is null at the centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_apply_ball_impulse(
    world: *mut LockballWorld,
    game: *const LockballGame,
    impulse: *const f64,
    point: *const f64,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        change_world(world, game, why, |game, world, why| {
            Ok(game.apply_ball_impulse(world, vector("impulse", impulse, why)?, point_or_centre(point, why)?))
        })
    }
}

/// The same for a car. A demolished one feels nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_apply_car_impulse(
    world: *mut LockballWorld,
    game: *const LockballGame,
    slot: usize,
    impulse: *const f64,
    point: *const f64,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        change_world(world, game, why, |game, world, why| {
            Ok(game.apply_car_impulse(world, slot, vector("impulse", impulse, why)?, point_or_centre(point, why)?))
        })
    }
}

/// Adds from -100 to 100 to a car's tank, which stops at empty and at full.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_give_boost(
    world: *mut LockballWorld,
    game: *const LockballGame,
    slot: usize,
    amount: f64,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        change_world(world, game, why, |game, world, why| {
            Ok(game.give_boost(world, slot, from_c("amount", amount, why)?))
        })
    }
}

/// Takes a car off the field for the rules' respawn time, with no event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_demolish(
    world: *mut LockballWorld,
    game: *const LockballGame,
    slot: usize,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { change_world(world, game, why, |game, world, _| Ok(game.demolish(world, slot))) }
}

/// Places a new car in the slot after the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_add_car(
    world: *mut LockballWorld,
    game: *const LockballGame,
    seat: *const LockballSeat,
    car: *const LockballCarState,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        change_world(world, game, why, |game, world, why| {
            Ok(game.add_car(world, checked_seat(deref(seat)?, why)?, deref(car)?.checked(why)?).map(drop))
        })
    }
}

/// Takes a car out. Those in later slots move down by one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_remove_car(
    world: *mut LockballWorld,
    game: *const LockballGame,
    slot: usize,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { change_world(world, game, why, |game, world, _| Ok(game.remove_car(world, slot))) }
}

/// Changes a car's team or preset. It keeps its place, motion, boost and timers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_set_seat(
    world: *mut LockballWorld,
    game: *const LockballGame,
    slot: usize,
    seat: *const LockballSeat,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        change_world(world, game, why, |game, world, why| {
            Ok(game.set_seat(world, slot, checked_seat(deref(seat)?, why)?))
        })
    }
}
