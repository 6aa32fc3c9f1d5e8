//! Car soccer between ticks and after a rollback.

use core::ffi::c_void;

use lockball_core::math::Fixed;
use lockball_core::view::View;
use lockball_core::{Game, World};

use super::frame::LockballFrame;
use super::wheel::Wheel;
use crate::game::{LOCKBALL_MAX_CARS, LockballGame};
use crate::memory::{Object, construct, deref, deref_mut, write_out};
use crate::status::{LockballStatus, status};
use crate::world::LockballWorld;

/// Bytes for a `LockballSmoother`.
pub const LOCKBALL_SMOOTHER_SIZE: usize = 4096;

/// Follows a world from tick to tick, and gives the frame to draw at any moment in between. It keeps no pointer.
pub struct LockballSmoother {
    view: View,
    wheels: [[Wheel; 4]; LOCKBALL_MAX_CARS],
}

impl Object for LockballSmoother {
    const SIZE: usize = LOCKBALL_SMOOTHER_SIZE;
}

impl LockballSmoother {
    /// A client's cars and rules change when it joins, so this is done for every world.
    fn fit_wheels(&mut self, game: &Game<'_>, world: &World) {
        for (wheels, car) in self.wheels.iter_mut().zip(world.cars()) {
            for (wheel, shape) in wheels.iter_mut().zip(game.rules().preset(car.preset()).wheels()) {
                wheel.fit(shape.mount.to_array().map(Fixed::to_f32), shape.rest_length.to_f32(), shape.radius.to_f32());
            }
        }
    }
}

/// Starts at rest at `world`. Start anew for another match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_smoother_init(
    memory: *mut c_void,
    size: usize,
    game: *const LockballGame,
    world: *const LockballWorld,
    smoother: *mut *mut LockballSmoother,
) -> LockballStatus {
    status(|| unsafe {
        construct(memory, size, smoother, || {
            let (game, world) = (&deref(game)?.0, &deref(world)?.0);
            let mut made = LockballSmoother { view: View::new(world), wheels: Default::default() };
            made.fit_wheels(game, world);
            Ok(made)
        })
    })
}

/// Takes the world after one more tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_smoother_step(
    smoother: *mut LockballSmoother,
    game: *const LockballGame,
    world: *const LockballWorld,
) -> LockballStatus {
    status(|| unsafe {
        let (smoother, game, world) = (deref_mut(smoother)?, &deref(game)?.0, &deref(world)?.0);
        smoother.view.step(world);
        smoother.fit_wheels(game, world);
        for (wheels, car) in smoother.wheels.iter_mut().zip(smoother.view.frame(1.0).cars()) {
            wheels.iter_mut().for_each(|wheel| wheel.roll(car.forward_speed));
        }
        Ok(())
    })
}

/// Takes the world after a rollback. The bodies stay where they are shown, and then glide to where they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_smoother_correct(
    smoother: *mut LockballSmoother,
    game: *const LockballGame,
    world: *const LockballWorld,
) -> LockballStatus {
    status(|| unsafe {
        let (smoother, game, world) = (deref_mut(smoother)?, &deref(game)?.0, &deref(world)?.0);
        smoother.view.correct(world);
        smoother.fit_wheels(game, world);
        Ok(())
    })
}

/// What to draw when the clock has come `fraction` of the way, from 0 to 1, towards the next tick. It lies between the
/// last two ticks, so it never shows a guess of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_smoother_frame(
    smoother: *const LockballSmoother,
    fraction: f32,
    frame: *mut LockballFrame,
) -> LockballStatus {
    status(|| unsafe {
        let LockballSmoother { view, wheels } = deref(smoother)?;
        write_out(frame, LockballFrame::new(&view.frame(fraction), wheels, fraction))
    })
}
