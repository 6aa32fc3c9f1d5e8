//! Any arena as an `.obj` file that bakes back to it.

use lockball_core::Arena;
use lockball_core::math::Vec3;

use super::names;
use super::obj::encode_objects;
use super::surface::{nets, rectangles, surface};

/// The text of an `.obj` file with an object for each of an arena's pieces, nets and planes.
pub fn export(arena: Arena<'_>) -> String {
    let mut pieces: Vec<(bool, Vec<[Vec3; 3]>)> = Vec::new();
    if arena.is_built_in() {
        pieces.extend([(false, surface(arena)), (true, nets(arena))]);
    }
    let baked: Vec<_> = arena.triangles_by_piece().collect();
    for piece in baked.chunk_by(|before, next| (before.1, before.2) == (next.1, next.2)) {
        pieces.push((piece[0].2, piece.iter().map(|&(triangle, ..)| triangle).collect()));
    }
    pieces.retain(|(_, triangles)| !triangles.is_empty());
    let name = |index: usize, is_net: bool| match (index, is_net) {
        (_, true) => format!("net_{index:05}_{}", names::NET),
        (0, false) => "arena".to_owned(),
        (_, false) => format!("arena_{index:05}"),
    };
    let pieces = pieces.into_iter().enumerate().map(|(index, (is_net, triangles))| (name(index, is_net), triangles));
    let planes = rectangles(arena).filter_map(|(plane, rectangle)| {
        names::planes().find(|&(named, _)| named == plane).map(|(_, name)| (name.to_owned(), rectangle.to_vec()))
    });
    encode_objects(pieces.chain(planes))
}
