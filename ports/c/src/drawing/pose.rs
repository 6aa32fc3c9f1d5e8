//! One pose of any game, between ticks and after a rollback.

use core::ffi::c_void;

use lockball_core::view::{Pose, PoseView};

use crate::memory::{Object, construct, deref, deref_mut, write_out};
use crate::status::{LockballStatus, Outcome, require, status};
use crate::vector::LockballVec3;

/// Bytes for a `LockballPoseSmoother`.
pub const LOCKBALL_POSE_SMOOTHER_SIZE: usize = 128;

/// Where to draw a body.
#[repr(C)]
pub struct LockballFloatPose {
    /// In uu.
    pub position: LockballVec3,
    /// The unit quaternion x, y, z, w.
    pub orientation: [f32; 4],
}

/// Follows one pose of any game from tick to tick, and gives the pose to draw at any moment in between.
///
/// A move that is faster than 18,000 uu/s, or a correction of more than 600 uu, is shown at once.
pub struct LockballPoseSmoother(PoseView);

impl Object for LockballPoseSmoother {
    const SIZE: usize = LOCKBALL_POSE_SMOOTHER_SIZE;
}

impl From<Pose> for LockballFloatPose {
    fn from(Pose { position: [x, y, z], orientation }: Pose) -> Self {
        Self { position: LockballVec3 { x, y, z }, orientation }
    }
}

impl LockballFloatPose {
    /// A NaN would stay in the smoother for good.
    fn checked(&self) -> Outcome<Pose> {
        let &Self { position: LockballVec3 { x, y, z }, orientation } = self;
        require([x, y, z].iter().chain(&orientation).all(|part| part.is_finite()), LockballStatus::State)?;
        Ok(Pose { position: [x, y, z], orientation })
    }
}

/// Starts at rest at `pose`, in a game with `tick_rate` ticks a second. Start anew to show a short teleport at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_pose_smoother_init(
    memory: *mut c_void,
    size: usize,
    pose: *const LockballFloatPose,
    tick_rate: u32,
    smoother: *mut *mut LockballPoseSmoother,
) -> LockballStatus {
    status(|| unsafe {
        require(tick_rate > 0, LockballStatus::Argument)?;
        let pose = deref(pose)?.checked()?;
        construct(memory, size, smoother, || Ok(LockballPoseSmoother(PoseView::new(pose, tick_rate))))
    })
}

/// Takes the pose after one more tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_pose_smoother_step(
    smoother: *mut LockballPoseSmoother,
    pose: *const LockballFloatPose,
) -> LockballStatus {
    status(|| unsafe {
        deref_mut(smoother)?.0.step(deref(pose)?.checked()?);
        Ok(())
    })
}

/// Takes the pose after a rollback. The body stays where it is shown, and then glides to where it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_pose_smoother_correct(
    smoother: *mut LockballPoseSmoother,
    pose: *const LockballFloatPose,
) -> LockballStatus {
    status(|| unsafe {
        deref_mut(smoother)?.0.correct(deref(pose)?.checked()?);
        Ok(())
    })
}

/// The pose to draw when the clock has come `fraction` of the way, from 0 to 1, towards the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_pose_smoother_pose(
    smoother: *const LockballPoseSmoother,
    fraction: f32,
    pose: *mut LockballFloatPose,
) -> LockballStatus {
    status(|| unsafe { write_out(pose, deref(smoother)?.0.pose(fraction).into()) })
}
