//! Tells what stands in an arena from what encloses it. The pages draw the first solid, and the second as glass.

use glam::DVec3;
use lockball_core::math::{Scalar, Vec3};
use lockball_core::{Arena, Cast, Collider, Game, World};

use super::surface::{distance, to_float};

/// Between an arena's largest coordinate and a cast's, in uu.
const REACH: f64 = 8100.0;
/// Rays keep this far from the triangle that they are for, in uu.
const GAP: f64 = 2.0;
/// A surface that is this near behind another is the same wall, in uu. The game's meshes overlap so in their corners.
const OVERLAP: f64 = 100.0;

pub(super) struct Obstacles<'a> {
    game: Game<'a>,
    world: World,
}

impl<'a> Obstacles<'a> {
    pub(super) fn of(arena: Arena<'a>) -> Self {
        let game = Game::for_joining(arena);
        Self { world: game.placeholder(), game }
    }

    /// Whether most of a triangle has more of the arena behind it. A long wall may be buried in an obstacle at one end.
    pub(super) fn include(&self, triangle: [Vec3; 3]) -> bool {
        let [a, b, c] = triangle.map(to_float);
        let (middle, outwards) = ((a + b + c) / 3.0, (c - a).cross(b - a).normalize_or_zero());
        let points = [middle, a, b, c].map(|point| middle.lerp(point, 0.7));
        !self.game.arena().is_built_in() && points.iter().filter(|&&at| self.has_more_behind(at, outwards)).count() >= 3
    }

    /// A ray meets only fronts, so one is sent each way.
    fn has_more_behind(&self, point: DVec3, outwards: DVec3) -> bool {
        let near = point + outwards * GAP;
        let far = near + outwards * ((REACH - near * outwards.signum()) / outwards.abs()).min_element();
        // An endless plane goes on behind the walls too.
        let is_on_a_face = |hit| self.game.arena().planes().all(|plane| distance(plane, hit) > GAP);
        let is_another_wall = |hit: DVec3| is_on_a_face(hit) && hit.distance(near) > OVERLAP;
        self.first_hit(near, far).is_some_and(is_another_wall) || self.first_hit(far, near).is_some()
    }

    fn first_hit(&self, from: DVec3, to: DVec3) -> Option<DVec3> {
        let fixed = |point: DVec3| {
            let [x, y, z] = point.to_array().map(Scalar::from_f64);
            Some(Vec3::new(x?, y?, z?))
        };
        let ray = Cast::ray(fixed(from)?, fixed(to - from)?, Scalar::from_f64(from.distance(to))?);
        let hit = self.game.cast(&self.world, ray.ignoring(Collider::Ball).ignoring_cars()).ok()??;
        Some(to_float(hit.point))
    }
}
