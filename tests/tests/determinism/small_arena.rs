//! The source of the mesh that the conformance suite carries in baked form.

use std::path::Path;

use lockball::Plane;
use lockball::arena::{Mesh, bake};
use lockball::math::Vec3;

type Corner = [i16; 3];

/// The quarter with positive x and y, as convex faces that run anticlockwise about their inward normal.
/// It has what is hard on contacts: flat seams, sharp hollow corners, and edges and a peak that stick out.
const QUARTER: &[&[Corner]] = &[
    // Floor ramps: side, corner and back, and the last one's end beside the post.
    &[[3840, 0, 0], [4096, 0, 256], [4096, 3968, 256], [3840, 3862, 0]],
    &[[3840, 3862, 0], [4096, 3968, 256], [2944, 5120, 256], [2838, 4864, 0]],
    &[[2838, 4864, 0], [2944, 5120, 256], [896, 5120, 256], [896, 4864, 0]],
    &[[896, 4864, 0], [896, 5120, 256], [896, 5120, 0]],
    // Walls: corner, back, and above the goal.
    &[[4096, 3968, 256], [4096, 3968, 2048], [2944, 5120, 2048], [2944, 5120, 256]],
    &[[2944, 5120, 256], [2944, 5120, 2048], [896, 5120, 2048], [896, 5120, 256]],
    &[[896, 5120, 640], [896, 5120, 2048], [0, 5120, 2048], [0, 5120, 640]],
    // The goal: side, back and roof.
    &[[896, 5120, 0], [896, 5120, 640], [896, 6000, 640], [896, 6000, 0]],
    &[[896, 6000, 0], [896, 6000, 640], [0, 6000, 640], [0, 6000, 0]],
    &[[896, 5120, 640], [0, 5120, 640], [0, 6000, 640], [896, 6000, 640]],
    // A mound.
    &[[2600, 0, 150], [3000, 0, 0], [2600, 400, 0]],
    &[[2600, 0, 150], [2600, 400, 0], [2200, 0, 0]],
];

fn mirrored_quarter([x_sign, y_sign]: [i16; 2]) -> Vec<[Vec3; 3]> {
    let fans = QUARTER.iter().flat_map(|face| face[1..].windows(2).map(|side| [face[0], side[0], side[1]]));
    let triangles = fans.map(|corners| corners.map(|[x, y, z]| Vec3::from_ints(x * x_sign, y * y_sign, z)));
    triangles.map(|[a, b, c]| if x_sign == y_sign { [a, b, c] } else { [a, c, b] }).collect()
}

/// As it runs on every system that the tests do, this also shows that baking gives the same bytes on each.
#[test]
fn the_small_arena_bakes_to_the_pinned_bytes() {
    let pieces = [[1, 1], [-1, 1], [-1, -1], [1, -1]].map(mirrored_quarter).to_vec();
    let baked = bake(&Mesh { pieces, planes: Plane::standard().to_vec() }).unwrap();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/src/conformance/pinned/small.arena");
    if std::fs::read(&path).unwrap() != baked {
        assert!(crate::bless::is_blessing(), "baking gives other bytes than {}", path.display());
        crate::bless::pin(&path, &baked, lockball::PHYSICS_REVISION <= crate::bless::LAST_RELEASED_REVISION);
        panic!("the small arena has changed. Bless once more, to pin the cases that are played on it");
    }
}
