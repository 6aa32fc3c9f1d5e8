//! What another solver needs, to keep bodies of its own in a scene.

use super::body::{Body, BodyId, Motion};
use super::contact::{Contact, Touch};
use super::limits::FIRST_TERRAIN;
use super::{Collider, Probe, Scene, SceneError};
use crate::geometry::{Convex, Ray, Surface};
use crate::math::proved::{Gain, Scalar, Unit, Vec3};

impl Body {
    /// Whether any of it might be within `reach` of a point, in uu.
    pub(crate) fn is_near(&self, point: Vec3, reach: Scalar) -> bool {
        !(self.position.public() - point.public()).longer_than((self.size.reach + reach).public())
    }

    /// In uu, if it is one sphere about its centre of mass.
    pub(crate) fn sphere_radius(&self) -> Option<Scalar> {
        (self.size.swing == Scalar::ZERO && self.origin.is_none()).then_some(self.size.reach)
    }
}

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// Sets a body's velocity and spin, or as much of them as it may have.
    pub(crate) fn launch(&mut self, id: BodyId, velocity: Vec3, spin: Vec3<Gain>) -> Result<(), SceneError> {
        let limited = self.body(id)?.limited(Motion { velocity, spin }, self.settings.tick_rate);
        self.set_motion(id, |motion| *motion = limited)
    }

    /// The normal, towards this body, of each contact by which another pushed it on the last tick.
    pub(crate) fn pressing_on(&self, id: BodyId) -> impl Iterator<Item = Vec3<Unit>> + Clone {
        let index = self.index_of(id).map_or(u16::MAX, |index| index as u16);
        self.contacts.iter().filter_map(move |contact| {
            let is_own = contact.bodies.contains(&index) && contact.bodies[1] < FIRST_TERRAIN;
            let manifold = contact.manifold.as_ref().filter(|manifold| is_own && manifold.impulse.is_positive())?;
            manifold.normal.negated_if(contact.bodies[1] == index).direction()
        })
    }

    /// Tells no more of how these bodies touched the level on the last tick.
    pub(crate) fn hush_level_contacts(&mut self, is_guest: impl Fn(BodyId) -> bool) {
        let on_level = self.contacts.iter_mut().filter(|contact| contact.bodies[1] >= FIRST_TERRAIN);
        for contact in on_level.filter(|contact| is_guest(self.bodies[usize::from(contact.bodies[0])].id)) {
            contact.touch = Touch::Apart;
        }
    }

    /// Whether it lay on or against anything on the last tick.
    pub(crate) fn is_supported(&self, id: BodyId) -> bool {
        let index = self.index_of(id).map_or(u16::MAX, |index| index as u16);
        let is_solid_touch = |contact: &Contact| contact.touch.is_touching() && !contact.is_sensor;
        self.has_joint(id) || self.contacts.iter().any(|own| own.bodies.contains(&index) && is_solid_touch(own))
    }

    /// Whether the middle of a body's first shape is inside a body that it meets and cannot move.
    pub(crate) fn is_buried(&self, id: BodyId) -> bool {
        let Ok(index) = self.index_of(id) else { return false };
        let (own, part) = (&self.bodies[index], &self.shapes[self.parts_of(index).start]);
        let middle = part.placed(own.position, &own.orientation.axes(), self.hulls()).centre;
        let holds = |other: &Body| !other.is_dynamic() && other.material.meets(&own.material);
        let found = self.overlaps(&[], &Probe::point(middle.public())).into_iter().flatten();
        found.filter_map(Collider::body).any(|other| self.body(other).is_ok_and(holds))
    }

    pub(crate) fn has_joint(&self, id: BodyId) -> bool {
        self.index_of(id).is_ok_and(|index| self.joints.iter().any(|joint| joint.bodies.contains(&(index as u16))))
    }

    /// The first solid shape that a short ray enters, among the bodies that it `finds`.
    pub(crate) fn cast_ray(&self, ray: &Ray, finds: impl Fn(&Body) -> bool) -> Option<(&Body, Surface)> {
        let (point, way) = (Convex::sphere(ray.origin, Scalar::ZERO), Ray { origin: Vec3::ZERO, ..*ray });
        let (shape, hit) =
            self.first_stop(&[], &point, &way, |body, part| !part.is_sensor && finds(body), |_| false)?;
        let body = &self.bodies[usize::from(self.shapes[usize::from(shape)].body)];
        hit.distance.is_positive().then_some((body, Surface { normal: hit.normal.direction()?, ..hit }))
    }
}
