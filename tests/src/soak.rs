//! Long random play, looking for overflows, panics and bodies that leave the arena.

use std::fmt;

use lockball::arena::{Mesh, bake, surface};
use lockball::conformance::RandomPlay;
use lockball::math::{Scalar, Vec3};
use lockball::{Arena, Phase};

/// How far beyond the arena's surface a body's centre may get, in uu.
pub const DEEPEST: Scalar = Scalar::from_int(30);

/// A body that got too far out.
#[derive(Debug)]
pub struct Escape {
    seed: u64,
    tick: u32,
    body: String,
    position: Vec3,
    clearance: Scalar,
}

impl fmt::Display for Escape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { seed, tick, body, position: Vec3 { x, y, z }, clearance } = self;
        write!(f, "seed {seed}, tick {tick}: {body} is {} uu outside the arena, at ({x}, {y}, {z})", -*clearance)
    }
}

/// The built-in arena as a baked mesh.
pub fn baked_field() -> Vec<u8> {
    bake(&Mesh { pieces: vec![surface(Arena::built_in())], planes: Vec::new() }).expect("it is in range")
}

/// Plays 4v4 under one seed's mode and rules for `ticks` in which the bodies move, and returns the least clearance on the way.
///
/// The arena must have the shape of the standard field.
pub fn soak(arena: Arena<'_>, seed: u64, ticks: u32) -> Result<Scalar, Escape> {
    let case = seed.to_le_bytes();
    let mut play = RandomPlay::in_arena(&case, arena).expect("the cars can start in a standard field");
    let (mut least, mut live_ticks) = (DEEPEST, 0);
    for tick in 1.. {
        live_ticks += u32::from(matches!(play.world().phase(), Phase::FreePlay | Phase::Playing | Phase::GoalPause));
        play.step();
        let (slot, position, clearance) = play.deepest_body();
        if clearance < -DEEPEST {
            let body = slot.map_or("the ball".into(), |slot| format!("car {slot}"));
            return Err(Escape { seed, tick, body, position, clearance });
        }
        least = least.min(clearance);
        if live_ticks >= ticks {
            break;
        }
    }
    Ok(least)
}
