//! The whole state of a car, the ball, the pads and the match. Setting what was read changes no bit.
//!
//! The fields of Snow Day and Dropshot are read only in their mode, so a program for another need not fill them.

use macro_rules_attribute::macro_rules_derive;

use crate::dropshot::LOCKBALL_TILES_PER_TEAM;
use crate::effects::change_world;
use crate::game::{LOCKBALL_MAX_CARS, LockballGame};
use crate::memory::{deref, size, write_out};
use crate::plain::{Plain, from_c};
use crate::status::{LockballStatus, Outcome, status};
use crate::text::{LockballText, Why};
use crate::world::LockballWorld;

mod core_of {
    pub(super) use lockball_core::{
        FullBallState as LockballFullBall, FullCarState as LockballFullCar, MatchState as LockballMatch,
    };
}

/// Converts a struct to and from the core's, which has fields of the same names.
macro_rules! same_fields {
    ($(#[$_outer:meta])* pub struct $c:ident {
        $(#[$_size:meta])* pub size: u32, $($(#[$_doc:meta])* pub $field:ident: $_type:ty,)*
    }) => {
        impl From<core_of::$c> for $c {
            fn from(state: core_of::$c) -> Self {
                Self { size: size::<Self>(), $($field: state.$field.to_c()),* }
            }
        }

        impl $c {
            fn written_over(&self, mut state: core_of::$c, why: &mut Why) -> Outcome<core_of::$c> {
                $(state.$field = from_c(stringify!($field), self.$field, why)?;)*
                Ok(state)
            }
        }
    };
}

/// All that a world knows of a car.
#[macro_rules_derive(same_fields!)]
#[repr(C)]
pub struct LockballFullCar {
    /// Never read, so you need not set it. In a result it is `sizeof` this struct.
    pub size: u32,
    /// LOCKBALL_BLUE or LOCKBALL_ORANGE.
    pub team: u8,
    /// As in a `LockballSeat`.
    pub preset: u8,
    /// Of its centre of mass, in uu.
    pub position: [f64; 3],
    /// The quaternion x, y, z, w. It is normalised, unless its length is within 0.0001 of 1.
    pub orientation: [f64; 4],
    /// In uu/s.
    pub velocity: [f64; 3],
    /// About the world's axes, in rad/s.
    pub spin: [f64; 3],
    /// From 0 to 100.
    pub boost: f64,
    /// For how long the boost has been firing. The count stops at 255.
    pub boost_ticks: u8,
    /// How far the handbrake has taken hold, from 0 to 120.
    pub powerslide: u8,
    /// How many wheels touched anything on the last tick. With three or four the car is grounded.
    pub wheels_touching: u8,
    /// How many of those touched the arena, and not the ball or a car.
    pub wheels_on_arena: u8,
    /// The arena's mean normal under those wheels or, with none, under the hitbox. Zero if neither touched it.
    pub ground_normal: [f64; 3],
    /// Whether the jump button was down on the last tick. A jump needs a new press.
    pub jump_was_down: bool,
    /// Whether the car was grounded as the last tick began.
    pub was_grounded: bool,
    /// Whether it has used a jump since it last landed.
    pub has_jumped: bool,
    /// Whether it has used its double jump or dodge.
    pub has_used_second_jump: bool,
    /// For how long the held jump has pushed, up to 24; zero once it is over.
    pub jump_hold_ticks: u8,
    /// Since that hold ended. The count stops at 255.
    pub ticks_since_jump_hold: u8,
    /// Spent in the air since the hold. At 150 it is too late for the second jump. The count stops at 255.
    pub second_jump_ticks: u8,
    /// Which tick of a dodge the last one was, up to 79; zero when none is running.
    pub dodge_ticks: u8,
    /// For how long pitch stays locked after a dodge, up to 36.
    pub pitch_lock_ticks: u8,
    /// The dodge's torque about the right axis, in rad/s^2: 224 for straight ahead.
    pub dodge_pitch_torque: i16,
    /// The dodge's torque about the forward axis, in rad/s^2: -260 for straight to the right.
    pub dodge_roll_torque: i16,
    /// Left of a turn off the roof, up to 48; negative against the forward axis.
    pub auto_flip_ticks: i8,
    /// The plane that the hitbox rests on: the floor, the ceiling, or the wall at +x or at -x.
    pub manifold_plane: u8,
    /// How many corners rest on it, up to 4. With none, the other three `manifold_` fields are zero.
    pub manifold_count: u8,
    /// Which corners those are, from 0 to 7.
    pub manifold_corners: [u8; 4],
    /// Where on the plane each was last found, in uu.
    pub manifold_anchors: [[f64; 2]; 4],
    /// Whether the hitbox touched the ball on the last tick.
    pub touched_ball: bool,
    /// Whether that touch gave the ball a hit's extra velocity, which the next tick's then does not.
    pub gave_extra_velocity: bool,
    /// For how long it stays supersonic just below the full speed, up to 121; zero when it is not supersonic.
    pub supersonic_ticks: u8,
    /// Until it can bump `bump_victim` again, up to 31.
    pub bump_cooldown_ticks: u8,
    /// The slot of the car that it last bumped.
    pub bump_victim: u8,
    /// Until it comes back from a demolition; zero while it is on the field.
    pub respawn_ticks: u16,
    /// The index of the pad that it is on.
    pub pad: u8,
    /// For how long it has been on that pad; zero on none.
    pub pad_ticks: u16,
    /// For how long it has lain nearly still against other cars or on its hitbox. From 120 it stays until disturbed.
    pub pile_ticks: u8,
}

/// All that a world knows of the ball. The fields of Snow Day and of Dropshot are read only in that mode.
#[macro_rules_derive(same_fields!)]
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LockballFullBall {
    /// Never read, so you need not set it. In a result it is `sizeof` this struct.
    pub size: u32,
    /// Of its centre, in uu.
    pub position: [f64; 3],
    /// In uu/s.
    pub velocity: [f64; 3],
    /// About the world's axes, in rad/s.
    pub spin: [f64; 3],
    /// For how long it has been nearly still. At 241 it sleeps, even in the air, until it is touched or given a motion.
    pub slow_ticks: u8,
    /// The piece of the arena's shell that it had most contact points with on the last tick.
    pub manifold_piece: u8,
    /// Those points from its centre, in steps of 1/128 uu. The unused places are zero, and so are all for a new ball.
    pub manifold_points: [[i16; 3]; 4],
    /// For blue and for orange, the slot of its car that last touched the ball, or LOCKBALL_NONE.
    pub last_touches: [u8; 2],
    /// Until it is tossed after a kickoff, in a mode that does so. Zero is never.
    pub toss_ticks: u8,
    /// In Heatseeker, the team whose goal it flies at, or LOCKBALL_NONE.
    pub seeking: u8,
    /// Until a return can raise the target speed again, up to 121.
    pub rise_cooldown_ticks: u8,
    /// The speed that a seeking ball takes on, in uu/s, from 1 to 4,600. An idle ball's is always 2,900.
    pub target_speed: u16,
    /// In Snow Day, the quaternion x, y, z, w from the puck's own axes to the world's. A ball's is 0, 0, 0, 1.
    pub orientation: [f64; 4],
    /// In Snow Day, the mean normal of what the puck touched on the last tick, which it is pulled towards, or zero.
    pub stick_normal: [f64; 3],
    /// In Snow Day, the corners that the puck stands on, from 1 to 40. The unused places are zero.
    pub corners: [u8; 4],
    /// In Snow Day, where in the world each of those was last found, in steps of 1/2 uu.
    pub corner_anchors: [[i16; 3]; 4],
    /// In Dropshot, the team that touched it last, or LOCKBALL_NONE.
    pub charge_team: u8,
    /// In Dropshot, the amount of its charge, from 0 to 24,000 uu/s. Without a team it is 0.
    pub charge: f64,
    /// In Dropshot, until it can damage tiles again, up to 12.
    pub damage_cooldown_ticks: u8,
}

/// What a world holds beside its bodies and pads. The fields of Dropshot are read only in that mode.
#[macro_rules_derive(same_fields!)]
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LockballMatch {
    /// Never read, so you need not set it. In a result it is `sizeof` this struct.
    pub size: u32,
    /// How many steps have been taken.
    pub tick: u32,
    /// A `LockballPhase`.
    pub phase: u32,
    /// Left of a countdown or a goal pause or, once the clock is at zero, of the wait for the ball to land. In free
    /// play it is 1 from a goal until the ball is well out again.
    pub phase_ticks: u16,
    /// Whether the next goal wins.
    pub is_overtime: bool,
    /// The ticks that are left, or in overtime the ticks that have been played.
    pub clock: u32,
    /// Blue's goals and orange's.
    pub score: [u16; 2],
    /// The team that conceded last, or at first blue. In Heatseeker the next kickoff is its serve.
    pub serving_team: u8,
    /// The state of the generator that picks kickoff and respawn spots. Any value is a valid seed.
    pub random: u64,
    /// In Dropshot, the `LockballTileState` of each of blue's tiles, and then of orange's.
    pub tiles: [[u8; LOCKBALL_TILES_PER_TEAM]; 2],
    /// In Dropshot, the ticks until each slot's tank begins to refill, up to 29.
    pub refill_ticks: [u8; LOCKBALL_MAX_CARS],
}

/// Every field of a car.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_full_car(
    world: *const LockballWorld,
    slot: usize,
    car: *mut LockballFullCar,
) -> LockballStatus {
    status(|| unsafe {
        write_out(car, deref(world)?.0.cars().get(slot).ok_or(LockballStatus::Argument)?.full_state().into())
    })
}

