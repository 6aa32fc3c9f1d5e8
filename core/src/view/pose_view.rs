//! One pose of any game, between ticks and after a rollback.

use super::pose::{Offset, Pose, share_of};

/// The share of a correction that is still hidden after 1/120 s. Half is left after 55 ms.
const OFFSET_KEPT: f32 = 0.9;
const OFFSET_STEPS_A_SECOND: f32 = 120.0;
/// A correction beyond this many uu is shown at once: gliding there would cross walls and other bodies.
const LONGEST_GLIDE: f32 = 600.0;

/// Follows one pose from tick to tick, and gives the pose to draw at any moment in between.
///
/// ```
/// use lockball_core::math::{Quat, Vec3};
/// use lockball_core::view::{Pose, PoseView};
///
/// let at = |x| Pose::new(Vec3::from_ints(x, 0, 0), Quat::IDENTITY);
/// let mut view = PoseView::new(at(0), 60);
/// view.step(at(40));
/// assert_eq!(view.pose(0.25), at(10));
/// view.correct(at(90)); // a rollback found it to be further on
/// assert_eq!(view.pose(0.25), at(10));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PoseView {
    /// The last two ticks as they are shown.
    earlier: Pose,
    latest: Pose,
    /// From where the body is to where it is shown.
    offset: Offset,
    /// The share of the offset that is left after a tick.
    kept: f32,
    /// In uu a tick.
    longest_step: f32,
}

impl PoseView {
    /// A move that is faster than this, in uu/s, is a teleport and is not interpolated. It leaves room for the fastest
    /// rigid body while that glides through the longest correction.
    pub const TELEPORT_SPEED: f32 = 18_000.0;

    /// Starts at rest, in a game with this many ticks a second. Start anew to show a short teleport at once.
    pub fn new(pose: Pose, tick_rate: u32) -> Self {
        let tick_rate = tick_rate.max(1) as f32;
        Self {
            earlier: pose,
            latest: pose,
            offset: Offset::NONE,
            kept: libm::powf(OFFSET_KEPT, OFFSET_STEPS_A_SECOND / tick_rate),
            longest_step: Self::TELEPORT_SPEED / tick_rate,
        }
    }

    /// Takes the pose after one more tick.
    pub fn step(&mut self, pose: Pose) {
        self.offset = self.offset.scaled(self.kept);
        self.earlier = core::mem::replace(&mut self.latest, self.offset.apply(pose));
    }

    /// Takes the pose after a rollback. The body stays where it is shown, and then glides to where it is. A correction
    /// of more than 600 uu is shown at once.
    pub fn correct(&mut self, pose: Pose) {
        if pose.distance(self.latest) > LONGEST_GLIDE {
            (self.latest, self.offset) = (pose, Offset::NONE);
        } else {
            self.offset = Offset::between(pose, self.latest);
        }
    }

    /// What to draw when the clock has come `fraction` of the way, from 0 to 1, towards the next tick.
    ///
    /// It lies between the last two ticks, so it never shows a guess of its own.
    pub fn pose(&self, fraction: f32) -> Pose {
        self.earlier.glide(self.latest, share_of(fraction), self.longest_step).unwrap_or(self.latest)
    }

    pub(super) fn latest(&self) -> Pose {
        self.latest
    }
}
