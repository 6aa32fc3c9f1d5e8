//! What counts as a touch, for events.

use super::Scene;
use super::contact::Contact;
use super::frame::Frame;
use super::narrow::way_of;
use crate::geometry::Solid;
use crate::math::proved::{Scalar, Unit, Vec3};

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

    /// Contacts were found for the way that each body was going. This adds those of sensors that a diverted one has
    /// met instead, and returns how many found no room.
    pub(super) fn sense_diverted(&mut self, frames: &[Frame]) -> u32 {
        let mut lost = 0;
        if !frames.iter().any(|frame| frame.is_diverted) {
            return lost;
        }
        for sensor in 0..self.shapes.len() {
            if !self.shapes[sensor].is_sensor {
                continue;
            }
            for solid in 0..self.shapes.len() {
                let body_of = |shape: u16| self.shapes[usize::from(shape)].body;
                let shapes = Contact::order(sensor as u16, solid as u16, |shape| {
                    self.bodies[usize::from(body_of(shape))].is_dynamic()
                });
                let contact = Contact { bodies: shapes.map(body_of), shapes, is_sensor: true, ..Contact::default() };
                let [first, second] = contact.bodies.map(usize::from);
                if (frames[first].is_diverted || frames[second].is_diverted)
                    && !self.shapes[solid].is_sensor
                    && first != second
                    && self.bodies[first].material.meets(&self.bodies[second].material)
                    && self.senses(&contact, frames)
                {
                    match self.contacts.iter().position(|known| known.shapes == shapes) {
                        Some(known) => self.contacts[known].slack = Scalar::ZERO,
                        None if self.contacts.room() > 0 => self.contacts.push(contact),
                        None => lost += 1,
                    }
                }
            }
        }
        lost
    }

    /// Whether a sensor and a shape overlap anywhere on this tick's move, so that nothing is too fast to be noticed.
    fn senses(&self, contact: &Contact, frames: &[Frame]) -> bool {
        const TOUCHING: Scalar = Scalar::lit("0.01");
        /// Enough for the thinnest shapes at the greatest speed of a corner.
        const MOST_PIECES: Scalar = Scalar::from_int(84);
        let [first, second] = contact.bodies.map(|body| (&self.bodies[usize::from(body)], &frames[usize::from(body)]));
        let mut way = way_of(first.1.shift - second.1.shift);
        let apart = second.0.position.public() - first.0.position.public();
        if apart.longer_than((first.0.size.reach + second.0.size.reach + way.length).public()) {
            return false;
        }
        // A turn is followed in pieces, in none of which one can pass the other.
        let thickness = (first.0.size.inner + second.0.size.inner).max(Scalar::ONE);
        let pieces = 1 + (first.1.swing + second.1.swing).div_clamped(thickness, MOST_PIECES).to_int();
        let (whole, tick) = (way.at(way.length), self.settings.tick());
        way.length = way.length * Unit::fraction(1, pieces);
        let [own, other] = contact.shapes.map(|shape| &self.shapes[usize::from(shape)]);
        (0..pieces).map(|piece| Unit::fraction(piece, pieces)).any(|share| {
            let [own_axes, other_axes] =
                [first.0, second.0].map(|body| body.turned(body.motion.spin * (tick * share)).axes());
            let shape = own.placed(Vec3::ZERO, &own_axes, self.hulls());
            let solid = other.placed(apart.proved() - whole * share, &other_axes, self.hulls());
            solid.approach(&shape, &way, TOUCHING, TOUCHING).1.distance <= TOUCHING
        })
    }
}