/// Sets every field of a car. To move one elsewhere, call `lockball_world_set_car` first, which finds its wheels' contacts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_set_full_car(
    world: *mut LockballWorld,
    game: *const LockballGame,
    slot: usize,
    car: *const LockballFullCar,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        change_world(world, game, why, |game, world, why| {
            let old = world.cars().get(slot).ok_or(LockballStatus::Argument)?.full_state();
            Ok(game.set_full_car(world, slot, deref(car)?.written_over(old, why)?))
        })
    }
}

/// Puts a car `ticks` into a dodge, from 1 to 79, with both jumps used. `ahead` and `right` are from -1 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_set_dodge(
    world: *mut LockballWorld,
    game: *const LockballGame,
    slot: usize,
    ticks: u32,
    ahead: f64,
    right: f64,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        change_world(world, game, why, |game, world, why| {
            let mut car = world.cars().get(slot).ok_or(LockballStatus::Argument)?.full_state();
            let [ahead, right] = from_c("direction", [ahead, right], why)?;
            Ok(car
                .set_dodge(ticks.try_into().unwrap_or(u8::MAX), ahead, right)
                .and_then(|()| game.set_full_car(world, slot, car)))
        })
    }
}

/// Every field of the ball.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_full_ball(
    world: *const LockballWorld,
    ball: *mut LockballFullBall,
) -> LockballStatus {
    status(|| unsafe { write_out(ball, deref(world)?.0.full_ball_state().into()) })
}

