//! The level: planes and meshes, which never change and so stay outside the scene.

use super::SceneError;
use super::limits::{require, require_in_world};
use super::material::Material;
use super::narrow::{Patches, meet};
use crate::arena::{Arena, STRIDE};
use crate::geometry::{Convex, HalfSpace, Ray, Solid, Surface};
use crate::math;
use crate::math::proved::{Axes, Scalar, Vec3};

/// A piece of a level: an endless plane, or an [`Arena`] put somewhere. A level is a slice of up to 32,767 of them.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Terrain<'a> {
    /// With none, it is the plane z = 0 of its axes.
    pub(super) arena: Option<Arena<'a>>,
    pub(super) position: Vec3,
    pub(super) axes: Axes,
    pub(super) material: Material,
}

impl<'a> Terrain<'a> {
    /// The plane z = 0.
    pub fn floor() -> Self {
        Self { arena: None, position: Vec3::ZERO, axes: Axes::WORLD, material: Material::default() }
    }

    /// All that is behind the plane through a point, in uu. The normal has any length.
    pub fn plane(point: math::Vec3, normal: math::Vec3) -> Result<Self, SceneError> {
        let up = normal.proved().direction().ok_or(SceneError::OutOfRange { field: "normal", range: "not zero" })?;
        let [forward, right] = up.tangents();
        Self { axes: Axes { forward, right, up }, ..Self::floor() }.moved_to(point)
    }

    /// A baked mesh or a built-in arena with its planes, turned and then put at a position in uu.
    pub fn arena(arena: Arena<'a>, position: math::Vec3, orientation: math::Quat) -> Result<Self, SceneError> {
        require(arena.has_short_edges(), "arena", "a mesh with no edge longer than 23000 uu")?;
        require(orientation.proved().is_unit(), "orientation", "a unit quaternion")?;
        Self { arena: Some(arena), axes: orientation.proved().renormalised().axes(), ..Self::floor() }
            .moved_to(position)
    }

    /// With this friction, from 0 to 4, and this restitution, from 0 to 1. By default they are 0.5 and 0.
    pub fn material(mut self, friction: math::Gain, restitution: math::Unit) -> Result<Self, SceneError> {
        (self.material.friction, self.material.restitution) = (friction.proved(), restitution.proved());
        self.material.check().map(|()| self)
    }

    /// A bit for each layer that it is in: 1 by default.
    pub fn layers(mut self, layers: u16) -> Self {
        self.material.layers = layers;
        self
    }

    fn moved_to(self, position: math::Vec3) -> Result<Self, SceneError> {
        require_in_world(position.proved(), "position")?;
        Ok(Self { position: position.proved(), ..self })
    }

    /// A point in its axes. One that is far beyond any mesh is brought nearer, and stays on its side of each plane.
    fn to_local(self, point: Vec3) -> Vec3 {
        const FAR: Scalar = Scalar::from_int(20_000);
        let along = |axis| (point.wide_dot(axis) - self.position.wide_dot(axis)).round_clamped(FAR);
        Vec3::from_array(self.axes.to_array()).map(along)
    }

    fn seen(&self, shape: &Convex<'a>, way: &Ray) -> (Convex<'a>, Ray) {
        let axes = shape.axes.map(|axis| self.axes.to_local(axis));
        (Convex { centre: Vec3::ZERO, axes, ..*shape }, Ray { direction: self.axes.to_local(way.direction), ..*way })
    }

    /// Whether anything might be within `reach` of a point.
    pub(super) fn is_near(&self, point: Vec3, reach: Scalar) -> bool {
        let point = self.to_local(point);
        self.arena.as_ref().map_or(point.z <= reach, |arena| arena.is_near(point, reach))
    }

    /// Visits the solids that a shape at `origin`, in its axes, might come within `reach` of on a short way.
    fn for_each_solid(&self, origin: Vec3, extents: Vec3, way: &Ray, visit: &mut dyn FnMut(&dyn Solid)) {
        let Some(arena) = &self.arena else { return visit(&HalfSpace { normal: Vec3::Z, height: origin.z }) };
        arena.half_spaces(origin).for_each(|plane| visit(&plane));
        arena.for_each_facet(origin, extents + way.at(way.length).map(Scalar::abs), visit);
    }

    /// Adds where a shape comes within `reach` on a short way. The points are from the shape's centre.
    pub(super) fn touch(&self, shape: &Convex<'a>, way: &Ray, reach: Scalar, patches: &mut Patches) {
        let (origin, (shape, way)) = (self.to_local(shape.centre), self.seen(shape, way));
        self.for_each_solid(origin, shape.extents() + Vec3::splat(reach), &way, &mut |solid| {
            if let Ok((patch, _)) = meet(solid, &shape, &way, reach, false) {
                patches.merge(patch);
            }
        });
        if let Some(arena) = &self.arena {
            arena.touch_shell(origin, &shape, reach + way.length, &mut |patch| patches.merge(patch));
        }
        for patch in patches.iter_mut() {
            patch.reduce();
            patch.normal = self.axes.to_world(patch.normal);
            patch.points_mut().iter_mut().for_each(|point| point.point = self.axes.to_world(point.point));
        }
    }

    /// How far a shape gets along a way of any length before it touches this, and the normal there.
    pub(super) fn stops(&self, shape: &Convex<'a>, way: &Ray) -> Option<Surface> {
        let (own, mut part) = self.seen(shape, way);
        let (extents, mut travelled) = (own.extents() + Vec3::splat(Scalar::ONE), Scalar::ZERO);
        loop {
            part.length = STRIDE.min(way.length - travelled);
            let (origin, mut first) = (self.to_local(shape.centre + way.at(travelled)), None);
            let mut keep = |stop: Option<Surface>| stop.into_iter().for_each(|stop| stop.keep_if_nearer(&mut first));
            self.for_each_solid(origin, extents, &part, &mut |solid| keep(solid.stops(&own, &part)));
            keep(self.arena.and_then(|arena| arena.shell_stops(origin, &own, &part)));
            if let Some(Surface { distance, normal }) = first {
                return Some(Surface { distance: travelled + distance, normal: self.axes.to_world(normal) });
            }
            travelled += part.length;
            if travelled == way.length {
                return None;
            }
        }
    }
}
