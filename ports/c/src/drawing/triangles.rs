//! The arena as a mesh. The built-in ones are cut into triangles on the heap.

use lockball_std::arena::{nets, surface};

use crate::game::LockballGame;
use crate::memory::{Out, deref, fill};
use crate::status::{LockballStatus, require, status};

/// The parts of an arena that are drawn differently.
#[repr(u32)]
pub enum LockballArenaPart {
    /// The floor, the walls, the ceiling, the goals and the rims.
    Solid = 0,
    /// What only the ball feels, such as the nets of Hoops.
    Nets = 1,
}

/// Writes the triangles of a `LockballArenaPart`, in uu, as x, y and z of each corner, and the number of floats into
/// `count`. With null and a `capacity` of 0 it gives only the count.
///
/// (b - a) x (c - a) points into the playable space. The call is only in a library that was built with replays. It
/// allocates, so call it as a match loads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_game_triangles(
    game: *const LockballGame,
    part: u32,
    coordinates: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> LockballStatus {
    status(|| unsafe {
        let (arena, count) = (deref(game)?.0.arena(), Out::new(count)?);
        let triangles = match part {
            _ if part == LockballArenaPart::Solid as u32 => surface(arena),
            _ if part == LockballArenaPart::Nets as u32 => nets(arena),
            _ => return Err(LockballStatus::Argument),
        };
        let floats = triangles.len() * 9;
        if !coordinates.is_null() || capacity > 0 {
            require(floats <= capacity, LockballStatus::Short)?;
            let mut each = triangles.iter().flatten().flat_map(|corner| corner.to_array());
            fill(coordinates, floats, || each.next().unwrap_or_default().to_f32())?;
        }
        count.put(floats);
        Ok(())
    })
}
