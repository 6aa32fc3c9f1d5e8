//! Rigid bodies for any game, in fixed point. A [`Scene`] is one plain value, so it has the hash, the snapshot, the
//! field diff and the rollback of any other part of a [`Simulation`](crate::Simulation)'s state.
//!
//! ```
//! use lockball_core::math::{Scalar, Vec3};
//! use lockball_core::rigid::{BodyDef, Scene, Settings, Shape, Terrain};
//!
//! let level = [Terrain::floor()];
//! let mut scene = Scene::<8>::new(Settings::new(60)?);
//! let ball = scene.add(BodyDef::dynamic(Shape::sphere(Scalar::from_int(50))).at(Vec3::from_ints(0, 0, 300)))?;
//! for _ in 0..120 {
//!     scene.step(&level);
//! }
//! assert!(scene.body(ball)?.is_asleep());
//! assert_eq!(scene.body(ball)?.position().z.round(), Scalar::from_int(50));
//! # Ok::<(), lockball_core::rigid::SceneError>(())
//! ```
//!
//! Lengths are in uu, of 1 cm, and angles in rad. By default z is up, and a cubic metre has a mass of 1.

mod body;
mod broad;
mod collide;
mod confine;
mod contact;
mod control;
mod definition;
mod error;
mod event;
mod frame;
mod guests;
mod integrate;
mod islands;
mod joint;
mod limits;
mod mass;
mod material;
mod narrow;
mod outline;
mod pairs;
mod pool;
mod pose;
mod query;
mod scene;
mod settings;
mod shape;
mod solver;
mod step;
mod stored;
mod terrain;
mod touches;

pub use body::{Body, BodyId, BodyKind};
pub use definition::BodyDef;
pub use error::SceneError;
pub use event::{Collider, Event, Events, ShapeId, Touching};
pub use joint::{JointDef, JointId};
pub use outline::{Faces, Geometry, Outline, TerrainOutline};
pub use query::{Hit, Probe};
pub use scene::Scene;
pub use settings::Settings;
pub use shape::Shape;
pub use terrain::Terrain;

pub use crate::geometry::{Hull, HullError};

/// The capacity of a [`Scene`] that is on the heap and grows, up to 32,768 shapes. It needs the `alloc` feature.
pub const GROWING: usize = 0;
