//! The last guard against passing through the level.

use super::body::{Body, BodyKind};
use super::frame::Frame;
use super::joint::Joint;
use super::narrow::way_of;
use super::solver::Mover;
use super::{Scene, Terrain};
use crate::geometry::Convex;
use crate::math::proved::Unit;

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// Gives each dynamic body's frame the shift that the solver found.
    ///
    /// Contacts were found for the way that each body was going. One that the solver has sent elsewhere, or that is being
    /// crushed, is stopped before the middle of any of its shapes gets into the level or a fixed body.
    pub(super) fn confine(&self, level: &[Terrain<'_>], frames: &mut [Frame], movers: &[Mover]) {
        for (index, (body, frame)) in
            self.bodies.iter().zip(&mut *frames).enumerate().filter(|(_, (body, _))| body.is_dynamic())
        {
            let expected = core::mem::replace(&mut frame.shift, movers[index].shift());
            frame.is_diverted = (frame.shift - expected).longer_than(body.size.inner.half());
            if frame.is_diverted {
                self.stop_short(level, index, frame);
            }
        }
        for contact in &*self.contacts {
            let [first, second] = contact.bodies.map(usize::from);
            if let Some(manifold) = &contact.manifold
                && self.bodies.get(second).is_none_or(|other| other.kind == BodyKind::Fixed)
                && manifold.separation() < -self.bodies[first].size.inner.half()
            {
                self.stop_short(level, first, &mut frames[first]);
            }
        }
    }

    #[cold]
    fn stop_short(&self, level: &[Terrain<'_>], index: usize, frame: &mut Frame) {
        let body = &self.bodies[index];
        let blocks = |other: &Body| other.kind == BodyKind::Fixed && other.material.meets(&body.material);
        for part in self.shapes[self.parts_of(index)].iter().filter(|part| !part.is_sensor) {
            let middle = part.placed(body.position, &frame.axes, self.hulls()).centre;
            let (core, way) =
                (Convex::sphere(middle, body.size.inner * const { Unit::lit("0.4") }), way_of(frame.shift));
            let is_free = |other: u16| Joint::keeps_apart(&self.joints, [index as u16, other]);
            let stop = self.first_stop(
                level,
                &core,
                &way,
                |other, part| blocks(other) && !part.is_sensor && !is_free(part.body),
                |terrain| terrain.meets(&body.material),
            );
            if let Some((_, stop)) = stop {
                frame.shift = way.at(stop.distance);
            }
        }
    }
}
