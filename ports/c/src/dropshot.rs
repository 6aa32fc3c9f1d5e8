//! Dropshot's floor and the ball's charge.

use lockball_core::{Team, TileState, Tiles};

use crate::memory::{deref, write_out};
use crate::plain::Plain;
use crate::status::{LockballStatus, status};
use crate::vector::LockballVec3;
use crate::world::LockballWorld;

/// The tiles that each team defends in Dropshot. They are numbered in rows, from the middle of the field outwards.
pub const LOCKBALL_TILES_PER_TEAM: usize = 70;
const _: () = assert!(LOCKBALL_TILES_PER_TEAM == Tiles::COUNT as usize);

/// How damaged a tile is.
#[repr(u32)]
pub enum LockballTileState {
    /// As a match begins.
    Whole = 0,
    /// The next damage opens it.
    Cracked = 1,
    /// The ball falls through it, and cars do not.
    Open = 2,
}

/// A hexagon of Dropshot's floor.
#[repr(C)]
pub struct LockballTile {
    /// How damaged it is.
    pub state: LockballTileState,
    /// The middle of its top, in uu.
    pub centre: LockballVec3,
    /// From there to its corners, in uu. Two of those lie along y.
    pub radius: f32,
    /// Any part of it that is nearer to y = 0 than this never breaks, in uu.
    pub strip: f32,
}

/// What a Dropshot ball carries.
#[repr(C)]
pub struct LockballCharge {
    /// The sum of the hits' speeds since it last did damage, in uu/s, up to 24,000.
    pub amount: f32,
    /// The team that touched it last, or LOCKBALL_NONE. It damages the other team's tiles.
    pub team: u8,
    /// From 0 to 2. A landing damages the tiles within this many steps.
    pub level: u8,
}

impl Plain for Option<Tiles> {
    type C = [[u8; LOCKBALL_TILES_PER_TEAM]; 2];

    fn to_c(self) -> Self::C {
        let tiles = self.unwrap_or(Tiles::WHOLE);
        [Team::Blue, Team::Orange].map(|team| core::array::from_fn(|number| tiles.get(team, number as u8) as u8))
    }

    fn from_c(sides: Self::C) -> Option<Self> {
        let (mut tiles, states) = (Tiles::WHOLE, [TileState::Whole, TileState::Cracked, TileState::Open]);
        for (team, side) in [Team::Blue, Team::Orange].into_iter().zip(sides) {
            for (number, state) in (0..).zip(side) {
                tiles.set(team, number, *states.get(usize::from(state))?);
            }
        }
        Some(Some(tiles))
    }
}

/// One of the tiles that `team` defends. In any mode but Dropshot it gives LOCKBALL_STATUS_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_tile(
    world: *const LockballWorld,
    team: u8,
    number: usize,
    tile: *mut LockballTile,
) -> LockballStatus {
    status(|| unsafe {
        write_out(tile, find_tile(deref(world)?.0.tiles(), team, number).ok_or(LockballStatus::Argument)?)
    })
}

fn find_tile(tiles: Option<&Tiles>, team: u8, number: usize) -> Option<LockballTile> {
    let (team, number) = (Team::from_c(team)?, number.try_into().ok()?);
    let state = match tiles?.get(team, number) {
        TileState::Whole => LockballTileState::Whole,
        TileState::Cracked => LockballTileState::Cracked,
        TileState::Open => LockballTileState::Open,
    };
    let centre = Tiles::centre(team, number)?.into();
    Some(LockballTile { state, centre, radius: Tiles::RADIUS.to_f32(), strip: Tiles::STRIP.to_f32() })
}

/// The ball's charge. Until a car touches it, and in any mode but Dropshot, it has no team and the rest is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_charge(
    world: *const LockballWorld,
    charge: *mut LockballCharge,
) -> LockballStatus {
    status(|| unsafe {
        let found = deref(world)?.0.charge();
        let (amount, level) = found.map_or((0.0, 0), |found| (found.amount.to_f32(), found.level()));
        write_out(charge, LockballCharge { amount, team: found.map(|found| found.team).to_c(), level })
    })
}
