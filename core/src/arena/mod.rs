//! The playing field: up to four planes, and a *shell* that is a built-in shape or a baked mesh.

mod baked;
mod built_in;
mod clearance;
mod convex;
pub mod layout;
mod mesh;
mod plane;
mod shape;
pub(crate) mod sheet;
mod sphere;
mod sweep;
#[cfg(test)]
mod tests;

use core::fmt;

pub use baked::ArenaError;
use baked::Baked;
pub use plane::Plane;
use plane::Planes;
pub(crate) use shape::{Shape, folded, mirrored};
pub(crate) use sphere::{Grip, PersistentManifold, SphereContacts, Surfaces};
pub(crate) use sweep::STRIDE;

use crate::geometry::{ContactPoint, OrientedBox, Ray, RayHits, Surface, WheelRays};
use crate::math;
use crate::math::proved::{Scalar, Vec3};
use crate::shortcut::shortcut;

/// No coordinate of a body passes this, in uu, even in an arena with holes.
pub(crate) const WORLD_LIMIT: Scalar = Scalar::from_int(8192);
/// How far behind a surface a body may be placed, in uu.
pub(crate) const DEEPEST_PLACEMENT: Scalar = Scalar::from_int(30);

/// The surfaces that cars and the ball meet. It borrows a baked mesh, which can therefore stay in flash.
#[derive(Clone, Copy)]
pub struct Arena<'a> {
    planes: Planes,
    shell: Shell<'a>,
}

#[derive(Clone, Copy)]
enum Shell<'a> {
    /// The standard field. It is no `Shape`, since it has the game's facets and its calls are inlined.
    Standard,
    Shape(&'static dyn Shape),
    Mesh(Baked<'a>),
}

/// The broad phase: the parts of the arena that a body might touch on this tick. Most bodies are near the floor or nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearby {
    pub(crate) planes: Planes,
    shell: bool,
}

impl Nearby {
    pub(crate) fn is_at_most_floor(self) -> bool {
        !self.shell && self.planes.0 <= Planes::FLOOR.0
    }

    /// Whether all of these are sure to be further from `point` than `distance`.
    pub(crate) fn is_beyond(mut self, point: Vec3, distance: Scalar) -> bool {
        if self.is_at_most_floor() {
            return Plane::Floor.height(point) > distance;
        }
        !self.shell && self.planes.all(|plane| plane.height(point) > distance)
    }
}

impl Arena<'static> {
    /// The standard field with its ramps, corners and goals, of the game's dimensions and facets. It needs no file.
    ///
    /// A game whose mode has an arena of its own plays in that, and [`Game::arena`](crate::Game::arena) gives it.
    pub const fn built_in() -> Self {
        Self { planes: Planes::ALL, shell: Shell::Standard }
    }

    pub(crate) const fn over_floor(shape: &'static dyn Shape) -> Self {
        Self { planes: Planes::FLOOR, shell: Shell::Shape(shape) }
    }

    /// A shape that has a floor of its own.
    pub(crate) const fn of_shape(shape: &'static dyn Shape) -> Self {
        Self { planes: Planes(0), shell: Shell::Shape(shape) }
    }
}

impl<'a> Arena<'a> {
    /// Checks the output of `lockball arena bake` in full, and then reads it in place. It needs no alignment.
    pub fn from_baked(bytes: &'a [u8]) -> Result<Self, ArenaError> {
        Baked::read(bytes).map(|mesh| Self { planes: mesh.planes, shell: Shell::Mesh(mesh) })
    }

    /// Whether this is [`Arena::built_in`], for any mode.
    #[doc(hidden)]
    pub fn is_built_in(&self) -> bool {
        self.mesh().is_none()
    }

