//! What the page draws of a level. `Level` in ports/web/src/viewer/film.ts reads it.

use lockball_core::math::{Fixed, Unit, Vec3};
use lockball_core::rigid::{Terrain, TerrainOutline};
use serde::Serialize;

use crate::arena::surface;

/// All is in the world's axes, and in uu.
#[derive(Default, Serialize)]
pub(in crate::replay) struct Level {
    planes: Vec<Plane>,
    /// Nine coordinates a triangle, wound to face the free side.
    surface: Vec<f32>,
}

#[derive(Serialize)]
struct Plane {
    point: [f32; 3],
    normal: [f32; 3],
}

impl Level {
    pub(super) fn new(level: &[Terrain<'_>]) -> Self {
        let mut drawn = Self::default();
        for terrain in level {
            match terrain.outline() {
                TerrainOutline::Plane { point, normal } => drawn.planes.push(Plane::new(floats(point), normal)),
                TerrainOutline::Arena { arena, position, axes } => {
                    // In floats, since a corner of a far mesh may be beyond the range of a length.
                    let placed = |point: Vec3| {
                        let [from, offset] = [position, axes.to_world(point)].map(floats);
                        [0, 1, 2].map(|axis| from[axis] + offset[axis])
                    };
                    // A built-in arena is closed, so that nothing reaches its planes beyond its surface.
                    let triangles = if arena.is_built_in() { surface(arena) } else { arena.triangles().collect() };
                    drawn.surface.extend(triangles.into_iter().flatten().flat_map(placed));
                    drawn.planes.extend(arena.planes().filter(|_| !arena.is_built_in()).map(|plane| {
                        Plane::new(placed(plane.normal().times(plane.offset())), axes.to_world(plane.normal()))
                    }));
                }
            }
        }
        drawn
    }
}

impl Plane {
    fn new(point: [f32; 3], normal: Vec3<Unit>) -> Self {
        Self { point, normal: normal.to_array().map(Fixed::to_f32) }
    }
}

pub(super) fn floats(point: Vec3) -> [f32; 3] {
    point.to_array().map(Fixed::to_f32)
}
