//! Brings a scene's contacts up to date for the coming tick.

use super::body::{Body, BodyKind};
use super::broad::sweep;
use super::contact::{Contact, Gap, LONGEST_LEVER, Manifold, STALE};
use super::frame::Frame;
use super::islands::wake;
use super::joint::Joint;
use super::limits::FIRST_TERRAIN;
use super::narrow::{Patches, meet, way_of};
use super::pairs::{Known, Pairs};
use super::pool::Pool;
use super::scene::{GAPS_EACH, PARTS_EACH};
use super::shape::{Hulls, Part};
use super::{Scene, Terrain};
use crate::geometry::{Bounds, Patch};
use crate::math::proved::{Scalar, Unit, Vec3};

/// Shapes this near, in uu, have a contact even if they are not closing.
const MARGIN: Scalar = Scalar::from_int(2);
/// Bounds are this much wider, in uu. A body is *calm* until it has moved so far, and two calm ones make no new pair.
const LEEWAY: Scalar = Scalar::ONE;
/// The drift of a body that has a pair to be tested, however little it moves.
const RESTLESS: u8 = u8::MAX;
/// A contact whose normal has turned to less than this cosine is another contact.
const SAME_NORMAL: Unit = Unit::lit("0.85");

/// What the many pairs that need no test need to know of a shape's body.
#[derive(Clone, Copy, Default)]
struct Owner {
    body: u16,
    is_dynamic: bool,
    disturbs: bool,
    is_calm: bool,
    /// On the last tick and on this one, in uu.
    travelled: Scalar,
    travel: Scalar,
}

struct Search<'a, const N: usize, const CONTACTS: usize> {
    bodies: &'a mut [Body],
    frames: &'a [Frame],
    shapes: &'a [Part],
    owners: &'a mut [Owner],
    hulls: Hulls<'a>,
    joints: &'a [Joint],
    contacts: &'a mut Pool<Contact, N, CONTACTS>,
    gaps: &'a mut Pool<Gap, N, GAPS_EACH>,
    known_contacts: Pairs<N, CONTACTS>,
    known_gaps: Pairs<N, GAPS_EACH>,
    /// `MARGIN` and how far gravity can add to a tick's travel, in uu.
    margin: Scalar,
    /// How many contacts found no room.
    lost: u32,
}

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// Returns how many contacts found no room.
    #[inline(never)] // Its lists and the solver's are never on the stack together.
    pub(super) fn collide(&mut self, level: &[Terrain<'_>], frames: &[Frame]) -> u32 {
        let (tick, mut owners) = (self.settings.tick(), Pool::<_, N, PARTS_EACH>::EMPTY);
        owners.extend(self.shapes.iter().map(|part| {
            let (body, travel) = (&self.bodies[usize::from(part.body)], frames[usize::from(part.body)].travel);
            Owner {
                body: part.body,
                is_dynamic: body.is_dynamic(),
                disturbs: body.disturbs(),
                is_calm: body.drift_after(travel).is_some(),
                travelled: body.travel,
                travel,
            }
        }));
        for (body, frame) in self.bodies.iter_mut().zip(frames) {
            body.drift = body.drift_after(frame.travel).unwrap_or(0);
        }
        let shapes = owners.len() as u16;
        let mut search = Search {
            bodies: &mut self.bodies,
            frames,
            shapes: &self.shapes,
            owners: &mut owners,
            hulls: Hulls { vertices: &self.hull_vertices, normals: &self.hull_normals },
            joints: &self.joints,
            known_contacts: Pairs::EMPTY,
            known_gaps: Pairs::EMPTY,
            contacts: &mut self.contacts,
            gaps: &mut self.gaps,
            margin: MARGIN + self.settings.gravity.length() * tick * tick,
            lost: 0,
        };
        search.age(level.len());
        // The level comes first, so that it is not what a full scene loses.
        for (number, terrain) in (FIRST_TERRAIN..u16::MAX).zip(level) {
            (0..shapes).for_each(|shape| search.meet_terrain([shape, number], terrain));
        }
        search.meet_each_other();
        let lost = search.lost;
        self.contacts.retain_unordered(|contact| {
            // What this held up may have lain still for long enough to sleep.
            if contact.slack == STALE && contact.manifold.take().is_some() && contact.touch.is_touching() {
                wake(&mut self.bodies, contact.bodies);
            }
            // One that has just ended stays for its event.
            contact.slack != STALE || contact.touch.is_touching()
        });
        lost
    }
}

