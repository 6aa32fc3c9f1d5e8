//! The game keeps at most four of the points at which the ball touches one piece of a mesh.
//!
//! Their normals are averaged, so the choice shows: keeping them all changes one bounce in four on a ramp.
//!
//! The reduction follows that of `btPersistentManifold` in Bullet (Erwin Coumans and contributors, zlib licence).

use crate::geometry::Surface;
use crate::math::proved::{Gain, Vec3};

#[derive(Clone, Copy)]
struct Point {
    /// Where on a ball of radius 1.
    place: Vec3<Gain>,
    surface: Surface,
}

pub(super) struct Manifold {
    /// Points that are nearer together than this are one, on a ball of radius 1.
    tolerance: Gain,
    points: heapless::Vec<Point, 4, u8>,
}

impl Manifold {
    pub(super) fn new(tolerance: Gain) -> Self {
        Self { tolerance, points: heapless::Vec::new() }
    }

    pub(super) fn add(&mut self, place: Vec3<Gain>, surface: Surface) {
        let new = Point { place, surface };
        let nearest = self.points.iter_mut().min_by_key(|old| (old.place - place).wide_dot(old.place - place));
        if let Some(same) = nearest.filter(|old| !(old.place - place).longer_than(self.tolerance)) {
            *same = new;
        } else if self.points.push(new).is_err() {
            let point_to_replace = self.point_to_replace(&new);
            self.points[point_to_replace] = new;
        }
    }

    /// The point that, replaced by `new`, leaves the widest quadrilateral. The deepest one always stays.
    fn point_to_replace(&self, new: &Point) -> usize {
        let deepest = (0..4).min_by_key(|&index| self.points[index].surface.distance);
        let deepest = deepest.filter(|&index| self.points[index].surface.distance < new.surface.distance);
        let area_without = |index: usize| {
            let [first, second, third] = [0, 1, 2].map(|kept| self.points[kept + usize::from(kept >= index)].place);
            let normal = (new.place - first).cross(third - second);
            normal.wide_dot(normal)
        };
        (0..4).rev().filter(|&index| Some(index) != deepest).max_by_key(|&index| area_without(index)).unwrap_or(0)
    }

    /// Hands over the points, and is empty again.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = Surface> {
        self.points.drain(..).map(|point| point.surface)
    }
}
