//! What a tick works out once for each body.

use super::body::Body;
use crate::math::proved::{Axes, Scalar, Unit, Vec3};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The principal axes.
    pub(super) axes: Axes,
    /// Where its velocity would take it in this tick, in uu.
    pub(super) shift: Vec3,
    /// How far its spin would move its surface, in uu.
    pub(super) swing: Scalar,
    /// How far both would, at most.
    pub(super) travel: Scalar,
    /// Whether the solver has sent it so far from that way that it can pass something by. The shift is then the solver's.
    pub(super) is_diverted: bool,
}

impl Frame {
    /// For a body whose motion is within its limits. `tick` is in seconds.
    pub(super) fn of(body: &Body, tick: Unit) -> Self {
        let motion = body.push.map_or(body.motion, |push| body.motion.plus(push));
        let (shift, swing) = (motion.velocity * tick, body.size.swing * (motion.spin * tick).length_bound());
        Self { axes: body.orientation.axes(), shift, swing, travel: shift.length_bound() + swing, is_diverted: false }
    }
}
