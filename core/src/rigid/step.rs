//! One tick of a scene: contacts, islands, the solver, and then the move.

use super::body::{Body, BodyKind, Motion};
use super::contact::Contact;
use super::event::Events;
use super::frame::Frame;
use super::islands::{self, MOST_DOUBLINGS, Node};
use super::narrow::way_of;
use super::pool::Pool;
use super::solver::{Constraint, Mover, Solver, Substep};
use super::{Scene, Terrain};
use crate::geometry::{Convex, Solid};
use crate::math::proved::{Scalar, Unit, Vec3};

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// Advances the scene by one tick in a level, and returns what happened.
    ///
    /// Contacts name the level's pieces by their places, so give the same slice each time.
    pub fn step(&mut self, level: &[Terrain<'_>]) -> Events<'_> {
        let (tick, tick_rate) = (self.settings.tick(), self.settings.tick_rate);
        let mut frames: Pool<Frame, N> = Pool::new();
        frames.extend(self.bodies.iter_mut().map(|body| {
            body.motion = body.limited(body.motion, tick_rate);
            body.push = body.push.map(|push| body.limited(push, tick_rate));
            Frame::of(body, tick)
        }));
        let lost = self.collide(level, &frames);
        self.solve_and_move(level, &frames);
        Events::new(&self.bodies, &self.shapes, &self.contacts, lost)
    }

    #[inline(never)]
    fn solve_and_move(&mut self, level: &[Terrain<'_>], frames: &[Frame]) {
        let mut nodes: Pool<Node, N> = Pool::new();
        nodes.extend(frames.iter().map(|_| Node::default()));
        let ticks_to_sleep = (self.settings.tick_rate / 2) as u8;
        islands::find(&mut self.bodies, &self.contacts, &self.joints, ticks_to_sleep, &mut nodes);

        let mut movers: Pool<Mover, N> = Pool::new();
        movers.extend(self.bodies.iter().zip(frames).map(|(body, frame)| Mover::new(body, &frame.axes)));
        for doublings in (0..=MOST_DOUBLINGS).filter(|&own| nodes.iter().any(|node| node.doublings == Some(own))) {
            self.solve(level, frames, &nodes, &mut movers, doublings);
        }
        self.confine(level, frames, &mut movers);
        self.update_touches(frames, &movers);
        let tick = self.settings.tick();
        for ((body, frame), mover) in self.bodies.iter_mut().zip(frames).zip(&*movers) {
            body.finish(frame, mover, tick, self.settings.tick_rate);
        }
    }

    #[inline(never)]
    fn solve(&mut self, level: &[Terrain<'_>], frames: &[Frame], nodes: &[Node], movers: &mut [Mover], doublings: u8) {
        let (settings, count) = (&self.settings, self.contacts.len());
        let (bodies, contacts, joints) = (&*self.bodies, &mut *self.contacts, &mut *self.joints);
        let substep = Substep::new(settings, doublings);
        let mut solver = Solver { bodies, frames, nodes, movers, contacts, joints, level, settings, substep };
        let mut constraints: Pool<Constraint, N, CONTACTS> = Pool::new();
        constraints.reserve(count);
        constraints.extend((0..count).filter_map(|index| solver.constraint(index)));
        solver.solve(&mut constraints);
    }

    /// Contacts were found for the way that each body was going. One that the solver has sent elsewhere, or that is being
    /// crushed, is stopped before the middle of any of its shapes gets into the level or a fixed body.
    fn confine(&self, level: &[Terrain<'_>], frames: &[Frame], movers: &mut [Mover]) {
        let is_crushed = |contact: &&Contact| {
            let inner = self.bodies[usize::from(contact.bodies[0])].size.inner;
            self.bodies.get(usize::from(contact.bodies[1])).is_none_or(|other| other.kind == BodyKind::Fixed)
                && contact.manifold.as_ref().is_some_and(|manifold| manifold.separation() < -inner.half())
        };
        for contact in self.contacts.iter().filter(is_crushed) {
            let index = usize::from(contact.bodies[0]);
            self.stop_short(level, index, &frames[index], &mut movers[index].moved.linear);
        }
        for (index, (body, frame)) in self.bodies.iter().zip(frames).enumerate() {
            let moved = &mut movers[index].moved.linear;
            if body.is_dynamic() && (*moved - frame.shift).longer_than(body.size.inner.half()) {
                self.stop_short(level, index, frame, moved);
            }
        }
    }

    #[cold]
    fn stop_short(&self, level: &[Terrain<'_>], index: usize, frame: &Frame, moved: &mut Vec3) {
        let body = &self.bodies[index];
        let blocks = |other: &Body| other.kind == BodyKind::Fixed && other.material.meets(&body.material);
        for part in self.shapes[self.parts_of(index)].iter().filter(|part| !part.is_sensor) {
            let middle = part.placed(body.position, &frame.axes, self.hulls()).centre;
            let (core, way) = (Convex::sphere(middle, body.size.inner * const { Unit::lit("0.4") }), way_of(*moved));
            let is_free = |other: u16| super::joint::Joint::keeps_apart(&self.joints, [index as u16, other]);
            let stop = self.first_stop(
                level,
                &core,
                &way,
                |other, part| blocks(other) && !part.is_sensor && !is_free(part.body),
                |terrain| terrain.meets(&body.material),
            );
            if let Some((_, stop)) = stop {
                *moved = way.at(stop.distance);
            }
        }
    }

    /// Says of each contact whether it touched during this tick.
    fn update_touches(&mut self, frames: &[Frame], movers: &[Mover]) {
        /// A touch lasts through a gap this small, in uu, so that a body that rolls does not touch anew on every tick.
        const CLINGING: Scalar = Scalar::ONE.half();
        for index in 0..self.contacts.len() {
            let contact = &self.contacts[index];
            let is_touching = match &contact.manifold {
                Some(manifold) => {
                    manifold.impulse.is_positive() || (contact.touch.is_touching() && manifold.separation() < CLINGING)
                }
                None => contact.is_sensor && !contact.slack.is_negative() && self.senses(contact, frames, movers),
            };
            self.contacts[index].touch = contact.touch.then(is_touching);
        }
    }

    /// Whether a sensor and a shape overlap anywhere on this tick's move, so that nothing is too fast to be noticed.
    fn senses(&self, contact: &Contact, frames: &[Frame], movers: &[Mover]) -> bool {
        const TOUCHING: Scalar = Scalar::lit("0.01");
        let [first, second] = contact.bodies.map(usize::from);
        let moved = |index: usize| {
            if self.bodies[index].is_dynamic() { movers[index].moved.linear } else { frames[index].shift }
        };
        let way = way_of(moved(first) - moved(second));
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
                let solved = Motion { velocity: mover.motion.linear, spin: mover.in_radians(mover.motion.angular) };
                self.motion = self.limited(solved, tick_rate);
                let (shift, mut turn) = (mover.moved.linear, mover.in_radians(mover.moved.angular));
                self.precess(&frame.axes, &mut turn, tick);
                self.damp(tick);
                self.motion = self.limited(self.motion, tick_rate);
                self.move_by(shift, turn);
                let is_still = !shift.longer_than(STILL * tick)
                    && !turn.longer_than(STILL.over(self.size.reach.max(Scalar::ONE)) * tick);
                self.still_ticks = if is_still { self.still_ticks.saturating_add(1) } else { 0 };
            }
            _ => {}
        }
    }
}
