//! What counts as a touch, for events.

use super::Scene;
use super::contact::Contact;
use super::frame::Frame;
use super::narrow::way_of;
use crate::geometry::Solid;
use crate::math::proved::{Scalar, Vec3};

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// Says of each contact whether it touched during this tick.
    pub(super) fn update_touches(&mut self, frames: &[Frame]) {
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
