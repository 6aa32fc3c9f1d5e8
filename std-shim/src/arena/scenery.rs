//! What the pages draw of an arena. `Scenery` in ports/web/src/render/model.ts reads it.

use lockball_core::math::Vec3;
use lockball_core::view::ModeLayout;
use lockball_core::{Arena, Rules};
use serde::Serialize;

use super::surface::{nets, surface};

/// It is public only for the `lockball` command, and may change in any release.
#[doc(hidden)]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scenery {
    /// Nine coordinates a triangle, in whole uu.
    surface: Vec<i32>,
    nets: Vec<i32>,
    mode: Option<String>,
    goal_line: f32,
    mode_layout: ModeLayout,
}

impl Scenery {
    pub fn new(rules: &Rules, arena: Arena<'_>) -> Self {
        let arena = arena.for_mode(rules.mode());
        let mode = rules.get("mode").map(|word| word.to_string());
        Self {
            surface: coordinates(surface(arena)),
            nets: coordinates(nets(arena)),
            mode,
            goal_line: rules.goal_line().to_f32(),
            mode_layout: ModeLayout::new(rules),
        }
    }
}

fn coordinates(triangles: Vec<[Vec3; 3]>) -> Vec<i32> {
    triangles.into_iter().flatten().flat_map(|corner| corner.to_array().map(|at| at.to_f32().round() as i32)).collect()
}
