//! Reading shapes and levels back, to draw them.

use super::pose::Pose;
use super::shape::Form;
use super::{BodyId, Scene, SceneError, Terrain};
use crate::arena::Arena;
use crate::geometry::Polytope;
use crate::math;
use crate::math::proved::{Unit, Vec3};

/// A shape of a body, as [`Scene::outlines`] gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outline<'a> {
    /// Its form and size.
    pub geometry: Geometry<'a>,
    /// Of its middle on the body, in uu. The body's axes are those of [`Body::orientation`](super::Body::orientation).
    pub position: math::Vec3,
    /// On the body.
    pub orientation: math::Quat,
    /// Whether it only reports what enters it.
    pub is_sensor: bool,
}

/// The form and size of a shape, round its own middle. Lengths are in uu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Geometry<'a> {
    /// A ball.
    Sphere { radius: math::Scalar },
    /// A box with half this size along each axis.
    Cuboid { half: math::Vec3 },
    /// All within `radius` of a line that runs `half_length` each way along z.
    Capsule { radius: math::Scalar, half_length: math::Scalar },
    /// A convex solid with flat faces. Its middle is the mean of its vertices.
    Hull(Faces<'a>),
}

/// The faces of a hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Faces<'a> {
    vertices: &'a [Vec3],
    normals: &'a [Vec3<Unit>],
}

/// A piece of a level, as [`Terrain::outline`] gives it. Points are in uu.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum TerrainOutline<'a> {
    /// An endless plane through a point. The normal points to the free side.
    Plane { point: math::Vec3, normal: math::Vec3<math::Unit> },
    /// An arena whose point `p` is at `position + axes.to_world(p)`. `lockball::arena::surface` gives its triangles.
    Arena { arena: Arena<'a>, position: math::Vec3, axes: math::Axes },
}

impl<const N: usize, const CONTACTS: usize> Scene<N, CONTACTS> {
    /// Ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.settings.tick_rate
    }

    /// A body's shapes, in the order in which they were given. They never change.
    pub fn outlines(&self, id: BodyId) -> Result<impl Iterator<Item = Outline<'_>>, SceneError> {
        let index = self.index_of(id)?;
        // Parts are kept from the centre of mass, and the user knows only the body's own frame.
        let centre = self.bodies[index].origin.map(|origin| origin.inverse());
        Ok(self.shapes[self.parts_of(index)].iter().map(move |part| {
            let pose = part.pose.unwrap_or_default();
            let Pose { position, orientation } = centre.map_or(pose, |centre| centre.then(&pose));
            let geometry = match part.form.with_hull(|hull| self.hulls().get(hull)) {
                Form::Sphere { radius } => Geometry::Sphere { radius: radius.public() },
                Form::Cuboid { half } => Geometry::Cuboid { half: half.public() },
                Form::Capsule { radius, half_length } => {
                    Geometry::Capsule { radius: radius.public(), half_length: half_length.public() }
                }
                Form::Hull(Polytope { vertices, normals }) => Geometry::Hull(Faces { vertices, normals }),
            };
            Outline {
                geometry,
                position: position.public(),
                orientation: orientation.public(),
                is_sensor: part.is_sensor,
            }
        }))
    }
}

impl<'a> Faces<'a> {
    /// The faces as triangles in uu, whose (b − a) × (c − a) points outwards.
    pub fn triangles(self) -> impl Iterator<Item = [math::Vec3; 3]> + use<'a> {
        let Self { vertices, normals } = self;
        normals.iter().flat_map(move |&normal| {
            let ring = Polytope { vertices, normals }.ring(normal);
            (2..ring.len()).map(move |last| [ring[0], ring[last - 1], ring[last]].map(Vec3::public))
        })
    }
}

impl<'a> Terrain<'a> {
    /// What it is and where.
    pub fn outline(&self) -> TerrainOutline<'a> {
        let [forward, right, up] = self.axes.to_array().map(Vec3::public);
        let (position, axes) = (self.position.public(), math::Axes { forward, right, up });
        match self.arena {
            Some(arena) => TerrainOutline::Arena { arena, position, axes },
            None => TerrainOutline::Plane { point: position, normal: axes.up },
        }
    }
}
