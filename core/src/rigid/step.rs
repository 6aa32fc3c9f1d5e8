//! One tick of a scene: contacts, islands, the solver, and then the move.

use super::event::Events;
use super::frame::Frame;
use super::islands::{self, MOST_DOUBLINGS, Node};
use super::pool::Pool;
use super::solver::{Mover, Solver, Substep};
use super::{Scene, Terrain};

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// Advances the scene by one tick in a level, and returns what happened.
    ///
    /// Contacts name the level's pieces by their places, so give the same slice each time.
    pub fn step(&mut self, level: &[Terrain<'_>]) -> Events<'_> {
        let lost_contacts = self.advance(level);
        self.events(lost_contacts)
    }

    /// Of the last tick.
    pub(crate) fn events(&self, lost_contacts: u32) -> Events<'_> {
        Events::new(&self.bodies, &self.shapes, &self.contacts, lost_contacts)
    }

    /// Returns how many contacts found no room.
    pub(crate) fn advance(&mut self, level: &[Terrain<'_>]) -> u32 {
        let (tick, tick_rate) = (self.settings.tick(), self.settings.tick_rate);
        let mut frames: Pool<Frame, N> = Pool::EMPTY;
        frames.extend(self.bodies.iter_mut().map(|body| {
            body.motion = body.limited(body.motion, tick_rate);
            body.push = body.push.map(|push| body.limited(push, tick_rate));
            Frame::of(body, tick)
        }));
        let lost = self.collide(level, &frames);
        lost + self.solve_and_move(level, &mut frames)
    }

    /// Returns how many more contacts found no room.
    #[inline(never)]
    fn solve_and_move(&mut self, level: &[Terrain<'_>], frames: &mut [Frame]) -> u32 {
        let mut nodes = Pool::<_, N>::EMPTY;
        nodes.fill(Node::default(), frames.len());
        islands::find(&mut self.bodies, &mut self.contacts, &mut self.joints, &self.settings, &mut nodes);

        let mut movers: Pool<Mover, N> = Pool::EMPTY;
        movers.extend(self.bodies.iter().zip(&*frames).map(|(body, frame)| Mover::new(body, &frame.axes)));
        for doublings in (0..=MOST_DOUBLINGS).filter(|&own| nodes.iter().any(|node| node.doublings == Some(own))) {
            let (bodies, contacts, joints) = (&*self.bodies, &mut *self.contacts, &mut *self.joints);
            let (nodes, movers, settings) = (&*nodes, &mut *movers, &self.settings);
            let substep = Substep::new(settings, doublings);
            Solver { bodies, frames, nodes, movers, contacts, joints, level, settings, substep }.solve::<N, CONTACTS>();
        }
        self.confine(level, frames, &movers);
        let lost = self.sense_diverted(frames);
        self.update_touches(frames);
        let tick = self.settings.tick();
        for ((body, frame), mover) in self.bodies.iter_mut().zip(&*frames).zip(&*movers) {
            body.finish(frame, mover, tick, self.settings.tick_rate);
        }
        lost
    }
}
