//! Brings a scene's contacts up to date for the coming tick.

use super::body::{Body, BodyKind};
use super::broad::sweep;
use super::contact::{Contact, LONGEST_LEVER, Manifold};
use super::frame::Frame;
use super::islands::wake;
use super::joint::Joint;
use super::limits::FIRST_TERRAIN;
use super::narrow::{Patches, meet, way_of};
use super::pool::Pool;
use super::scene::PARTS_EACH;
use super::shape::{Hulls, Part};
use super::{Scene, Terrain};
use crate::geometry::{Bounds, Patch};
use crate::math::proved::{Scalar, Unit, Vec3};

/// Shapes this near, in uu, have a contact even if they are not closing.
const MARGIN: Scalar = Scalar::from_int(2);
/// A contact whose normal has turned to less than this cosine is another contact.
const SAME_NORMAL: Unit = Unit::lit("0.85");

/// One of a chain that holds the contacts of which one shape is the first.
#[derive(Clone, Copy, Default)]
struct Link {
    /// One more than the next contact's index.
    next: u32,
    second: u16,
    is_stale: bool,
}

struct Collider<'a, const N: usize, const CONTACTS: usize> {
    bodies: &'a mut [Body],
    frames: &'a [Frame],
    shapes: &'a [Part],
    hulls: Hulls<'a>,
    joints: &'a [Joint],
    contacts: &'a mut Pool<Contact, N, CONTACTS>,
    /// By shape, as `Link::next`, and by contact.
    heads: Pool<u32, N, PARTS_EACH>,
    links: Pool<Link, N, CONTACTS>,
    /// `MARGIN` and how far gravity can add to a tick's travel, in uu.
    margin: Scalar,
    /// How many contacts found no room.
    lost: u32,
}

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// Returns how many contacts found no room.
    #[inline(never)] // Its lists and the solver's are never on the stack together.
    pub(super) fn collide(&mut self, level: &[Terrain<'_>], frames: &[Frame]) -> u32 {
        let tick = self.settings.tick();
        let mut collider = Collider {
            bodies: &mut self.bodies,
            frames,
            shapes: &self.shapes,
            hulls: Hulls { vertices: &self.hull_vertices, normals: &self.hull_normals },
            joints: &self.joints,
            contacts: &mut self.contacts,
            heads: Pool::filled(0, self.shapes.len()),
            links: Pool::new(),
            margin: MARGIN + self.settings.gravity.length() * tick * tick,
            lost: 0,
        };
        collider.age_contacts(level.len());
        // The level comes first, so that it is not what a full scene loses.
        for (number, terrain) in (FIRST_TERRAIN..u16::MAX).zip(level) {
            (0..collider.shapes.len() as u16).for_each(|shape| collider.meet_terrain(shape, number, terrain));
        }
        collider.meet_each_other();
        let lost = collider.lost;
        self.contacts.retain_unordered(|contact| {
            if contact.slack.is_negative() {
                contact.manifold = None;
            }
            // One that has just ended stays for its event.
            !contact.slack.is_negative() || contact.touch.is_touching()
        });
        lost
    }
}

