//! A ray or a moving sphere of any length against the arena. A tick never needs this: its wheel rays are short.

use super::Arena;
use super::baked::Baked;
use crate::geometry::{Bounds, Ray, Surface, distance_to_plane};
use crate::math::proved::{Scalar, Unit, Vec3};

/// A long ray is followed this far at a time, in uu: one cell of a mesh's grid.
pub(crate) const STRIDE: Scalar = Scalar::from_int(256);
/// No stride through the built-in arena is shorter, in uu. Even on a goal post, it can skip a graze of only 0.2 uu.
const SHORTEST_STRIDE: Scalar = Scalar::from_int(4);
/// Where a ramp's radius changes, the built-in arena's distance is a little more than the true one.
const SAFE_SHARE: Unit = Unit::lit("0.9");
/// In uu.
const PRECISION: Scalar = Scalar::lit("0.004");

impl Arena<'_> {
    /// How far a sphere's centre gets along a ray before the sphere meets the front of a surface, and that one's normal.
    pub(crate) fn sweep(&self, ray: &Ray, radius: Scalar) -> Option<Surface> {
        let mut first: Option<Surface> = None;
        for surface in self.planes.map(|plane| plane.surface_from(ray.origin)) {
            let (gap, descent) = ((surface.distance - radius).max(Scalar::ZERO), -ray.direction.dot(surface.normal));
            if let Some(distance) = distance_to_plane(gap, descent, ray.length).filter(|_| is_in_front(surface)) {
                Surface { distance, ..surface }.keep_if_nearer(&mut first);
            }
        }
        let ray = Ray { length: first.map_or(ray.length, |plane| plane.distance), ..*ray };
        let shell = match self.mesh() {
            Some(mesh) => mesh.sweep(&ray, radius),
            None => self.march(&ray, radius),
        };
        shell.filter(|shell| first.is_none_or(|plane| shell.distance < plane.distance)).or(first)
    }

    /// Sphere tracing (John Hart, 1996) through the built-in shell, and then bisection of the stride that met it.
    pub(super) fn march(&self, ray: &Ray, radius: Scalar) -> Option<Surface> {
        let mut free = Scalar::ZERO;
        loop {
            let point = ray.at(free);
            let stride = if self.near(point, radius + STRIDE).shell {
                ((self.near_clearance(point) - radius) * SAFE_SHARE).max(SHORTEST_STRIDE)
            } else {
                STRIDE
            };
            // A sphere that is in the shell already meets only what it moves further into.
            let distance = self.shell.distance(point);
            let obstacle = |travelled: Scalar| {
                self.shell
                    .nearest_within(ray.at(travelled), radius)
                    .filter(|surface| distance >= radius || ray.direction.dot(surface.normal).is_negative())
            };
            let mut blocked = free + stride.min(ray.length - free);
            if let Some(mut surface) = obstacle(blocked).filter(|_| !distance.is_negative()) {
                while blocked - free > PRECISION {
                    let middle = free + (blocked - free).half();
                    match obstacle(middle) {
                        Some(nearer) => (blocked, surface) = (middle, nearer),
                        None => free = middle,
                    }
                }
                return Some(Surface { distance: free, ..surface });
            }
            if blocked == ray.length {
                return None;
            }
            free = blocked;
        }
    }
}

fn is_in_front(surface: Surface) -> bool {
    !surface.distance.is_negative()
}

impl Baked<'_> {
    fn sweep(&self, ray: &Ray, radius: Scalar) -> Option<Surface> {
        let mut travelled = Scalar::ZERO;
        loop {
            let part = Ray { origin: ray.at(travelled), length: STRIDE.min(ray.length - travelled), ..*ray };
            let extents = part.direction.times(part.length.half()).map(Scalar::abs) + Vec3::splat(radius + Scalar::ONE);
            let mut first = None;
            self.visit(&Bounds::around(part.at(part.length.half()), extents), &mut |_, record| {
                if let Some(hit) = part.sweep_at_triangle(radius, &record.triangle()) {
                    Surface { distance: travelled + hit.distance, ..hit }.keep_if_nearer(&mut first);
                }
            });
            travelled += part.length;
            if first.is_some() || travelled == ray.length {
                return first;
            }
        }
    }
}
