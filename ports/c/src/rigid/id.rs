//! The names of bodies, joints and shapes.

use lockball_core::rigid::{BodyId, Collider, JointId, ShapeId};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Names a body of a scene. It can be kept in your state, and is never given out again. 0 names none.
pub type LockballBodyId = u32;
/// Names a joint of a scene. It can be kept in your state, and is never given out again. 0 names none.
pub type LockballJointId = u32;

/// One of a body's shapes, or a piece of the level.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LockballShapeId {
    /// The body, or 0 for the level.
    pub body: LockballBodyId,
    /// Its place among the body's shapes or the level's pieces, in the order in which they were given.
    pub index: u32,
}

/// The core shows a handle's number only by storing it.
fn recast<T: DeserializeOwned + Default>(id: impl Serialize) -> T {
    const LONGEST_U32: usize = 5;
    postcard::to_slice(&id, &mut [0; LONGEST_U32]).and_then(|bytes| postcard::from_bytes(bytes)).unwrap_or_default()
}

pub(super) fn body_id(number: LockballBodyId) -> BodyId {
    recast(number)
}

pub(super) fn body_number(id: BodyId) -> LockballBodyId {
    recast(id)
}

pub(super) fn joint_id(number: LockballJointId) -> JointId {
    recast(number)
}

pub(super) fn joint_number(id: JointId) -> LockballJointId {
    recast(id)
}

impl From<ShapeId> for LockballShapeId {
    fn from(ShapeId { body, index }: ShapeId) -> Self {
        Self { body: body_number(body), index: index.into() }
    }
}

impl From<Collider> for LockballShapeId {
    fn from(collider: Collider) -> Self {
        match collider {
            Collider::Shape(shape) => shape.into(),
            Collider::Terrain(index) => Self { body: 0, index: index.into() },
        }
    }
}
