//! What a step tells of, and what touches what.

use super::Scene;
use super::body::{Body, BodyId};
use super::contact::{Contact, Touch};
use super::limits::FIRST_TERRAIN;
use super::shape::Part;
use crate::math::{Unit, Vec3, WideScalar};

/// One of a body's shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeId {
    /// The body.
    pub body: BodyId,
    /// The shape's place among those that the body was given.
    pub index: u8,
}

/// Something that can be touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Collider {
    /// A body's shape.
    Shape(ShapeId),
    /// The piece of the level with this index.
    Terrain(u16),
}

/// Where and how hard a shape presses on something. A shape can have several with one mesh, as in a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touching {
    /// Of a dynamic body.
    pub shape: ShapeId,
    /// What it touches.
    pub other: Collider,
    /// The centre of the load, in the world, in uu.
    pub point: Vec3,
    /// Towards `shape`.
    pub normal: Vec3<Unit>,
    /// Along the normal during the last tick: a mass times uu/s.
    pub impulse: WideScalar,
}

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Two things began to touch, or a shape touched a mesh from a further side.
    Touched(Touching),
    /// They no longer touch anywhere.
    Parted {
        /// As it was when they touched.
        shape: ShapeId,
        /// Likewise.
        other: Collider,
    },
    /// A solid shape came into a sensor.
    Entered {
        /// The sensor.
        sensor: ShapeId,
        /// What came into it.
        shape: ShapeId,
    },
    /// It has left.
    Left {
        /// The sensor.
        sensor: ShapeId,
        /// What left it.
        shape: ShapeId,
    },
    /// The scene had no room for some contacts, so their shapes can sink into each other.
    Full {
        /// How many.
        lost_contacts: u32,
    },
}

/// The events of one step, in the same order on every machine.
#[derive(Clone, Debug)]
pub struct Events<'a> {
    names: Names<'a>,
    contacts: &'a [Contact],
    /// Of the next contact to look at.
    next: usize,
    lost_contacts: u32,
}

/// Turns a contact's numbers into what a user knows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Names<'a> {
    bodies: &'a [Body],
    shapes: &'a [Part],
}

impl Collider {
    /// The body, unless it is of the level.
    pub fn body(self) -> Option<BodyId> {
        match self {
            Self::Shape(shape) => Some(shape.body),
            Self::Terrain(_) => None,
        }
    }
}

impl Names<'_> {
    fn shape(self, number: u16) -> ShapeId {
        let (earlier, body) = (&self.shapes[..number.into()], self.shapes[usize::from(number)].body);
        let index = earlier.iter().rev().take_while(|part| part.body == body).count() as u8;
        ShapeId { body: self.bodies[usize::from(body)].id, index }
    }

    pub(super) fn collider(self, number: u16) -> Collider {
        number.checked_sub(FIRST_TERRAIN).map_or_else(|| Collider::Shape(self.shape(number)), Collider::Terrain)
    }

    fn touching(self, contact: &Contact) -> Option<Touching> {
        let manifold = contact.manifold.as_ref()?;
        let first = &self.bodies[usize::from(contact.bodies[0])];
        let other = self.bodies.get(usize::from(contact.bodies[1])).filter(|other| other.is_dynamic());
        let reduced_mass = other.map_or(first.mass, |other| first.mass.wide(other.mass).over(first.mass + other.mass));
        let impulse = manifold.impulse.wide::<fixed::types::extra::U16>(reduced_mass).to_bits();
        Some(Touching {
            shape: self.shape(contact.shapes[0]),
            other: self.collider(contact.shapes[1]),
            point: (first.position + manifold.centre).public(),
            normal: manifold.normal.public(),
            impulse: WideScalar::from_bits(impulse.saturating_mul(1 << 6)),
        })
    }

    fn event(self, contact: &Contact) -> Option<Event> {
        let [first, second] = contact.shapes;
        let sensed = || match self.shapes[usize::from(first)].is_sensor {
            true => (self.shape(first), self.shape(second)),
            false => (self.shape(second), self.shape(first)),
        };
        match (contact.touch, contact.is_sensor.then(sensed)) {
            (Touch::Began, None) => self.touching(contact).map(Event::Touched),
            (Touch::Ended, None) => Some(Event::Parted { shape: self.shape(first), other: self.collider(second) }),
            (Touch::Began, Some((sensor, shape))) => Some(Event::Entered { sensor, shape }),
            (Touch::Ended, Some((sensor, shape))) => Some(Event::Left { sensor, shape }),
            _ => None,
        }
    }
}

impl<'a> Events<'a> {
    pub(crate) const NONE: Self = Self::new(&[], &[], &[], 0);

    pub(super) const fn new(
        bodies: &'a [Body],
        shapes: &'a [Part],
        contacts: &'a [Contact],
        lost_contacts: u32,
    ) -> Self {
        Self { names: Names { bodies, shapes }, contacts, next: 0, lost_contacts }
    }
}

impl Iterator for Events<'_> {
    type Item = Event;
    fn next(&mut self) -> Option<Event> {
        if self.lost_contacts > 0 {
            return Some(Event::Full { lost_contacts: core::mem::take(&mut self.lost_contacts) });
        }
        loop {
            let contact = self.contacts.get(self.next)?;
            self.next += 1;
            if matches!(contact.touch, Touch::Began | Touch::Ended)
                && !self.has_another_side(contact)
                && let Some(event) = self.names.event(contact)
            {
                return Some(event);
            }
        }
    }
}

impl Events<'_> {
    /// Whether a contact with the level has ended while its shape has another there, which lasts or is yet to be told of.
    fn has_another_side(&self, ended: &Contact) -> bool {
        let goes_on = |(index, other): (usize, &Contact)| {
            other.shapes == ended.shapes
                && (other.touch.is_touching() || (index >= self.next && other.touch == Touch::Ended))
        };
        ended.touch == Touch::Ended && ended.shapes[1] >= FIRST_TERRAIN && self.contacts.iter().enumerate().any(goes_on)
    }
}

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// All that touched during the last step.
    pub fn touching(&self) -> impl Iterator<Item = Touching> {
        let touching = self.contacts.iter().filter(|contact| contact.touch.is_touching());
        touching.filter_map(|contact| self.names().touching(contact))
    }

    pub(super) fn names(&self) -> Names<'_> {
        Names { bodies: &self.bodies, shapes: &self.shapes }
    }
}
