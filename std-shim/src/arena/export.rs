//! Any arena as an `.obj` file that bakes back to it.

use lockball_core::Arena;

use super::obj::encode_objects;
use super::surface::{pieces, rectangles};
use super::{PieceKind, names};

/// The text of an `.obj` file with an object for each of an arena's pieces, nets and planes.
pub fn export(arena: Arena<'_>) -> String {
    let name = |index: usize, kind| match (index, kind) {
        (_, PieceKind::Net) => format!("net_{index:05}_{}", names::NET),
        (_, PieceKind::Rim) => format!("hoop_{index:05}_{}", names::RIM),
        (0, _) => "arena".to_owned(),
        _ => format!("arena_{index:05}"),
    };
    let pieces = pieces(arena).into_iter().enumerate().map(|(index, (kind, triangles))| (name(index, kind), triangles));
    let planes = rectangles(arena).filter_map(|(plane, rectangle)| {
        names::planes().find(|&(named, _)| named == plane).map(|(_, name)| (name.to_owned(), rectangle.to_vec()))
    });
    encode_objects(pieces.chain(planes))
}
