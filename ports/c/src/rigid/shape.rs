//! Shapes, as a body or a probe is given them and as they are read back for drawing.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use lockball_core::math::{Scalar, Vec3};
use lockball_core::rigid::{Geometry, Outline, Shape};

use super::arguments::{OutList, kind_of, orientation_of};
use super::hull::{LockballHull, hull_at};
use super::id::{LockballShapeId, body_id};
use super::refusal::{Attempt, attempt, must_be};
use super::storage::open;
use crate::math::number::LockballScalar;
use crate::math::rotation::LockballQuaternion;
use crate::math::vector::LockballVector;
use crate::memory::write_out;
use crate::status::LockballStatus;
use crate::text::LockballText;

/// The most corners of a hull's triangles.
pub const LOCKBALL_MAX_HULL_CORNERS: usize = 372;

/// The form of a shape.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum LockballShapeKind {
    /// No shape, which only a probe can have. Cast, it is a ray.
    Point = 0,
    /// A ball of the `radius`.
    Sphere = 1,
    /// A box that reaches `half` each way.
    Box = 2,
    /// All within `radius` of a line that runs `half_length` each way along z.
    Capsule = 3,
    /// The `hull`.
    Hull = 4,
}

/// A convex shape, and where it sits on its body. Start from all zeros.
#[repr(C)]
pub struct LockballShapeDef {
    /// Which of the next four fields count.
    pub kind: MaybeUninit<LockballShapeKind>,
    /// In uu, from 2.
    pub radius: LockballScalar,
    /// In uu.
    pub half_length: LockballScalar,
    /// In uu, each from 2.
    pub half: LockballVector,
    /// An index into the call's `hulls`.
    pub hull: u32,
    /// In the body's axes, in uu.
    pub position: LockballVector,
    /// On the body. Zero is no turn.
    pub orientation: LockballQuaternion,
    /// Whether it only reports what enters and leaves it.
    pub is_sensor: bool,
}

impl LockballShapeDef {
    /// A point is no shape.
    pub(super) unsafe fn to_core<'a>(&self, hulls: &'a [LockballHull]) -> Attempt<Option<Shape<'a>>> {
        use LockballShapeKind::*;
        let shape = match unsafe { kind_of(self.kind, &[Point, Sphere, Box, Capsule, Hull]) }? {
            Point => return Ok(None),
            Sphere => Shape::sphere(Scalar::from_bits(self.radius)),
            Box => Shape::cuboid(self.half.to_core()),
            Capsule => Shape::capsule(Scalar::from_bits(self.radius), Scalar::from_bits(self.half_length)),
            Hull => Shape::hull(hull_at(hulls, self.hull)?),
        };
        let shape = shape.at(self.position.to_core()).turned(orientation_of(self.orientation, "shape.orientation")?);
        Ok(Some(if self.is_sensor { shape.sensor() } else { shape }))
    }

    fn of(outline: Outline<'_>) -> Self {
        let none = Scalar::ZERO;
        let (kind, radius, half_length, half) = match outline.geometry {
            Geometry::Sphere { radius } => (LockballShapeKind::Sphere, radius, none, Vec3::ZERO),
            Geometry::Cuboid { half } => (LockballShapeKind::Box, none, none, half),
            Geometry::Capsule { radius, half_length } => (LockballShapeKind::Capsule, radius, half_length, Vec3::ZERO),
            Geometry::Hull(_) => (LockballShapeKind::Hull, none, none, Vec3::ZERO),
        };
        Self {
            kind: MaybeUninit::new(kind),
            radius: radius.to_bits(),
            half_length: half_length.to_bits(),
            half: half.into(),
            hull: 0,
            position: outline.position.into(),
            orientation: outline.orientation.into(),
            is_sensor: outline.is_sensor,
        }
    }
}

unsafe fn outline<'a>(scene: *const c_void, id: LockballShapeId) -> Attempt<Outline<'a>> {
    either!(unsafe { open(scene) }?, |scene| scene.outlines(body_id(id.body))?.nth(id.index as usize))
        .ok_or(must_be("index", "below the body's number of shapes"))
}

/// One of a body's shapes, for drawing. Of a hull it gives the position of its middle, and no index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_shape(
    scene: *const c_void,
    id: LockballShapeId,
    shape: *mut LockballShapeDef,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe { attempt(why, || Ok(write_out(shape, LockballShapeDef::of(outline(scene, id)?))?)) }
}

/// The faces of a body's hull as triangles round its middle, in uu. Each three corners a, b and c are one, whose
/// (b - a) × (c - a) points outwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockball_scene_hull_corners(
    scene: *const c_void,
    id: LockballShapeId,
    corners: *mut LockballVector,
    capacity: usize,
    count: *mut usize,
    why: *mut LockballText,
) -> LockballStatus {
    unsafe {
        attempt(why, || {
            let Geometry::Hull(faces) = outline(scene, id)?.geometry else { return Err(must_be("id", "a hull")) };
            OutList::new(corners, capacity, count)?.put(faces.triangles().flatten().map(Into::into))
        })
    }
}