    fn mesh(&self) -> Option<&Baked<'a>> {
        match &self.shell {
            Shell::Mesh(mesh) => Some(mesh),
            _ => None,
        }
    }

    /// Equal for equal arenas, on any machine. That of the standard built-in one is 0.
    pub fn fingerprint(&self) -> u64 {
        match &self.shell {
            Shell::Standard => 0,
            Shell::Shape(shape) => shape.fingerprint(),
            Shell::Mesh(mesh) => mesh.checksum,
        }
    }

    /// A baked arena's solid triangles, whose (b − a) × (c − a) points into the playable space. The built-in one has none.
    #[doc(hidden)]
    pub fn triangles(&self) -> impl Iterator<Item = [math::Vec3; 3]> + use<'a> {
        self.triangles_by_piece().filter_map(|(triangle, _, kind)| (kind != layout::PieceKind::Net).then_some(triangle))
    }

    /// The endless planes that it has beside its other surfaces.
    #[doc(hidden)]
    pub fn planes(&self) -> impl Iterator<Item = Plane> + use<> {
        self.planes
    }

    #[apply(hot)]
    pub(crate) fn near(&self, centre: Vec3, reach: Scalar) -> Nearby {
        let is_clear = match &self.shell {
            Shell::Standard => built_in::is_clear(centre, reach),
            Shell::Shape(shape) => shape.is_clear(centre, reach),
            Shell::Mesh(mesh) => mesh.is_clear(centre, reach),
        };
        Nearby { planes: self.planes.near(centre, reach), shell: !shortcut(is_clear) }
    }

    /// Puts in `hits`, which are empty, what each ray meets first. Returns whether the shell might be within a threshold
    /// of the hitbox that the rays are fixed to.
    #[apply(hot)]
    pub(crate) fn cast(
        &self,
        near: Nearby,
        wheel_rays: &WheelRays<'_>,
        hitbox: (&OrientedBox, Scalar),
        hits: &mut RayHits,
    ) -> bool {
        if shortcut(near.planes == Planes::FLOOR) {
            Plane::Floor.cast(wheel_rays, hits);
        } else {
            near.planes.for_each(|plane| plane.cast(wheel_rays, hits));
        }
        near.shell && self.cast_at_shell(wheel_rays, hitbox, hits)
    }

    #[inline(never)]
    fn cast_at_shell(&self, wheel_rays: &WheelRays<'_>, hitbox: (&OrientedBox, Scalar), hits: &mut RayHits) -> bool {
        match &self.shell {
            Shell::Standard => cast_each(wheel_rays, hits, built_in::cast_back),
            Shell::Shape(shape) => cast_each(wheel_rays, hits, |back| shape.cast_back(back)),
            Shell::Mesh(mesh) => return !shortcut(!mesh.cast_wheel_rays(wheel_rays, hitbox, hits)),
        }
        true
    }

    /// Adds the surfaces that are nearer to `centre` than `reach`, for which `near` was found, and updates its
    /// manifold.
    #[inline]
    pub(crate) fn collide_sphere(
        &self,
        near: Nearby,
        centre: Vec3,
        radius: Scalar,
        reach: Scalar,
        manifold: &mut PersistentManifold,
        surfaces: &mut Surfaces,
    ) {
        let is_touched = |surface: &Surface| surface.distance < reach;
        surfaces.extend(near.planes.map(|plane| plane.surface_from(centre)).filter(is_touched));
        *manifold = if near.shell {
            self.collide_sphere_with_shell(SphereContacts::new(centre, radius, reach, *manifold, surfaces))
        } else {
            PersistentManifold::EMPTY
        };
    }

    #[inline(never)]
    fn collide_sphere_with_shell(&self, mut contacts: SphereContacts<'_>) -> PersistentManifold {
        match &self.shell {
            Shell::Standard => built_in::collide_sphere(&mut contacts),
            Shell::Shape(shape) => shape.collide_ball(&mut contacts),
            Shell::Mesh(mesh) => mesh.collide_sphere(&mut contacts),
        }
        contacts.finish()
    }

    /// Reports where a box with its edges rounded by `edge_radius` comes within `threshold` of the shell.
    ///
    /// Each triangle gives its deepest point, and with `wants_all_corners` also the box's corners that are on it.
    #[inline]
    pub(crate) fn collide_shell(
        &self,
        shape: &OrientedBox,
        edge_radius: Scalar,
        threshold: Scalar,
        wants_all_corners: bool,
        report: impl FnMut(ContactPoint),
    ) {
        let core = &shape.shrunk(edge_radius);
        let manifold = match &self.shell {
            Shell::Standard => built_in::collide_box(core, edge_radius, threshold, wants_all_corners),
            Shell::Shape(shape) => Some(shape.collide_box(core, edge_radius, threshold)),
            Shell::Mesh(mesh) => return mesh.collide_box(core, edge_radius, threshold, wants_all_corners, report),
        };
        if let Some(manifold) = &manifold {
            manifold.iter().copied().for_each(report);
        }
    }

    /// Whether a box here is sure to get a contact for any overlap. The foot of a built-in post gives a box no triangles.
    pub(crate) fn finds_every_overlap(&self, shape: &OrientedBox) -> bool {
        match self.shell {
            Shell::Standard => !built_in::is_by_the_frame(shape),
            Shell::Shape(_) => false,
            Shell::Mesh(_) => true,
        }
    }

    /// Where a body's middle ends up on its way from one point to another, given that it never passes a surface.
    ///
    /// Contacts alone cannot promise that: ten iterations do not always finish a pinch.
    #[inline]
    pub(crate) fn confine(&self, from: Vec3, to: Vec3) -> Vec3 {
        // Planes come first, or a body could pass under the foot of a ramp and be lifted up behind it.
        self.confine_to_shell(from, self.onto_planes(to), false)
    }

    /// The same for the ball, which may feel more than a car does.
    #[inline(never)]
    pub(crate) fn confine_ball(&self, from: Vec3, to: Vec3) -> Vec3 {
        match &self.shell {
            Shell::Shape(shape) => shape.confine_ball(from, self.onto_planes(to)),
            _ => self.confine_to_shell(from, self.onto_planes(to), true),
        }
    }

    /// The nearest point that is behind no plane.
    fn onto_planes(&self, mut point: Vec3) -> Vec3 {
        for plane in self.planes {
            if plane.height(point).is_negative() {
                point -= plane.normal().proved().times(plane.height(point));
            }
        }
        point
    }

    fn confine_to_shell(&self, from: Vec3, to: Vec3, feels_nets: bool) -> Vec3 {
        let mesh = match &self.shell {
            Shell::Standard => {
                let outside = built_in::nearest_within(to, Scalar::ZERO);
                return outside.map_or(to, |surface| to - surface.normal.times(surface.distance));
            }
            Shell::Shape(shape) => return shape.confine(to),
            Shell::Mesh(mesh) => mesh,
        };
        /// It stops this far short, in uu, so that it is not left behind a triangle that it cannot then see.
        const STANDOFF: Scalar = Scalar::ONE;
        let Some((direction, distance)) = (to - from).direction_and_length() else { return to };
        let ray = Ray { origin: from, direction, length: distance + STANDOFF };
        let crossing =
            mesh.first_crossing(&ray, feels_nets).filter(|surface| surface.normal.dot(direction).is_negative());
        mesh.lifted_off(
            crossing.map_or(to, |surface| ray.at((surface.distance - STANDOFF).max(Scalar::ZERO))),
            feels_nets,
        )
    }
}

