//! What the pages draw of an arena. `Scenery` in ports/web/src/render/model.ts reads it.

use lockball_core::math::Vec3;
use lockball_core::view::ModeLayout;
use lockball_core::{Arena, Rules};
use serde::Serialize;

use super::PieceKind;
use super::obstacles::Obstacles;
use super::surface::{pieces, rectangles};

/// It is public only for the `lockball` command, and may change in any release.
#[doc(hidden)]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scenery {
    /// What encloses the arena. Each of these five has nine coordinates a triangle, in whole uu.
    surface: Vec<i32>,
    planes: Vec<i32>,
    obstacles: Vec<i32>,
    rims: Vec<i32>,
    nets: Vec<i32>,
    mode: Option<String>,
    goal_line: f32,
    mode_layout: ModeLayout,
}

impl Scenery {
    pub fn new(rules: &Rules, arena: Arena<'_>) -> Self {
        let arena = arena.for_mode(rules.mode());
        let mode = rules.get("mode").map(|word| word.to_string());
        let (pieces, found) = (pieces(arena), Obstacles::of(arena));
        let all = |kind| pieces.iter().filter(move |piece| piece.0 == kind).flat_map(|piece| piece.1.iter().copied());
        let (obstacles, walls): (Vec<_>, Vec<_>) = all(PieceKind::Solid).partition(|&face| found.include(face));
        Self {
            surface: coordinates(walls),
            planes: coordinates(rectangles(arena).flat_map(|(_, rectangle)| rectangle)),
            obstacles: coordinates(obstacles),
            rims: coordinates(all(PieceKind::Rim)),
            nets: coordinates(all(PieceKind::Net)),
            mode,
            goal_line: rules.goal_line().to_f32(),
            mode_layout: ModeLayout::new(rules),
        }
    }
}

fn coordinates(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Vec<i32> {
    triangles.into_iter().flatten().flat_map(|corner| corner.to_array().map(|at| at.to_f32().round() as i32)).collect()
}
