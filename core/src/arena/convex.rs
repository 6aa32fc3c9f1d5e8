//! The arena as any convex shape meets it: half-spaces, triangles that know their neighbours, and points of a shell.

use super::baked::Baked;
use super::baked::LONGEST_EDGE;
use super::layout::{EdgeKind, Record};
use super::{Arena, WORLD_LIMIT};
use crate::geometry::{
    Bounds, Convex, Core, HalfSpace, Patch, Ray, Separation, Solid, Surface, Triangle, clip_to_face,
};
use crate::math::proved::{Scalar, Unit, Vec3};

/// A normal that leans over an edge by less than this sine does not lean.
const UPRIGHT: Unit = Unit::lit("0.001");

/// A triangle of a mesh, moved with the mesh so that the shape is near the origin.
struct Facet<'a> {
    triangle: Triangle,
    mesh: &'a Baked<'a>,
    record: Record<'a>,
}

impl Arena<'_> {
    /// Whether no edge is too long for convex shapes to meet it.
    pub(crate) fn has_short_edges(&self) -> bool {
        self.mesh().is_none_or(|mesh| mesh.has_short_edges)
    }

    /// Whether any part might be within `reach` of a point, or the point is behind a plane.
    pub(crate) fn is_near(&self, point: Vec3, reach: Scalar) -> bool {
        let is_by_shell = || (!self.is_built_in() || point.is_within(WORLD_LIMIT)) && self.near(point, reach).shell;
        !self.planes.near(point, reach).is_empty() || is_by_shell()
    }

    /// The planes, as seen from `origin`.
    pub(crate) fn half_spaces(&self, origin: Vec3) -> impl Iterator<Item = HalfSpace> + use<> {
        self.planes.map(move |plane| HalfSpace { normal: plane.normal().proved(), height: plane.height(origin) })
    }

    /// Visits the triangles that might be within `extents` of `origin` along each axis, as seen from there.
    pub(crate) fn for_each_facet(&self, origin: Vec3, extents: Vec3, visit: &mut dyn FnMut(&dyn Solid)) {
        let Some(mesh) = self.mesh() else { return };
        // No shape reaches further than this from its middle, with its travel.
        let farthest = LONGEST_EDGE + extents.length().min(Scalar::from_int(5500));
        mesh.visit(&Bounds::around(origin, extents), &mut |_, record| {
            let mut triangle = record.triangle();
            triangle.vertices = triangle.vertices.map(|vertex| vertex - origin);
            if !triangle.vertices.iter().any(|vertex| vertex.longer_than(farthest))
                && triangle.height(Vec3::ZERO).is_within(extents.dot(triangle.normal.map(Unit::abs)))
            {
                visit(&Facet { triangle, mesh, record });
            }
        });
    }

    /// Reports where a shape that is seen from `origin` is within `reach` of a built-in shell.
    ///
    /// The shell is mostly hollow, so corners touch it. The point that is nearest to it finds what sticks out, as a post.
    pub(crate) fn touch_shell(&self, origin: Vec3, shape: &Convex<'_>, reach: Scalar, report: &mut dyn FnMut(Patch)) {
        let (centre, outer_radius) = (origin + shape.centre, shape.extents().length());
        if !self.is_built_in() || !centre.is_within(WORLD_LIMIT) || !self.near(centre, outer_radius + reach).shell {
            return;
        }
        let nearest = |point: Vec3, limit| self.shell.nearest_within((origin + point).clamped(WORLD_LIMIT), limit);
        let mut touch = |point: Vec3| {
            if let Some(Surface { distance, normal }) = nearest(point, shape.radius + reach) {
                let mut patch = Patch::new(normal);
                patch.add(point - normal.times(shape.radius), distance - shape.radius);
                report(patch);
            }
        };
        shape.for_each_corner(&mut touch);
        if matches!(shape.core, Core::Point) {
            return;
        }
        let (core, mut point) = (Convex { radius: Scalar::ZERO, ..*shape }, shape.centre);
        for _ in 0..3 {
            let Some(surface) = nearest(point, outer_radius + reach) else { return };
            let on_shell = point - surface.normal.times(surface.distance);
            let apart = core.separation(&Convex::sphere(on_shell, Scalar::ZERO), outer_radius + reach);
            point = on_shell - apart.normal.times(apart.distance);
        }
        touch(point);
    }

    /// How far a shape that is seen from `origin` gets along a short way before a corner meets a built-in shell.
    pub(crate) fn shell_stops(&self, origin: Vec3, shape: &Convex<'_>, way: &Ray) -> Option<Surface> {
        let mut first = None;
        let mut sweep = |point: Vec3| {
            let ray = Ray { origin: origin + point, ..*way };
            if self.is_built_in()
                && ray.origin.is_within(WORLD_LIMIT)
                && let Some(surface) = self.march(&ray, shape.radius)
            {
                surface.keep_if_nearer(&mut first);
            }
        };
        shape.for_each_corner(&mut sweep);
        if let Core::Segment(half) = shape.core {
            [-half.half(), Scalar::ZERO, half.half()]
                .into_iter()
                .for_each(|z| sweep(shape.centre + shape.axes.up.times(z)));
        }
        first
    }
}

impl Facet<'_> {
    /// An edge may only push in directions between those of its two faces, or a seam would act as a kerb.
    fn can_push_along(&self, normal: Vec3<Unit>) -> bool {
        let own = &self.triangle;
        let allows = |edge: usize| {
            let EdgeKind::Convex(index) = self.record.edge_kind(edge) else { return false };
            let neighbour = self.mesh.record(index).map_or(own.normal, |neighbour| neighbour.triangle().normal);
            neighbour.cross(normal).dot(own.normal.cross(own.edge_normals[edge])) <= UPRIGHT
        };
        let leans = [0, 1, 2].map(|edge| normal.dot(own.edge_normals[edge]));
        // At a vertex two edges are leant over, and the triangle that is leant over most decides.
        (0..3).max_by_key(|&edge| leans[edge]).is_some_and(|edge| leans[edge] > UPRIGHT && allows(edge))
    }
}

impl Solid for Facet<'_> {
    fn separation(&self, shape: &Convex<'_>, reach: Scalar) -> Separation {
        let (triangle, normal) = (&self.triangle, self.triangle.normal);
        if triangle.height(shape.centre).is_negative() {
            // A triangle has one side. A gap along no direction is never closed.
            return Surface { distance: reach + Scalar::ONE, normal: Vec3::ZERO }.into();
        }
        let lowest = shape.support(-normal);
        let distance = triangle.height(lowest) - shape.radius;
        if distance > reach || triangle.covers(lowest) {
            return Surface { distance, normal }.into();
        }
        Convex::triangle(triangle).separation(shape, reach)
    }

    fn patch(&self, shape: &Convex<'_>, apart: Separation, reach: Scalar) -> Patch {
        /// In uu.
        const TOLERANCE: Scalar = Scalar::ONE;
        let triangle = Convex::triangle(&self.triangle);
        if self.can_push_along(apart.normal) {
            return triangle.patch(shape, apart, reach);
        }
        let mut patch = Patch::new(self.triangle.normal);
        clip_to_face(shape, &triangle, Scalar::MIN, reach, &mut patch);
        // A shape that only brushes the rim from the side is not under the face.
        patch.retain(|point| point.separation >= apart.distance - TOLERANCE);
        patch
    }
}