impl<const N: usize, const CONTACTS: usize> Collider<'_, N, CONTACTS> {
    /// Takes the last tick's travel from each contact's slack, and chains the contacts up.
    fn age_contacts(&mut self, terrains: usize) {
        self.links.reserve(self.contacts.len());
        for (contact, next) in self.contacts.iter_mut().zip(1..) {
            let (mut coming, mut is_disturbed) = (Scalar::ZERO, false);
            for index in contact.bodies.map(usize::from) {
                if let Some((body, frame)) = self.bodies.get(index).zip(self.frames.get(index)) {
                    (contact.slack, coming) = (contact.slack - body.travel, coming + frame.travel);
                    is_disturbed |= body.disturbs();
                } else if index - usize::from(FIRST_TERRAIN) >= terrains {
                    (contact.slack, is_disturbed) = (Contact::STALE, true);
                }
            }
            if is_disturbed && contact.manifold.is_some() {
                wake(self.bodies, contact.bodies);
            }
            let is_stale = contact.slack < coming;
            if is_stale {
                contact.slack = Contact::STALE;
            }
            let next = core::mem::replace(&mut self.heads[usize::from(contact.shapes[0])], next);
            self.links.push(Link { next, second: contact.shapes[1], is_stale });
        }
    }

    /// The indices of the contacts that two shapes had when the tick began.
    fn contacts_of(&self, [first, second]: [u16; 2]) -> impl Iterator<Item = usize> {
        let index = |next: u32| (next as usize).checked_sub(1);
        let chain =
            core::iter::successors(index(self.heads[usize::from(first)]), move |&at| index(self.links[at].next));
        chain.filter(move |&at| self.links[at].second == second)
    }

    /// Whether two shapes must be tested: a contact of theirs is stale, or they have none and one of them moves.
    #[inline]
    fn needs_test(&self, shapes: [u16; 2], bodies: [u16; 2]) -> bool {
        let moves = |index: usize| {
            self.bodies.get(index).is_some_and(|body| (body.travel + self.frames[index].travel).is_positive())
        };
        let is_stale = self.contacts_of(shapes).map(|at| self.links[at].is_stale).reduce(|any, own| any || own);
        is_stale.unwrap_or_else(|| bodies.map(usize::from).into_iter().any(moves))
    }

    fn meet_terrain(&mut self, shape: u16, number: u16, terrain: &Terrain<'_>) {
        let part = &self.shapes[usize::from(shape)];
        let (body, frame) = (&self.bodies[usize::from(part.body)], &self.frames[usize::from(part.body)]);
        let (shapes, bodies) = ([shape, number], [part.body, number]);
        if !body.is_dynamic()
            || part.is_sensor
            || !body.material.meets(&terrain.material)
            || !self.needs_test(shapes, bodies)
            || !terrain.is_near(body.position, body.size.reach + frame.travel + self.margin)
        {
            return;
        }
        let mut next = self.heads[usize::from(shape)] as usize;
        while let Some(at) = next.checked_sub(1) {
            if self.contacts[at].shapes == shapes {
                self.contacts[at].slack = Contact::STALE;
            }
            next = self.links[at].next as usize;
        }
        let (placed, mut patches) = (part.placed(body.position, &frame.axes, self.hulls), Patches::default());
        terrain.touch(&placed, &way_of(frame.shift), self.margin + frame.swing, &mut patches);
        let (offset, slack) = (placed.centre - body.position, slack_for(body.size.inner));
        for patch in patches.iter_mut() {
            patch.points_mut().iter_mut().for_each(|point| point.point += offset);
            self.keep(Contact { bodies, shapes, slack, ..Contact::default() }, Some((patch, Vec3::ZERO)));
        }
    }

    fn meet_each_other(&mut self) {
        let mut bounds: Pool<Bounds, N, PARTS_EACH> = Pool::new();
        bounds.extend(self.shapes.iter().map(|part| {
            let (body, frame) = (&self.bodies[usize::from(part.body)], &self.frames[usize::from(part.body)]);
            let placed = part.placed(body.position, &frame.axes, self.hulls);
            let extents = placed.extents() + Vec3::splat(self.margin.half() + frame.swing);
            Bounds::around(placed.centre, extents).swept(frame.shift)
        }));
        let mut keys = Pool::<_, N, PARTS_EACH>::filled(0, bounds.len());
        let mut entries = Pool::<_, N, PARTS_EACH>::filled([0; 8], bounds.len());
        sweep(&bounds, &mut keys, &mut entries, |one, other| {
            let mut shapes = [one.min(other), one.max(other)];
            let mut bodies = shapes.map(|shape| self.shapes[usize::from(shape)].body);
            if !self.bodies[usize::from(bodies[0])].is_dynamic() {
                (shapes, bodies) = ([shapes[1], shapes[0]], [bodies[1], bodies[0]]);
            }
            if bodies[0] != bodies[1] && self.needs_test(shapes, bodies) {
                self.meet_pair(shapes, bodies);
            }
        });
    }

    #[inline(never)]
    fn meet_pair(&mut self, shapes: [u16; 2], bodies: [u16; 2]) {
        let [first, second] = bodies.map(|index| &self.bodies[usize::from(index)]);
        let [first_frame, second_frame] = bodies.map(|index| &self.frames[usize::from(index)]);
        let [first_part, second_part] = shapes.map(|index| &self.shapes[usize::from(index)]);
        let is_sensor = first_part.is_sensor || second_part.is_sensor;
        let can_meet = match is_sensor {
            true => {
                first_part.is_sensor != second_part.is_sensor
                    && (first.kind, second.kind) != (BodyKind::Fixed, BodyKind::Fixed)
            }
            false => first.is_dynamic() && !Joint::keeps_apart(self.joints, bodies),
        };
        if !can_meet || !first.material.meets(&second.material) {
            return;
        }
        let contact = Contact { bodies, shapes, is_sensor, ..Contact::default() };
        if is_sensor {
            return self.keep(contact, None);
        }
        let apart = first.position - second.position;
        let shape = first_part.placed(Vec3::ZERO, &first_frame.axes, self.hulls);
        let solid = second_part.placed(-apart, &second_frame.axes, self.hulls);
        let (way, reach) =
            (way_of(first_frame.shift - second_frame.shift), self.margin + first_frame.swing + second_frame.swing);
        match meet(&solid, &shape, &way, reach) {
            Ok((mut patch, offset)) => {
                patch.reduce();
                let slack = slack_for(first.size.inner.min(second.size.inner));
                if first.disturbs() || second.disturbs() {
                    wake(self.bodies, bodies);
                }
                self.keep(Contact { slack, ..contact }, Some((&patch, apart + offset)));
            }
            Err(gap) => {
                let slack = (gap - self.margin.half()).clamp(Scalar::ZERO, LONGEST_LEVER);
                self.keep(Contact { slack, ..contact }, None);
            }
        }
    }

    /// Puts a contact in the place of the stale one that is most like it, or in a new one. With its patch comes the way
    /// from the second body to the first.
    #[inline]
    fn keep(&mut self, mut contact: Contact, patch: Option<(&Patch, Vec3)>) {
        let likeness = |at: &usize| match (&self.contacts[*at].manifold, patch) {
            (Some(old), Some((new, _))) => old.normal.dot(new.normal),
            _ => SAME_NORMAL,
        };
        let is_free =
            |at: &usize| self.contacts[*at].slack.is_negative() && self.contacts[*at].shapes == contact.shapes;
        // Two shapes have one contact, whichever way it turns. The level can have several with one shape.
        let last = self.contacts_of(contact.shapes).filter(is_free).max_by_key(likeness);
        let last = last.filter(|at| contact.bodies[1] < FIRST_TERRAIN || likeness(at) >= SAME_NORMAL);
        let old = last.filter(|at| likeness(at) >= SAME_NORMAL).and_then(|at| self.contacts[at].manifold.as_ref());
        contact.manifold = patch.map(|(patch, apart)| Manifold::new(patch, apart, old));
        if let Some(at) = last {
            self.contacts[at] = Contact { touch: self.contacts[at].touch, ..contact };
        } else if self.contacts.room() > 0 {
            self.contacts.push(contact);
        } else if !contact.is_only_a_gap() {
            match self.contacts.iter_mut().find(|old| old.is_only_a_gap()) {
                Some(gap) => *gap = contact,
                None => self.lost += 1,
            }
        }
    }
}

impl Contact {
    /// Whether it only saves a test.
    fn is_only_a_gap(&self) -> bool {
        self.manifold.is_none() && !self.is_sensor && !self.touch.is_touching()
    }
}

/// How far two touching shapes may travel before their points are found anew, in uu, by the thinner one's inner radius.
fn slack_for(inner: Scalar) -> Scalar {
    (inner * const { Unit::lit("0.025") }).min(MARGIN.half())
}
