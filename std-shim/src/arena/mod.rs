//! Mesh arenas: reading them, baking them for the core, and writing them for renderers.

mod bake;

pub use bake::{BakeError, Mesh, bake};