impl Shell<'_> {
    /// How far a built-in shell is. Where a plane is nearer, this may be anything that is not less than the distance to that.
    fn distance(&self, point: Vec3) -> Scalar {
        match self {
            Self::Shape(shape) => shape.nearest(point).distance,
            _ => built_in::distance(point),
        }
    }

    /// The nearest part of a built-in shell, if its distance is less than `limit`.
    fn nearest_within(&self, point: Vec3, limit: Scalar) -> Option<Surface> {
        match self {
            Self::Shape(shape) => Some(shape.nearest(point)).filter(|surface| surface.distance < limit),
            _ => built_in::nearest_within(point, limit),
        }
    }
}

/// A shell that is given by its distance is found from the end of each ray, which mostly settles that it is not hit.
fn cast_each(wheel_rays: &WheelRays<'_>, hits: &mut RayHits, cast_back: impl Fn(&Ray) -> Option<Surface>) {
    for (index, (hit, &end)) in hits.iter_mut().zip(&wheel_rays.ends()).enumerate() {
        let back = wheel_rays.reversed(index, end);
        if let Some(surface) = cast_back(&back) {
            Surface { distance: back.length - surface.distance, ..surface }.keep_if_nearer(hit);
        }
    }
}

impl fmt::Debug for Arena<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Arena").field("fingerprint", &self.fingerprint()).finish_non_exhaustive()
    }
}