/// Sets every field of the ball, and leaves the cars as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_set_full_ball(
    world: *mut LockballWorld,
    game: *const LockballGame,
    ball: *const LockballFullBall,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        change_world(world, game, why, |game, world, why| {
            let (mut ball, old) = (*deref(ball)?, world.full_ball_state());
            if world.puck_orientation().is_none() {
                let LockballFullBall { orientation, stick_normal, corners, corner_anchors, .. } = old.into();
                ball = LockballFullBall { orientation, stick_normal, corners, corner_anchors, ..ball };
            }
            if world.tiles().is_none() {
                let LockballFullBall { charge_team, charge, damage_cooldown_ticks, .. } = old.into();
                ball = LockballFullBall { charge_team, charge, damage_cooldown_ticks, ..ball };
            }
            Ok(game.set_full_ball(world, ball.written_over(old, why)?))
        })
    }
}

/// Tick, phase, clock, score and tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_match(
    world: *const LockballWorld,
    state: *mut LockballMatch,
) -> LockballStatus {
    status(|| unsafe { write_out(state, deref(world)?.0.match_state().into()) })
}

/// Sets tick, phase, clock, score and tiles. No body moves, even for a countdown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_set_match(
    world: *mut LockballWorld,
    game: *const LockballGame,
    state: *const LockballMatch,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        change_world(world, game, why, |game, world, why| {
            let (mut state, old) = (*deref(state)?, world.match_state());
            if old.tiles.is_none() {
                let LockballMatch { tiles, refill_ticks, .. } = old.into();
                state = LockballMatch { tiles, refill_ticks, ..state };
            }
            let mut new = state.written_over(old, why)?;
            // C cannot tell a whole floor from none.
            new.tiles = old.tiles.and(new.tiles);
            Ok(game.set_match(world, new))
        })
    }
}

/// The ticks until a pad is back. Zero is ready.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_pad_cooldown(
    world: *const LockballWorld,
    pad: usize,
    ticks: *mut u32,
) -> LockballStatus {
    status(|| unsafe {
        write_out(ticks, deref(world)?.0.pad_cooldowns().nth(pad).ok_or(LockballStatus::Argument)?.into())
    })
}

/// Sets the ticks until a pad is back, up to 65535.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_set_pad_cooldown(
    world: *mut LockballWorld,
    game: *const LockballGame,
    pad: usize,
    ticks: u32,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        change_world(world, game, why, |game, world, why| {
            let ticks = ticks.try_into().or(Err("the ticks are outside the range 0 to 65535"));
            Ok(game.set_pad_cooldown(world, pad, ticks.map_err(why.because(LockballStatus::State))?))
        })
    }
}
