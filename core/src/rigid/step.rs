//! One tick of a scene: contacts, islands, the solver, and then the move.

use super::body::{Body, BodyKind, Motion};
use super::contact::Contact;
use super::event::Events;
use super::frame::Frame;
use super::islands::{self, MOST_DOUBLINGS, Node};
use super::narrow::way_of;
use super::pool::Pool;
use super::solver::{Mover, Solver, Substep};
use super::{Scene, Terrain};
use crate::geometry::{Convex, Solid};
use crate::math::proved::{Scalar, Unit, Vec3};

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// Advances the scene by one tick in a level, and returns what happened.
    ///
    /// Contacts name the level's pieces by their places, so give the same slice each time.
    pub fn step(&mut self, level: &[Terrain<'_>]) -> Events<'_> {
        let (tick, tick_rate) = (self.settings.tick(), self.settings.tick_rate);
        let mut frames: Pool<Frame, N> = Pool::EMPTY;
        frames.extend(self.bodies.iter_mut().map(|body| {
            body.motion = body.limited(body.motion, tick_rate);
            body.push = body.push.map(|push| body.limited(push, tick_rate));
            Frame::of(body, tick)
        }));
        let lost = self.collide(level, &frames);
        self.solve_and_move(level, &mut frames);
        Events::new(&self.bodies, &self.shapes, &self.contacts, lost)
    }

    #[inline(never)]
    fn solve_and_move(&mut self, level: &[Terrain<'_>], frames: &mut [Frame]) {
        let mut nodes = Pool::<_, N>::EMPTY;
        nodes.fill(Node::default(), frames.len());
        islands::find(&mut self.bodies, &self.contacts, &self.joints, &self.settings, &mut nodes);

        let mut movers: Pool<Mover, N> = Pool::EMPTY;
        movers.extend(self.bodies.iter().zip(&*frames).map(|(body, frame)| Mover::new(body, &frame.axes)));
        for doublings in (0..=MOST_DOUBLINGS).filter(|&own| nodes.iter().any(|node| node.doublings == Some(own))) {
            let (bodies, contacts, joints) = (&*self.bodies, &mut *self.contacts, &mut *self.joints);
            let (nodes, movers, settings) = (&*nodes, &mut *movers, &self.settings);
            let substep = Substep::new(settings, doublings);
            Solver { bodies, frames, nodes, movers, contacts, joints, level, settings, substep }.solve::<N, CONTACTS>();
        }
        self.confine(level, frames, &movers);
        self.update_touches(frames);
        let tick = self.settings.tick();
        for ((body, frame), mover) in self.bodies.iter_mut().zip(&*frames).zip(&*movers) {
            body.finish(frame, mover, tick, self.settings.tick_rate);
        }
    }

    /// Gives each dynamic body's frame the shift that the solver found.
    ///
    /// Contacts were found for the way that each body was going. One that the solver has sent elsewhere, or that is being
    /// crushed, is stopped before the middle of any of its shapes gets into the level or a fixed body.
    fn confine(&self, level: &[Terrain<'_>], frames: &mut [Frame], movers: &[Mover]) {
        for (index, (body, frame)) in
            self.bodies.iter().zip(&mut *frames).enumerate().filter(|(_, (body, _))| body.is_dynamic())
        {
            let expected = core::mem::replace(&mut frame.shift, movers[index].shift());
            if (frame.shift - expected).longer_than(body.size.inner.half()) {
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
            let is_free = |other: u16| super::joint::Joint::keeps_apart(&self.joints, [index as u16, other]);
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

    /// Says of each contact whether it touched during this tick.
    fn update_touches(&mut self, frames: &[Frame]) {
        /// A touch lasts through a gap this small, in uu, so that a body that rolls does not touch anew on every tick.
        const CLINGING: Scalar = Scalar::ONE.half();
        for index in 0..self.contacts.len() {
            let contact = &self.contacts[index];
            let is_touching = match &contact.manifold {
                Some(manifold) => {
                    manifold.impulse.is_positive() || (contact.touch.is_touching() && manifold.separation() < CLINGING)
                }
                None => contact.is_sensor && !contact.slack.is_negative() && self.senses(contact, frames),
            };
            self.contacts[index].touch = contact.touch.then(is_touching);
        }
    }

    /// Whether a sensor and a shape overlap anywhere on this tick's move, so that nothing is too fast to be noticed.
    fn senses(&self, contact: &Contact, frames: &[Frame]) -> bool {
        const TOUCHING: Scalar = Scalar::lit("0.01");
        let [first, second] = contact.bodies.map(usize::from);
        let way = way_of(frames[first].shift - frames[second].shift);
        let apart = self.bodies[second].position.public() - self.bodies[first].position.public();
        let reach = self.bodies[first].size.reach + self.bodies[second].size.reach + way.length;
        if apart.longer_than(reach.public()) {
            return false;
        }
        let [own, other] = contact.shapes.map(|shape| &self.shapes[usize::from(shape)]);
        let shape = own.placed(Vec3::ZERO, &frames[first].axes, self.hulls());
        let solid = other.placed(apart.proved(), &frames[second].axes, self.hulls());
        solid.approach(&shape, &way, TOUCHING, TOUCHING).1.distance <= TOUCHING
    }
}

impl Body {
    /// Takes the solver's answer, or moves on by itself.
    #[inline]
    fn finish(&mut self, frame: &Frame, mover: &Mover, tick: Unit, tick_rate: u32) {
        /// A body whose surface is slower than this, in uu/s, is still.
        const STILL: Scalar = Scalar::from_int(2);
        (self.travel, self.push) = (Scalar::ZERO, None);
        match self.kind {
            BodyKind::Kinematic if self.motion != Motion::default() => {
                self.move_by(frame.shift, self.motion.spin * tick)
            }
            BodyKind::Dynamic if !self.is_asleep => {
                self.motion = self.limited(mover.motion(), tick_rate);
                let (start, mut turn) = (self.position, mover.turn());
                self.precess(&frame.axes, &mut turn, tick, tick_rate);
                self.damp(tick);
                self.move_by(frame.shift, turn);
                let is_still = !(self.position - start).longer_than(STILL * tick)
                    && !turn.longer_than(STILL.over(self.size.reach.max(Scalar::ONE)) * tick);
                self.still_ticks = if is_still { self.still_ticks.saturating_add(1) } else { 0 };
            }
            _ => {}
        }
    }
}