impl Body {
    /// Its drift with the last tick's travel, if it stays calm throughout this tick's, in uu.
    fn drift_after(&self, travel: Scalar) -> Option<u8> {
        let steps = |length: Scalar| length.to_bits().cast_unsigned().div_ceil(1 << 9);
        let drift = u32::from(self.drift) + steps(self.travel);
        (drift + steps(travel) <= steps(LEEWAY)).then_some(drift as u8)
    }
}

impl<const N: usize, const CONTACTS: usize> Search<'_, N, CONTACTS> {
    /// Takes the last tick's travel from each slack. What then has too little for this tick is stale.
    fn age(&mut self, terrains: usize) {
        let both = |owners: &[Owner], shapes: [u16; 2]| {
            shapes.map(|shape| owners.get(usize::from(shape)).copied().unwrap_or_default())
        };
        let aged = |slack: Scalar, [first, second]: [Owner; 2]| {
            let left = slack - first.travelled - second.travelled;
            if left < first.travel + second.travel { STALE } else { left }
        };
        self.known_contacts.prepare(self.owners.len(), self.contacts.len());
        self.known_gaps.prepare(self.owners.len(), self.gaps.len());
        self.gaps.retain_unordered(|gap| {
            gap.slack = aged(gap.slack, both(self.owners, gap.shapes));
            self.owners[usize::from(gap.shapes[0])].is_calm &= gap.slack != STALE;
            gap.slack != STALE
        });
        self.gaps.iter().for_each(|gap| self.known_gaps.push(gap.shapes, false));
        for contact in self.contacts.iter_mut() {
            let owners = both(self.owners, contact.shapes);
            let is_gone =
                contact.shapes[1].checked_sub(FIRST_TERRAIN).is_some_and(|index| usize::from(index) >= terrains);
            contact.slack = if is_gone { STALE } else { aged(contact.slack, owners) };
            if (is_gone || owners[0].disturbs || owners[1].disturbs) && contact.manifold.is_some() {
                wake(self.bodies, contact.bodies);
            }
            self.owners[usize::from(contact.shapes[0])].is_calm &= contact.slack != STALE;
            self.known_contacts.push(contact.shapes, contact.slack == STALE);
        }
    }

    /// Whether two shapes must be tested: a contact of theirs is stale, or nothing is known of them.
    #[inline]
    fn needs_test(&self, shapes: [u16; 2]) -> bool {
        match self.known_contacts.state(shapes) {
            Known::Not => self.known_gaps.state(shapes) == Known::Not,
            known => known == Known::Stale,
        }
    }

    fn meet_terrain(&mut self, shapes: [u16; 2], terrain: &Terrain<'_>) {
        let part = &self.shapes[usize::from(shapes[0])];
        let (body, frame) = (&self.bodies[usize::from(part.body)], &self.frames[usize::from(part.body)]);
        if self.owners[usize::from(shapes[0])].is_calm
            || !body.is_dynamic()
            || part.is_sensor
            || !body.material.meets(&terrain.material)
            || !self.needs_test(shapes)
            || !terrain.is_near(body.position, body.size.reach + frame.travel + self.margin + LEEWAY)
        {
            return;
        }
        self.known_contacts.indices(shapes).for_each(|index| self.contacts[index].slack = STALE);
        let (placed, mut patches) = (part.placed(body.position, &frame.axes, self.hulls), Patches::default());
        terrain.touch(&placed, &way_of(frame.shift), self.margin + frame.swing, &mut patches);
        let offset = placed.centre - body.position;
        let contact =
            Contact { bodies: [part.body, shapes[1]], shapes, slack: slack_for(body.size.inner), ..Contact::default() };
        if patches.is_empty() && !body.is_asleep {
            self.bodies[usize::from(part.body)].drift = RESTLESS;
        }
        for patch in patches.iter_mut() {
            patch.points_mut().iter_mut().for_each(|point| point.point += offset);
            self.keep(&contact, Some((patch, Vec3::ZERO)));
        }
    }

    fn meet_each_other(&mut self) {
        if self.owners.iter().all(|owner| owner.is_calm) {
            return;
        }
        let mut bounds: Pool<Bounds, N, PARTS_EACH> = Pool::EMPTY;
        bounds.extend(self.shapes.iter().map(|part| {
            let (body, frame) = (&self.bodies[usize::from(part.body)], &self.frames[usize::from(part.body)]);
            let placed = part.placed(body.position, &frame.axes, self.hulls);
            let extents = placed.extents() + Vec3::splat(self.margin.half() + LEEWAY + frame.swing);
            let extents = (extents + frame.shift.map(|along| along.abs().half())).public();
            // A lopsided hull's extents reach far past its blunt end, and can leave the range at the world's edge.
            let end = |extents| {
                ((placed.centre + frame.shift.map(Scalar::half)).public() + extents)
                    .proved()
                    .clamped(Scalar::MAX - Scalar::ONE)
            };
            Bounds::between(end(-extents), end(extents))
        }));
        let (mut keys, mut entries) = (Pool::<_, N, PARTS_EACH>::EMPTY, Pool::<_, N, PARTS_EACH>::EMPTY);
        let (keys, entries) =
            (keys.extend(self.owners.iter().map(|own| u32::from(own.is_calm))), entries.fill(0, bounds.len()));
        sweep(&bounds, keys, entries, |one, other| {
            let shapes = Contact::order(one, other, |shape| self.owners[usize::from(shape)].is_dynamic);
            if self.needs_test(shapes) {
                self.meet_pair(shapes);
            }
        });
    }

    #[inline(never)]
    fn meet_pair(&mut self, shapes: [u16; 2]) {
        let bodies = shapes.map(|shape| self.owners[usize::from(shape)].body);
        let [first, second] = bodies.map(|index| &self.bodies[usize::from(index)]);
        let [first_frame, second_frame] = bodies.map(|index| &self.frames[usize::from(index)]);
        let [first_part, second_part] = shapes.map(|index| &self.shapes[usize::from(index)]);
        let is_sensor = first_part.is_sensor || second_part.is_sensor;
        let can_meet = match is_sensor {
            true => first_part.is_sensor != second_part.is_sensor && [first.kind, second.kind] != [BodyKind::Fixed; 2],
            false => first.is_dynamic() && !Joint::keeps_apart(self.joints, bodies),
        };
        if !can_meet || bodies[0] == bodies[1] || !first.material.meets(&second.material) {
            return;
        }
        let contact = Contact { bodies, shapes, is_sensor, ..Contact::default() };
        if is_sensor {
            return self.keep(&contact, None);
        }
        let apart = first.position - second.position;
        let shape = first_part.placed(Vec3::ZERO, &first_frame.axes, self.hulls);
        let solid = second_part.placed(-apart, &second_frame.axes, self.hulls);
        let reach = self.margin + first_frame.swing + second_frame.swing;
        match meet(&solid, &shape, &way_of(first_frame.shift - second_frame.shift), reach, !second.is_dynamic()) {
            Ok((mut patch, offset)) => {
                patch.reduce();
                let slack = slack_for(first.size.inner.min(second.size.inner));
                if first.disturbs() || second.disturbs() {
                    wake(self.bodies, bodies);
                }
                self.keep(&Contact { slack, ..contact }, Some((&patch, apart + offset)));
            }
            // A gap only saves a test, so it may be lost. A scene loses the same ones whatever its capacity.
            Err(gap) if gap > reach && self.gaps.len() < GAPS_EACH * self.bodies.len() => {
                self.gaps.push(Gap { shapes, slack: (gap - self.margin.half()).min(LONGEST_LEVER) });
            }
            Err(_) => self.bodies[usize::from(bodies[0])].drift = RESTLESS,
        }
    }

    /// Puts a contact in the place of the stale one that is most like it, or in a new one. With its patch comes the way
    /// from the second body to the first.
    #[inline]
    fn keep(&mut self, contact: &Contact, patch: Option<(&Patch, Vec3)>) {
        let likeness = |index: &usize| match (&self.contacts[*index].manifold, patch) {
            (Some(old), Some((new, _))) => old.normal.dot(new.normal),
            _ => SAME_NORMAL,
        };
        let stale = self.known_contacts.indices(contact.shapes).filter(|&index| self.contacts[index].slack == STALE);
        // Two shapes have one contact, whichever way it turns. The level can have several with one shape.
        let last = stale
            .max_by_key(likeness)
            .filter(|index| contact.bodies[1] < FIRST_TERRAIN || likeness(index) >= SAME_NORMAL);
        let old = last
            .filter(|index| likeness(index) >= SAME_NORMAL)
            .and_then(|index| self.contacts[index].manifold.as_ref());
        let manifold = patch.map(|(patch, apart)| Manifold::new(patch, apart, old));
        match last {
            Some(index) => (self.contacts[index].manifold, self.contacts[index].slack) = (manifold, contact.slack),
            None if self.contacts.room() > 0 => self.contacts.push(Contact { manifold, ..*contact }),
            None => (self.lost, self.bodies[usize::from(contact.bodies[0])].drift) = (self.lost + 1, RESTLESS),
        }
    }
}

/// How far two touching shapes may travel before their points are found anew, in uu, by the thinner one's inner radius.
fn slack_for(inner: Scalar) -> Scalar {
    (inner * const { Unit::lit("0.025") }).min(MARGIN.half())
}
