//! Mesh arenas: reading them, baking them for the core, and writing them for renderers.

mod bake;
mod cmf;
mod dropshot;
mod export;
mod fans;
mod hoops;
mod load;
mod names;
mod normal;
mod obj;
mod obstacles;
mod order;
mod outline;
mod pieces;
mod polygon;
mod scenery;
mod surface;
mod sweep;
mod upright;

pub use bake::{BakeError, Mesh, bake, bake_with};
pub use cmf::decode_cmf;
pub use export::export;
pub use load::{LoadError, MAX_FILE_BYTES, MeshError, load};
pub use lockball_core::baked_layout::PieceKind;
pub use obj::{decode_obj, encode_obj};
pub use scenery::Scenery;
pub use surface::{nets, pieces, surface};
