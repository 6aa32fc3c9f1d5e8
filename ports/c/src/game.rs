//! What never changes in a match, and the shapes that a renderer needs.

use core::ffi::c_void;

use lockball_core::{Arena, Game, PadSize, Rules};

use crate::memory::{LOCKBALL_GAME_SIZE, Object, array, construct, deref, write_out};
use crate::rules::{LockballChoice, LockballRules};
use crate::status::{LockballStatus, status};
use crate::text::{LockballText, Why};
use crate::vector::LockballVec3;

/// Ticks in a second.
pub const LOCKBALL_TICK_RATE: u32 = 120;
/// The most cars in a world.
pub const LOCKBALL_MAX_CARS: usize = 8;
const _: () = assert!(LOCKBALL_TICK_RATE == lockball_core::TICK_RATE && LOCKBALL_MAX_CARS == lockball_core::MAX_CARS);

/// Rules and an arena.
#[cfg_attr(not(cbindgen), repr(transparent))]
pub struct LockballGame(pub(crate) Game<'static>);

impl Object for LockballGame {
    const SIZE: usize = LOCKBALL_GAME_SIZE;
}

/// Facts about a game.
#[repr(C)]
pub struct LockballGameInfo {
    /// Equal on two machines if they have the same physics revision, rules and arena.
    pub fingerprint: u64,
    /// Goes up whenever the same inputs would give other results.
    pub physics_revision: u32,
    /// How many boost pads there are.
    pub pad_count: u32,
    /// How many car presets there are.
    pub preset_count: u32,
    /// In uu.
    pub ball_radius: f32,
    /// The game mode, which a client learns from its server.
    pub mode: LockballChoice,
}

/// A boost pad.
#[repr(C)]
pub struct LockballPad {
    /// Its centre.
    pub position: LockballVec3,
    /// Whether it fills the tank.
    pub is_big: bool,
}

/// A wheel, in its car's axes.
#[repr(C)]
pub struct LockballWheel {
    /// Where its spring is fixed.
    pub mount: LockballVec3,
    /// From there to the ground, with the spring relaxed.
    pub rest_length: f32,
    /// In uu.
    pub radius: f32,
}

/// A car's shape in its own axes: x forward, y right and z up from its centre of mass.
#[repr(C)]
pub struct LockballShape {
    /// Length, width and height.
    pub hitbox_size: LockballVec3,
    /// The middle of the hitbox.
    pub hitbox_centre: LockballVec3,
    /// Front left, front right, rear left, rear right.
    pub wheels: [LockballWheel; 4],
}

/// Makes a game. `rules` are copied; null means the standard ones.
///
/// `arena` is what the command `lockball arena bake` wrote; null and 0 mean the mode's built-in arena. It is not copied, so it
/// can be in flash, and must stay as it is for as long as the game or any session made from it is used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_game_init(
    memory: *mut c_void,
    size: usize,
    rules: *const LockballRules,
    arena: *const u8,
    arena_length: usize,
    game: *mut *mut LockballGame,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        construct(memory, size, game, || {
            let rules = if rules.is_null() { Rules::default() } else { deref(rules)?.0.clone() };
            let arena = open_arena(arena, arena_length, why)?;
            Game::new(rules, arena).map(LockballGame).map_err(why.because(LockballStatus::Rules))
        })
    })
}

/// Makes a game for a client, which plays by its server's rules. Until those come it has the standard ones, whose spots
/// need not lie inside `arena`, so start no match of your own from it. `arena` is as for `lockball_game_init`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_game_init_for_joining(
    memory: *mut c_void,
    size: usize,
    arena: *const u8,
    arena_length: usize,
    game: *mut *mut LockballGame,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { Why::at(why) }.status(|why| unsafe {
        construct(memory, size, game, || Ok(LockballGame(Game::for_joining(open_arena(arena, arena_length, why)?))))
    })
}

pub(crate) unsafe fn open_arena(
    baked: *const u8,
    length: usize,
    why: &mut Why,
) -> Result<Arena<'static>, LockballStatus> {
    if baked.is_null() && length == 0 {
        return Ok(Arena::built_in());
    }
    Arena::from_baked(unsafe { array(baked, length) }?).map_err(why.because(LockballStatus::Arena))
}

/// Facts about a game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_game_info(game: *const LockballGame, info: *mut LockballGameInfo) -> LockballStatus {
    status(|| unsafe {
        let game = &deref(game)?.0;
        let facts = LockballGameInfo {
            fingerprint: game.fingerprint(),
            physics_revision: lockball_core::PHYSICS_REVISION.into(),
            pad_count: game.rules().pads().len() as u32,
            preset_count: game.rules().presets().len() as u32,
            ball_radius: game.rules().ball_radius().to_f32(),
            mode: game.rules().mode().into(),
        };
        write_out(info, facts)
    })
}

/// One boost pad.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_game_pad(
    game: *const LockballGame,
    index: usize,
    pad: *mut LockballPad,
) -> LockballStatus {
    status(|| unsafe {
        let found = deref(game)?.0.rules().pads().get(index).ok_or(LockballStatus::Argument)?;
        write_out(pad, LockballPad { position: found.position().into(), is_big: found.size() == PadSize::Big })
    })
}

/// The shape of one preset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_game_shape(
    game: *const LockballGame,
    preset: u8,
    shape: *mut LockballShape,
) -> LockballStatus {
    status(|| unsafe {
        let preset = deref(game)?.0.rules().presets().get(usize::from(preset)).ok_or(LockballStatus::Argument)?;
        let wheels = preset.wheels().map(|wheel| LockballWheel {
            mount: wheel.mount.into(),
            rest_length: wheel.rest_length.to_f32(),
            radius: wheel.radius.to_f32(),
        });
        write_out(
            shape,
            LockballShape {
                hitbox_size: preset.hitbox_size().into(),
                hitbox_centre: preset.hitbox_centre().into(),
                wheels,
            },
        )
    })
}
