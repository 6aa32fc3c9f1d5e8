//! The whole state, and how bodies come and go.

use core::ops::Range;

use serde::Serialize;

use super::body::{Body, BodyId};
use super::contact::{Contact, Gap};
use super::joint::Joint;
use super::limits::FIRST_TERRAIN;
use super::pool::Pool;
use super::settings::Constants;
use super::shape::{Form, Hulls, Part, StoredHull};
use super::{BodyDef, GROWING, SceneError, Settings, Shape};
use crate::geometry::Polytope;
use crate::math;
use crate::math::proved::{Unit, Vec3};

/// Shapes, gaps, and the vertices and the faces of hulls, that a scene has room for with each body.
pub(super) const PARTS_EACH: usize = 2;
pub(super) const GAPS_EACH: usize = 6;
pub(super) const HULL_NUMBERS_EACH: usize = 4;

/// Bodies, joints and all that the solver remembers, as one plain value. To save it, clone it or serialise it.
///
/// `Scene<N>` needs no allocator. It has room for `N` bodies, `N` joints, `2N` shapes, `4N` vertices and faces of
/// different hulls, and `CONTACTS × N` contacts. A step takes about as much stack again as the scene's own size,
/// and with AVX2 and up to 128 bodies, 3.5 KB for each.
/// A bare `Scene` is on the heap, and grows.
///
/// Deserialising checks every number, so any scene is safe to step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Scene<const N: usize = GROWING, const CONTACTS: usize = 4> {
    pub(super) format: super::stored::Format,
    pub(super) settings: Constants,
    /// The last handle that a body or a joint was given.
    pub(super) last_id: u32,
    /// By handle.
    pub(super) bodies: Pool<Body, N>,
    /// By body.
    pub(super) shapes: Pool<Part, N, PARTS_EACH>,
    pub(super) hull_vertices: Pool<Vec3, N, HULL_NUMBERS_EACH>,
    pub(super) hull_normals: Pool<Vec3<Unit>, N, HULL_NUMBERS_EACH>,
    /// By their bodies.
    pub(super) joints: Pool<Joint, N>,
    pub(super) contacts: Pool<Contact, N, CONTACTS>,
    pub(super) gaps: Pool<Gap, N, GAPS_EACH>,
}

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// An empty scene.
    #[inline(always)] // A small machine has no room for a copy of it.
    pub const fn new(Settings(settings): Settings) -> Self {
        Self {
            format: super::stored::Format,
            settings,
            last_id: 0,
            bodies: Pool::EMPTY,
            shapes: Pool::EMPTY,
            hull_vertices: Pool::EMPTY,
            hull_normals: Pool::EMPTY,
            joints: Pool::EMPTY,
            contacts: Pool::EMPTY,
            gaps: Pool::EMPTY,
        }
    }

    /// Sets gravity, in uu/s², and wakes every body.
    pub fn set_gravity(&mut self, gravity: math::Vec3) -> Result<(), SceneError> {
        self.settings = Settings(self.settings).gravity(gravity)?.0;
        self.bodies.iter_mut().for_each(Body::wake);
        Ok(())
    }

    /// All bodies, in the order in which they were added.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// The body with this handle, if it is in the scene.
    pub fn body(&self, id: BodyId) -> Result<&Body, SceneError> {
        Ok(&self.bodies[self.index_of(id)?])
    }

    /// Adds a body.
    pub fn add<'a>(&mut self, definition: BodyDef<impl AsRef<[Shape<'a>]>>) -> Result<BodyId, SceneError> {
        let shapes = definition.shapes.as_ref();
        let body = definition.to_body(BodyId(self.next_id()?), shapes)?;
        if self.bodies.room() == 0 {
            return Err(SceneError::Full("bodies"));
        } else if self.shapes.room() < shapes.len() || self.shapes.len() + shapes.len() > usize::from(FIRST_TERRAIN) {
            return Err(SceneError::Full("shapes"));
        }
        let before = (self.shapes.len(), self.hull_vertices.len(), self.hull_normals.len());
        if let Err(error) = shapes.iter().try_for_each(|shape| self.add_part(&body, shape)) {
            self.shapes.truncate(before.0);
            self.hull_vertices.truncate(before.1);
            self.hull_normals.truncate(before.2);
            return Err(error);
        }
        self.bodies.push(body);
        self.last_id = body.id.0;
        Ok(body.id)
    }

    /// Removes a body with its joints, and wakes what it touched. No event tells of the contacts that this ends.
    pub fn remove(&mut self, id: BodyId) -> Result<(), SceneError> {
        let index = self.index_of(id)?;
        let (gone, parts) = (index as u16, self.parts_of(index));
        let renumber = |number: &mut u16, first: u16, count: usize| {
            *number -= if (first..FIRST_TERRAIN).contains(number) { count as u16 } else { 0 };
        };
        while let Some(joint) = self.joints.iter().position(|joint| joint.bodies.contains(&gone)) {
            self.remove_joint_at(joint);
        }
        self.joints.iter_mut().flat_map(|joint| &mut joint.bodies).for_each(|body| renumber(body, gone, 1));
        self.contacts.retain_unordered(|contact| {
            if contact.bodies.contains(&gone) {
                super::islands::wake(&mut self.bodies, contact.bodies);
                return false;
            }
            contact.bodies.iter_mut().for_each(|body| renumber(body, gone, 1));
            contact.shapes.iter_mut().for_each(|part| renumber(part, parts.start as u16, parts.len()));
            true
        });
        self.gaps.retain_unordered(|gap| {
            let stays = gap.shapes.iter().all(|&part| !parts.contains(&usize::from(part)));
            gap.shapes.iter_mut().filter(|_| stays).for_each(|part| renumber(part, parts.start as u16, parts.len()));
            stays
        });
        for part in parts.rev() {
            let form = self.shapes[part].form;
            self.shapes.remove(part..part + 1);
            if let Form::Hull(hull) = form {
                self.drop_if_unused(hull);
            }
        }
        self.shapes.iter_mut().for_each(|part| renumber(&mut part.body, gone, 1));
        self.bodies.remove(index..index + 1);
        Ok(())
    }

    pub(super) fn next_id(&self) -> Result<u32, SceneError> {
        self.last_id.checked_add(1).ok_or(SceneError::Full("handles"))
    }

    pub(super) fn index_of(&self, id: BodyId) -> Result<usize, SceneError> {
        self.bodies.binary_search_by_key(&id, |body| body.id).or(Err(SceneError::NoSuchBody))
    }

    pub(super) fn parts_of(&self, body: usize) -> Range<usize> {
        let start = |body: usize| self.shapes.partition_point(|part| usize::from(part.body) < body);
        start(body)..start(body + 1)
    }

    pub(super) fn hulls(&self) -> Hulls<'_> {
        Hulls { vertices: &self.hull_vertices, normals: &self.hull_normals }
    }

    /// For the body that is added next.
    fn add_part(&mut self, body: &Body, shape: &Shape<'_>) -> Result<(), SceneError> {
        let stored = match shape.form {
            Form::Hull(hull) => self.store(hull.polytope())?,
            _ => StoredHull { vertices: (0, 0), normals: (0, 0) },
        };
        self.shapes.push(Part {
            body: self.bodies.len() as u16,
            form: shape.form.with_hull(|_| stored),
            pose: body.origin.map_or(shape.pose(), |origin| origin.then(&shape.pose())).unless_identity(),
            is_sensor: shape.is_sensor,
        });
        Ok(())
    }

    fn store(&mut self, hull: Polytope<'_>) -> Result<StoredHull, SceneError> {
        let mut stored = self.shapes.iter().filter_map(|part| match part.form {
            Form::Hull(stored) => Some(stored),
            _ => None,
        });
        if let Some(same) = stored.find(|&stored| self.hulls().get(stored) == hull) {
            return Ok(same);
        }
        let span = |start: usize, room: usize, count: usize| {
            let end = u16::try_from(start + count).ok().filter(|_| count <= room);
            end.map(|end| (start as u16, end)).ok_or(SceneError::Full("hulls"))
        };
        let vertices = span(self.hull_vertices.len(), self.hull_vertices.room(), hull.vertices.len())?;
        let normals = span(self.hull_normals.len(), self.hull_normals.room(), hull.normals.len())?;
        self.hull_vertices.extend(hull.vertices.iter().copied());
        self.hull_normals.extend(hull.normals.iter().copied());
        Ok(StoredHull { vertices, normals })
    }

    fn drop_if_unused(&mut self, hull: StoredHull) {
        if self.shapes.iter().any(|part| part.form == Form::Hull(hull)) {
            return;
        }
        let close_gap = |span: &mut (u16, u16), (start, end): (u16, u16)| {
            if span.0 >= end {
                *span = (span.0 - (end - start), span.1 - (end - start));
            }
        };
        for part in self.shapes.iter_mut() {
            if let Form::Hull(other) = &mut part.form {
                close_gap(&mut other.vertices, hull.vertices);
                close_gap(&mut other.normals, hull.normals);
            }
        }
        self.hull_vertices.remove(hull.vertices.0.into()..hull.vertices.1.into());
        self.hull_normals.remove(hull.normals.0.into()..hull.normals.1.into());
    }
}
