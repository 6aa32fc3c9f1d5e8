//! Snow Day's puck as floats.

use lockball_core::math::Fixed;

use crate::bodies::{LockballBall, normalised};
use crate::effects::change_world;
use crate::game::LockballGame;
use crate::memory::{deref, write_out};
use crate::status::{LockballStatus, status};
use crate::text::LockballText;
use crate::world::LockballWorld;

/// The puck of Snow Day.
#[repr(C)]
pub struct LockballPuck {
    /// Where it is and how it moves.
    pub ball: LockballBall,
    /// The quaternion x, y, z, w that turns its axes into the world's. It is round about its own z.
    pub orientation: [f32; 4],
}

/// The puck. In any mode but Snow Day it gives LOCKBALL_STATUS_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_puck(world: *const LockballWorld, puck: *mut LockballPuck) -> LockballStatus {
    status(|| unsafe {
        let world = &deref(world)?.0;
        let orientation = world.puck_orientation().ok_or(LockballStatus::Argument)?.to_array().map(Fixed::to_f32);
        write_out(puck, LockballPuck { ball: world.ball().into(), orientation })
    })
}

/// Places the puck, in Snow Day only. The orientation is normalised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_world_set_puck(
    world: *mut LockballWorld,
    game: *const LockballGame,
    puck: *const LockballPuck,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        change_world(world, game, why, |game, world, why| {
            let LockballPuck { ball, orientation } = deref(puck)?;
            Ok(game.set_puck(world, ball.checked(why)?, normalised(*orientation, why)?))
        })
    }
}
